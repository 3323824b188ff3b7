package dev.preheat.n64;

import static dev.preheat.n64.VectorRegisters.LANES;
import static dev.preheat.n64.VectorRegisters.saturate;

/**
 * The vector unit's multiplications. Microcode multiplies 16.16 fixed-point numbers from four partial products, in
 * which a "high" half is signed and a "low" half is not. Each product replaces the accumulator or adds to it.
 */
final class VectorMultiplier {
    private static final int HALF = 0x8000;

    private final int[] lanes;
    private final int[] operand;
    private final int[] upper;
    private final int[] lower;

    VectorMultiplier(VectorRegisters registers) {
        lanes = registers.lanes;
        operand = registers.operand;
        upper = registers.upper;
        lower = registers.lower;
    }

    /** Signed fractions of 15 bits. A product that does not accumulate is rounded. */
    void fractions(int vd, int vs, boolean accumulate, boolean unsignedResult) {
        int kept = accumulate ? -1 : 0;
        int rounding = accumulate ? 0 : HALF;
        for (int lane = 0; lane < LANES; lane++) {
            int product = lanes[vs + lane] * operand[lane];
            int sum = add(lane, kept, product >> 15, ((product << 1) & 0xFFFF) + rounding);
            lanes[vd + lane] = unsignedResult ? saturateUnsigned(sum) : saturate(sum);
        }
    }

    void lowByLow(int vd, int vs, boolean accumulate) {
        int kept = accumulate ? -1 : 0;
        for (int lane = 0; lane < LANES; lane++) {
            int product = (lanes[vs + lane] & 0xFFFF) * (operand[lane] & 0xFFFF);
            lanes[vd + lane] = saturateLower(add(lane, kept, 0, product >>> 16), lane);
        }
    }

    void highByLow(int vd, int vs, boolean accumulate) {
        int kept = accumulate ? -1 : 0;
        for (int lane = 0; lane < LANES; lane++) {
            int product = lanes[vs + lane] * (operand[lane] & 0xFFFF);
            lanes[vd + lane] = saturate(add(lane, kept, product >> 16, product & 0xFFFF));
        }
    }

    void lowByHigh(int vd, int vs, boolean accumulate) {
        int kept = accumulate ? -1 : 0;
        for (int lane = 0; lane < LANES; lane++) {
            int product = (lanes[vs + lane] & 0xFFFF) * operand[lane];
            lanes[vd + lane] = saturateLower(add(lane, kept, product >> 16, product & 0xFFFF), lane);
        }
    }

    void highByHigh(int vd, int vs, boolean accumulate) {
        int kept = accumulate ? -1 : 0;
        for (int lane = 0; lane < LANES; lane++) {
            lanes[vd + lane] = saturate(add(lane, kept, lanes[vs + lane] * operand[lane], 0));
        }
    }

    /** For MPEG: adds the operand to the accumulators of one sign. */
    void round(int vd, boolean shifted, boolean negativeOnes) {
        for (int lane = 0; lane < LANES; lane++) {
            int addend = (upper[lane] < 0) == negativeOnes ? operand[lane] << (shifted ? 16 : 0) : 0;
            lanes[vd + lane] = saturate(add(lane, -1, addend >> 16, addend & 0xFFFF));
        }
    }

    /** For MPEG: a product that rounds toward zero when its low five bits are dropped. */
    void quantise(int vd, int vs) {
        for (int lane = 0; lane < LANES; lane++) {
            int product = lanes[vs + lane] * operand[lane];
            lanes[vd + lane] = saturate(add(lane, 0, product < 0 ? product + 31 : product, 0) >> 1) & ~15;
        }
    }

    /** For MPEG: steps a quantised value toward zero if it is even. */
    void makeOdd(int vd) {
        for (int lane = 0; lane < LANES; lane++) {
            if ((upper[lane] & 32) == 0) {
                upper[lane] -= 32 * Integer.signum(upper[lane] >> 5);
            }
            lanes[vd + lane] = saturate(upper[lane] >> 1) & ~15;
        }
    }

    /** Adds to the bits of a lane's accumulator that are in {@code kept}, and returns its upper 32 bits. */
    private int add(int lane, int kept, int upperPart, int lowerPart) {
        int low = (lower[lane] & kept) + lowerPart;
        int high = (upper[lane] & kept) + upperPart + (low >>> 16);
        lower[lane] = low & 0xFFFF;
        upper[lane] = high;
        return high;
    }

    /** The low half of a 16.16 result, which goes to its limit when the high half does. */
    private int saturateLower(int high, int lane) {
        return high == (short) high ? (short) lower[lane] : ~(high >> 31);
    }

    private static int saturateUnsigned(int high) {
        return high < 0 ? 0 : high > Short.MAX_VALUE ? -1 : high;
    }
}
