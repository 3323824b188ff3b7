package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Guest.GameFile;
import dev.preheat.rom.N64Rom;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the tables in which games built with Nintendo's SDK keep the start and the end of each segment of the ROM. The linker
 * lays segments one after another, so a table shows as records of one size, each of which starts where the last has ended.
 * The files of one table are taken to have one format. A table may also give where packed files would lie if unpacked, so
 * not every entry is a file.
 */
final class SegmentTables {
    private static final int MIN_RECORDS = 3;
    private static final int MIN_RECORD_BYTES = 2 * Integer.BYTES;
    private static final int MAX_RECORD_BYTES = 64;

    /** A segment may be padded by up to so many bytes. */
    private static final int MAX_PADDING = 15;

    /** Shorter ones would be any list of rising numbers. */
    private static final int MIN_SEGMENT_BYTES = 32;

    private final ByteBuffer rom;

    private SegmentTables(ByteBuffer rom) {
        this.rom = rom;
    }

    static List<TableEntry> entriesOf(ByteBuffer rom) {
        SegmentTables tables = new SegmentTables(rom);
        List<TableEntry> entries = new ArrayList<>();
        Set<Integer> listed = new HashSet<>();
        for (int offset = N64Rom.BOOT_END;
                offset < rom.limit() && entries.size() < TableEntry.MAX_PER_ROM;
                offset += Integer.BYTES) {
            if (tables.isSegment(offset) && !listed.contains(offset)) {
                List<TableEntry> table = tables.startingAt(offset);
                entries.addAll(table);
                table.forEach(entry -> listed.add(entry.startWord()));
            }
        }
        return entries;
    }

    private List<TableEntry> startingAt(int first) {
        for (int stride = MIN_RECORD_BYTES; stride <= MAX_RECORD_BYTES; stride += Integer.BYTES) {
            List<TableEntry> table = new ArrayList<>(List.of(entryAt(first, first)));
            for (int next = first + stride;
                    table.size() < TableEntry.MAX_PER_ROM && follows(next, next - stride);
                    next += stride) {
                table.add(entryAt(next, first));
            }
            if (table.size() >= MIN_RECORDS) {
                return table;
            }
        }
        return List.of();
    }

    private TableEntry entryAt(int record, int table) {
        return new TableEntry(
                new GameFile(table, startOf(record), endOf(record) - startOf(record)), record, record + Integer.BYTES);
    }

    private boolean follows(int record, int previous) {
        return isSegment(record)
                && startOf(record) >= endOf(previous)
                && startOf(record) <= endOf(previous) + MAX_PADDING;
    }

    /** DMA starts at an even address. */
    private boolean isSegment(int record) {
        return record <= rom.limit() - MIN_RECORD_BYTES
                && startOf(record) >= N64Rom.BOOT_END
                && startOf(record) % Short.BYTES == 0
                && endOf(record) >= (long) startOf(record) + MIN_SEGMENT_BYTES
                && endOf(record) <= rom.limit();
    }

    private int startOf(int record) {
        return rom.getInt(record);
    }

    private int endOf(int record) {
        return rom.getInt(record + Integer.BYTES);
    }
}
