package dev.preheat.n64.cpu;

import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;

/**
 * What the CPU's compiled code shares with {@link CompiledCpu}: which host register holds what, and the layout of one
 * array of longs.
 *
 * <pre>
 * | fields | the branches taken: address, target | the regions: address, offset of the code |
 * </pre>
 */
final class CpuContext {
    static final Register GPR = CodeBuffer.ARRAYS.get(0);
    static final Register FPR = CodeBuffer.ARRAYS.get(1);
    static final Register COP0_REGISTERS = CodeBuffer.ARRAYS.get(2);
    static final Register RDRAM = CodeBuffer.ARRAYS.get(3);
    static final Register TRAPS = CodeBuffer.ARRAYS.get(4);
    private static final Register CONTEXT = CodeBuffer.ARRAYS.get(5);

    /** How many ticks are left, after the whole of the current block. */
    static final Register TICKS = Register.RBX;

    static final Register BRANCH_COUNT = Register.RBP;

    /** Where the guest goes on, while a region is being left. */
    static final Register TARGET = Register.R12;

    static final Register SPARE = Register.R13;
    static final Register OTHER_SPARE = Register.R14;

    enum Field {
        PROGRAM_COUNTER,
        TICKS_LEFT,
        BRANCHES_TAKEN,
        /** The timer when no ticks are left. */
        LAST_COUNT,
        TIMER_WAS_READ,
        LAST_WRITTEN_TO_COP0,
        FLOAT_MODE,
        FLOAT_STATUS,
        /** The last arithmetic instruction, or 0, and its operands. See {@link FloatCompiler}. */
        FLOAT_WORD,
        FLOAT_LEFT,
        FLOAT_RIGHT;

        @SuppressWarnings("EnumOrdinal") // The layout is never stored.
        int index() {
            return ordinal();
        }

        Address address() {
            return element(index());
        }
    }

    static final int FIRST_BRANCH = Field.values().length;

    /** A branch takes a tick at least, so a call that reports them is given no more ticks than this. */
    static final int MAX_BRANCHES = 8192;

    static final int FIRST_REGION = FIRST_BRANCH + MAX_BRANCHES;

    /** The regions are a direct-mapped cache. An empty slot leads to offset 0, whose code returns. */
    static final int REGION_SLOTS = 1 << 16;

    static final int LENGTH = FIRST_REGION + REGION_SLOTS;

    // Why compiled code has returned.
    static final int NEEDS_REGION = 0;
    static final int NEEDS_INTERPRETER = 1;

    private CpuContext() {}

    static Address element(int index) {
        return CONTEXT.at(index * Long.BYTES);
    }

    static int slotOf(int address) {
        return (address >>> 2) % REGION_SLOTS;
    }

    static Address gpr(int number) {
        return GPR.at(number * Long.BYTES);
    }
}
