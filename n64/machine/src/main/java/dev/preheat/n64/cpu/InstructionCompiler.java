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
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86.Unary;
import dev.preheat.n64.jit.X86Operand.Address;

/** Compiles one instruction that is no branch. One that is rare, or could trap, leaves the region for {@link Cpu}. */
final class InstructionCompiler {
    private final CpuCode code;
    private final Assembler out;
    private final int word;
    private final Label leave;
    private final FloatCompiler floats;
    private final int rs;
    private final int rt;
    private final int rd;

    InstructionCompiler(CpuCode code, int word, Label leave, boolean hasWideFloats) {
        this.code = code;
        this.out = code.out;
        this.word = word;
        this.leave = leave;
        this.floats = new FloatCompiler(code, word, leave, hasWideFloats);
        this.rs = rs(word);
        this.rt = rt(word);
        this.rd = rd(word);
    }

    /** @param paidAhead how many later instructions the ticks have already been counted for */
    void emit(int paidAhead) {
        switch (opcode(word)) {
            case SPECIAL -> special();
            case ADDI, ADDIU -> withImmediate(Alu.ADD, DWORD, immediate(word));
            case DADDIU -> withImmediate(Alu.ADD, QWORD, immediate(word));
            case ANDI -> withImmediate(Alu.AND, QWORD, unsignedImmediate(word));
            case ORI -> withImmediate(Alu.OR, QWORD, unsignedImmediate(word));
            case XORI -> withImmediate(Alu.XOR, QWORD, unsignedImmediate(word));
            case LUI -> code.set(rt, immediate(word) << 16);
            case SLTI, SLTIU -> {
                out.alu(Alu.CMP, QWORD, gpr(rs), immediate(word));
                setIfLess(rt, opcode(word) == SLTIU);
            }
            case COP0 -> systemControl(paidAhead);
            case COP1 -> floats.emit();
            case CACHE -> {}
            default -> new AccessCompiler(code, word, leave, floats).emit();
        }
    }

    private void special() {
        switch (function(word)) {
            case SLL, SLLV -> shift(Shift.SHL, DWORD);
            case SRL, SRLV -> shift(Shift.SHR, DWORD);
            case SRA, SRAV -> shiftWholeRegister();
            case DSLL, DSLL32, DSLLV -> shift(Shift.SHL, QWORD);
            case DSRL, DSRL32, DSRLV -> shift(Shift.SHR, QWORD);
            case DSRA, DSRA32, DSRAV -> shift(Shift.SAR, QWORD);
            case ADD, ADDU -> withRegister(Alu.ADD, DWORD);
            case SUB, SUBU -> withRegister(Alu.SUB, DWORD);
            case DADDU -> withRegister(Alu.ADD, QWORD);
            case DSUBU -> withRegister(Alu.SUB, QWORD);
            case AND -> withRegister(Alu.AND, QWORD);
            case OR, NOR -> withRegister(Alu.OR, QWORD);
            case XOR -> withRegister(Alu.XOR, QWORD);
            case SLT, SLTU -> {
                operate(Alu.CMP, QWORD);
                setIfLess(rd, function(word) == SLTU);
            }
            case MFHI -> copy(rd, Multiplier.HI);
            case MFLO -> copy(rd, Multiplier.LO);
            case MTHI -> copy(Multiplier.HI, rs);
            case MTLO -> copy(Multiplier.LO, rs);
            case MULT, MULTU -> multiply(DWORD, function(word) == MULT);
            case DMULT, DMULTU -> multiply(QWORD, function(word) == DMULT);
            case DIV, DIVU -> divide(DWORD, function(word) == DIV);
            case DDIV, DDIVU -> divide(QWORD, function(word) == DDIV);
            case TEQ, TNE -> { // Compilers put one after each division, and in assertions.
                operate(Alu.CMP, QWORD);
                out.jump(function(word) == TEQ ? EQUAL : NOT_EQUAL, leave);
            }
            case SYNC -> {}
            default -> out.jump(leave);
        }
    }

    private void withImmediate(Alu operation, Size size, int value) {
        out.move(size, RAX, gpr(rs));
        out.alu(operation, size, RAX, value);
        if (opcode(word) == ADDI) {
            out.jump(OVERFLOW, leave);
        }
        code.set(rt, size, RAX);
    }

    private void withRegister(Alu operation, Size size) {
        operate(operation, size);
        if (function(word) == ADD || function(word) == SUB) {
            out.jump(OVERFLOW, leave);
        } else if (function(word) == NOR) {
            out.unary(Unary.NOT, size, RAX);
        }
        code.set(rd, size, RAX);
    }

    private void operate(Alu operation, Size size) {
        out.move(size, RAX, gpr(rs));
        out.alu(operation, size, RAX, gpr(rt));
    }

    private void setIfLess(int destination, boolean unsigned) {
        out.setIf(unsigned ? BELOW : LESS, RAX);
        code.set(destination, QWORD, RAX);
    }

    private void copy(int to, int from) {
        out.move(QWORD, RAX, gpr(from));
        code.set(to, QWORD, RAX);
    }

    private void shift(Shift operation, Size size) {
        if (rd == 0) {
            return;
        }
        out.move(size, RAX, gpr(rt));
        if (function(word) < SLLV || function(word) >= DSLL) {
            out.shift(operation, size, RAX, sa(word) + (function(word) >= DSLL32 ? Integer.SIZE : 0));
        } else {
            out.move(DWORD, RCX, gpr(rs));
            out.shiftByCount(operation, size, RAX);
        }
        code.set(rd, size, RAX);
    }

    /** The upper word shifts in, against the manual. */
    private void shiftWholeRegister() {
        out.move(QWORD, RAX, gpr(rt));
        if (function(word) == SRA) {
            out.shift(Shift.SAR, QWORD, RAX, sa(word));
        } else {
            out.move(DWORD, RCX, gpr(rs));
            out.alu(Alu.AND, DWORD, RCX, Integer.SIZE - 1);
            out.shiftByCount(Shift.SAR, QWORD, RAX);
        }
        code.set(rd, DWORD, RAX);
    }

    private void multiply(Size size, boolean signed) {
        out.move(size, RAX, gpr(rs));
        out.unary(signed ? Unary.IMUL : Unary.MUL, size, gpr(rt));
        setHiAndLo(size);
    }

    /** The host would trap on dividing by zero, and the most negative number by -1. */
    private void divide(Size size, boolean signed) {
        out.move(size, RCX, gpr(rt));
        out.lea(size, RAX, RCX.at(1));
        out.alu(Alu.CMP, size, RAX, 1);
        out.jump(BELOW_OR_EQUAL, leave);
        out.move(size, RAX, gpr(rs));
        if (signed) {
            out.move(size, RDX, RAX);
            out.shift(Shift.SAR, size, RDX, Byte.SIZE * size.bytes() - 1);
        } else {
            out.move(DWORD, RDX, 0);
        }
        out.unary(signed ? Unary.IDIV : Unary.DIV, size, RCX);
        setHiAndLo(size);
    }

    private void setHiAndLo(Size size) {
        code.set(Multiplier.HI, size, RDX);
        code.set(Multiplier.LO, size, RAX);
    }

    /** Games mask interrupts and read the timer all the time. */
    private void systemControl(int paidAhead) {
        if (rs == MOVE_FROM && rd == Cop0.COUNT) {
            out.move(DWORD, RAX, Field.LAST_COUNT.address());
            out.alu(Alu.SUB, DWORD, RAX, TICKS);
            out.alu(Alu.SUB, DWORD, RAX, paidAhead);
            out.move(DWORD, Field.TIMER_WAS_READ.address(), 1);
            code.set(rt, DWORD, RAX);
        } else if (rs == MOVE_FROM && rd >= Cop0.COMPARE && rd <= Cop0.EXCEPTION_PC) {
            out.move(DWORD, RAX, cop0(rd));
            code.set(rt, DWORD, RAX);
        } else if (rs == MOVE_TO && rd == Cop0.STATUS) {
            writeStatus();
        } else {
            out.jump(leave);
        }
    }

    /** Leaves for a value that changes the FPU's mode, or lets an interrupt in. */
    private void writeStatus() {
        Label masked = new Label();
        out.move(QWORD, RAX, gpr(rt));
        out.move(DWORD, RCX, cop0(Cop0.STATUS));
        out.alu(Alu.XOR, DWORD, RCX, RAX);
        out.test(DWORD, RCX, Cop0.FLOAT_MODE);
        out.jump(NOT_EQUAL, leave);
        out.move(DWORD, RCX, cop0(Cop0.CAUSE));
        out.alu(Alu.AND, DWORD, RCX, RAX);
        out.test(DWORD, RCX, Cop0.INTERRUPT_LINES);
        out.jump(EQUAL, masked);
        out.move(DWORD, RCX, RAX);
        out.alu(Alu.AND, DWORD, RCX, Cop0.INTERRUPT_STATE);
        out.alu(Alu.CMP, DWORD, RCX, Cop0.INTERRUPTS_ENABLED);
        out.jump(EQUAL, leave);
        out.bind(masked);
        out.move(QWORD, Field.LAST_WRITTEN_TO_COP0.address(), RAX);
        out.alu(Alu.AND, DWORD, RAX, (int) Cop0.WRITABLE_STATUS);
        out.move(QWORD, cop0(Cop0.STATUS), RAX);
    }

    private static Address cop0(int register) {
        return COP0_REGISTERS.at(register * Long.BYTES);
    }
}
