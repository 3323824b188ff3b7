package dev.preheat.engine;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.preheat.engine.pages.PageGenerations;
import dev.preheat.engine.pages.PageRanges;
import dev.preheat.engine.pages.PageSet;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lwjgl.system.MemoryUtil;

/**
 * The guest's physical memory, and the tracker of who last wrote each page and when.
 *
 * <p>It is off the heap, little-endian, and zero at first; a page takes host memory only once it is written. An access
 * to a page that the GPU has written waits for the GPU and fetches the result. One thread at a time may use it: the
 * one that drives its {@link Engine}.
 */
public final class GuestMemory implements AutoCloseable {
    /*
     * A page's stamp is twice the generation of its last write, plus one if the writer was the GPU. A store compares
     * the stamp with the one that it would leave, so all but the first store to a page in a generation cost one load
     * and one branch. That one test also catches pages that must first be fetched from the GPU, whose stamps are odd.
     */

    public static final int PAGE_BYTES = PageRanges.PAGE_BYTES;

    public enum Writer {
        NOBODY,
        CPU,
        GPU
    }

    /** Brings the GPU's bytes of some pages here, with {@link #receive}. */
    interface Fetcher {
        void fetch(int firstPage, int endPage);
    }

    private static final int PAGE_SHIFT = 12;
    private static final int BY_GPU = 1;
    /** Later than any generation, and never the stamp that a store would leave. */
    private static final long UNWATCHED = Long.MAX_VALUE - BY_GPU;

    /** Pages whose newest bytes only the GPU has. */
    final PageSet onGpu;
    /** Pages that the CPU has written since the engine last compared them. */
    final PageSet unsettled;

    private final Arena arena = Arena.ofShared();
    private final MemorySegment bytes;
    private final PageGenerations stamps;
    private final List<Extents> unwatched = new ArrayList<>();
    private long cpuStamp = 2;
    private Fetcher fetcher = (_, _) -> {};

    /** Reserves {@code size} bytes, a multiple of {@link #PAGE_BYTES}. */
    public GuestMemory(long size) {
        if (size <= 0 || size % PAGE_BYTES != 0) {
            throw new IllegalArgumentException("guest memory is whole pages, not " + size + " bytes");
        }
        int pages = Math.toIntExact(size / PAGE_BYTES);
        bytes = reserve(size, arena);
        stamps = new PageGenerations(pages);
        onGpu = new PageSet(pages);
        unsettled = new PageSet(pages);
    }

    /** An arena would write the zeros itself, and so commit every page. */
    static MemorySegment reserve(long size, Arena arena) {
        return MemorySegment.ofAddress(MemoryUtil.nmemCallocChecked(1, size))
                .reinterpret(size, arena, segment -> MemoryUtil.nmemFree(segment.address()));
    }

    static int pageOf(long address) {
        return (int) (address >>> PAGE_SHIFT);
    }

    static long addressOf(int page) {
        return (long) page << PAGE_SHIFT;
    }

    public long size() {
        return bytes.byteSize();
    }

    public byte readByte(long address) {
        beforeLoad(address, Byte.BYTES);
        return bytes.get(JAVA_BYTE, address);
    }

    public short readShort(long address) {
        beforeLoad(address, Short.BYTES);
        return bytes.get(JAVA_SHORT_UNALIGNED, address);
    }

    public int readInt(long address) {
        beforeLoad(address, Integer.BYTES);
        return bytes.get(JAVA_INT_UNALIGNED, address);
    }

    public long readLong(long address) {
        beforeLoad(address, Long.BYTES);
        return bytes.get(JAVA_LONG_UNALIGNED, address);
    }

    public void writeByte(long address, byte value) {
        beforeStore(address, Byte.BYTES);
        bytes.set(JAVA_BYTE, address, value);
    }

    public void writeShort(long address, short value) {
        beforeStore(address, Short.BYTES);
        bytes.set(JAVA_SHORT_UNALIGNED, address, value);
    }

    public void writeInt(long address, int value) {
        beforeStore(address, Integer.BYTES);
        bytes.set(JAVA_INT_UNALIGNED, address, value);
    }

    public void writeLong(long address, long value) {
        beforeStore(address, Long.BYTES);
        bytes.set(JAVA_LONG_UNALIGNED, address, value);
    }

    /** Fills {@code target} with the bytes from {@code address} on. */
    public void read(long address, MemorySegment target) {
        fetch(address, target.byteSize());
        MemorySegment.copy(bytes, address, target, 0, target.byteSize());
    }

    public void write(long address, MemorySegment source) {
        touch(address, source.byteSize());
        MemorySegment.copy(source, 0, bytes, address, source.byteSize());
    }

    /**
     * Gives up tracking some whole pages, for code that must reach them directly. From now on they are compared each
     * time that they are used, and what the GPU writes to them is written back after each pass.
     */
    public MemorySegment unwatch(long address, long length) {
        if ((address | length) % PAGE_BYTES != 0) {
            throw new IllegalArgumentException("only whole pages can be left unwatched");
        }
        touch(address, length);
        for (int page = pageOf(address); page < pageOf(address + length); page++) {
            stamps.set(page, UNWATCHED);
        }
        unwatched.add(Extents.of(address, length));
        return bytes.asSlice(address, length);
    }

    /** Ends the current generation and returns it: every write from now on is later. */
    public long generation() {
        cpuStamp += 2;
        return cpuStamp / 2 - 1;
    }

    /** Whether the CPU or the GPU has written a page of these since {@link #generation} returned that value. */
    public boolean changedSince(Extents extents, long generation) {
        return extents.anyPageAfter(stamps, 2 * generation + BY_GPU);
    }

    public Writer lastWriter(long address) {
        long stamp = stamps.of(pageOf(address));
        return stamp == 0 ? Writer.NOBODY : (stamp & BY_GPU) == 0 ? Writer.CPU : Writer.GPU;
    }

    /** Whether an access to these bytes would have to wait for the GPU. */
    public boolean isOnGpu(Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            if (onGpu.next(extents.firstPage(run), extents.endPage(run)) < extents.endPage(run)) {
                return true;
            }
        }
        return false;
    }

    /** Whether what {@link #raw} held of a page at any time since {@code generation} may not be its content now. */
    boolean isSuspect(int page, long generation) {
        return stamps.of(page) > 2 * generation + BY_GPU || onGpu.contains(page);
    }

    int nextChanged(int from, int end, long generation) {
        return stamps.nextAfter(from, end, 2 * generation + BY_GPU);
    }

    int pages() {
        return pageOf(size());
    }

    /** The bytes with no tracking and no fetching. Any thread may read them, if it checks afterwards. */
    MemorySegment raw() {
        return bytes;
    }

    void fetchWith(Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    void writtenByGpu(Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            int end = extents.endPage(run);
            for (int page = extents.firstPage(run); page < end; ) {
                int unwatchedPage = stamps.nextAfter(page, end, UNWATCHED - 1);
                stamps.set(page, unwatchedPage, cpuStamp | BY_GPU);
                page = unwatchedPage + 1;
            }
            onGpu.add(extents.firstPage(run), end);
        }
    }

    /** Takes in the GPU's bytes. It is a new generation, for the sake of those who read {@link #raw} meanwhile. */
    void receive(int firstPage, MemorySegment source) {
        MemorySegment.copy(source, 0, bytes, addressOf(firstPage), source.byteSize());
        for (int page = firstPage; page < firstPage + pageOf(source.byteSize()); page++) {
            stamp(page, cpuStamp | BY_GPU);
            onGpu.remove(page);
        }
    }

    void fetch(long address, long length) {
        Objects.checkFromIndexSize(address, length, size());
        int end = length == 0 ? 0 : pageOf(address + length - 1) + 1;
        if (onGpu.next(pageOf(address), end) < end) {
            fetcher.fetch(pageOf(address), end);
        }
    }

    void fetchUnwatched() {
        unwatched.forEach(range -> fetch(range.start(0), range.length()));
    }

    boolean isWatched(int page) {
        return stamps.of(page) != UNWATCHED;
    }

    private void stamp(int page, long stamp) {
        if (isWatched(page)) {
            stamps.set(page, stamp);
        }
    }

    private void beforeLoad(long address, int length) {
        if (onGpu.contains(pageOf(address)) || crossesPage(address, length)) {
            fetch(address, length);
        }
    }

    private void beforeStore(long address, int length) {
        if (stamps.of(pageOf(address)) != cpuStamp || crossesPage(address, length)) {
            touch(address, length);
        }
    }

    private static boolean crossesPage(long address, int length) {
        return (address & (PAGE_BYTES - 1)) > PAGE_BYTES - length;
    }

    private void touch(long address, long length) {
        fetch(address, length);
        for (int page = pageOf(address); length > 0 && addressOf(page) < address + length; page++) {
            stamp(page, cpuStamp);
            unsettled.add(page);
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
