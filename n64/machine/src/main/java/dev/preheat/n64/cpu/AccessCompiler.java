package dev.preheat.n64.cpu;

import static dev.preheat.n64.cpu.CpuContext.*;
import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86.Unary;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;

/**
 * Compiles a load or a store. It leaves the region unless the address is aligned, in RDRAM and on no page with a trap.
 * RDRAM is an array of the host's words, so the bytes of each are in reverse.
 */
final class AccessCompiler {
    private static final Address DATA = RDRAM.at(0).indexed(RAX, 1);

    private final CpuCode code;
    private final Assembler out;
    private final int word;
    private final int rt;
    private final Label leave;
    private final FloatCompiler floats;

    AccessCompiler(CpuCode code, int word, Label leave, FloatCompiler floats) {
        this.code = code;
        this.out = code.out;
        this.word = word;
        this.rt = rt(word);
        this.leave = leave;
        this.floats = floats;
    }

    void emit() {
        int opcode = opcode(word);
        switch (opcode) {
            case LB, LBU -> load(BYTE, opcode == LB);
            case LH, LHU -> load(WORD, opcode == LH);
            case LW, LWU -> load(DWORD, opcode == LW);
            case LD -> load(QWORD, false);
            case SB -> store(BYTE, gpr(rt));
            case SH -> store(WORD, gpr(rt));
            case SW -> store(DWORD, gpr(rt));
            case SD -> store(QWORD, gpr(rt));
            case LWC1, LDC1 -> loadFloat(opcode == LWC1 ? DWORD : QWORD);
            case SWC1, SDC1 -> {
                Size size = opcode == SWC1 ? DWORD : QWORD;
                floats.requireFpu();
                store(size, floats.register(rt, size));
            }
            case LWL, LWR, SWL, SWR -> part(DWORD, opcode == LWL || opcode == SWL);
            case LDL, LDR, SDL, SDR -> part(QWORD, opcode == LDL || opcode == SDL);
            default -> out.jump(leave);
        }
    }

    private void load(Size size, boolean signed) {
        locate(size);
        read(size, signed);
        code.set(rt, QWORD, RDX);
    }

    private void loadFloat(Size size) {
        floats.requireFpu();
        locate(size);
        read(size, false);
        out.move(size, floats.register(rt, size), RDX);
    }

    private void store(Size size, Address value) {
        locate(size);
        out.move(size == QWORD ? QWORD : DWORD, RDX, value);
        write(size);
    }

    /** The "left" forms move the bytes from the address to its word's end; the "right" forms, from the start to it. */
    private void part(Size size, boolean isLeft) {
        locate(BYTE);
        out.move(DWORD, RCX, RAX);
        out.alu(Alu.AND, DWORD, RAX, -size.bytes());
        if (!isLeft) {
            out.unary(Unary.NOT, DWORD, RCX);
        }
        out.shift(Shift.SHL, DWORD, RCX, 3);
        read(size, false);
        out.move(size, SPARE, gpr(rt));
        if (isStore(word)) {
            merge(size, RDX, SPARE, isLeft ? Shift.SHR : Shift.SHL);
            write(size);
        } else {
            merge(size, SPARE, RDX, isLeft ? Shift.SHL : Shift.SHR);
            code.set(rt, size, SPARE);
        }
    }

    /** Lays one register over another, shifted by RCX. */
    private void merge(Size size, Register into, Register from, Shift shift) {
        out.move(size, OTHER_SPARE, -1);
        out.shiftByCount(shift, size, OTHER_SPARE);
        out.unary(Unary.NOT, size, OTHER_SPARE);
        out.alu(Alu.AND, size, into, OTHER_SPARE);
        out.shiftByCount(shift, size, from);
        out.alu(Alu.OR, size, into, from);
    }

    private void read(Size size, boolean signed) {
        reverseWithinWord(size);
        out.extend(RDX, size, DATA, signed);
        swapWords(size);
    }

    private void write(Size size) {
        reverseWithinWord(size);
        swapWords(size);
        out.move(size, DATA, RDX);
    }

    private void reverseWithinWord(Size size) {
        if (size.bytes() < Integer.BYTES) {
            out.alu(Alu.XOR, DWORD, RAX, Integer.BYTES - size.bytes());
        }
    }

    private void swapWords(Size size) {
        if (size == QWORD) {
            out.shift(Shift.ROL, QWORD, RDX, Integer.SIZE);
        }
    }

    /** Puts the offset in RDRAM into RAX. */
    private void locate(Size alignment) {
        out.move(QWORD, RAX, gpr(rs(word)));
        out.alu(Alu.ADD, QWORD, RAX, immediate(word));
        out.alu(Alu.SUB, QWORD, RAX, (int) LoadStoreUnit.KERNEL_BASE);
        out.test(QWORD, RAX, (int) LoadStoreUnit.DIRECT_RDRAM_MASK | (alignment.bytes() - 1));
        out.jump(NOT_EQUAL, leave);
        out.alu(Alu.AND, DWORD, RAX, Bus.RDRAM_BYTES - 1);
        if (isStore(word)) {
            leaveIfTrapped(0, PagedRam.PAGE_SHIFT, ~PagedRam.HOLDS_CODE);
            leaveIfTrapped(Bus.RDRAM_BYTES / PagedRam.PAGE_BYTES, PagedRam.LINE_SHIFT, PagedRam.HOLDS_CODE);
        } else {
            leaveIfTrapped(0, PagedRam.PAGE_SHIFT, PagedRam.READS_WATCHED);
        }
    }

    private void leaveIfTrapped(int first, int shift, int traps) {
        out.move(DWORD, RCX, RAX);
        out.shift(Shift.SHR, DWORD, RCX, shift);
        out.test(BYTE, TRAPS.at(first).indexed(RCX, 1), traps);
        out.jump(NOT_EQUAL, leave);
    }
}
