package dev.preheat.engine;

import static dev.preheat.engine.GuestMemory.PAGE_BYTES;
import static dev.preheat.engine.GuestMemory.addressOf;

import dev.preheat.engine.pages.PageSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps guest memory, the mirror and the copies derived from it in agreement. */
final class CopyCache {
    /*
     * The newest value of a byte is in exactly one place: a dirty backing, else the mirror if its page is on the
     * GPU, else guest memory. It moves down that list only when somebody else needs it:
     *
     *     guest memory  <- upload, download ->  mirror  <- load, store ->  images and gathered buffers
     *
     * A dirty copy's pages always have spans, so storing it never allocates. Evicting a span fetches its pages, and
     * that stores the dirty copies over them first.
     */

    final EngineContext context;
    final DeviceMirror mirror;
    final Map<ImageCopy.Key, ImageCopy> images = new ConcurrentHashMap<>();
    final Map<Extents, BufferCopy> gathered = new HashMap<>();

    private final Set<Backing> dirty = new LinkedHashSet<>();
    private final Diagnostics.Cache contents;

    CopyCache(EngineContext context) {
        this.context = context;
        mirror = new DeviceMirror(context);
        contents = context.diagnostics().cache("copy contents");
    }

    /** What one operation reads and writes. A written copy counts as read too: the rest of it must survive. */
    static final class Uses {
        final Set<Backing> backings = new LinkedHashSet<>();
        final Set<Backing> writtenBackings = new LinkedHashSet<>();
        /** Bytes that are used in the mirror, where they may lie in pieces. */
        final List<Extents> inPlace = new ArrayList<>();
        /** Those of them that must be in one buffer. */
        final List<Extents> whole = new ArrayList<>();

        final List<Extents> writtenInPlace = new ArrayList<>();

        void add(Copy copy, boolean writes) {
            Backing storage = copy.backing();
            if (storage == null) {
                whole.add(copy.extents());
                add(copy.extents(), writes);
                return;
            }
            if (writes && copy.extents().overlapsItself()) {
                throw new IllegalArgumentException(
                        "a copy that holds a byte twice cannot be written: " + copy.extents());
            }
            backings.add(storage);
            if (writes) {
                writtenBackings.add(storage);
            }
        }

        void add(Extents extents, boolean writes) {
            inPlace.add(extents);
            if (writes) {
                writtenInPlace.add(extents);
            }
        }

        Stream<Extents> all() {
            return Stream.concat(inPlace.stream(), backings.stream().map(copy -> copy.extents));
        }

        Stream<Extents> written() {
            return Stream.concat(
                    writtenInPlace.stream(), writtenBackings.stream().map(copy -> copy.extents));
        }
    }

    /** Records the transfers that bring all of these up to date, a kind at a time so that they share barriers. */
    void prepare(Uses uses) {
        context.residency().beginOperation();
        uses.backings.forEach(context.residency()::touch);
        uses.whole.forEach(mirror::unite);
        uses.inPlace.forEach(mirror::cover);
        uses.inPlace.forEach(mirror::settle);
        for (Backing copy : uses.backings) {
            mirror.settle(copy.extents);
            context.residency().makeRoom(copy.bytesWanted());
            copy.allocate();
        }
        uses.writtenBackings.forEach(copy -> mirror.cover(copy.extents));
        uses.inPlace.forEach(mirror::upload);

        uses.inPlace.forEach(extents -> storeOverlapping(extents, null));
        uses.backings.forEach(copy -> storeOverlapping(copy.extents, copy));
        List<Backing> outdated = coverOutdated(uses.backings);
        outdated.forEach(copy -> mirror.upload(copy.extents));
        outdated.forEach(this::load);
        contents.hits(uses.backings.size() - outdated.size());
        context.stream().endBatch();
    }

    /** Storing one copy, as an eviction may, can outdate another on the same page. So it looks until it finds none. */
    private List<Backing> coverOutdated(Set<Backing> copies) {
        List<Backing> outdated = new ArrayList<>();
        for (int known = -1; known < outdated.size(); ) {
            known = outdated.size();
            for (Backing copy : copies) {
                if (isOutdated(copy) && !outdated.contains(copy)) {
                    store(copy);
                    mirror.cover(copy.extents);
                    outdated.add(copy);
                }
            }
        }
        return outdated;
    }

    /** Notes that the commands recorded next write what {@code uses} says. It has been prepared. */
    void write(Uses uses) {
        for (Extents extents : uses.writtenInPlace) {
            mirror.changed(extents);
            context.memory().writtenByGpu(extents);
        }
        for (Backing copy : uses.writtenBackings) {
            dirty.add(copy);
            context.memory().writtenByGpu(copy.extents);
        }
    }

    private boolean isOutdated(Backing copy) {
        return copy.loaded == Backing.NEVER || copy.extents.anyPageAfter(mirror.versions, copy.loaded);
    }

    /** Loads from the first page that has changed to the last. */
    private void load(Backing copy) {
        Extents extents = copy.extents;
        long from = extents.length();
        long to = 0;
        long position = 0;
        for (int run = 0; run < extents.runs(); run++) {
            int end = extents.endPage(run);
            int page = mirror.versions.nextAfter(extents.firstPage(run), end, copy.loaded);
            for (; page < end; page = mirror.versions.nextAfter(page + 1, end, copy.loaded)) {
                long offset = addressOf(page) - extents.start(run);
                from = Math.min(from, position + Math.max(0, offset));
                to = position + Math.min(extents.length(run), offset + PAGE_BYTES);
            }
            position += extents.length(run);
        }
        contents.miss(copy.loaded == Backing.NEVER ? "not resident" : "bytes");
        context.diagnostics().add("bytes loaded", to - from);
        context.stream().joinIfUsed(extents);
        copy.load(from, to);
        copy.loaded = mirror.version();
    }

    private void storeOverlapping(Extents extents, @Nullable Backing except) {
        // Any that overlapped a dirty copy were stored before that was written.
        if (dirty.isEmpty() || dirty.contains(except) || !context.memory().isOnGpu(extents)) {
            return;
        }
        List<Backing> overlapping = new ArrayList<>();
        for (Backing copy : dirty) {
            if (copy != except && copy.extents.overlaps(extents)) {
                overlapping.add(copy);
            }
        }
        overlapping.forEach(this::store);
    }

    /** Moves what only a backing holds into the mirror. */
    void store(Backing copy) {
        if (!dirty.remove(copy)) {
            return;
        }
        boolean wasCurrent = !isOutdated(copy);
        mirror.upload(copy.extents);
        context.stream().joinIfUsed(copy.extents);
        copy.store();
        mirror.changed(copy.extents);
        if (wasCurrent) {
            copy.loaded = mirror.version();
        }
        context.diagnostics().count("stores to the mirror");
    }

    /** Writes back these pages, and their neighbours on the GPU: one wait then serves a whole picture. */
    void fetch(int firstPage, int endPage) {
        PageSet onGpu = context.memory().onGpu;
        int first = firstPage;
        while (first > 0 && onGpu.contains(first) && onGpu.contains(first - 1)) {
            first--;
        }
        int end =
                Math.max(endPage, onGpu.nextAbsent(endPage - 1, context.memory().pages()));
        storeOverlapping(Extents.of(addressOf(first), addressOf(end - first)), null);
        mirror.download(first, end);
    }
}
