package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;
import static dev.preheat.n64.rsp.RspContext.*;

import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Condition;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86.Unary;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.rsp.RspContext.Field;
import java.util.Arrays;

/**
 * Compiles a block: the instructions up to the first branch or jump, and its delay slot. The code leaves before whatever
 * has an effect outside the RSP or is rare, and the interpreter runs that. So a run is the same, tick for tick, whether or
 * not it was compiled.
 */
final class RspCompiler {
    private static final int MAX_INSTRUCTIONS = 64;

    private final RspCode code;
    private final Assembler out;
    private final int start;
    private final int[] words;

    RspCompiler(RspCode code, int start, int[] words) {
        this.code = code;
        this.out = code.out;
        this.start = start;
        this.words = words;
    }

    /** The part of {@code following} that a block consists of. */
    static int[] extent(int[] following) {
        int last = 0;
        while (last + 1 < MAX_INSTRUCTIONS && last + 1 < following.length && !transfersControl(following[last])) {
            last++;
        }
        return Arrays.copyOf(following, Math.min(last + (transfersControl(following[last]) ? 2 : 1), following.length));
    }

    private static boolean transfersControl(int word) {
        return opcode(word) == SPECIAL
                ? function(word) == JR || function(word) == JALR
                : opcode(word) >= REGIMM && opcode(word) <= BGTZ;
    }

    /** Returns the code's offset. */
    int compile() {
        out.alu(Alu.SUB, DWORD, TICKS, words.length);
        out.jump(LESS, code.exit(OUT_OF_TICKS, start, false, words.length));
        boolean inDelaySlot = false;
        for (int index = 0; index < words.length; index++) {
            int word = words[index];
            int address = start + index * Integer.BYTES;
            int unused = words.length - index;
            Label leave = code.exit(NEEDS_INTERPRETER, address, inDelaySlot, unused);
            if (transfersControl(word) && unused == 2) {
                transferControl(address, word);
                inDelaySlot = true;
                continue;
            }
            if (!inDelaySlot && (unused == 1 || opcode(word) == COP0)) {
                out.move(DWORD, NEXT, (address + Integer.BYTES) & Rsp.PC_MASK);
            }
            if (transfersControl(word)) {
                out.jump(leave);
            } else if (opcode(word) == COP0) {
                accessControl(word, unused, leave);
            } else {
                plain(word, leave);
            }
        }
        code.goToNext();
        return code.buffer.commit();
    }

    private void transferControl(int address, int word) {
        int after = (address + 2 * Integer.BYTES) & Rsp.PC_MASK;
        int linked = 0;
        switch (opcode(word)) {
            case SPECIAL -> {
                out.move(DWORD, NEXT, gpr(rs(word)));
                out.alu(Alu.AND, DWORD, NEXT, Rsp.PC_MASK);
                linked = function(word) == JALR ? rd(word) : 0;
            }
            case J, JAL -> {
                out.move(DWORD, NEXT, (word << 2) & Rsp.PC_MASK);
                linked = opcode(word) == JAL ? RETURN_ADDRESS : 0;
            }
            default -> {
                out.move(DWORD, NEXT, after);
                out.move(DWORD, RCX, branchTarget(address, word) & Rsp.PC_MASK);
                operate(Alu.CMP, rs(word), opcode(word) == BEQ || opcode(word) == BNE ? rt(word) : 0);
                out.moveIf(conditionOf(word), NEXT, RCX);
                linked = opcode(word) == REGIMM && (rt(word) & REGIMM_LINK) != 0 ? RETURN_ADDRESS : 0;
            }
        }
        if (linked != 0) {
            out.move(DWORD, gpr(linked), after);
        }
    }

    private static Condition conditionOf(int branch) {
        return switch (opcode(branch)) {
            case BEQ -> EQUAL;
            case BNE -> NOT_EQUAL;
            case BLEZ -> LESS_OR_EQUAL;
            case BGTZ -> GREATER;
            default -> (rt(branch) & REGIMM_IF_NOT_NEGATIVE) != 0 ? GREATER_OR_EQUAL : LESS;
        };
    }

    /** Reads any register but the semaphore, or sets the addresses of a DMA. It leaves a loop that polls to {@link Rsp}. */
    private void accessControl(int word, int unused, Label leave) {
        int register = rd(word) % (2 * Rsp.FIRST_RDP_REGISTER);
        boolean reads = rs(word) == MOVE_FROM && register != RspInterface.SEMAPHORE;
        if (!reads && !(rs(word) == MOVE_TO && register <= RspInterface.RDRAM_ADDRESS)) {
            out.jump(leave);
            return;
        }
        Label isWorking = new Label();
        out.lea(DWORD, RCX, TICKS.at(unused));
        out.alu(Alu.CMP, DWORD, NEXT, Field.POLLED_AT.address());
        out.jump(NOT_EQUAL, isWorking);
        out.lea(DWORD, RAX, RCX.at(Rsp.MAX_POLL_INSTRUCTIONS));
        out.alu(Alu.CMP, DWORD, RAX, Field.TICKS_AT_POLL.address());
        out.jump(GREATER_OR_EQUAL, leave);
        out.bind(isWorking);
        out.move(DWORD, Field.POLLED_AT.address(), NEXT);
        out.move(DWORD, Field.TICKS_AT_POLL.address(), RCX);

        Address copy = CONTROL.at(register * Integer.BYTES);
        if (reads) {
            out.move(DWORD, RAX, copy);
            code.set(rt(word));
        } else {
            out.move(DWORD, RAX, gpr(rt(word)));
            out.alu(Alu.AND, DWORD, RAX, RspInterface.addressBits(register));
            out.move(DWORD, copy, RAX);
        }
    }

    private void plain(int word, Label leave) {
        int opcode = opcode(word);
        switch (opcode) {
            case SPECIAL -> special(word, leave);
            case ADDI, ADDIU -> withImmediate(word, Alu.ADD, immediate(word));
            case ANDI -> withImmediate(word, Alu.AND, unsignedImmediate(word));
            case ORI -> withImmediate(word, Alu.OR, unsignedImmediate(word));
            case XORI -> withImmediate(word, Alu.XOR, unsignedImmediate(word));
            case LUI -> {
                out.move(DWORD, RAX, immediate(word) << 16);
                code.set(rt(word));
            }
            case SLTI, SLTIU -> {
                out.alu(Alu.CMP, DWORD, gpr(rs(word)), immediate(word));
                out.setIf(opcode == SLTIU ? BELOW : LESS, RAX);
                code.set(rt(word));
            }
            case LB, LBU -> load(word, BYTE, leave);
            case LH, LHU -> load(word, WORD, leave);
            case LW, LWU -> load(word, DWORD, leave);
            case SB -> store(word, BYTE, leave);
            case SH -> store(word, WORD, leave);
            case SW -> store(word, DWORD, leave);
            case COP2 -> new VectorCompiler(code, word, leave).emit();
            case LWC2, SWC2 -> new TransferCompiler(code, word, leave).emit();
            default -> {}
        }
    }

    private void special(int word, Label leave) {
        switch (function(word)) {
            case SLL, SLLV -> shift(word, Shift.SHL);
            case SRL, SRLV -> shift(word, Shift.SHR);
            case SRA, SRAV -> shift(word, Shift.SAR);
            case ADD, ADDU -> operate(Alu.ADD, rs(word), rt(word));
            case SUB, SUBU -> operate(Alu.SUB, rs(word), rt(word));
            case AND -> operate(Alu.AND, rs(word), rt(word));
            case OR -> operate(Alu.OR, rs(word), rt(word));
            case XOR -> operate(Alu.XOR, rs(word), rt(word));
            case NOR -> {
                operate(Alu.OR, rs(word), rt(word));
                out.unary(Unary.NOT, DWORD, RAX);
            }
            case SLT, SLTU -> {
                operate(Alu.CMP, rs(word), rt(word));
                out.setIf(function(word) == SLTU ? BELOW : LESS, RAX);
            }
            default -> out.jump(leave);
        }
        code.set(rd(word));
    }

    private void withImmediate(int word, Alu operation, int value) {
        out.move(DWORD, RAX, gpr(rs(word)));
        out.alu(operation, DWORD, RAX, value);
        code.set(rt(word));
    }

    private void operate(Alu operation, int left, int right) {
        out.move(DWORD, RAX, gpr(left));
        out.alu(operation, DWORD, RAX, gpr(right));
    }

    private void shift(int word, Shift operation) {
        out.move(DWORD, RAX, gpr(rt(word)));
        if (function(word) < SLLV) {
            out.shift(operation, DWORD, RAX, sa(word));
        } else {
            out.move(DWORD, RCX, gpr(rs(word)));
            out.shiftByCount(operation, DWORD, RAX);
        }
    }

    private void load(int word, Size size, Label leave) {
        code.locate(rs(word), immediate(word));
        out.extend(RAX, size, code.data(size, leave), opcode(word) == LB || opcode(word) == LH);
        code.set(rt(word));
    }

    private void store(int word, Size size, Label leave) {
        code.locate(rs(word), immediate(word));
        out.move(DWORD, RCX, gpr(rt(word)));
        out.move(size, code.data(size, leave), RCX);
    }
}
