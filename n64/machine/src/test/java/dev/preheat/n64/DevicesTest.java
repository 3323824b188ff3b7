package dev.preheat.n64;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.devices.Pif;
import dev.preheat.n64.mips.Mips;
import dev.preheat.rom.RdpState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevicesTest {
    private static final int BUFFER = 0x20_0000;
    private static final int SAVE_CHIP = 0x0800_0000;
    private static final int FLASH_COMMAND = 0x0801_0000;

    private static Program cartridgeDma(Program program, int rdram, int cartridge, int length, boolean toRdram) {
        return program.poke(Bus.PERIPHERAL_REGISTERS, rdram)
                .poke(Bus.PERIPHERAL_REGISTERS + 4, cartridge)
                .poke(Bus.PERIPHERAL_REGISTERS + (toRdram ? 12 : 8), length - 1)
                .await(Bus.PERIPHERAL_REGISTERS + 16, 3);
    }

    /** Exchanges one block of joybus messages, and leaves the replies at the results. */
    static Program joybus(Program program, String hex) {
        ByteBuffer block = ByteBuffer.wrap(Arrays.copyOf(HexFormat.of().parseHex(hex), Pif.RAM_BYTES));
        for (int i = 0; i < Pif.RAM_BYTES; i += 4) {
            program.poke(Program.RESULTS + i, block.getInt(i));
        }
        return program.poke(Bus.SERIAL_REGISTERS, Program.RESULTS)
                .poke(Bus.SERIAL_REGISTERS + 16, Pif.RAM)
                .await(Bus.SERIAL_REGISTERS + 24, 3)
                .poke(Bus.SERIAL_REGISTERS + 4, Pif.RAM)
                .await(Bus.SERIAL_REGISTERS + 24, 3);
    }

    static String results(Machine machine, int offset, int length) {
        byte[] bytes = new byte[length];
        machine.rdram().copyOut(Program.RESULTS + offset, ByteBuffer.wrap(bytes));
        return HexFormat.of().formatHex(bytes);
    }

    @Test
    void sram_keepsWhatWasWritten_throughASaveFile(@TempDir Path folder) throws IOException {
        Program writer = cartridgeDma(new Program().poke(BUFFER, 0x1234_5678), BUFFER, SAVE_CHIP + 16, 8, false);
        writer.runOneFrame().saveData().write(folder.resolve("game.save"));

        Machine reader = cartridgeDma(new Program(), Program.RESULTS, SAVE_CHIP + 8, 16, true)
                .boot(SaveData.read(folder.resolve("game.save")));
        reader.runFrame(Input.NONE);

        assertThat(results(reader, 0, 16)).isEqualTo("ffffffffffffffff1234567800000000");
    }

    @Test
    void whereAnEverDriveHasItsRegisters_nothingAnswers() {
        int status = SAVE_CHIP + 0x4_0004;
        Machine machine = new Program()
                .poke(status, 0x1234)
                .access(Mips.LW, 2, status)
                .access(Mips.SW, 2, Program.RESULTS)
                .runOneFrame();

        assertThat(results(machine, 0, 4)).isEqualTo("00040004");
    }

    @Test
    void flash_programsAPage_andErasesItsSector() {
        Program program = new Program().poke(BUFFER, 0xCAFE_F00D).poke(FLASH_COMMAND, 0xB400_0000);
        cartridgeDma(program, BUFFER, SAVE_CHIP, 128, false)
                .poke(FLASH_COMMAND, 0xA500_0002)
                .poke(FLASH_COMMAND, 0xF000_0000);
        cartridgeDma(program, Program.RESULTS, SAVE_CHIP + 128, 8, true)
                .poke(FLASH_COMMAND, 0x4B00_0000)
                .poke(FLASH_COMMAND, 0x7800_0000)
                .poke(FLASH_COMMAND, 0xF000_0000);
        cartridgeDma(program, Program.RESULTS + 8, SAVE_CHIP + 128, 8, true);

        assertThat(results(program.runOneFrame(), 0, 16)).isEqualTo("cafef00d00000000ffffffffffffffff");
    }

    @Test
    void controllers_answerOnlyWherePluggedIn() {
        Machine machine =
                joybus(new Program(), "ff010401ffffffff".repeat(3) + "fe").boot(SaveData.BLANK);
        machine.setOtherController(3, new Input(Input.Z, 0, 0));
        machine.runFrame(new Input(Input.A, 5, -1));
        assertThat(results(machine, 0, 24)).isEqualTo("ff010401800005ff" + "ff018401ffffffff" + "ff01040120000000");
    }

    @Test
    void controllerPak_readsBackABlock_withItsChecksum() {
        String block = "00".repeat(31) + "01";
        Program program = joybus(new Program(), "2301030600" + block + "00fe");
        joybus(program, "0321020600" + "ff".repeat(33) + "fe");
        assertThat(results(program.runOneFrame(), 5, 33)).isEqualTo(block + "85");
    }

    @Test
    void audio_reachesTheSinkAtItsRate() {
        Machine machine = new Program()
                .poke(BUFFER, 0x0001_FFFE)
                .poke(Bus.AUDIO_REGISTERS + 16, 1520)
                .poke(Bus.AUDIO_REGISTERS, BUFFER)
                .poke(Bus.AUDIO_REGISTERS + 4, 8)
                .boot(SaveData.BLANK);
        List<String> heard = new ArrayList<>();
        machine.onAudio((samples, rate) -> heard.add(rate + Arrays.toString(samples)));
        machine.runFrame(Input.NONE);
        assertThat(heard).containsExactly("32006[1, -2, 0, 0]");
    }

    @Test
    void rdpCommand_splitBetweenTransfers_arrivesWhole() {
        Machine machine = new Program()
                .poke(BUFFER, 0xFC12_3456)
                .poke(BUFFER + 8, 0xE400_0000)
                .poke(BUFFER + 20, 7)
                .poke(Bus.RDP_REGISTERS, BUFFER)
                .poke(Bus.RDP_REGISTERS + 4, BUFFER + 16)
                .poke(Bus.RDP_REGISTERS + 4, BUFFER + 24)
                .boot(SaveData.BLANK);
        List<Long> lastWords = new ArrayList<>();
        machine.onRdpCommand((words, length) -> lastWords.add(words[length - 1]));

        assertThat(Playback.run(machine, InputLog.EMPTY, 1).states())
                .containsExactly(new RdpState(0x0012_3456_0000_0000L, 0, true));
        assertThat(lastWords).containsExactly(0xFC12_3456_0000_0000L, 7L);
    }

    /** The RSP waits for a signal, and then gives the RDP a buffer. */
    @Test
    void rdpStart_readJustAfterASignalToTheRsp_showsItsAnswer() {
        int status = Bus.RSP_MEMORY + 0x4_0010;
        List<Integer> microcode = new Program()
                .coprocessor(Mips.COP0, Mips.MOVE_FROM, 1, 4)
                .immediate(Mips.ANDI, 1, 1, 0x80)
                .branch(Mips.BEQ, 1, 0, 0)
                .immediate(Mips.ORI, 1, 0, 0x1230)
                .coprocessor(Mips.COP0, Mips.MOVE_TO, 1, 8)
                .special(Mips.BREAK, 0, 0, 0)
                .words();
        Program program = new Program();
        for (int i = 0; i < microcode.size(); i++) {
            program.poke(Bus.RSP_MEMORY + 0x1000 + 4 * i, microcode.get(i));
        }
        program.poke(status, 1).poke(status, 1 << 10).access(Mips.LW, 2, Bus.RDP_REGISTERS);

        assertThat(program.runOneFrame().inspector().register(2)).isEqualTo(0x1230);
    }

    @Test
    void watchedPage_isFilledBeforeTheGuestReadsIt_andReportsOneWrite() {
        Machine machine = new Program()
                .access(Mips.LW, 2, BUFFER)
                .access(Mips.SW, 2, Program.RESULTS)
                .access(Mips.SW, 2, Program.RESULTS + 4)
                .boot(SaveData.BLANK);
        PagedMemory rdram = machine.rdram();
        List<Integer> written = new ArrayList<>();
        rdram.setWatcher(new PagedMemory.Watcher() {
            @Override
            public void beforeRead(int page) {
                rdram.copyIn(page * PagedMemory.PAGE_BYTES, ByteBuffer.wrap(new byte[] {1, 2, 3, 4}));
            }

            @Override
            public void beforeWrite(int page) {
                written.add(page * PagedMemory.PAGE_BYTES);
            }
        });
        rdram.watchReads(BUFFER / PagedMemory.PAGE_BYTES);
        rdram.watchWrites(Program.RESULTS / PagedMemory.PAGE_BYTES);

        machine.runFrame(Input.NONE);

        assertThat(results(machine, 0, 4)).isEqualTo("01020304");
        assertThat(written).containsExactly(Program.RESULTS);
    }
}
