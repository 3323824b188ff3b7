package dev.preheat.n64.rsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.n64.Input;
import dev.preheat.n64.Machine;
import dev.preheat.n64.Program;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.cpu.Cop0;
import dev.preheat.n64.devices.MipsInterface;
import dev.preheat.n64.devices.RdpInterface;
import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.mips.Mips;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RspBlockCacheTest {
    private static final int LENGTH = 60;
    private static final List<Integer> SCALAR = List.of(
            Mips.ADDI,
            Mips.SLTI,
            Mips.SLTIU,
            Mips.ANDI,
            Mips.ORI,
            Mips.XORI,
            Mips.LUI,
            Mips.LB,
            Mips.LBU,
            Mips.LH,
            Mips.LHU,
            Mips.LW,
            Mips.SB,
            Mips.SH,
            Mips.SW);
    private static final List<Integer> BRANCHES = List.of(Mips.BEQ, Mips.BNE, Mips.BLEZ, Mips.BGTZ, Mips.REGIMM);

    private static int randomInstruction(Random random, int index) {
        int operands = random.nextInt(1 << 26);
        int function = random.nextInt(64);
        return switch (random.nextInt(17)) {
            case 16 -> // Reads any control register, or writes the address of a DMA.
                (Mips.COP0 << 26)
                        | (random.nextBoolean() ? operands & 0x1F_7800 : (Mips.MOVE_TO << 21) | (operands & 0x1F_0800));
            case 0, 1, 2 -> (SCALAR.get(random.nextInt(SCALAR.size())) << 26) | operands;
            case 3, 4, 5 ->
                function == Mips.JR || function == Mips.JALR || function == Mips.BREAK
                        ? 0
                        : (operands & ~63) | function;
            case 6 ->
                (BRANCHES.get(random.nextInt(BRANCHES.size())) << 26) | (operands & ~0xFFFF) | random.nextInt(1, 5);
            case 7 -> ((random.nextBoolean() ? Mips.J : Mips.JAL) << 26) | (index + 2);
            case 8, 9, 10 ->
                ((random.nextBoolean() ? Mips.LWC2 : Mips.SWC2) << 26)
                        | (operands & (random.nextBoolean() ? ~0xC000 : ~0x3E0_E380));
            default -> (Mips.COP2 << 26) | operands;
        };
    }

    /** Runs an endless loop of random instructions on random data, in turns of random lengths. Returns the RSP's state. */
    private static int[] runRandomLoop(long seed, boolean compiles) {
        Random random = new Random(seed);
        EventScheduler clock = new EventScheduler();
        MipsInterface interrupts = new MipsInterface(new Cop0(clock));
        Bus bus = new Bus(new PagedRam(Bus.RDRAM_BYTES));
        RspInterface control = new RspInterface(clock, interrupts, bus, new Hooks());
        Rsp rsp = new Rsp(control, new RdpInterface(interrupts, bus, new Hooks(), () -> {}), bus.rspMemory);
        int code = RspMemory.BANK_BYTES / Integer.BYTES;
        for (int i = 0; i < code; i++) {
            bus.rspMemory.words[i] = random.nextInt();
        }
        for (int i = 0; i < LENGTH; i++) {
            bus.rspMemory.words[code + i] = randomInstruction(random, i);
        }
        bus.rspMemory.words[code + LENGTH + 6] = Mips.JR;
        control.write(Bus.RSP_MEMORY + 0x4_0010, 1);
        for (int turn = 0; turn < 1000; turn++) {
            rsp.run(random.nextInt(1, 400), compiles && CodeBuffer.IS_SUPPORTED);
        }
        assertThat(rsp.instructions()).isGreaterThan(2L * LENGTH * RspBlockCache.COMPILE_THRESHOLD);
        return StateSerializer.save(List.of(rsp, control, state -> state.serialize(rsp.instructions())));
    }

    /** The RSP stores a number for ever. The CPU changes the number while that is hot, by a store and then by DMA. */
    @Test
    void hotCodeThatIsOverwritten_runsAsItNowIs() {
        int code = Bus.RSP_MEMORY + RspMemory.BANK_BYTES;
        int registers = Bus.RSP_MEMORY + 0x4_0000;
        List<Integer> loop = new Program()
                .immediate(Mips.ORI, 1, 0, 1)
                .immediate(Mips.SW, 1, 0, 0)
                .branch(Mips.BEQ, 0, 0, 0)
                .words();
        Program program = new Program();
        for (int i = 0; i < loop.size(); i++) {
            program.poke(code + 4 * i, loop.get(i));
        }
        program.poke(registers + 0x10, 1);
        noteResult(program, 0).poke(code, loop.getFirst() + 1);
        noteResult(program, 1)
                .poke(0x2000, loop.getFirst() + 2)
                .poke(0x2004, loop.get(1))
                .poke(registers, RspMemory.BANK_BYTES)
                .poke(registers + 4, 0x2000)
                .poke(registers + 8, 7);
        Machine machine = noteResult(program, 2).boot(SaveData.BLANK);

        machine.runFrame(Input.NONE);

        assertThat(List.of(0, 1, 2))
                .map(index -> machine.rdram().readWord(Program.RESULTS + 4 * index))
                .containsExactly(1, 2, 3);
    }

    private static Program noteResult(Program program, int index) {
        int top = program.constant(2, 200 * RspBlockCache.COMPILE_THRESHOLD).here();
        return program.immediate(Mips.ADDIU, 2, 2, -1)
                .branch(Mips.BNE, 2, 0, top)
                .access(Mips.LW, 3, Bus.RSP_MEMORY)
                .access(Mips.SW, 3, Program.RESULTS + 4 * index);
    }

    @Property(tries = 100, seed = "3")
    void compiledCode_runsAsTheInterpreterDoes_tickForTick(@ForAll long seed) {
        assertThat(Arrays.mismatch(runRandomLoop(seed, true), runRandomLoop(seed, false)))
                .isEqualTo(-1);
    }
}
