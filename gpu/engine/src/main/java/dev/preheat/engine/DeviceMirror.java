package dev.preheat.engine;

import static dev.preheat.engine.GuestMemory.PAGE_BYTES;
import static dev.preheat.engine.GuestMemory.addressOf;
import static dev.preheat.engine.GuestMemory.pageOf;
import static java.util.Objects.requireNonNull;

import dev.preheat.engine.CommandStream.Batch;
import dev.preheat.engine.pages.PageGenerations;
import dev.preheat.engine.pages.PageSet;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The GPU's byte-exact copy of the guest pages that are in use. No page is in it twice, so aliases cannot disagree.
 *
 * <p>Every other host copy is loaded from it and stored to it on the GPU. Only the mirror talks to guest memory.
 */
final class DeviceMirror implements AutoCloseable {
    /*
     * The shadow holds each page as the GPU was last told of it, or told us. A page that the CPU has written is
     * "settled" by comparing it with its shadow; only a difference gives it a new version and makes its span stale.
     * The shadow outlives spans, so an image stays valid when the span that it was loaded from has been evicted.
     */

    /** Consecutive pages in one buffer. */
    final class Span extends ResidentResource {
        final int first;
        final int end;
        final HostBuffer buffer;
        boolean locked;

        Span(int first, int end) {
            this.first = first;
            this.end = end;
            buffer = device.buffer(addressOf(end - first), HostBuffer.Place.DEVICE);
        }

        Slice slice(long from, long to) {
            return new Slice(buffer, from - addressOf(first), to - from);
        }

        @Override
        long residentBytes() {
            return buffer.size();
        }

        @Override
        boolean isLocked() {
            return locked;
        }

        @Override
        void evict() {
            memory.fetch(addressOf(first), buffer.size());
            remove();
        }

        void remove() {
            residency.remove(this, () -> spans.remove(first, this), buffer::close);
        }
    }

    /** A span may grow to this by taking in neighbours, or to {@link #GROWTH} times the range that was asked for. */
    private static final long SMALL_SPAN_BYTES = 1 << 20;

    private static final int GROWTH = 4;
    private static final int SPANS_IN_BUDGET = 16;
    private static final int STAGED_PAGES = Staging.CHUNK_BYTES / PAGE_BYTES;
    private static final int DOWNLOAD_PAGES = 4096;

    /** For each page, when its content last changed. */
    final PageGenerations versions;

    private final HostDevice device;
    private final GuestMemory memory;
    private final CommandStream stream;
    private final Staging staging;
    private final ResidencyTracker residency;
    private final Diagnostics diagnostics;
    private final Diagnostics.Cache pages;
    private final NavigableMap<Integer, Span> spans = new ConcurrentSkipListMap<>();
    private final Arena arena = Arena.ofShared();
    private final MemorySegment shadow;
    private final PageSet stale;
    private final HostBuffer downloads;
    private long version;

    DeviceMirror(EngineContext context) {
        device = context.device();
        memory = context.memory();
        stream = context.stream();
        staging = context.staging();
        residency = context.residency();
        diagnostics = context.diagnostics();
        pages = diagnostics.cache("written pages");
        shadow = GuestMemory.reserve(memory.size(), arena);
        versions = new PageGenerations(memory.pages());
        stale = new PageSet(memory.pages());
        downloads = device.buffer(addressOf(Math.min(DOWNLOAD_PAGES, memory.pages())), HostBuffer.Place.DOWNLOAD);
    }

    /** No page has a later version than this. */
    long version() {
        return version;
    }

    /** Finds out which of the CPU's writes to these pages changed anything. */
    void settle(Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            int end = extents.endPage(run);
            int page = memory.unsettled.next(extents.firstPage(run), end);
            if (page < end) {
                memory.generation(); // The next store to a settled page must be noticed again.
            }
            for (; page < end; page = memory.unsettled.next(page + 1, end)) {
                settle(page);
            }
        }
    }

    private void settle(int page) {
        if (memory.isWatched(page)) {
            memory.unsettled.remove(page);
        }
        long from = addressOf(page);
        if (MemorySegment.mismatch(memory.raw(), from, from + PAGE_BYTES, shadow, from, from + PAGE_BYTES) < 0) {
            pages.hit();
        } else {
            pages.miss("bytes");
            MemorySegment.copy(memory.raw(), from, shadow, from, PAGE_BYTES);
            versions.set(page, ++version);
            stale.add(page);
        }
    }

    /** Notes that the GPU changes these bytes of the mirror. */
    void changed(Extents extents) {
        version++;
        for (int run = 0; run < extents.runs(); run++) {
            versions.set(extents.firstPage(run), extents.endPage(run), version);
        }
    }

    /** Keeps the spans that these pages have from being evicted by the current operation. */
    void touch(Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            overlapping(extents.firstPage(run), extents.endPage(run)).forEach(residency::touch);
        }
    }

    /** Gives each of these pages a span, and keeps it for the current operation. */
    void cover(Extents extents) {
        touch(extents);
        for (int run = 0; run < extents.runs(); run++) {
            int page = extents.firstPage(run);
            for (Span span : overlapping(page, extents.endPage(run))) {
                create(page, span.first, List.of());
                page = span.end;
            }
            create(page, extents.endPage(run), List.of());
        }
    }

    /** Puts one run of bytes into a single span, and keeps it for the current operation. */
    Span unite(Extents run) {
        int first = run.firstPage(0);
        int end = run.endPage(0);
        Span holder = spanAt(first);
        if (holder != null && holder.end >= end) {
            residency.touch(holder);
            return holder;
        }
        // Without a limit, buffers that share their end pages would chain into one span larger than the budget.
        long largest = Math.max(
                GROWTH * addressOf(end - first), Math.min(SMALL_SPAN_BYTES, residency.budget() / SPANS_IN_BUDGET));
        List<Span> absorbed = new ArrayList<>();
        for (Span span : overlapping(first, end)) {
            if (residency.isNeeded(span)
                    || addressOf(Math.max(end, span.end) - Math.min(first, span.first)) <= largest) {
                residency.touch(span);
                absorbed.add(span);
                first = Math.min(first, span.first);
                end = Math.max(end, span.end);
            } else {
                span.evict();
            }
        }
        create(first, end, absorbed);
        return requireNonNull(spanAt(first));
    }

    private void create(int first, int end, List<Span> absorbed) {
        if (first >= end) {
            return;
        }
        Objects.checkFromToIndex(first, end, memory.pages());
        residency.makeRoom(addressOf(end - first));
        Span span = new Span(first, end);
        for (int page = first; page < end; page++) {
            if (spanAt(page) == null) {
                stale.add(page);
            }
        }
        for (Span old : absorbed) {
            stream.join();
            stream.copy(Batch.ALONE, old.buffer.slice(), span.slice(addressOf(old.first), addressOf(old.end)));
            span.locked |= old.locked;
            old.remove();
        }
        spans.put(first, span);
        residency.add(span);
    }

    /** Sends those of these pages that are stale, which must all have spans. */
    void upload(Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            int end = extents.endPage(run);
            for (int page = stale.next(extents.firstPage(run), end); page < end; page = stale.next(page, end)) {
                Span span = requireNonNull(spanAt(page));
                upload(span, page, stale.nextAbsent(page, Math.min(Math.min(end, span.end), page + STAGED_PAGES)));
            }
        }
    }

    private void upload(Span span, int first, int end) {
        Slice target = span.slice(addressOf(first), addressOf(end));
        stream.join();
        if (versions.nextAfter(first, end, 0) == end) {
            stream.fill(Batch.UPLOADS, target, 0);
        } else {
            stream.copy(Batch.UPLOADS, staging.put(shadow.asSlice(addressOf(first), target.length())), target);
            diagnostics.add("bytes uploaded", target.length());
        }
        for (int page = first; page < end; page++) {
            stale.remove(page);
        }
    }

    /** Waits for the GPU, and brings those of these pages that it has written into guest memory. */
    void download(int first, int end) {
        int capacity = pageOf(downloads.size());
        for (int from = memory.onGpu.next(first, end); from < end; from = memory.onGpu.next(from, end)) {
            List<Extents> runs = new ArrayList<>();
            int used = 0;
            for (int page = from; page < end && used < capacity; page = memory.onGpu.next(page, end)) {
                int count = memory.onGpu.nextAbsent(page, Math.min(end, page + capacity - used)) - page;
                runs.add(Extents.of(addressOf(page), addressOf(count)));
                used += count;
                page += count;
            }
            stream.join();
            stream.copy(Batch.DOWNLOADS, pieces(Extents.join(runs)), List.of(downloads.slice()));
            stream.finish();
            stream.endBatch();
            long offset = 0;
            for (Extents run : runs) {
                MemorySegment bytes = downloads.mapped().asSlice(offset, run.length());
                shadow.asSlice(run.start(0), run.length()).copyFrom(bytes);
                memory.receive(run.firstPage(0), bytes);
                offset += run.length();
            }
            diagnostics.count("write-backs");
            diagnostics.add("bytes written back", offset);
        }
    }

    /** Where these bytes are, in order. They must all have spans. Any thread may ask about locked spans. */
    List<Slice> pieces(Extents extents) {
        List<Slice> pieces = new ArrayList<>(1);
        for (int run = 0; run < extents.runs(); run++) {
            for (long at = extents.start(run);
                    at < extents.end(run);
                    at += pieces.getLast().length()) {
                Span span = requireNonNull(spanAt(pageOf(at)), "a copy is used outside a pass that names it");
                pieces.add(span.slice(at, Math.min(extents.end(run), addressOf(span.end))));
            }
        }
        return pieces;
    }

    @Nullable
    Span spanAt(int page) {
        Map.Entry<Integer, Span> below = spans.floorEntry(page);
        return below != null && below.getValue().end > page ? below.getValue() : null;
    }

    private List<Span> overlapping(int first, int end) {
        Span holder = spanAt(first);
        if (holder != null && holder.end >= end) {
            return List.of(holder);
        }
        return List.copyOf(
                spans.subMap(holder == null ? first : holder.first, end).values());
    }

    void unlockAll() {
        spans.values().forEach(span -> span.locked = false);
    }

    /** Every span must have been evicted. */
    @Override
    public void close() {
        downloads.close();
        arena.close();
    }
}
