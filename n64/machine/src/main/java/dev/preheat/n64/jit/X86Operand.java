package dev.preheat.n64.jit;

import org.jspecify.annotations.Nullable;

/** What an x86-64 instruction reads or writes. */
public sealed interface X86Operand {
    /** A register's number in the encoding, or that of an address's base. */
    @SuppressWarnings("EnumOrdinal") // Registers are listed in the order of their numbers.
    default int number() {
        return this instanceof Address address ? address.base().number() : ((Enum<?>) this).ordinal();
    }

    /** Only the first four may be used as bytes. */
    enum Register implements X86Operand {
        RAX,
        RCX,
        RDX,
        RBX,
        RSP,
        RBP,
        RSI,
        RDI,
        R8,
        R9,
        R10,
        R11,
        R12,
        R13,
        R14,
        R15;

        /** The memory at an offset from where this points. */
        public Address at(int offset) {
            return new Address(this, null, 1, offset);
        }
    }

    /** An XMM or YMM register. */
    enum Vector implements X86Operand {
        V0,
        V1,
        V2,
        V3,
        V4,
        V5,
        V6,
        V7,
        V8,
        V9,
        V10,
        V11,
        V12,
        V13,
        V14,
        V15
    }

    record Address(Register base, @Nullable Register index, int scale, int offset) implements X86Operand {
        public Address plus(int bytes) {
            return new Address(base, index, scale, offset + bytes);
        }

        /** {@code scale} is 1, 2, 4 or 8. */
        public Address indexed(Register index, int scale) {
            return new Address(base, index, scale, offset);
        }
    }
}
