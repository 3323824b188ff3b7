package dev.preheat.n64;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.n64.mips.Mips;
import dev.preheat.n64.rsp.Rsp;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StallTest {
    private static final int RSP_DATA = 0x0400_0000;
    private static final int RSP_CODE = 0x0400_1000;
    private static final int RSP_STATUS = 0x0404_0010;
    private static final int CLEAR_HALT = 1;
    private static final int SET_FIRST_SIGNAL = 1 << 10;
    private static final int SERIAL_ADDRESS = 0x0480_0000;
    private static final int SERIAL_READ = 0x0480_0004;
    private static final int SERIAL_WRITE = 0x0480_0010;
    private static final int PIF_RAM = 0x1FC0_07C0;

    @Test
    void endlessLoop_isReportedWithItsAddress_untilAnEarlierSnapshotIsRestored() {
        Machine machine = new Program().boot(SaveData.BLANK);
        Playback.run(machine, InputLog.EMPTY, StallDetector.FRAMES_OF_SILENCE);
        Snapshot before = machine.snapshot();
        machine.runFrame(Input.NONE);

        assertThat(machine.stall().orElseThrow().describe()).contains("since frame 0", "the CPU is at 8000040");
        machine.restore(before);
        assertThat(machine.stall()).isEmpty();
    }

    @Test
    void exception_isReportedWithItsCauseAndAddress() {
        int spin = new Program().branch(Mips.BEQ, 0, 0, 0).words().getFirst();
        Program program = new Program().poke(0x180, spin);
        int address = Program.ENTRY + 4 * program.here();
        Machine machine = program.immediate(Mips.SW, 0, 0, 0).boot(SaveData.BLANK);

        Playback.run(machine, InputLog.EMPTY, StallDetector.FRAMES_AFTER_FAULT + 1);

        assertThat(machine.stall())
                .contains(new Stall(0, "it draws nothing after a write to a bad address at %08x".formatted(address)));
    }

    @Test
    void gameThatWaitsForInput_isNotStuck() throws Exception {
        Machine machine = new Machine(Roms.maze(), SaveData.BLANK);
        Playback.run(machine, InputLog.EMPTY, StallDetector.FRAMES_OF_SILENCE + 1);
        assertThat(machine.stall()).isEmpty();
    }

    @Test
    void rspThatIsWokenJustBeforeItsBreak_goesOnAfterIt() {
        Program microcode = new Program();
        IntStream.range(0, Rsp.FIRST_TURN_TICKS + 2).forEach(_ -> microcode.word(0));
        microcode
                .word(Mips.BREAK)
                .immediate(Mips.ADDIU, 1, 0, 7)
                .immediate(Mips.SW, 1, 0, 0)
                .word(Mips.BREAK);

        Machine machine = start(microcode).poke(RSP_STATUS, CLEAR_HALT).runOneFrame();

        assertThat(machine.inspector().word(RSP_DATA)).isEqualTo(7);
    }

    @Test
    void rspThatHasJustSignalled_runsOnBeforeTheCpuAnswers() {
        Program microcode = new Program().immediate(Mips.ADDIU, 2, 0, SET_FIRST_SIGNAL);
        IntStream.range(2, Rsp.FIRST_TURN_TICKS).forEach(_ -> microcode.word(0));
        microcode
                .coprocessor(Mips.COP0, Mips.MOVE_TO, 2, 4)
                .immediate(Mips.LW, 1, 0, 4)
                .immediate(Mips.SW, 1, 0, 0)
                .word(Mips.BREAK);

        Machine machine = start(microcode).poke(RSP_DATA + 4, 9).runOneFrame();

        assertThat(machine.inspector().word(RSP_DATA + 4)).isEqualTo(9);
        assertThat(machine.inspector().word(RSP_DATA)).isZero();
    }

    @Test
    void endlessRspTask_isReported_thoughTheControllerIsRead() {
        Program program = start(signalsForEver());
        int loop = program.here();
        program.poke(0x1000, 0xFF01_0401).poke(0x1008, 0xFE00_0000).poke(0x103C, 1);
        program.poke(SERIAL_ADDRESS, 0x1000)
                .poke(SERIAL_WRITE, PIF_RAM)
                .poke(SERIAL_ADDRESS, 0x2000)
                .poke(SERIAL_READ, PIF_RAM);
        Machine machine = program.branch(Mips.BEQ, 0, 0, loop).boot(SaveData.BLANK);

        Playback.run(machine, InputLog.EMPTY, StallDetector.FRAMES_OF_SILENCE + 1);

        assertThat(machine.stall().orElseThrow().place()).contains("the RSP's task does not end");
    }

    private static Program start(Program microcode) {
        Program program = new Program();
        for (int i = 0; i < microcode.here(); i++) {
            program.poke(RSP_CODE + 4 * i, microcode.words().get(i));
        }
        return program.poke(RSP_STATUS, CLEAR_HALT);
    }

    private static Program signalsForEver() {
        Program microcode = new Program().coprocessor(Mips.COP0, Mips.MOVE_TO, 0, 4);
        IntStream.range(0, 40).forEach(_ -> microcode.word(0));
        return microcode.branch(Mips.BEQ, 0, 0, 0);
    }
}
