package dev.preheat.n64.jit;

import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import java.util.Arrays;

/** Lays out the bytes of x86-64 instructions, after chapter 2 of volume 2 of Intel's manual. */
final class Encoder {
    private static final int OPERAND_SIZE_PREFIX = 0x66;
    private static final int REX = 0x40;
    private static final int VEX = 0xC4;

    // The modes of a ModRM byte, and the register number that stands for "a SIB byte follows" and for "no index".
    private static final int WITH_BYTE_OFFSET = 1;
    private static final int WITH_OFFSET = 2;
    private static final int DIRECT = 3;
    private static final int ESCAPE = 4;

    byte[] bytes = new byte[4096];
    int length;

    void emit(int value) {
        if (length == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * length);
        }
        bytes[length++] = (byte) value;
    }

    void emit(int value, Size size) {
        for (int i = 0; i < Math.min(size.bytes(), Integer.BYTES); i++) {
            emit(value >> (Byte.SIZE * i));
        }
    }

    void patch(int at, int value) {
        for (int i = 0; i < Integer.BYTES; i++) {
            bytes[at + i] = (byte) (value >> (Byte.SIZE * i));
        }
    }

    /** The opcode has one byte or two. {@code field} is a register's number, or more of the opcode. */
    void legacy(Size size, int opcode, int field, X86Operand operand) {
        if (size == Size.WORD) {
            emit(OPERAND_SIZE_PREFIX);
        }
        int extensions = (size == Size.QWORD ? 8 : 0) | extensions(field, operand);
        if (extensions != 0) {
            emit(REX | extensions);
        }
        if (opcode > 0xFF) {
            emit(opcode >> Byte.SIZE);
        }
        emit(opcode);
        operands(field, operand);
    }

    /** {@code extra} is the number of the third operand, and 0 where there is none. */
    void vex(int prefix, int map, int opcode, boolean is256, boolean isWide, int field, int extra, X86Operand operand) {
        int prefixCode = prefix == 0 ? 0 : prefix == 0x66 ? 1 : prefix == 0xF3 ? 2 : 3;
        int mapCode = map == 0x0F ? 1 : map == 0x0F38 ? 2 : 3;
        emit(VEX);
        emit((~extensions(field, operand) << 5) | mapCode);
        emit((isWide ? 0x80 : 0) | ((~extra & 15) << 3) | (is256 ? 4 : 0) | prefixCode);
        emit(opcode);
        operands(field, operand);
    }

    /** The fourth bits of the three register numbers. */
    private static int extensions(int field, X86Operand operand) {
        int index = operand instanceof Address address && address.index() != null
                ? address.index().number()
                : 0;
        return ((field >> 3) << 2) | ((index >> 3) << 1) | (operand.number() >> 3);
    }

    private void operands(int field, X86Operand operand) {
        int base = operand.number() & 7;
        if (!(operand instanceof Address address)) {
            fields(DIRECT, field, base);
            return;
        }
        boolean isNear = address.offset() == (byte) address.offset();
        int mode = isNear ? WITH_BYTE_OFFSET : WITH_OFFSET;
        Register index = address.index();
        if (index != null || base == ESCAPE) {
            fields(mode, field, ESCAPE);
            fields(Integer.numberOfTrailingZeros(address.scale()), index == null ? ESCAPE : index.number(), base);
        } else {
            fields(mode, field, base);
        }
        emit(address.offset(), isNear ? Size.BYTE : Size.DWORD);
    }

    private void fields(int top, int middle, int bottom) {
        emit((top << 6) | ((middle & 7) << 3) | bottom);
    }
}
