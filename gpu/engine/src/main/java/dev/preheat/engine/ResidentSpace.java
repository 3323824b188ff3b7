package dev.preheat.engine;

import static java.util.Objects.requireNonNull;

import dev.preheat.engine.AddressSpace.Mapping;
import dev.preheat.engine.CommandStream.Batch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all that an address space maps on the GPU, under a page table in the front end's own format. Shaders can then
 * follow guest addresses themselves, and no address has to be part of a pipeline's key.
 *
 * <p>What is mapped is never evicted, so it must fit. An engine has at most one of these.
 */
public final class ResidentSpace implements AutoCloseable {
    /** Guest pages that are consecutive on the device too. */
    public record Run(long virtual, long length, long deviceAddress) {}

    private final Engine engine;
    private final AddressSpace space;
    private final DeviceMirror mirror;
    private final Function<List<Run>, byte[]> layOut;
    private List<Run> runs = List.of();
    private @Nullable HostBuffer table;
    private long version = -1;
    private long evictionCount;
    private long generation;

    /** {@code layOut} gives the bytes of the page table. It is called only when a mapping has changed. */
    public ResidentSpace(Engine engine, AddressSpace space, Function<List<Run>, byte[]> layOut) {
        this.engine = engine;
        this.space = space;
        this.layOut = layOut;
        mirror = engine.copies.mirror;
    }

    public AddressSpace space() {
        return space;
    }

    /** The page table's device address. It changes only in {@link #update}, when the table outgrows its buffer. */
    public long tableAddress() {
        return requireNonNull(table, "update() comes first").address();
    }

    /** Follows any change of the mappings. Call it before recording, while no segment is pending. */
    public void update() {
        if (version == space.version()
                && evictionCount == engine.context.residency().evictionCount()) {
            return;
        }
        List<Mapping> joined = joinNeighbours(space.mappings());
        mirror.unlockAll();
        engine.context.residency().beginOperation();
        joined.forEach(mapping -> mirror.touch(mapping.extents()));
        // Uniting one mapping can move another that it overlaps, so addresses are taken only afterwards.
        joined.forEach(mapping -> mirror.unite(mapping.extents()));
        List<Run> placed = new ArrayList<>();
        for (Mapping mapping : joined) {
            mirror.unite(mapping.extents()).locked = true;
            send(mapping.extents());
            long address = mirror.pieces(mapping.extents()).getFirst().address();
            placed.add(new Run(mapping.virtual(), mapping.length(), address));
        }
        engine.stream().endBatch();
        if (table == null || !placed.equals(runs)) {
            runs = placed;
            writeTable(layOut.apply(runs));
        }
        engine.context.staging().recorded();
        version = space.version();
        evictionCount = engine.context.residency().evictionCount();
    }

    private static List<Mapping> joinNeighbours(List<Mapping> mappings) {
        List<Mapping> joined = new ArrayList<>();
        for (Mapping next : mappings) {
            if (!joined.isEmpty()
                    && joined.getLast().end() == next.virtual()
                    && joined.getLast().physicalOf(next.virtual()) == next.physical()) {
                Mapping before = joined.removeLast();
                joined.add(new Mapping(before.virtual(), before.physical(), before.length() + next.length()));
            } else {
                joined.add(next);
            }
        }
        return joined;
    }

    private void writeTable(byte[] bytes) {
        if (table == null || table.size() < bytes.length) {
            close();
            table = engine.device().buffer(2L * bytes.length, HostBuffer.Place.DEVICE);
        }
        engine.stream().join();
        Slice staged = engine.upload(MemorySegment.ofArray(bytes));
        engine.stream().copy(Batch.ALONE, staged, table.slice().slice(0, bytes.length));
        engine.diagnostics().count("page tables written");
    }

    /** Sends the mapped pages that the CPU has changed. It costs nothing for those that it has not. */
    void refresh() {
        GuestMemory memory = space.memory();
        long since = generation;
        generation = memory.generation();
        int page = memory.nextChanged(0, memory.pages(), since);
        while (page < memory.pages()) {
            DeviceMirror.Span span = mirror.spanAt(page);
            int end = page + 1;
            if (span != null && span.locked) {
                while (end < span.end && memory.isSuspect(end, since)) {
                    end++;
                }
                send(Extents.of(GuestMemory.addressOf(page), GuestMemory.addressOf(end - page)));
            }
            page = memory.nextChanged(end, memory.pages(), since);
        }
    }

    private void send(Extents extents) {
        mirror.settle(extents);
        mirror.upload(extents);
    }

    @Override
    public void close() {
        if (table != null) {
            engine.afterGpu(table::close);
            table = null;
        }
    }
}
