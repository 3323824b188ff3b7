package dev.preheat.n64.jit;

/** The names of x86-64's operand sizes, conditions and instructions, with their numbers in the encoding. */
public final class X86 {
    private X86() {}

    public enum Size {
        BYTE(1),
        WORD(2),
        DWORD(4),
        QWORD(8);

        private final int bytes;

        Size(int bytes) {
            this.bytes = bytes;
        }

        public int bytes() {
            return bytes;
        }
    }

    /** Below and above are unsigned. Parity is set by comparing with a NaN. */
    public enum Condition {
        OVERFLOW(0),
        BELOW(2),
        ABOVE_OR_EQUAL(3),
        EQUAL(4),
        NOT_EQUAL(5),
        BELOW_OR_EQUAL(6),
        ABOVE(7),
        PARITY(10),
        LESS(12),
        GREATER_OR_EQUAL(13),
        LESS_OR_EQUAL(14),
        GREATER(15);

        final int code;

        Condition(int code) {
            this.code = code;
        }
    }

    public enum Alu {
        ADD(0),
        OR(1),
        AND(4),
        SUB(5),
        XOR(6),
        CMP(7);

        final int code;

        Alu(int code) {
            this.code = code;
        }
    }

    public enum Shift {
        ROL(0),
        SHL(4),
        SHR(5),
        SAR(7);

        final int code;

        Shift(int code) {
            this.code = code;
        }
    }

    /** The multiplications and divisions have RDX and RAX as their other operand. */
    public enum Unary {
        NOT(2),
        MUL(4),
        IMUL(5),
        DIV(6),
        IDIV(7);

        final int code;

        Unary(int code) {
            this.code = code;
        }
    }

    /** Each is given as the manual lists it: the implied prefix, the opcode map, and the opcode. */
    public enum Avx {
        LOAD(0xF3, 0x0F, 0x6F),
        STORE(0xF3, 0x0F, 0x7F),
        FROM_REGISTER(0x66, 0x0F, 0x6E),
        TO_REGISTER(0x66, 0x0F, 0x7E),
        VMOVMSKPS(0, 0x0F, 0x50),
        VPADDW(0x66, 0x0F, 0xFD),
        VPADDD(0x66, 0x0F, 0xFE),
        VPSUBD(0x66, 0x0F, 0xFA),
        VPMULLD(0x66, 0x0F38, 0x40),
        VPSIGND(0x66, 0x0F38, 0x0A),
        VPMINSD(0x66, 0x0F38, 0x39),
        VPMAXSD(0x66, 0x0F38, 0x3D),
        VPAND(0x66, 0x0F, 0xDB),
        /** Negates its first operand. */
        VPANDN(0x66, 0x0F, 0xDF),
        VPOR(0x66, 0x0F, 0xEB),
        VPXOR(0x66, 0x0F, 0xEF),
        VPCMPEQD(0x66, 0x0F, 0x76),
        VPCMPGTD(0x66, 0x0F, 0x66),
        VPACKSSDW(0x66, 0x0F, 0x6B),
        VPSHUFB(0x66, 0x0F38, 0x00),
        VPSHUFD(0x66, 0x0F, 0x70),
        VPBROADCASTD(0x66, 0x0F38, 0x58),
        VBROADCASTI128(0x66, 0x0F38, 0x5A),
        VPBLENDD(0x66, 0x0F3A, 0x02),
        VPBLENDVB(0x66, 0x0F3A, 0x4C),
        SHIFT_DWORDS(0x66, 0x0F, 0x72),
        VUCOMISS(0, 0x0F, 0x2E),
        VUCOMISD(0x66, 0x0F, 0x2E),
        VROUNDSS(0x66, 0x0F3A, 0x0A),
        VROUNDSD(0x66, 0x0F3A, 0x0B);

        final int prefix;
        final int map;
        final int opcode;

        Avx(int prefix, int map, int opcode) {
            this.prefix = prefix;
            this.map = map;
            this.opcode = opcode;
        }
    }

    /** Instructions on one float or double, which a prefix tells apart. */
    public enum Scalar {
        ADD(0x58),
        SUBTRACT(0x5C),
        MULTIPLY(0x59),
        DIVIDE(0x5E),
        SQUARE_ROOT(0x51),
        TO_OTHER_SIZE(0x5A),
        FROM_INT(0x2A),
        TO_INT(0x2D);

        final int opcode;

        Scalar(int opcode) {
            this.opcode = opcode;
        }
    }
}
