package dev.preheat.n64.cpu;

import static dev.preheat.n64.cpu.CpuContext.*;
import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.cpu.CpuContext.Field;
import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Avx;
import dev.preheat.n64.jit.X86.Condition;
import dev.preheat.n64.jit.X86.Scalar;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import dev.preheat.n64.jit.X86Operand.Vector;

/**
 * Compiles an instruction of the FPU for the usual case: ordinary numbers, rounded to nearest, with no trap. In any other
 * the code leaves, and {@link FloatArithmetic} does the work.
 *
 * <p>The only condition that such an instruction can raise is "inexact". Its sticky flag must be set already, so all that
 * is unknown is the cause bit of the last instruction. The code notes that one and its operands, and {@link CompiledCpu}
 * computes it again on return.
 */
final class FloatCompiler {
    /** The host's modes for ROUND, TRUNC, CEIL and FLOOR. */
    private static final int[] ROUNDING = {0, 3, 2, 1};

    // The operands' bits are in these, and the result's in RAX.
    private static final Register LEFT = SPARE;
    private static final Register RIGHT = OTHER_SPARE;

    private final CpuCode code;
    private final Assembler out;
    private final int word;
    private final Label leave;
    private final boolean hasWideFloats;

    /** Of the operands. */
    private final Size size;

    FloatCompiler(CpuCode code, int word, Label leave, boolean hasWideFloats) {
        this.code = code;
        this.out = code.out;
        this.word = word;
        this.leave = leave;
        this.hasWideFloats = hasWideFloats;
        this.size =
                rs(word) == FORMAT_DOUBLE || rs(word) == MOVE_DOUBLE_FROM || rs(word) == MOVE_DOUBLE_TO ? QWORD : DWORD;
    }

    void requireFpu() {
        out.alu(Alu.CMP, DWORD, Field.FLOAT_MODE.address(), Cop0.usableFloatMode(hasWideFloats));
        out.jump(NOT_EQUAL, leave);
    }

    Address register(int number, Size bits) {
        int half = hasWideFloats || bits == QWORD ? 0 : number & 1;
        return FPR.at((hasWideFloats ? number : number & ~1) * Long.BYTES + half * Integer.BYTES);
    }

    /** For a branch. The flags say "not equal" if the last comparison held. */
    void testCondition() {
        requireFpu();
        clearCauses(0);
        out.test(DWORD, Field.FLOAT_STATUS.address(), FloatStatus.COMPARISON_HELD);
    }

    void emit() {
        requireFpu();
        switch (rs(word)) {
            case MOVE_FROM, MOVE_DOUBLE_FROM -> {
                out.move(size, RAX, register(rd(word), size));
                code.set(rt(word), size, RAX);
            }
            case MOVE_TO, MOVE_DOUBLE_TO -> {
                out.move(size, RAX, gpr(rt(word)));
                out.move(size, register(rd(word), size), RAX);
            }
            case FORMAT_SINGLE, FORMAT_DOUBLE -> compute();
            case FORMAT_WORD -> fromWord();
            default -> out.jump(leave);
        }
    }

    private void compute() {
        switch (function(word)) {
            case FLOAT_MOVE -> {
                Size moved = hasWideFloats ? QWORD : size;
                out.move(moved, RAX, register(rd(word), moved));
                out.move(moved, register(sa(word), moved), RAX);
            }
            case FLOAT_ADD -> arithmetic(Scalar.ADD);
            case FLOAT_SUBTRACT -> arithmetic(Scalar.SUBTRACT);
            case FLOAT_MULTIPLY -> arithmetic(Scalar.MULTIPLY);
            case FLOAT_DIVIDE -> arithmetic(Scalar.DIVIDE);
            case FLOAT_SQUARE_ROOT -> arithmetic(Scalar.SQUARE_ROOT);
            case FLOAT_ABSOLUTE, FLOAT_NEGATE -> changeSign();
            case ROUND_WORD, TRUNCATE_WORD, CEILING_WORD, FLOOR_WORD, CONVERT_TO_WORD -> toWord();
            default -> {
                if (function(word) == (size == DWORD ? CONVERT_TO_DOUBLE : CONVERT_TO_SINGLE)) {
                    arithmetic(Scalar.TO_OTHER_SIZE);
                } else if (function(word) >= FLOAT_COMPARE) {
                    compare();
                } else {
                    out.jump(leave);
                }
            }
        }
    }

    private void arithmetic(Scalar operation) {
        boolean isBinary = function(word) <= FLOAT_DIVIDE;
        Size result = hasDoubleWordResult(word) ? QWORD : DWORD;
        begin();
        loadOperand(LEFT, V0, rd(word));
        if (isBinary) {
            loadOperand(RIGHT, V1, rt(word));
        }
        out.scalar(operation, size, V0, isBinary ? V1 : V0);
        takeResult(result);
        requireOrdinary(result);
        if (operation != Scalar.ADD && operation != Scalar.SUBTRACT) {
            // A zero that no operand explains has underflowed.
            Label explained = new Label();
            jumpOnZero(RAX, result, NOT_EQUAL, explained);
            if (operation == Scalar.MULTIPLY) {
                jumpOnZero(RIGHT, size, EQUAL, explained);
            }
            jumpOnZero(LEFT, size, NOT_EQUAL, leave);
            out.bind(explained);
        }
        finish();
    }

    private void changeSign() {
        int signBit = Byte.SIZE * size.bytes() - 1;
        begin();
        out.move(size, LEFT, register(rd(word), size));
        out.move(size, RAX, LEFT);
        requireOrdinary(size);
        out.shift(Shift.ROL, size, RAX, 1);
        if (function(word) == FLOAT_NEGATE) {
            out.alu(Alu.XOR, size, RAX, 1);
        } else {
            out.alu(Alu.AND, size, RAX, ~1);
        }
        out.shift(Shift.ROL, size, RAX, signBit);
        finish();
    }

    /** The host gives the most negative number for all that is out of range. */
    private void toWord() {
        begin();
        loadOperand(LEFT, V0, rd(word));
        if (function(word) != CONVERT_TO_WORD) {
            out.xmm(size == DWORD ? Avx.VROUNDSS : Avx.VROUNDSD, V0, V0, V0);
            out.immediate(ROUNDING[function(word) - ROUND_WORD]);
        }
        out.scalar(Scalar.TO_INT, size, RAX, V0);
        out.alu(Alu.CMP, DWORD, RAX, Integer.MIN_VALUE);
        out.jump(EQUAL, leave);
        finish();
    }

    private void fromWord() {
        if (function(word) != CONVERT_TO_SINGLE && function(word) != CONVERT_TO_DOUBLE) {
            out.jump(leave);
            return;
        }
        Size result = function(word) == CONVERT_TO_DOUBLE ? QWORD : DWORD;
        begin();
        out.extend(LEFT, DWORD, register(rd(word), DWORD), true);
        out.xmm(Avx.VPXOR, V0, V0, V0);
        out.scalar(Scalar.FROM_INT, result, V0, LEFT);
        takeResult(result);
        finish();
    }

    private void compare() {
        out.move(size, LEFT, register(rd(word), size));
        out.moveBits(V0, LEFT);
        out.xmm(size == DWORD ? Avx.VUCOMISS : Avx.VUCOMISD, V0, register(rt(word), size));
        out.jump(PARITY, leave);
        out.setIf(
                switch (function(word) & (COMPARE_LESS | COMPARE_EQUAL)) {
                    case COMPARE_LESS -> BELOW;
                    case COMPARE_EQUAL -> EQUAL;
                    case 0 -> PARITY;
                    default -> BELOW_OR_EQUAL;
                },
                RAX);
        out.shift(Shift.SHL, DWORD, RAX, Integer.numberOfTrailingZeros(FloatStatus.COMPARISON_HELD));
        clearCauses(FloatStatus.COMPARISON_HELD);
        out.alu(Alu.OR, DWORD, Field.FLOAT_STATUS.address(), RAX);
    }

    private void clearCauses(int otherBits) {
        out.alu(Alu.AND, DWORD, Field.FLOAT_STATUS.address(), ~(FloatStatus.CAUSES | otherBits));
        out.move(QWORD, Field.FLOAT_WORD.address(), 0);
    }

    private void begin() {
        out.move(DWORD, RAX, Field.FLOAT_STATUS.address());
        out.alu(Alu.AND, DWORD, RAX, FloatStatus.ROUNDING_SETTINGS);
        out.alu(Alu.CMP, DWORD, RAX, FloatStatus.ROUNDS_UNSEEN);
        out.jump(NOT_EQUAL, leave);
    }

    /** In the wide mode even a 32-bit result replaces the whole register. */
    private void finish() {
        out.move(QWORD, Field.FLOAT_WORD.address(), word);
        out.move(QWORD, Field.FLOAT_LEFT.address(), LEFT);
        out.move(QWORD, Field.FLOAT_RIGHT.address(), RIGHT);
        Size written = hasWideFloats || hasDoubleWordResult(word) ? QWORD : DWORD;
        out.move(written, register(sa(word), written), RAX);
    }

    /** An operand that is infinite or a NaN shows in the result. */
    private void loadOperand(Register bits, Vector value, int number) {
        out.move(size, bits, register(number, size));
        leaveIfTiny(bits, size);
        out.moveBits(value, bits);
    }

    private void takeResult(Size result) {
        out.moveBits(RAX, V0);
        out.move(result, RAX, RAX);
    }

    private void requireOrdinary(Size result) {
        leaveIfTiny(RAX, result);
        out.lea(result, RCX, RAX.at(0).indexed(RAX, 1));
        out.shift(Shift.SAR, result, RCX, mantissaBits(result) + 1);
        out.alu(Alu.CMP, result, RCX, -1);
        out.jump(EQUAL, leave);
    }

    /** Doubling drops the sign, and taking one off makes zero the largest. */
    private void leaveIfTiny(Register bits, Size format) {
        out.lea(format, RCX, bits.at(-1).indexed(bits, 1));
        out.shift(Shift.SHR, format, RCX, mantissaBits(format) + 1);
        out.jump(EQUAL, leave);
    }

    private void jumpOnZero(Register bits, Size format, Condition condition, Label target) {
        out.move(format, RCX, bits);
        out.alu(Alu.ADD, format, RCX, RCX);
        out.jump(condition, target);
    }

    private static int mantissaBits(Size format) {
        return (format == DWORD ? Float.PRECISION : Double.PRECISION) - 1;
    }
}
