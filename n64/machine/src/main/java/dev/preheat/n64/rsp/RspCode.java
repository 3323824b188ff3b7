package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;
import static dev.preheat.n64.rsp.RspContext.*;

import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Avx;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Vector;
import dev.preheat.n64.rsp.RspContext.Field;
import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A buffer of the RSP's compiled code: the ways into and out of it, and the idioms that its compilers share. */
final class RspCode {
    final CodeBuffer buffer = new CodeBuffer();
    final Assembler out = buffer.out;
    final MemorySegment entry;

    private final Label end = new Label();
    private final Map<IntBuffer, Address> constants = new HashMap<>();

    RspCode() {
        out.move(DWORD, RCX, NEXT);
        out.alu(Alu.ADD, DWORD, NEXT, Integer.BYTES);
        out.move(DWORD, RAX, NEEDS_BLOCK);
        out.bind(end);
        out.move(DWORD, Field.PROGRAM_COUNTER.address(), RCX);
        out.move(DWORD, Field.NEXT_PROGRAM_COUNTER.address(), NEXT);
        out.move(DWORD, Field.TICKS_LEFT.address(), TICKS);
        for (int flag = 0; flag < FLAGS.size(); flag++) {
            out.ymm(Avx.VMOVMSKPS, RCX, FLAGS.get(flag));
            out.move(DWORD, FLAG_FIELDS.get(flag).address(), RCX);
        }
        out.ymm(Avx.STORE, lane(VectorRegisters.ACCUMULATOR), ACCUMULATOR);
        out.ymm(Avx.STORE, lane(VectorRegisters.LOWER), LOWER);
        buffer.epilogue();
        buffer.commit();

        buffer.prologue();
        for (int flag = 0; flag < FLAGS.size(); flag++) {
            setFlag(FLAGS.get(flag), FLAG_FIELDS.get(flag).address(), 0);
        }
        clear(ZERO);
        out.ymm(Avx.LOAD, ACCUMULATOR, lane(VectorRegisters.ACCUMULATOR));
        out.ymm(Avx.LOAD, LOWER, lane(VectorRegisters.LOWER));
        out.move(DWORD, TICKS, Field.TICKS_LEFT.address());
        out.move(DWORD, NEXT, Field.PROGRAM_COUNTER.address());
        goToNext();
        entry = buffer.commitFunction();
    }

    void goToNext() {
        buffer.jumpThrough(BLOCKS.at(0).indexed(NEXT, 1));
    }

    /** A way out before an instruction, which gives back the ticks that were paid for the rest of a block. */
    Label exit(int reason, int address, boolean inDelaySlot, int unusedTicks) {
        return new Label(() -> {
            out.alu(Alu.ADD, DWORD, TICKS, unusedTicks);
            if (!inDelaySlot) {
                out.move(DWORD, NEXT, address + Integer.BYTES);
            }
            out.move(DWORD, RCX, address);
            out.move(DWORD, RAX, reason);
            out.jump(end);
        });
    }

    /** Sets a scalar register to RAX. */
    void set(int number) {
        if (number != 0) {
            out.move(DWORD, gpr(number), RAX);
        }
    }

    /** Puts a register plus an offset, wrapped to the data's size, into RAX. */
    void locate(int base, int offset) {
        out.move(DWORD, RAX, gpr(base));
        out.alu(Alu.ADD, DWORD, RAX, offset);
        out.alu(Alu.AND, DWORD, RAX, RspMemory.BANK_BYTES - 1);
    }

    /** The data at RAX, which must be aligned. */
    Address data(Size size, Label ifMisaligned) {
        if (size != BYTE) {
            out.test(DWORD, RAX, size.bytes() - 1);
            out.jump(NOT_EQUAL, ifMisaligned);
        }
        if (size != DWORD) {
            out.alu(Alu.XOR, DWORD, RAX, Integer.BYTES - size.bytes());
        }
        return DATA.at(0).indexed(RAX, 1);
    }

    /** Spreads eight bits of a word over a flag's lanes. */
    void setFlag(Vector flag, Address bits, int firstBit) {
        Address masks = constant(IntStream.range(0, VectorRegisters.LANES)
                .map(lane -> 1 << (firstBit + lane))
                .toArray());
        out.ymm(Avx.VPBROADCASTD, flag, bits);
        out.ymm(Avx.VPAND, flag, flag, masks);
        out.ymm(Avx.VPCMPEQD, flag, flag, masks);
    }

    void clear(Vector... vectors) {
        for (Vector each : vectors) {
            out.ymm(Avx.VPXOR, each, each, each);
        }
    }

    /** Sets one lane of a register to the low half of RAX. */
    void setLane(int register, int index) {
        out.extend(RAX, WORD, RAX, true);
        out.moveBits(V1, RAX);
        out.ymm(Avx.VPBROADCASTD, V1, V1);
        copyLane(register, index, V1);
    }

    /** Stores the whole register, since a narrower store would stall the next instruction that reads it. */
    void copyLane(int register, int index, Vector from) {
        out.ymm(Avx.VPBLENDD, V0, from, vector(register));
        out.immediate(~(1 << index));
        out.ymm(Avx.STORE, vector(register), V0);
    }

    Address inEachLane(int value) {
        int[] lanes = new int[VectorRegisters.LANES];
        Arrays.fill(lanes, value);
        return constant(lanes);
    }

    Address constant(int[] words) {
        return constants.computeIfAbsent(IntBuffer.wrap(words), _ -> buffer.constant(MemorySegment.ofArray(words)));
    }
}
