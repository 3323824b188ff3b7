package dev.preheat.n64.bus;

import static org.apiguardian.api.API.Status.STABLE;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Big-endian memory whose snapshots share the pages that did not change, and whose pages can be watched.
 *
 * <p>Addresses are offsets into it. The live contents are one flat array, so an access costs one test of its page's
 * traps and no indirection. Only the thread that runs the machine may use it.
 */
public class PagedRam {
    @API(status = STABLE)
    public static final int PAGE_BYTES = 4096;

    /** Hears of the first access to a watched page, before it happens. The watch then ends. */
    @API(status = STABLE)
    public interface Listener {
        /** The watcher may fill the page now, with {@link #copyIn}. */
        void beforeRead(int page);

        void beforeWrite(int page);
    }

    public static final int PAGE_SHIFT = 12;

    /** Compiled code may store to a page that holds code, as long as the line of this size holds none. */
    public static final int LINE_SHIFT = 6;

    private static final int PAGE_WORDS = PAGE_BYTES / Integer.BYTES;
    private static final int[] ZERO_PAGE = new int[PAGE_WORDS];

    // Why an access to a page must leave the fast path.
    private static final int SAME_AS_SHARED = 1;
    private static final int WRITES_WATCHED = 2;
    public static final int READS_WATCHED = 4;
    public static final int HOLDS_CODE = 8;

    /** Read directly only to fetch instructions, which no watcher hears of. */
    public final int[] words;

    /** A byte of traps for each page, and then one for each line that says whether it holds code. Compiled code reads it. */
    public final byte[] traps;

    private final int pageCount;
    private IntConsumer codeListener = _ -> {};

    /** The pages of the last snapshot taken or restored. Neither the table nor its pages ever change. */
    private int[][] shared;

    private int copiedPages;
    private @Nullable Listener watcher;

    public PagedRam(int bytes) {
        words = new int[bytes / Integer.BYTES];
        pageCount = bytes / PAGE_BYTES;
        traps = new byte[pageCount + (bytes >>> LINE_SHIFT)];
        shared = new int[pageCount][];
        Arrays.fill(traps, 0, pageCount, (byte) SAME_AS_SHARED);
        Arrays.fill(shared, ZERO_PAGE);
    }

    @API(status = STABLE)
    public final int size() {
        return words.length * Integer.BYTES;
    }

    /** Reads the aligned word that holds {@code address}, as the guest would. */
    @API(status = STABLE)
    public final int readWord(int address) {
        if ((traps[address >>> PAGE_SHIFT] & READS_WATCHED) != 0) {
            trapRead(address >>> PAGE_SHIFT);
        }
        return words[address >>> 2];
    }

    @API(status = STABLE)
    public final int readByte(int address) {
        return (readWord(address) >>> byteShift(address)) & 0xFF;
    }

    /** Writes the bits of {@code mask} in the aligned word that holds {@code address}, as the guest would. */
    @API(status = STABLE)
    public final void writeWord(int address, int value, int mask) {
        if (traps[address >>> PAGE_SHIFT] != 0) {
            trapWrite(address >>> PAGE_SHIFT);
        }
        words[address >>> 2] = (words[address >>> 2] & ~mask) | (value & mask);
    }

    @API(status = STABLE)
    public final void writeByte(int address, int value) {
        writeWord(address, value << byteShift(address), 0xFF << byteShift(address));
    }

    public final int readHalf(int address) {
        return (readWord(address) >>> byteShift(address + 1)) & 0xFFFF;
    }

    public final long readDouble(int address) {
        return ((long) readWord(address) << Integer.SIZE) | Integer.toUnsignedLong(words[(address >>> 2) + 1]);
    }

    public final void writeHalf(int address, int value) {
        writeWord(address, value << byteShift(address + 1), 0xFFFF << byteShift(address + 1));
    }

    public final void writeWholeWord(int address, int value) {
        if (traps[address >>> PAGE_SHIFT] != 0) {
            trapWrite(address >>> PAGE_SHIFT);
        }
        words[address >>> 2] = value;
    }

    public final void writeDouble(int address, long value) {
        writeWholeWord(address, (int) (value >>> Integer.SIZE));
        words[(address >>> 2) + 1] = (int) value;
    }

    /** The words must lie in one page. */
    public final void readWords(int address, int[] target, int first, int count) {
        trapRead(address >>> PAGE_SHIFT);
        System.arraycopy(words, address >>> 2, target, first, count);
    }

    /** The words must lie in one page. */
    public final void writeWords(int address, int[] source, int first, int count) {
        trapWrite(address >>> PAGE_SHIFT);
        System.arraycopy(source, first, words, address >>> 2, count);
    }

    /** Fills the rest of {@code target} with the bytes from {@code address} on, unseen by the watcher. */
    @API(status = STABLE)
    public final void copyOut(int address, ByteBuffer target) {
        int at = address;
        if (at % Integer.BYTES == 0) {
            int count = target.remaining() / Integer.BYTES;
            target.slice().asIntBuffer().put(words, at >>> 2, count);
            target.position(target.position() + count * Integer.BYTES);
            at += count * Integer.BYTES;
        }
        for (; target.hasRemaining(); at++) {
            target.put((byte) (words[at >>> 2] >>> byteShift(at)));
        }
    }

    /** Stores the rest of {@code source} from {@code address} on, unseen by the watcher. */
    @API(status = STABLE)
    public final void copyIn(int address, ByteBuffer source) {
        int end = address + source.remaining();
        for (int page = address >>> PAGE_SHIFT; page * PAGE_BYTES < end; page++) {
            noteChange(page);
        }
        int at = address;
        if (at % Integer.BYTES == 0) {
            int count = source.remaining() / Integer.BYTES;
            source.slice().asIntBuffer().get(words, at >>> 2, count);
            source.position(source.position() + count * Integer.BYTES);
            at += count * Integer.BYTES;
        }
        for (; at < end; at++) {
            int shift = byteShift(at);
            words[at >>> 2] = (words[at >>> 2] & ~(0xFF << shift)) | (Byte.toUnsignedInt(source.get()) << shift);
        }
    }

    protected final void setListener(Listener watcher) {
        this.watcher = watcher;
    }

    /** Reports the next write to a page, by the CPU or by DMA. */
    @API(status = STABLE)
    public final void watchWrites(int page) {
        traps[page] = (byte) (traps[page] | WRITES_WATCHED);
    }

    /** Reports the next read of a page. A write counts too, since it keeps the rest of the page. */
    @API(status = STABLE)
    public final void watchReads(int page) {
        traps[page] = (byte) (traps[page] | READS_WATCHED);
    }

    /** {@code listener} hears of a page before the code that is marked in it may change, by any means. */
    public final void onCodeChange(IntConsumer listener) {
        codeListener = listener;
    }

    /** Marks the code from one address up to another, until the listener has heard of its page. */
    public final void markCode(int first, int last) {
        for (int page = first >>> PAGE_SHIFT; page <= last >>> PAGE_SHIFT; page++) {
            traps[page] = (byte) (traps[page] | HOLDS_CODE);
        }
        Arrays.fill(traps, lineOf(first), lineOf(last) + 1, (byte) HOLDS_CODE);
    }

    private int lineOf(int address) {
        return pageCount + (address >>> LINE_SHIFT);
    }

    /** Returns the contents as pages that nobody may change. */
    public final int[][] snapshot() {
        int[][] before = shared;
        copiedPages = 0;
        for (int page = 0; page < pageCount; page++) {
            if (isShared(page)) {
                continue;
            }
            if ((traps[page] & READS_WATCHED) != 0) {
                trapRead(page);
            }
            int start = page * PAGE_WORDS;
            if (!Arrays.equals(words, start, start + PAGE_WORDS, shared[page], 0, PAGE_WORDS)) {
                shared = shared == before ? before.clone() : shared;
                shared[page] = Arrays.copyOfRange(words, start, start + PAGE_WORDS);
                copiedPages++;
            }
            traps[page] = (byte) (traps[page] | SAME_AS_SHARED);
        }
        return shared;
    }

    /** How much memory the last {@link #snapshot} took beyond what it shares with the one before. */
    public final int snapshotBytes() {
        return copiedPages == 0 ? 0 : copiedPages * PAGE_BYTES + pageCount * Integer.BYTES;
    }

    public final void restore(int[][] pages) {
        for (int page = 0; page < pageCount; page++) {
            if (!isShared(page) || shared[page] != pages[page]) {
                trapWrite(page);
                System.arraycopy(pages[page], 0, words, page * PAGE_WORDS, PAGE_WORDS);
                traps[page] = (byte) (traps[page] | SAME_AS_SHARED);
            }
        }
        shared = pages;
    }

    /** How far left of bit 0 the byte at {@code address} lies in its word. */
    public static int byteShift(int address) {
        return (~address & 3) * Byte.SIZE;
    }

    private boolean isShared(int page) {
        return (traps[page] & ~HOLDS_CODE) == SAME_AS_SHARED;
    }

    private void noteChange(int page) {
        clear(page, SAME_AS_SHARED);
        if (clear(page, HOLDS_CODE)) {
            Arrays.fill(traps, lineOf(page * PAGE_BYTES), lineOf((page + 1) * PAGE_BYTES), (byte) 0);
            codeListener.accept(page);
        }
    }

    private void trapRead(int page) {
        if (clear(page, READS_WATCHED) && watcher != null) {
            watcher.beforeRead(page);
        }
    }

    private void trapWrite(int page) {
        trapRead(page);
        noteChange(page);
        if (clear(page, WRITES_WATCHED) && watcher != null) {
            watcher.beforeWrite(page);
        }
    }

    private boolean clear(int page, int trap) {
        boolean wasSet = (traps[page] & trap) != 0;
        traps[page] = (byte) (traps[page] & ~trap);
        return wasSet;
    }
}
