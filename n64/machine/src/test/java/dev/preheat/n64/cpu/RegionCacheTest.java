package dev.preheat.n64.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.n64.Input;
import dev.preheat.n64.InputLog;
import dev.preheat.n64.Machine;
import dev.preheat.n64.Playback;
import dev.preheat.n64.Program;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.Snapshot;
import dev.preheat.n64.Tracer;
import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.mips.Mips;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RegionCacheTest {
    private static final Tracer FORCES_THE_INTERPRETER = new Tracer() {
        @Override
        public void beforeInstruction(int address, int instruction) {}

        @Override
        public void copied(int source, int destination, int length) {}
    };

    private static final int BASE = 30;

    private static final List<Integer> WITH_IMMEDIATE = List.of(
            Mips.ADDI, Mips.ADDIU, Mips.DADDIU, Mips.SLTI, Mips.SLTIU, Mips.ANDI, Mips.ORI, Mips.XORI, Mips.LUI);
    private static final List<Integer> ACCESSES = List.of(
            Mips.LB, Mips.LBU, Mips.LH, Mips.LHU, Mips.LW, Mips.LWL, Mips.LD, Mips.SB, Mips.SH, Mips.SW, Mips.SD,
            Mips.LWC1, Mips.SWC1, Mips.LDC1, Mips.SDC1);
    private static final List<Integer> BRANCHES =
            List.of(Mips.BEQ, Mips.BNE, Mips.BLEZ, Mips.BGTZ, Mips.BEQL, Mips.BNEL, Mips.BLEZL, Mips.REGIMM);

    private static final List<Integer> FLOAT_FUNCTIONS = List.of(
            Mips.FLOAT_ADD,
            Mips.FLOAT_SUBTRACT,
            Mips.FLOAT_MULTIPLY,
            Mips.FLOAT_DIVIDE,
            Mips.FLOAT_MOVE,
            Mips.FLOAT_NEGATE,
            Mips.TRUNCATE_WORD,
            Mips.FLOAT_COMPARE | Mips.COMPARE_LESS);

    private static int any(Random random, List<Integer> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** An endless loop of random instructions. Its exception handler starts the loop again. */
    private static Machine randomLoop(long seed) {
        Random random = new Random(seed);
        Program program = new Program().constant(BASE, 0x8000_0000 + Program.RESULTS);
        program.poke(
                0x180,
                new Program()
                        .coprocessor(Mips.COP0, Mips.MOVE_TO, 29, Cop0.EXCEPTION_PC)
                        .words()
                        .getFirst());
        program.poke(0x184, 0x4200_0000 | Cop0.RETURN_FROM_EXCEPTION);
        program.constant(29, Program.ENTRY + 4 * (program.here() + 2));
        int top = program.here();
        program.immediate(Mips.ADDIU, 1, 1, 0x3779).special(Mips.DADDU, 2, 2, 1);
        for (int i = 0; i < 30; i++) {
            int rt = random.nextInt(3, 12);
            int rs = random.nextInt(12);
            switch (random.nextInt(10)) {
                case 8 ->
                    program.coprocessor(Mips.COP0, Mips.MOVE_FROM, rt, random.nextBoolean() ? Cop0.COUNT : Cop0.STATUS);
                case 9 -> // Flips the timer's mask, the master switch for interrupts or, seldom, the FPU's mode.
                    program.coprocessor(Mips.COP0, Mips.MOVE_FROM, 12, Cop0.STATUS)
                            .constant(13, any(random, List.of(0x8000, 0x8000, 1, 1, 1 << 26)))
                            .special(Mips.XOR, 12, 12, 13)
                            .coprocessor(Mips.COP0, Mips.MOVE_TO, 12, Cop0.STATUS);
                case 0, 1 -> program.immediate(any(random, WITH_IMMEDIATE), rt, rs, random.nextInt());
                case 2 -> program.immediate(any(random, ACCESSES), rt, BASE, 8 * random.nextInt(8));
                case 3 -> program.immediate(any(random, BRANCHES), random.nextInt(4), rs, random.nextInt(1, 6));
                case 4 ->
                    program.coprocessor(Mips.COP1, Mips.MOVE_TO, rs, rt)
                            .word((Mips.COP1 << 26)
                                    | (Mips.FORMAT_WORD << 21)
                                    | (rt << 11)
                                    | (14 << 6)
                                    | Mips.CONVERT_TO_SINGLE)
                            .word((Mips.COP1 << 26)
                                    | (Mips.FORMAT_SINGLE << 21)
                                    | (14 << 16)
                                    | (16 << 11)
                                    | (random.nextInt(15, 18) << 6)
                                    | any(random, FLOAT_FUNCTIONS));
                default ->
                    program.word((rs << 21)
                            | (random.nextInt(12) << 16)
                            | (rt << 11)
                            | (random.nextInt(32) << 6)
                            | arithmetic(random));
            }
        }
        IntStream.range(0, 8).forEach(_ -> program.word(0));
        return program.branch(Mips.BEQ, 0, 0, top).boot(SaveData.BLANK);
    }

    private static int arithmetic(Random random) {
        return any(
                random,
                List.of(
                        Mips.SLL,
                        Mips.SRL,
                        Mips.SRA,
                        Mips.SLLV,
                        Mips.SRLV,
                        Mips.SRAV,
                        Mips.DSLLV,
                        Mips.DSRLV,
                        Mips.DSRAV,
                        Mips.DSLL,
                        Mips.DSRL32,
                        Mips.DSRA,
                        Mips.ADD,
                        Mips.SUB,
                        Mips.ADDU,
                        Mips.SUBU,
                        Mips.DADDU,
                        Mips.DSUBU,
                        Mips.AND,
                        Mips.OR,
                        Mips.XOR,
                        Mips.NOR,
                        Mips.SLT,
                        Mips.SLTU,
                        Mips.MFHI,
                        Mips.MFLO,
                        Mips.MULT,
                        Mips.DIVU,
                        Mips.DMULTU));
    }

    private static long runAndHashBranches(Machine machine) {
        long[] hash = {0};
        machine.onBranch((address, instruction, target) -> hash[0] = 31 * hash[0] + address + instruction + target);
        Playback.run(machine, InputLog.EMPTY, 2);
        return hash[0];
    }

    @Property(tries = 20, seed = "7")
    void compiledCode_runsAsTheInterpreterDoes_tickForTick(@ForAll long seed) {
        Machine compiled = randomLoop(seed);
        Machine interpreted = randomLoop(seed);
        interpreted.setTracer(FORCES_THE_INTERPRETER);

        assertThat(runAndHashBranches(compiled)).isEqualTo(runAndHashBranches(interpreted));
        assertThat(Arrays.mismatch(compiled.snapshot().registers, interpreted.snapshot().registers))
                .isEqualTo(-1);
        assertThat(Arrays.mismatch(compiled.rdram().words, interpreted.rdram().words))
                .isEqualTo(-1);
    }

    @Test
    void hotCodeThatASnapshotOrACopyReplaces_runsAsReplaced() {
        Machine machine = new Program()
                .immediate(Mips.ORI, 2, 0, 1)
                .branch(Mips.BEQ, 0, 0, 0)
                .word(0)
                .boot(SaveData.BLANK);
        int counts = new Program().immediate(Mips.ADDIU, 2, 2, 1).words().getFirst();
        Snapshot before = machine.snapshot();
        machine.rdram().writeWord(Program.ENTRY & Bus.ADDRESS_MASK, counts, -1);
        machine.runFrame(Input.NONE);
        long counted = machine.inspector().register(2);

        machine.rdram()
                .copyIn(Program.ENTRY & Bus.ADDRESS_MASK, ByteBuffer.allocate(4).putInt(0, counts | 0xFFFF));
        machine.runFrame(Input.NONE);
        assertThat(machine.inspector().register(2)).isLessThan(counted);

        machine.restore(before);
        machine.runFrame(Input.NONE);
        assertThat(machine.inspector().register(2)).isOne();
    }

    @Test
    void hotCodeThatIsReplaced_runsAsReplaced() {
        Program program = new Program();
        program.immediate(Mips.ADDIU, 2, 2, 1).branch(Mips.BEQ, 0, 0, 0);
        Machine machine = program.runOneFrame();
        long before = machine.inspector().register(2);

        machine.rdram()
                .writeWord(
                        Program.ENTRY & Bus.ADDRESS_MASK,
                        new Program().immediate(Mips.ADDIU, 2, 2, -2).words().getFirst(),
                        -1);
        machine.runFrame(Input.NONE);

        assertThat(before).isGreaterThan(RegionCache.COMPILE_THRESHOLD);
        assertThat(machine.inspector().register(2)).isNegative();
    }
}
