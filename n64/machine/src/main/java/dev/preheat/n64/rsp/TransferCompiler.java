package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Avx.*;
import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;
import static dev.preheat.n64.rsp.RspContext.*;
import static dev.preheat.n64.rsp.VectorRegisters.BYTES;
import static dev.preheat.n64.rsp.VectorTransfers.*;

import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86Operand.Address;
import java.util.function.IntBinaryOperator;

/**
 * Compiles a load or a store of the vector unit. {@link VectorTransfers} defines what each one does.
 *
 * <p>The common forms stay within a window of 16 bytes from an aligned address. So each is one shuffle of bytes, whose
 * pattern is picked from a table by the address's low bits.
 */
final class TransferCompiler {
    /** In a pattern, a byte that is not moved. */
    private static final int KEPT = 0x80;

    private static final int PATTERN_BYTES = 32;
    private static final Address WINDOW = DATA.at(0).indexed(RAX, 1);

    private final RspCode code;
    private final Assembler out;
    private final int word;
    private final int form;
    private final int element;
    private final Label leave;

    TransferCompiler(RspCode code, int word, Label leave) {
        this.code = code;
        this.out = code.out;
        this.word = word;
        this.form = rd(word);
        this.element = element(word);
        this.leave = leave;
    }

    void emit() {
        boolean isPacked = form == PACKED || form == UNSIGNED_PACKED;
        code.locate(rs(word), offset(word));
        if (opcode(word) == LWC2 && form <= REST) {
            loadBytes();
        } else if (opcode(word) == LWC2 && form <= HALVES) {
            loadPacked();
        } else if (opcode(word) == SWC2 && form == SHORT && element % 2 == 0) {
            out.move(DWORD, RCX, vector(rt(word)).plus(element / 2 * Integer.BYTES));
            out.move(WORD, code.data(WORD, leave), RCX);
        } else if (opcode(word) == SWC2 && (form <= REST || (isPacked && element == 0))) {
            store(isPacked);
        } else {
            out.jump(leave);
        }
    }

    /** The register's bytes go into the upper halves of the lanes, from where a shift extends their signs. */
    private void loadBytes() {
        loadWindow((past, at) -> {
            int step = 2 * (at / Integer.BYTES) + (3 - at % Integer.BYTES) - element;
            int source = step + firstInWindow(past);
            return at % Integer.BYTES >= 2 && moves(step) && source >= 0 && source < BYTES ? source ^ 3 : KEPT;
        });
        out.ymm(LOAD, V2, vector(rt(word)));
        out.shiftLanes(Shift.SHL, V2, V2, Short.SIZE);
        out.blend(V0, V0, V2, V1);
        out.shiftLanes(Shift.SAR, V0, V0, Short.SIZE);
        out.ymm(STORE, vector(rt(word)), V0);
    }

    private void loadPacked() {
        int stride = form == HALVES ? 2 : 1;
        loadWindow((past, at) ->
                at % Integer.BYTES == 3 ? ((past + at / Integer.BYTES * stride - element) & (BYTES - 1)) ^ 3 : KEPT);
        out.shiftLanes(form == PACKED ? Shift.SAR : Shift.SHR, V0, V0, form == PACKED ? Short.SIZE : Short.SIZE + 1);
        out.ymm(STORE, vector(rt(word)), V0);
    }

    private void loadWindow(IntBinaryOperator sourceOf) {
        out.ymm(LOAD, V1, pattern(sourceOf));
        out.ymm(VBROADCASTI128, V0, WINDOW);
        out.ymm(VPSHUFB, V0, V0, V1);
    }

    private void store(boolean isPacked) {
        out.xmm(LOAD, V1, pattern((past, at) -> {
            int step = (at ^ 3) - firstInWindow(past);
            return moves(step) ? (isPacked ? 2 * step : (element + step) & (BYTES - 1)) ^ 1 : KEPT;
        }));
        out.xmm(LOAD, V0, vector(rt(word)));
        out.xmm(VPACKSSDW, V0, V0, vector(rt(word)).plus(BYTES));
        if (form == UNSIGNED_PACKED) {
            out.xmm(VPADDW, V0, V0, V0);
        }
        out.xmm(VPSHUFB, V0, V0, V1);
        out.xmm(LOAD, V2, WINDOW);
        out.blend(V0, V0, V2, V1);
        out.xmm(STORE, WINDOW, V0);
    }

    /** Where the transfer's first byte would be. The rest of a quad ends at the address. */
    private int firstInWindow(int past) {
        return form == REST ? past - BYTES : past;
    }

    private boolean moves(int step) {
        return step >= 0 && step < 1 << scale(word);
    }

    /**
     * Aligns RAX to the window, and returns the pattern for the bytes that it was past that.
     *
     * @param sourceOf gives a byte of the pattern from that count and its own place
     */
    private Address pattern(IntBinaryOperator sourceOf) {
        int alignment = form <= DOUBLE ? Integer.BYTES : form <= REST ? BYTES : Long.BYTES;
        int[] table = new int[alignment * PATTERN_BYTES / Integer.BYTES];
        for (int at = 0; at < alignment * PATTERN_BYTES; at++) {
            int source = sourceOf.applyAsInt(at / PATTERN_BYTES, at % PATTERN_BYTES);
            table[at / Integer.BYTES] |= source << (Byte.SIZE * (at % Integer.BYTES));
        }
        out.move(DWORD, RCX, RAX);
        out.alu(Alu.AND, DWORD, RCX, alignment - 1);
        out.alu(Alu.AND, DWORD, RAX, -alignment);
        out.alu(Alu.CMP, DWORD, RAX, RspMemory.BANK_BYTES - BYTES);
        out.jump(ABOVE, leave); // The window would wrap around.
        out.shift(Shift.SHL, DWORD, RCX, Integer.numberOfTrailingZeros(PATTERN_BYTES));
        return code.constant(table).indexed(RCX, 1);
    }
}
