package dev.preheat.n64.rsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each instruction of the vector unit, compiled to AVX2, against the scalar code that n64-systemtest checks. */
class CompiledRspTest {
    private static final int[] EDGES = {0, 1, -1, 2, -2, Short.MAX_VALUE, Short.MIN_VALUE, -Short.MAX_VALUE};
    private static final int CASES = 30;

    private static final class Unit {
        final int[] gpr = new int[32];
        final RspMemory memory = new RspMemory();
        final VectorUnit vectors = new VectorUnit();
        final VectorTransfers transfers = new VectorTransfers(vectors.registers, memory);

        void randomise(long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            int pattern = random.nextInt();
            for (int i = 0; i < RspMemory.BANK_BYTES / Integer.BYTES; i++) {
                memory.words[i] = (i + 1) * pattern;
            }
            VectorRegisters registers = vectors.registers;
            for (int lane = 0; lane < 4 * VectorRegisters.LANES; lane++) {
                registers.lanes[lane] = half(random);
            }
            for (int lane = 0; lane < VectorRegisters.LANES; lane++) {
                registers.setAccumulator(
                        lane, ((long) half(random) << 32) + ((long) half(random) << 16) + half(random));
            }
            registers.carry = random.nextInt(256);
            registers.notEqual = random.nextInt(256);
            registers.compare = random.nextInt(256);
            registers.clip = random.nextInt(256);
            registers.extension = random.nextInt(256);
            vectors.divider.upperInput = half(random);
            vectors.divider.upperInputIsLatched = random.nextBoolean();
            vectors.divider.upperOutput = half(random);
            gpr[1] = random.nextInt();
            gpr[2] = random.nextInt() & -16;
            gpr[3] = -random.nextInt(32);
        }

        private static int half(SplittableRandom random) {
            return random.nextInt(3) > 0 ? EDGES[random.nextInt(EDGES.length)] : (short) random.nextInt();
        }

        void interpret(int word) {
            switch (Mips.opcode(word)) {
                case Mips.LWC2 -> transfers.load(word, gpr[Mips.rs(word)]);
                case Mips.SWC2 -> transfers.store(word, gpr[Mips.rs(word)]);
                default -> {
                    if (VectorUnit.computes(word)) {
                        vectors.compute(word);
                    } else {
                        vectors.move(word, gpr);
                    }
                }
            }
            gpr[0] = 0;
        }

        int[] state() {
            return StateSerializer.save(List.of(vectors, state -> state.serialize(gpr)));
        }
    }

    private static final Bus BUS = new Bus(new PagedRam(Bus.RDRAM_BYTES));

    private final Unit unit = new Unit();
    private final Unit scalar = new Unit();
    private final EventScheduler clock = new EventScheduler();
    private final MipsInterface interrupts = new MipsInterface(new Cop0(clock));
    private final RspInterface control = new RspInterface(clock, interrupts, BUS, new Hooks());
    private final CompiledRsp compiled = new CompiledRsp(
            unit.gpr, unit.vectors, unit.memory, control, new RdpInterface(interrupts, BUS, new Hooks(), () -> {}));
    private final RspBlockCache blocks = new RspBlockCache(unit.memory);
    private final SplittableRandom random = new SplittableRandom(15);

    @BeforeAll
    static void needsTheHost() {
        assumeTrue(CodeBuffer.IS_SUPPORTED, "needs x86-64 with AVX2");
    }

    /** Returns in how many cases compiled code ran the instruction. */
    private int agreement(int word) {
        for (Unit each : List.of(unit, scalar)) {
            each.memory.words[RspMemory.BANK_BYTES / Integer.BYTES] = word;
            each.memory.words[RspMemory.BANK_BYTES / Integer.BYTES + 1] = (Mips.J << 26) | 100;
            each.memory.codeVersion++;
        }
        IntStream.range(0, RspBlockCache.COMPILE_THRESHOLD).forEach(_ -> blocks.prepare(0));
        int ranNatively = 0;
        for (int i = 0; i < CASES; i++) {
            long seed = random.nextLong();
            unit.randomise(seed);
            scalar.randomise(seed);
            control.pc = 0;
            compiled.set(RspContext.Field.TICKS_LEFT, 3);

            if (compiled.run(blocks.prepare(0)) == RspContext.NEEDS_BLOCK) {
                ranNatively++;
            } else {
                unit.interpret(word);
            }
            scalar.interpret(word);

            assertThat(List.of(
                            Arrays.mismatch(unit.state(), scalar.state()),
                            Arrays.mismatch(unit.memory.words, scalar.memory.words)))
                    .as(() -> "%08x, seed %d".formatted(word, seed))
                    .containsOnly(-1);
        }
        return ranNatively;
    }

    /** With four registers, operands and results often share one. */
    private int registers() {
        return random.nextInt() & 0x3_18C0;
    }

    @Test
    void computations() {
        List<Integer> compiledFunctions = new ArrayList<>();
        for (int function = 0; function <= VectorUnit.VNULL; function++) {
            int ranNatively = 0;
            for (int element = 0; element < 16; element++) {
                ranNatively += agreement((Mips.COP2 << 26) | ((16 + element) << 21) | registers() | function);
            }
            if (ranNatively > 8 * CASES) {
                compiledFunctions.add(function);
            }
        }
        assertThat(compiledFunctions)
                .as("all but the reserved ones and those for MPEG")
                .hasSize(41);
    }

    @Test
    void moves() {
        for (int move : List.of(Mips.MOVE_FROM, Mips.MOVE_TO, Mips.CONTROL_FROM, Mips.CONTROL_TO)) {
            int ranNatively = 0;
            for (int i = 0; i < 64; i++) {
                ranNatively += agreement((Mips.COP2 << 26) | (move << 21) | (registers() & ~0x7FF) | (i % 16 << 7));
            }
            assertThat(ranNatively).isGreaterThanOrEqualTo(32 * CASES);
        }
    }

    static IntStream forms() {
        return IntStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void loadsAndStores(int form) {
        for (int opcode : List.of(Mips.LWC2, Mips.SWC2)) {
            int ranNatively = 0;
            for (int i = 0; i < 64; i++) {
                int offset = random.nextBoolean() ? 0 : random.nextInt(128);
                ranNatively += agreement(
                        (opcode << 26) | (random.nextInt() & 0x63_0000) | (form << 11) | (i % 16 << 7) | offset);
            }
            assertThat(ranNatively > 0).isEqualTo(form < (opcode == Mips.LWC2 ? 9 : 8));
        }
    }
}
