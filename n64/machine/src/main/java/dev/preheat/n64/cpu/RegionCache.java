package dev.preheat.n64.cpu;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.PagedRam;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the CPU's hot code and keeps it compiled.
 *
 * <p>A change to a page takes its regions out of the context's table. Each is compared with RDRAM before it goes back
 * in, so overlays, DMA and restored snapshots need no handling of their own.
 */
final class RegionCache {
    /** {@code other} is a region with the same slot: another overlay's, or that of an address far away. */
    @SuppressWarnings("ArrayRecordComponent") // Regions are never compared.
    private record Region(
            int address,
            int[] words,
            boolean hasWideFloats,
            int offset,
            @Nullable Region other) {}

    /** Compiling a region costs about as much as interpreting it this many times. */
    static final int COMPILE_THRESHOLD = 200;

    private static final int MAX_PER_SLOT = 16;

    private final PagedRam ram;
    private final Cop0 cop0;
    private final long[] context;
    private final @Nullable Region[] slots = new Region[CpuContext.REGION_SLOTS];
    private final short[] entries = new short[CpuContext.REGION_SLOTS];
    private @Nullable CpuCode code;

    RegionCache(PagedRam ram, Cop0 cop0, long[] context) {
        this.ram = ram;
        this.cop0 = cop0;
        this.context = context;
        ram.onCodeChange(this::forget);
    }

    /** Returns the code, with the region at an address ready to be entered, or null if that is not hot yet. */
    @Nullable
    CpuCode prepare(int address, boolean reportsBranches) {
        if (code != null && (code.reportsBranches != reportsBranches || code.buffer.isFull())) {
            code = null;
            Arrays.fill(slots, null);
            Arrays.fill(context, CpuContext.FIRST_REGION, CpuContext.LENGTH, 0);
        }
        int slot = CpuContext.slotOf(address);
        return (int) context[CpuContext.FIRST_REGION + slot] == address || find(address, slot, reportsBranches)
                ? code
                : null;
    }

    private boolean find(int address, int slot, boolean reportsBranches) {
        int first = (address & (Bus.RDRAM_BYTES - 1)) >>> 2;
        int others = 0;
        for (Region known = slots[slot]; known != null; known = known.other) {
            int length = known.words.length;
            if (known.address == address
                    && known.hasWideFloats == cop0.hasWideFloatRegisters()
                    && Arrays.equals(ram.words, first, first + length, known.words, 0, length)) {
                ram.markCode(first * Integer.BYTES, (first + length - 1) * Integer.BYTES);
                context[CpuContext.FIRST_REGION + slot] =
                        ((long) known.offset << Integer.SIZE) | Integer.toUnsignedLong(address);
                return true;
            }
            others++;
        }
        if (++entries[slot] == COMPILE_THRESHOLD) {
            entries[slot] = 0;
            slots[slot] = compile(address, first, reportsBranches, others < MAX_PER_SLOT ? slots[slot] : null);
        }
        return false;
    }

    private Region compile(int address, int first, boolean reportsBranches, @Nullable Region other) {
        if (code == null) {
            code = new CpuCode(reportsBranches);
        }
        int end = Math.min(first + RegionCompiler.MAX_INSTRUCTIONS, ram.words.length);
        int[] words = RegionCompiler.extent(address, Arrays.copyOfRange(ram.words, first, end));
        boolean wide = cop0.hasWideFloatRegisters();
        return new Region(address, words, wide, new RegionCompiler(code, address, words, wide).compile(), other);
    }

    /** The last regions of the page before may reach into this one. */
    private void forget(int page) {
        int start = CpuContext.FIRST_REGION + CpuContext.slotOf(page * PagedRam.PAGE_BYTES);
        int before = CpuContext.FIRST_REGION
                + CpuContext.slotOf(page * PagedRam.PAGE_BYTES - RegionCompiler.MAX_INSTRUCTIONS * Integer.BYTES);
        Arrays.fill(context, start, start + PagedRam.PAGE_BYTES / Integer.BYTES, 0);
        Arrays.fill(context, before, before + RegionCompiler.MAX_INSTRUCTIONS, 0);
    }
}
