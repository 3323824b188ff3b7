package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;
import static dev.preheat.n64.rsp.RspContext.*;

import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.devices.RdpInterface;
import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.rsp.RspContext.Field;
import java.lang.foreign.MemorySegment;

/** Runs the RSP in compiled code, which goes from block to block until it needs Java or runs out of ticks. */
final class CompiledRsp {
    /** The RSP's and the RDP's registers up to this one are copied. The others read as zero, or are not compiled. */
    private static final int LAST_COPIED = 4;

    private static final int TABLE = CodeBuffer.ARRAYS.indexOf(BLOCKS);

    private final RspInterface control;
    private final RdpInterface rdp;
    private final VectorRegisters registers;
    private final VectorDivider divider;
    private final int[] controlCopies = new int[2 * Rsp.FIRST_RDP_REGISTER];
    private final int[] fields = new int[Field.values().length];
    private final MemorySegment[] arrays;

    CompiledRsp(int[] gpr, VectorUnit vectors, RspMemory memory, RspInterface control, RdpInterface rdp) {
        this.control = control;
        this.rdp = rdp;
        this.registers = vectors.registers;
        this.divider = vectors.divider;
        this.arrays = new MemorySegment[] {
            MemorySegment.ofArray(gpr),
            MemorySegment.ofArray(registers.lanes),
            MemorySegment.ofArray(memory.words),
            MemorySegment.NULL,
            MemorySegment.ofArray(controlCopies),
            MemorySegment.ofArray(fields)
        };
    }

    /** Runs from the program counter, with the ticks and the poll that have been {@link #set}. Returns why it stopped. */
    int run(RspBlockCache.Microcode microcode) {
        arrays[TABLE] = microcode.table;
        copyIn();
        int reason = CodeBuffer.call(microcode.code.entry, arrays);
        copyOut();
        return reason;
    }

    private void copyIn() {
        for (int register = 0; register <= LAST_COPIED; register++) {
            controlCopies[register] = control.readRegister(register);
            controlCopies[Rsp.FIRST_RDP_REGISTER + register] = rdp.readRegister(register);
        }
        set(Field.PROGRAM_COUNTER, control.pc & Rsp.PC_MASK);
        set(Field.CARRY_BITS, registers.carry);
        set(Field.UNEQUAL_BITS, registers.notEqual);
        set(Field.COMPARE_BITS, registers.compare);
        set(Field.CLIP_BITS, registers.clip);
        set(Field.EXTENSION_BITS, registers.extension);
        set(Field.DIVIDER_INPUT, divider.upperInput);
        set(Field.DIVIDER_IS_LATCHED, divider.upperInputIsLatched ? 1 : 0);
        set(Field.DIVIDER_OUTPUT, divider.upperOutput);
    }

    private void copyOut() {
        control.writeRegister(RspInterface.MEMORY_ADDRESS, controlCopies[RspInterface.MEMORY_ADDRESS]);
        control.writeRegister(RspInterface.RDRAM_ADDRESS, controlCopies[RspInterface.RDRAM_ADDRESS]);
        control.pc = get(Field.PROGRAM_COUNTER) & Rsp.PC_MASK;
        control.nextPc = get(Field.NEXT_PROGRAM_COUNTER) & Rsp.PC_MASK;
        registers.carry = get(Field.CARRY_BITS);
        registers.notEqual = get(Field.UNEQUAL_BITS);
        registers.compare = get(Field.COMPARE_BITS);
        registers.clip = get(Field.CLIP_BITS);
        registers.extension = get(Field.EXTENSION_BITS);
        divider.upperInput = get(Field.DIVIDER_INPUT);
        divider.upperInputIsLatched = get(Field.DIVIDER_IS_LATCHED) != 0;
        divider.upperOutput = get(Field.DIVIDER_OUTPUT);
    }

    int get(Field field) {
        return fields[field.index()];
    }

    void set(Field field, int value) {
        fields[field.index()] = value;
    }
}
