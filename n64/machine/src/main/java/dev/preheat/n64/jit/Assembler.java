package dev.preheat.n64.jit;

import static java.util.Objects.requireNonNull;

import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Avx;
import dev.preheat.n64.jit.X86.Condition;
import dev.preheat.n64.jit.X86.Scalar;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86.Unary;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import dev.preheat.n64.jit.X86Operand.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The x86-64 instructions that guest code is compiled to. As in Intel's syntax, the destination comes first. A 32-bit
 * result clears the upper half of its register, and a constant is sign-extended.
 */
public final class Assembler {
    /** A place in the code. Once that is committed, later code may jump to it too. */
    public static final class Label {
        private static final int UNBOUND = -1;

        private int offset = UNBOUND;
        private @Nullable Runnable body;

        public Label() {}

        /** One whose code is emitted out of the way, after the rest, and only if something jumps to it. */
        public Label(Runnable body) {
            this.body = body;
        }
    }

    /** A jump's distance ends at {@code end}. */
    private record Jump(int end, Label target) {}

    private final Encoder out = new Encoder();
    private final List<Jump> jumps = new ArrayList<>();
    private int origin;

    Assembler() {}

    /** Ends a piece of code and returns its bytes. The next piece goes on after them. */
    byte[] finish() {
        for (int i = 0; i < jumps.size(); i++) { // A label's body may add more.
            Jump jump = jumps.get(i);
            if (jump.target.offset == Label.UNBOUND) {
                bind(jump.target);
                requireNonNull(jump.target.body, "a label was never bound").run();
            }
            out.patch(jump.end - Integer.BYTES, jump.target.offset - origin - jump.end);
        }
        byte[] code = Arrays.copyOf(out.bytes, out.length);
        origin += out.length;
        out.length = 0;
        jumps.clear();
        return code;
    }

    public void bind(Label label) {
        label.offset = origin + out.length;
    }

    public void jump(Label target) {
        out.emit(0xE9);
        distanceTo(target);
    }

    public void jump(Condition condition, Label target) {
        out.emit(0x0F);
        out.emit(0x80 | condition.code);
        distanceTo(target);
    }

    public void jump(Register target) {
        out.legacy(Size.DWORD, 0xFF, 4, target);
    }

    private void distanceTo(Label target) {
        out.emit(0, Size.DWORD);
        jumps.add(new Jump(out.length, target));
    }

    void push(Register register) {
        out.legacy(Size.DWORD, 0xFF, 6, register);
    }

    void pop(Register register) {
        out.legacy(Size.DWORD, 0x8F, 0, register);
    }

    /** Also clears the upper halves of the vector registers, which would slow the caller's code down. */
    void ret() {
        out.emit(0xC377_F8C5, Size.DWORD);
    }

    void moveLong(Register to, long value) {
        out.emit(0x48 | (to.number() >> 3));
        out.emit(0xB8 | (to.number() & 7));
        out.emit((int) value, Size.DWORD);
        out.emit((int) (value >> Integer.SIZE), Size.DWORD);
    }

    public void move(Size size, X86Operand to, X86Operand from) {
        eitherWay(size, 0x88, to, from);
    }

    /** Leaves the flags alone. */
    public void move(Size size, X86Operand to, int value) {
        out.legacy(size, sized(0xC6, size), 0, to);
        out.emit(value, size);
    }

    /** Fills all 64 bits of a register. */
    public void extend(Register to, Size size, X86Operand from, boolean signed) {
        if (size.bytes() < Integer.BYTES) {
            out.legacy(Size.QWORD, sized(signed ? 0x0FBE : 0x0FB6, size), to.number(), from);
        } else if (size == Size.DWORD && signed) {
            out.legacy(Size.QWORD, 0x63, to.number(), from);
        } else {
            move(size, to, from);
        }
    }

    public void moveIf(Condition condition, Register to, X86Operand from) {
        out.legacy(Size.DWORD, 0x0F40 | condition.code, to.number(), from);
    }

    /** Makes a register 1 or 0. */
    public void setIf(Condition condition, Register to) {
        out.legacy(Size.DWORD, 0x0F90 | condition.code, 0, to);
        extend(to, Size.BYTE, to, false);
    }

    public void lea(Size size, Register to, Address address) {
        out.legacy(size, 0x8D, to.number(), address);
    }

    public void alu(Alu operation, Size size, X86Operand to, X86Operand from) {
        eitherWay(size, operation.code << 3, to, from);
    }

    public void alu(Alu operation, Size size, X86Operand to, int value) {
        boolean isSmall = value == (byte) value && size != Size.BYTE;
        out.legacy(size, isSmall ? 0x83 : sized(0x80, size), operation.code, to);
        out.emit(value, isSmall ? Size.BYTE : size);
    }

    /** Sets the flags as comparing some of an operand's bits with zero would. */
    public void test(Size size, X86Operand operand, int bits) {
        out.legacy(size, sized(0xF6, size), 0, operand);
        out.emit(bits, size);
    }

    public void shift(Shift operation, Size size, Register register, int count) {
        out.legacy(size, 0xC1, operation.code, register);
        out.emit(count);
    }

    /** The count is in RCX, of which five bits count, or six for a QWORD. */
    public void shiftByCount(Shift operation, Size size, Register register) {
        out.legacy(size, 0xD3, operation.code, register);
    }

    public void unary(Unary operation, Size size, X86Operand operand) {
        out.legacy(size, 0xF7, operation.code, operand);
    }

    /** The number of the highest bit that is set. There must be one. */
    public void highestBit(Register to, X86Operand from) {
        out.legacy(Size.DWORD, 0x0FBD, to.number(), from);
    }

    /** An instruction on 256 bits. */
    public void ymm(Avx operation, Vector to, Vector left, X86Operand right) {
        vex(operation, true, to, left, right);
    }

    public void ymm(Avx operation, X86Operand to, X86Operand from) {
        twoOperands(operation, true, to, from);
    }

    /** An instruction on 128 bits, or on the lowest lane. */
    public void xmm(Avx operation, Vector to, Vector left, X86Operand right) {
        vex(operation, false, to, left, right);
    }

    public void xmm(Avx operation, X86Operand to, X86Operand from) {
        twoOperands(operation, false, to, from);
    }

    /** The last byte of an instruction that has a constant. */
    public void immediate(int value) {
        out.emit(value);
    }

    /** Takes each byte from {@code ifSet} where the mask's has its top bit set. */
    public void blend(Vector to, Vector ifClear, X86Operand ifSet, Vector mask) {
        ymm(Avx.VPBLENDVB, to, ifClear, ifSet);
        immediate(mask.number() << 4);
    }

    /** Shifts eight lanes of 32 bits. */
    public void shiftLanes(Shift operation, Vector to, Vector from, int count) {
        int code = operation == Shift.SHL ? 6 : operation == Shift.SAR ? 4 : 2;
        Avx group = Avx.SHIFT_DWORDS;
        out.vex(group.prefix, group.map, group.opcode, true, false, code, to.number(), from);
        immediate(count);
    }

    /** Copies 64 bits between a register and a vector, either way. */
    public void moveBits(X86Operand to, X86Operand from) {
        boolean toVector = to instanceof Vector;
        Avx move = toVector ? Avx.FROM_REGISTER : Avx.TO_REGISTER;
        out.vex(
                move.prefix,
                move.map,
                move.opcode,
                false,
                true,
                (toVector ? to : from).number(),
                0,
                toVector ? from : to);
    }

    /** {@code size} is that of the floating-point operand. Integers have 32 bits. */
    public void scalar(Scalar operation, Size size, X86Operand to, X86Operand from) {
        int prefix = size == Size.DWORD ? 0xF3 : 0xF2;
        int left = to instanceof Vector ? to.number() : 0;
        out.vex(prefix, 0x0F, operation.opcode, false, false, to.number(), left, from);
    }

    private void twoOperands(Avx operation, boolean is256, X86Operand to, X86Operand from) {
        boolean stores = operation == Avx.STORE;
        vex(operation, is256, stores ? from : to, Vector.V0, stores ? to : from);
    }

    private void vex(Avx operation, boolean is256, X86Operand field, Vector extra, X86Operand operand) {
        out.vex(
                operation.prefix,
                operation.map,
                operation.opcode,
                is256,
                false,
                field.number(),
                extra.number(),
                operand);
    }

    /** An opcode's second bit says that the register is the destination. */
    private void eitherWay(Size size, int opcode, X86Operand to, X86Operand from) {
        if (to instanceof Register register) {
            out.legacy(size, sized(opcode | 2, size), register.number(), from);
        } else {
            out.legacy(size, sized(opcode, size), from.number(), to);
        }
    }

    /** An opcode's first bit says that its operands are more than a byte. */
    private static int sized(int opcode, Size size) {
        return size == Size.BYTE ? opcode : opcode | 1;
    }
}
