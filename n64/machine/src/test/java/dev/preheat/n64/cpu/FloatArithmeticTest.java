package dev.preheat.n64.cpu;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preheat.n64.mips.Mips;
import java.math.BigDecimal;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FloatArithmeticTest {
    private final FloatStatus status = new FloatStatus();
    private final FloatArithmetic arithmetic = new FloatArithmetic(status);

    private double compute(FloatFormat format, int rounding, int function, double a, double b) {
        status.write(rounding);
        return format.value(arithmetic.binary(format, function, format.bits(a), format.bits(b)));
    }

    @Property(tries = 2000, seed = "4300")
    void directedRounding_enclosesTheExactResultTightly(
            @ForAll FloatFormat format, @ForAll boolean multiply, @ForAll long seed) {
        Random random = new Random(seed);
        double a = format.nearest(Math.scalb(random.nextDouble(-1, 1), random.nextInt(-40, 40)));
        double b = format.nearest(Math.scalb(random.nextDouble(-1, 1), random.nextInt(-40, 40)));
        int function = multiply ? Mips.FLOAT_MULTIPLY : Mips.FLOAT_ADD;
        BigDecimal exact =
                multiply ? new BigDecimal(a).multiply(new BigDecimal(b)) : new BigDecimal(a).add(new BigDecimal(b));

        double below = compute(format, FloatStatus.DOWNWARD, function, a, b);
        double above = compute(format, FloatStatus.UPWARD, function, a, b);

        assertThat(exact).isBetween(new BigDecimal(below), new BigDecimal(above));
        assertThat(above).isEqualTo(exact.compareTo(new BigDecimal(below)) == 0 ? below : format.neighbour(below, 1));
        assertThat(compute(format, FloatStatus.TOWARD_ZERO, function, a, b)).isEqualTo(below < 0 ? above : below);
    }

    @Test
    void subnormalOperand_isLeftToSoftware() {
        assertThatThrownBy(() -> compute(FloatFormat.SINGLE, 0, Mips.FLOAT_ADD, Float.MIN_VALUE, 1))
                .isInstanceOf(Trap.class);
    }

    @Test
    void zeroByZero_givesMipsOwnNan() {
        assertThat(arithmetic.binary(FloatFormat.SINGLE, Mips.FLOAT_DIVIDE, 0, 0))
                .isEqualTo(0x7FBF_FFFF);
    }

    @Test
    void subnormalOperand_isZeroUnderLibultra_andTrapsOtherwise() {
        FloatStatus status = new FloatStatus();
        FloatArithmetic fpu = new FloatArithmetic(status);
        int one = Float.floatToRawIntBits(1);
        assertThatThrownBy(() -> fpu.binary(FloatFormat.SINGLE, Mips.FLOAT_ADD, one, 5))
                .isInstanceOf(Trap.class);
        status.write(0x0100_0800);
        assertThat(fpu.binary(FloatFormat.SINGLE, Mips.FLOAT_ADD, one, 5)).isEqualTo(one);
    }
}
