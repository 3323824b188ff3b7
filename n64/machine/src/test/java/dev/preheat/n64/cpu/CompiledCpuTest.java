package dev.preheat.n64.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.mips.Mips;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each instruction, compiled, against the interpreter that n64-systemtest checks. */
class CompiledCpuTest {
    private static final int CODE = 0x8000_1000;
    private static final int DATA = 0x10_0000;
    private static final int DATA_WORDS = 32;
    private static final int RETURN = (Mips.RETURN_ADDRESS << 21) | Mips.JR;
    private static final int STATUS = 0x3000_0000;
    private static final long[] EDGES = {0, 1, -1, 31, 32, 64, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE};
    private static final double[] FLOAT_EDGES = {
        0,
        0.5,
        1,
        2.5,
        0x1p31,
        0x1p-126,
        0x1p-127,
        0x1p-100,
        0x1p127,
        0x1p-1022,
        0x1p-1030,
        0x1p-600,
        0x1p1023,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    private static final class Rig {
        final EventScheduler clock = new EventScheduler();
        final Cop0 cop0 = new Cop0(clock);
        final PagedRam ram = new PagedRam(Bus.RDRAM_BYTES);
        final Hooks hooks = new Hooks();
        final Cpu cpu = new Cpu(clock, cop0, new Bus(ram), hooks);
        final CompiledCpu compiled = new CompiledCpu(cpu, clock, cop0, ram, hooks);
        long branches;

        Rig() {
            hooks.branches = (address, word, target) -> branches = 31 * branches + address + word + target;
        }

        void load(boolean wide, int... words) {
            for (int i = 0; i < words.length; i++) {
                ram.writeWord((CODE & Bus.ADDRESS_MASK) + 4 * i, words[i], -1);
            }
            prepare(0, wide);
        }

        void heat() {
            IntStream.range(0, RegionCache.COMPILE_THRESHOLD).forEach(_ -> compiled.run(CODE));
        }

        void prepare(long seed, boolean wide) {
            SplittableRandom random = new SplittableRandom(seed);
            for (int i = 1; i < 4; i++) {
                cpu.gpr[i] = integer(random);
            }
            cpu.gpr[Mips.RETURN_ADDRESS] = CODE + 0x800;
            for (int i = 0; i < 4; i++) {
                cpu.fpu.registers[i] = floats(random);
            }
            for (int i = 0; i < DATA_WORDS; i++) {
                ram.writeWord(DATA + 4 * i, random.nextInt(), -1);
            }
            int settings =
                    random.nextInt(4) == 0 ? random.nextInt() & 0x0183_FFFF : (random.nextInt() & 0x0183_FF7C) | 4;
            cpu.fpu.status.bits = settings;
            cop0.registers[Cop0.STATUS] = STATUS | (wide ? 1 << 26 : 0);
            cop0.registers[Cop0.CAUSE] = random.nextInt() & Cop0.INTERRUPT_LINES;
            cpu.jumpTo(CODE);
            clock.endOfSlice = clock.now + 4;
        }

        void finishSlice() {
            while (clock.now < clock.endOfSlice) {
                cpu.step();
            }
        }

        int[] state() {
            int[] data = Arrays.copyOfRange(ram.words, DATA / 4, DATA / 4 + DATA_WORDS);
            return StateSerializer.save(List.of(cpu, cop0, clock, state -> {
                state.serialize(data);
                state.serialize(branches);
            }));
        }
    }

    private final Rig compiled = new Rig();
    private final Rig interpreted = new Rig();
    private final SplittableRandom random = new SplittableRandom(15);

    @BeforeAll
    static void needsTheHost() {
        assumeTrue(CodeBuffer.IS_SUPPORTED, "needs x86-64 with AVX2");
    }

    private static long integer(SplittableRandom random) {
        return switch (random.nextInt(5)) {
            case 0 -> EDGES[random.nextInt(EDGES.length)];
            case 1 -> random.nextBoolean() ? random.nextLong() : random.nextInt(1 << 30);
            case 2 -> (random.nextBoolean() ? 0x8000_0000 : 0xA000_0000) + DATA + 8 * random.nextInt(8);
            default -> 0x8000_0000 + DATA + random.nextInt(64);
        };
    }

    /** A double, or two singles. */
    private static long floats(SplittableRandom random) {
        return random.nextBoolean()
                ? Double.doubleToRawLongBits(number(random))
                : ((long) Float.floatToRawIntBits((float) number(random)) << 32)
                        | Integer.toUnsignedLong(Float.floatToRawIntBits((float) number(random)));
    }

    private static double number(SplittableRandom random) {
        double size = random.nextBoolean() ? FLOAT_EDGES[random.nextInt(FLOAT_EDGES.length)] : random.nextDouble(100);
        return random.nextBoolean() ? size : -size;
    }

    /** Returns the share of the cases that compiled code ran to the end. */
    private double agreement(int variants, ToIntFunction<SplittableRandom> instructions) {
        int cases = 40;
        int ranNatively = 0;
        for (int variant = 0; variant < variants; variant++) {
            int word = instructions.applyAsInt(random);
            int[] code = random.nextBoolean() ? new int[] {word, 0, RETURN, 0} : new int[] {0, 0, RETURN, word};
            boolean wide = random.nextBoolean();
            compiled.load(wide, code);
            compiled.clock.endOfSlice = compiled.clock.now;
            compiled.heat();
            interpreted.load(wide, code);
            for (int i = 0; i < cases; i++) {
                long seed = random.nextLong();
                compiled.prepare(seed, wide);
                interpreted.prepare(seed, wide);

                ranNatively += compiled.compiled.run(CODE) ? 0 : 1;
                compiled.finishSlice();
                interpreted.finishSlice();

                assertThat(Arrays.mismatch(compiled.state(), interpreted.state()))
                        .as(() -> "%08x, seed %d".formatted(word, seed))
                        .isEqualTo(-1);
            }
        }
        assertThat(Arrays.mismatch(compiled.ram.words, interpreted.ram.words)).isEqualTo(-1);
        return (double) ranNatively / (variants * cases);
    }

    /** With four registers, operands and results often share one. */
    private static int registers(SplittableRandom random) {
        return random.nextInt() & 0x63_1800;
    }

    @Test
    void arithmeticOnRegisters() {
        assertThat(agreement(1200, random -> registers(random) | random.nextInt(1 << 11)))
                .isGreaterThan(0.5);
    }

    @Test
    void arithmeticOnConstants() {
        assertThat(agreement(
                        200,
                        random -> (random.nextInt(Mips.ADDI, Mips.COP0) << 26)
                                | registers(random)
                                | random.nextInt(1 << 16)))
                .isGreaterThan(0.9);
    }

    @Test
    void branches() {
        int[] opcodes = {Mips.REGIMM, Mips.BEQ, Mips.BNE, Mips.BLEZ, Mips.BGTZ, Mips.BEQL, Mips.BNEL, Mips.BGTZL};
        assertThat(agreement(
                        300,
                        random -> (random.nextInt(5) == 0
                                        ? (Mips.COP1 << 26)
                                                | (Mips.BRANCH_ON_CONDITION << 21)
                                                | (random.nextInt(4) << 16)
                                        : (opcodes[random.nextInt(opcodes.length)] << 26)
                                                | (registers(random) & ~0xFFFF))
                                | 100))
                .isGreaterThan(0.3);
    }

    @Test
    void loadsAndStores() {
        assertThat(agreement(
                        800,
                        random -> (random.nextInt(Mips.LDL, 64) << 26)
                                | (registers(random) & ~0xFFFF)
                                | (8 * random.nextInt(4))))
                .isGreaterThan(0.2);
    }

    @Test
    void floatingPoint_withItsFlags() {
        int[] formats = {0, 1, 4, 5, 16, 16, 16, 16, 17, 17, 17, 20};
        assertThat(agreement(
                        3000,
                        random -> (Mips.COP1 << 26)
                                | (formats[random.nextInt(formats.length)] << 21)
                                | (random.nextInt() & 0x3_18C0)
                                | random.nextInt(random.nextBoolean() ? 16 : 64)))
                .isGreaterThan(0.4);
    }

    @Test
    void systemControl() {
        assertThat(agreement(
                        200,
                        random -> (Mips.COP0 << 26)
                                | (random.nextBoolean()
                                        ? (Mips.MOVE_TO << 21) | (Cop0.STATUS << 11)
                                        : random.nextInt(Cop0.COUNT, Cop0.CONFIG) << 11)
                                | (random.nextInt(4) << 16)))
                .isGreaterThan(0.3);
    }
}
