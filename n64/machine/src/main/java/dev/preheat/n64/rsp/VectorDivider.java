package dev.preheat.n64.rsp;

import dev.preheat.n64.bus.StateSerializer;
import java.util.stream.IntStream;

/**
 * The vector unit's reciprocals and reciprocal square roots, one lane at a time, from two tables of 512 mantissas. A
 * 32-bit operand takes two instructions: the "high" one latches the upper half and gives that of the last result.
 */
final class VectorDivider implements StateSerializer.Stateful {
    static final int TABLE_SIZE = 512;

    /** Once the highest bit is at the top, the nine below it are the index. */
    static final int INDEX_SHIFT = 22;

    static final int MANTISSA_SHIFT = 14;

    private static final int MAX_MANTISSA = 0x1_FFFF;

    /** Mantissas of 17 bits. The chip's tables leave out the top one, which is always set. */
    static final int[] RECIPROCALS = IntStream.range(0, TABLE_SIZE)
            .map(VectorDivider::reciprocalMantissa)
            .toArray();

    static final int[] INVERSE_ROOTS = IntStream.range(0, TABLE_SIZE)
            .map(VectorDivider::inverseRootMantissa)
            .toArray();

    private final VectorRegisters registers;
    int upperInput;
    boolean upperInputIsLatched;
    int upperOutput;

    VectorDivider(VectorRegisters registers) {
        this.registers = registers;
    }

    void execute(int function, int vd, int vt, int lane, int source) {
        for (int i = 0; i < VectorRegisters.LANES; i++) {
            registers.setLower(i, registers.lanes[vt + i]);
        }
        registers.lanes[vd + lane] =
                function == VectorUnit.VMOV ? registers.lanes[vt + lane] : divide(function, source);
    }

    /** Returns the destination's lane. */
    private int divide(int function, int source) {
        if (function == VectorUnit.VRCPH || function == VectorUnit.VRSQH) {
            upperInput = source;
            upperInputIsLatched = true;
            return upperOutput;
        }
        boolean wide = upperInputIsLatched && (function == VectorUnit.VRCPL || function == VectorUnit.VRSQL);
        int result = invert(wide ? (upperInput << 16) | (source & 0xFFFF) : source, function >= VectorUnit.VRSQ);
        upperInputIsLatched = false;
        upperOutput = result >> 16;
        return (short) result;
    }

    private static int invert(int input, boolean root) {
        if (input == 0) {
            return Integer.MAX_VALUE;
        }
        if (input == Short.MIN_VALUE) {
            return 0xFFFF_0000;
        }
        // The chip negates only 16-bit values exactly, and takes the ones' complement of the rest.
        int magnitude = input < Short.MIN_VALUE ? ~input : Math.abs(input);
        int leadingZeros = Integer.numberOfLeadingZeros(magnitude);
        int index = ((magnitude << leadingZeros) >>> INDEX_SHIFT) % TABLE_SIZE;
        int exponent = 31 - leadingZeros;
        int result = root
                ? (INVERSE_ROOTS[(index & ~1) | (leadingZeros & 1)] << MANTISSA_SHIFT) >>> (exponent / 2)
                : (RECIPROCALS[index] << MANTISSA_SHIFT) >>> exponent;
        return input < 0 ? ~result : result;
    }

    private static int reciprocalMantissa(int index) {
        return (int) Math.min(((1L << 34) / (TABLE_SIZE + index) + 1) >> 8, MAX_MANTISSA);
    }

    /** Odd entries serve even exponents. The root is the largest whose square stays below the quotient. */
    private static int inverseRootMantissa(int index) {
        long quotient = ((1L << 44) - 1) / ((TABLE_SIZE + index) >> (index & 1));
        return (int) Math.sqrt((double) quotient) >> 1;
    }

    @Override
    public void serialize(StateSerializer state) {
        upperInput = state.serialize(upperInput);
        upperInputIsLatched = state.serialize(upperInputIsLatched);
        upperOutput = state.serialize(upperOutput);
    }
}
