package dev.preheat.n64.cpu;

/** The FPU's control and status register. Each condition has a sticky flag, an enable bit and a cause bit. */
final class FloatStatus {
    // Rounding modes.
    static final int TO_NEAREST = 0;
    static final int TOWARD_ZERO = 1;
    static final int UPWARD = 2;
    static final int DOWNWARD = 3;

    // Conditions.
    static final int INEXACT = 1;
    static final int UNDERFLOW = 1 << 1;
    static final int OVERFLOW = 1 << 2;
    static final int DIVISION_BY_ZERO = 1 << 3;
    static final int INVALID = 1 << 4;

    /** What the hardware leaves to software. It has only a cause bit, and always traps. */
    private static final int UNIMPLEMENTED = 1 << 5;

    private static final int FLAGS_SHIFT = 2;
    private static final int ENABLES_SHIFT = 7;
    private static final int CAUSES_SHIFT = 12;
    static final int CAUSES = 0x3F << CAUSES_SHIFT;
    static final int COMPARISON_HELD = 1 << 23;
    private static final int FLUSH_TO_ZERO = 1 << 24;
    private static final int WRITABLE = 0x0183_FFFF;

    /** When these bits equal {@link #ROUNDS_UNSEEN}, results go to nearest, and that changes only a cause bit. */
    static final int ROUNDING_SETTINGS = 3 | (INEXACT << ENABLES_SHIFT) | (INEXACT << FLAGS_SHIFT);

    static final int ROUNDS_UNSEEN = TO_NEAREST | (INEXACT << FLAGS_SHIFT);

    int bits;

    void write(int value) {
        bits = value & WRITABLE;
        if (((bits >>> CAUSES_SHIFT) & (enabled() | UNIMPLEMENTED)) != 0) {
            throw new Trap(Trap.Code.FLOATING_POINT);
        }
    }

    int rounding() {
        return bits & 3;
    }

    boolean condition() {
        return (bits & COMPARISON_HELD) != 0;
    }

    void setCondition(boolean held) {
        bits = held ? bits | COMPARISON_HELD : bits & ~COMPARISON_HELD;
    }

    /** Starts an operation, which has no causes yet. */
    void begin() {
        bits &= ~CAUSES;
    }

    /** Reports conditions of the current operation, and traps if one is enabled. */
    void signal(int conditions) {
        bits |= conditions << CAUSES_SHIFT;
        if ((conditions & enabled()) != 0) {
            throw new Trap(Trap.Code.FLOATING_POINT);
        }
        bits |= conditions << FLAGS_SHIFT;
    }

    /** Whether a result too small to be normal may be replaced without a trap. */
    boolean flushesSilently() {
        return (bits & FLUSH_TO_ZERO) != 0 && (enabled() & (UNDERFLOW | INEXACT)) == 0;
    }

    /**
     * Whether the settings are libultra's. It has no handler for what the hardware leaves to software, so the trap could
     * only end the game. Homebrew that was tried only on emulators does compute with subnormal numbers.
     */
    boolean hasNoHandler() {
        return (bits & FLUSH_TO_ZERO) != 0 && enabled() == INVALID;
    }

    Trap unimplemented() {
        bits = (bits & ~CAUSES) | (UNIMPLEMENTED << CAUSES_SHIFT);
        return new Trap(Trap.Code.FLOATING_POINT);
    }

    private int enabled() {
        return (bits >>> ENABLES_SHIFT) & 0x1F;
    }
}
