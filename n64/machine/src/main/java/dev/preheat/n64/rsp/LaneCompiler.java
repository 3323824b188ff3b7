package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;
import static dev.preheat.n64.rsp.RspContext.*;
import static dev.preheat.n64.rsp.VectorUnit.*;

import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Avx;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86.Unary;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import dev.preheat.n64.jit.X86Operand.Vector;
import dev.preheat.n64.rsp.RspContext.Field;
import java.util.List;

/** Compiles the vector unit's instructions on a single lane or on the flags: moves and reciprocals. */
final class LaneCompiler {
    private final RspCode code;
    private final Assembler out;
    private final int word;
    private final Label leave;

    LaneCompiler(RspCode code, int word, Label leave) {
        this.code = code;
        this.out = code.out;
        this.word = word;
        this.leave = leave;
    }

    /** To or from a scalar register. */
    void move() {
        int element = VectorTransfers.element(word);
        int firstFlag = Math.min(2 * (rd(word) & 3), FLAGS.size() - 1);
        List<Vector> flags = FLAGS.subList(firstFlag, Math.min(firstFlag + 2, FLAGS.size()));
        if (rs(word) == MOVE_FROM && element % 2 == 0) {
            out.move(DWORD, RAX, vector(rd(word)).plus(element / 2 * Integer.BYTES));
            code.set(rt(word));
        } else if (rs(word) == MOVE_TO && element % 2 == 0) {
            out.move(DWORD, RAX, gpr(rt(word)));
            code.setLane(rd(word), element / 2);
        } else if (rs(word) == CONTROL_FROM) {
            out.move(DWORD, RAX, 0);
            for (Vector flag : flags.reversed()) {
                out.shift(Shift.SHL, DWORD, RAX, Byte.SIZE);
                out.ymm(Avx.VMOVMSKPS, RCX, flag);
                out.alu(Alu.OR, DWORD, RAX, RCX);
            }
            out.extend(RAX, WORD, RAX, true);
            code.set(rt(word));
        } else if (rs(word) == CONTROL_TO) {
            for (Vector flag : flags) {
                code.setFlag(flag, gpr(rt(word)), Byte.SIZE * flags.indexOf(flag));
            }
        } else {
            out.jump(leave);
        }
    }

    /** VMOV, or what {@link VectorDivider} does. {@code selected} is the operand with its lanes rearranged. */
    void compute(Vector selected) {
        int function = function(word);
        int destination = rd(word) % VectorRegisters.LANES;
        Address source = vector(rt(word)).plus(element(word) % VectorRegisters.LANES * Integer.BYTES);
        if (function == VRCPH || function == VRSQH) {
            out.move(DWORD, RAX, source);
            out.move(DWORD, Field.DIVIDER_INPUT.address(), RAX);
            out.move(DWORD, Field.DIVIDER_IS_LATCHED.address(), 1);
            out.move(DWORD, RAX, Field.DIVIDER_OUTPUT.address());
        } else if (function != VMOV) {
            loadInput(source, function == VRCPL || function == VRSQL);
            invert(function >= VRSQ);
        }
        out.ymm(Avx.VPAND, LOWER, selected, code.inEachLane(0xFFFF));
        if (function == VMOV) {
            code.copyLane(sa(word), destination, selected);
        } else {
            code.setLane(sa(word), destination);
        }
    }

    private void loadInput(Address source, boolean mayBeWide) {
        out.move(DWORD, RAX, source);
        if (mayBeWide) {
            out.extend(RCX, WORD, RAX, false);
            out.move(DWORD, RDX, Field.DIVIDER_INPUT.address());
            out.shift(Shift.SHL, DWORD, RDX, Short.SIZE);
            out.alu(Alu.OR, DWORD, RCX, RDX);
            out.alu(Alu.CMP, DWORD, Field.DIVIDER_IS_LATCHED.address(), 0);
            out.moveIf(NOT_EQUAL, RAX, RCX);
        }
    }

    private void invert(boolean root) {
        Register sign = R12;
        Register exponent = R13;
        Label done = new Label();
        out.alu(Alu.CMP, DWORD, RAX, 0);
        out.jump(EQUAL, new Label(() -> {
            out.move(DWORD, RAX, Integer.MAX_VALUE);
            out.jump(done);
        }));
        out.alu(Alu.CMP, DWORD, RAX, Short.MIN_VALUE);
        out.jump(EQUAL, leave);

        // The chip negates only 16-bit values exactly, and takes the ones' complement of the rest.
        out.setIf(GREATER, RCX);
        out.move(DWORD, sign, RAX);
        out.shift(Shift.SAR, DWORD, sign, Integer.SIZE - 1);
        out.alu(Alu.XOR, DWORD, RAX, sign);
        out.alu(Alu.AND, DWORD, RCX, sign);
        out.alu(Alu.ADD, DWORD, RAX, RCX);

        out.highestBit(exponent, RAX);
        out.move(DWORD, RCX, exponent);
        out.unary(Unary.NOT, DWORD, RCX); // Its low five bits now count the leading zeros.
        out.shiftByCount(Shift.SHL, DWORD, RAX);
        out.shift(Shift.SHR, DWORD, RAX, VectorDivider.INDEX_SHIFT);
        out.alu(Alu.AND, DWORD, RAX, VectorDivider.TABLE_SIZE - (root ? 2 : 1));
        if (root) {
            out.alu(Alu.AND, DWORD, RCX, 1);
            out.alu(Alu.OR, DWORD, RAX, RCX);
            out.shift(Shift.SHR, DWORD, exponent, 1);
        }
        Address table = code.constant(root ? VectorDivider.INVERSE_ROOTS : VectorDivider.RECIPROCALS);
        out.move(DWORD, RAX, table.indexed(RAX, Integer.BYTES));
        out.shift(Shift.SHL, DWORD, RAX, VectorDivider.MANTISSA_SHIFT);
        out.move(DWORD, RCX, exponent);
        out.shiftByCount(Shift.SHR, DWORD, RAX);
        out.alu(Alu.XOR, DWORD, RAX, sign);

        out.bind(done);
        out.move(DWORD, RCX, RAX);
        out.shift(Shift.SAR, DWORD, RCX, Short.SIZE);
        out.move(DWORD, Field.DIVIDER_OUTPUT.address(), RCX);
        out.move(DWORD, Field.DIVIDER_IS_LATCHED.address(), 0);
    }
}
