package dev.preheat.n64;

/** The CPU's multiply and divide unit. Dividing by zero does not trap: it gives what the hardware's steps leave. */
final class Multiplier {
    long hi;
    long lo;

    void execute(int function, long s, long t) {
        switch (function) {
            case Mips.MULT -> splitWords(signExtend(s) * signExtend(t));
            case Mips.MULTU -> splitWords(Integer.toUnsignedLong((int) s) * Integer.toUnsignedLong((int) t));
            case Mips.DIV -> divideWords(signExtend(s), signExtend(t));
            case Mips.DIVU -> divideWords(Integer.toUnsignedLong((int) s), Integer.toUnsignedLong((int) t));
            case Mips.DMULT -> {
                hi = Math.multiplyHigh(s, t);
                lo = s * t;
            }
            case Mips.DMULTU -> {
                hi = Math.unsignedMultiplyHigh(s, t);
                lo = s * t;
            }
            case Mips.DDIV -> divide(s, t);
            default -> {
                hi = t == 0 ? s : Long.remainderUnsigned(s, t);
                lo = t == 0 ? -1 : Long.divideUnsigned(s, t);
            }
        }
    }

    private static long signExtend(long word) {
        return (int) word;
    }

    private void splitWords(long product) {
        hi = product >> 32;
        lo = (int) product;
    }

    private void divideWords(long dividend, long divisor) {
        divide(dividend, divisor);
        hi = signExtend(hi);
        lo = signExtend(lo);
    }

    private void divide(long dividend, long divisor) {
        if (divisor == 0) {
            hi = dividend;
            lo = dividend < 0 ? 1 : -1;
        } else {
            hi = dividend % divisor;
            lo = dividend / divisor;
        }
    }
}
