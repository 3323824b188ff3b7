package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.bus.RspMemory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the RSP's hot code and keeps it compiled. Microcode swaps overlays many times a frame, so an address has several
 * blocks, and each content that the code's memory has had keeps a table of those that fit it.
 */
final class RspBlockCache {
    /** One content of the code's memory. */
    static final class Microcode {
        final RspCode code;
        private final int[] words;
        private final int[] offsets = new int[SLOTS];
        final MemorySegment table = MemorySegment.ofArray(offsets);

        private Microcode(RspCode code, int[] words) {
            this.code = code;
            this.words = words;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Microcode microcode && Arrays.equals(words, microcode.words);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(words);
        }
    }

    /** {@code other} is the block for another overlay at the same address. */
    @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
    private record Block(int[] words, int offset, @Nullable Block other) {}

    static final int COMPILE_THRESHOLD = 100;

    private static final int MAX_OVERLAYS = 16;
    private static final int MAX_MICROCODES = 512;
    private static final int SLOTS = RspMemory.BANK_BYTES / Integer.BYTES;

    private final RspMemory memory;
    private final @Nullable Block[] slots = new Block[SLOTS];
    private final int[] misses = new int[SLOTS];
    private final Map<Microcode, Microcode> microcodes = new HashMap<>();

    /** A copy of the code's memory, to look it up by. Null until something is hot. */
    private @Nullable Microcode key;

    private @Nullable Microcode current;
    private long currentVersion;

    RspBlockCache(RspMemory memory) {
        this.memory = memory;
    }

    /** Returns what is loaded, with the block at an address ready to be entered, or null if that is not hot yet. */
    @Nullable
    Microcode prepare(int address) {
        int slot = address / Integer.BYTES;
        Microcode loaded = key == null ? null : loaded(key);
        if (loaded != null && loaded.offsets[slot] != 0) {
            return loaded;
        }
        int overlays = 0;
        for (Block known = slots[slot]; known != null && loaded != null; known = known.other) {
            if (Arrays.equals(loaded.words, slot, slot + known.words.length, known.words, 0, known.words.length)) {
                loaded.offsets[slot] = known.offset;
                return loaded;
            }
            overlays++;
        }
        if (++misses[slot] == COMPILE_THRESHOLD) {
            misses[slot] = 0;
            compile(slot, overlays < MAX_OVERLAYS);
        }
        return null;
    }

    private Microcode loaded(Microcode copy) {
        if (current == null || currentVersion != memory.codeVersion) {
            System.arraycopy(memory.words, SLOTS, copy.words, 0, SLOTS);
            current = microcodes.get(copy);
            currentVersion = memory.codeVersion;
        }
        if (current == null) {
            if (microcodes.size() == MAX_MICROCODES) {
                microcodes.clear();
            }
            current = new Microcode(copy.code, copy.words.clone());
            microcodes.put(current, current);
        }
        return current;
    }

    private void compile(int slot, boolean keepsOthers) {
        if (key == null || key.code.buffer.isFull()) {
            key = new Microcode(new RspCode(), new int[SLOTS]);
            current = null;
            microcodes.clear();
            Arrays.fill(slots, null);
        }
        int[] words = RspCompiler.extent(Arrays.copyOfRange(memory.words, SLOTS + slot, 2 * SLOTS));
        int offset = new RspCompiler(key.code, slot * Integer.BYTES, words).compile();
        slots[slot] = new Block(words, offset, keepsOthers ? slots[slot] : null);
    }
}
