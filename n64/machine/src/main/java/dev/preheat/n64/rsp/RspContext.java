package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import dev.preheat.n64.jit.X86Operand.Vector;
import java.util.List;

/** What the RSP's compiled code shares with {@link CompiledRsp}: which host register holds what, and an array of fields. */
final class RspContext {
    static final Register GPR = CodeBuffer.ARRAYS.get(0);
    private static final Register LANES = CodeBuffer.ARRAYS.get(1);

    /** It holds the host's words, so the bytes of each are in reverse. */
    static final Register DATA = CodeBuffer.ARRAYS.get(2);

    /** For each address, the offset of its block's code. That at offset 0 returns. */
    static final Register BLOCKS = CodeBuffer.ARRAYS.get(3);

    /** Copies of COP0's registers. */
    static final Register CONTROL = CodeBuffer.ARRAYS.get(4);

    private static final Register FIELDS = CodeBuffer.ARRAYS.get(5);

    /** How many ticks are left, after the whole of the current block. */
    static final Register TICKS = RBX;

    /** The address that runs after a delay slot or a block. */
    static final Register NEXT = RBP;

    // A register of the RSP is eight lanes of 32 bits. V0 to V7 are scratch, and a flag fills its lane.
    static final Vector CARRY = V8;
    static final Vector UNEQUAL = V9;
    static final Vector COMPARE = V10;
    static final Vector CLIP = V11;
    static final Vector EXTENSION = V12;
    static final Vector ZERO = V13;
    static final Vector ACCUMULATOR = V14;
    static final Vector LOWER = V15;

    /** In the order of the bytes of the registers that programs read them in. */
    static final List<Vector> FLAGS = List.of(CARRY, UNEQUAL, COMPARE, CLIP, EXTENSION);

    static final List<Field> FLAG_FIELDS =
            List.of(Field.CARRY_BITS, Field.UNEQUAL_BITS, Field.COMPARE_BITS, Field.CLIP_BITS, Field.EXTENSION_BITS);

    enum Field {
        CARRY_BITS,
        UNEQUAL_BITS,
        COMPARE_BITS,
        CLIP_BITS,
        EXTENSION_BITS,
        DIVIDER_INPUT,
        DIVIDER_IS_LATCHED,
        DIVIDER_OUTPUT,
        PROGRAM_COUNTER,
        NEXT_PROGRAM_COUNTER,
        TICKS_LEFT,
        /** The address after the last instruction of COP0, and the ticks that were left before it. */
        POLLED_AT,
        TICKS_AT_POLL;

        @SuppressWarnings("EnumOrdinal") // The layout is never stored.
        int index() {
            return ordinal();
        }

        Address address() {
            return FIELDS.at(index() * Integer.BYTES);
        }
    }

    // Why compiled code has returned.
    static final int NEEDS_BLOCK = 0;
    static final int NEEDS_INTERPRETER = 1;
    static final int OUT_OF_TICKS = 2;

    private RspContext() {}

    static Address gpr(int number) {
        return GPR.at(number * Integer.BYTES);
    }

    static Address lane(int index) {
        return LANES.at(index * Integer.BYTES);
    }

    static Address vector(int number) {
        return lane(number * VectorRegisters.LANES);
    }
}
