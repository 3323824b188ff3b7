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
import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import java.lang.foreign.MemorySegment;

/** A buffer of the CPU's compiled code: the ways into and out of it, and the idioms that its compilers share. */
final class CpuCode {
    final CodeBuffer buffer = new CodeBuffer();
    final Assembler out = buffer.out;
    final MemorySegment entry;
    final boolean reportsBranches;

    private final Label needsRegion = new Label();
    private final Label needsInterpreter = new Label();

    CpuCode(boolean reportsBranches) {
        this.reportsBranches = reportsBranches;
        emitReturn(needsRegion, NEEDS_REGION);
        emitReturn(needsInterpreter, NEEDS_INTERPRETER);
        buffer.commit();

        buffer.prologue();
        out.move(DWORD, TICKS, Field.TICKS_LEFT.address());
        out.move(DWORD, BRANCH_COUNT, 0);
        out.move(DWORD, TARGET, Field.PROGRAM_COUNTER.address());
        goToTarget();
        entry = buffer.commitFunction();
    }

    private void emitReturn(Label label, int reason) {
        out.bind(label);
        out.move(QWORD, Field.PROGRAM_COUNTER.address(), TARGET);
        out.move(QWORD, Field.TICKS_LEFT.address(), TICKS);
        out.move(QWORD, Field.BRANCHES_TAKEN.address(), BRANCH_COUNT);
        out.move(DWORD, RAX, reason);
        buffer.epilogue();
    }

    /** Goes on in the region at {@link CpuContext#TARGET}. */
    void goToTarget() {
        out.move(DWORD, RAX, TARGET);
        out.alu(Alu.AND, DWORD, RAX, (REGION_SLOTS - 1) * Integer.BYTES);
        enter(element(FIRST_REGION).indexed(RAX, Long.BYTES / Integer.BYTES));
    }

    void goTo(int address) {
        out.move(DWORD, TARGET, address);
        enter(element(FIRST_REGION + slotOf(address)));
    }

    private void enter(Address slot) {
        out.alu(Alu.CMP, DWORD, TARGET, slot);
        out.jump(NOT_EQUAL, needsRegion);
        buffer.jumpThrough(slot.plus(Integer.BYTES));
    }

    /** A way out to the interpreter, which gives back the ticks that were paid for the rest of a block. */
    Label exit(int address, int unusedTicks) {
        return new Label(() -> {
            out.alu(Alu.ADD, DWORD, TICKS, unusedTicks);
            out.move(DWORD, TARGET, address);
            out.jump(needsInterpreter);
        });
    }

    /** Notes a branch to {@link CpuContext#TARGET}. */
    void reportBranch(int address) {
        Address next = element(FIRST_BRANCH).indexed(BRANCH_COUNT, Long.BYTES);
        out.move(DWORD, next, address);
        out.move(DWORD, next.plus(Integer.BYTES), TARGET);
        out.alu(Alu.ADD, DWORD, BRANCH_COUNT, 1);
    }

    /** Sets a guest register to a host's, which is first sign-extended if only a DWORD of it counts. */
    void set(int number, Size size, Register value) {
        if (number != 0) {
            if (size == DWORD) {
                out.extend(value, DWORD, value, true);
            }
            out.move(QWORD, gpr(number), value);
        }
    }

    void set(int number, int value) {
        if (number != 0) {
            out.move(QWORD, gpr(number), value);
        }
    }
}
