package dev.preheat.miner.n64;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.preheat.miner.execution.Guest.GameFile;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Lists libdragon's file system. Files with one extension have one format. Offsets count from the root entry.
 *
 * <pre>
 * An entry, 2.0:   0 next   4 type (4 bits) and length   8 name   252 start
 * The root, 2.1:   0        4 all ones                   8 start  12 name
 * The hash table:  0 count  4 start of the paths         8 files
 * A file in it:    0 hash   4 path's length (12 bits) and start   8 start   12 length
 * </pre>
 *
 * The root has all ones for its type and length, and its start is that of the hash table. A game opens files by that table if
 * there is one, and otherwise by the directory that follows the root.
 */
final class DragonFs {
    private static final ByteBuffer VERSION_2_0 = US_ASCII.encode("DragonFS 2.0\0");
    private static final ByteBuffer VERSION_2_1 = US_ASCII.encode("DragonFS 2.1\0");

    private static final int TYPE_AND_LENGTH = 4;
    private static final int NAME = 8;
    private static final int START = 252;
    private static final int ENTRY_BYTES = 256;
    private static final int START_2_1 = 8;
    private static final int NAME_2_1 = 12;
    private static final int LENGTH_BITS = 28;
    private static final int DIRECTORY = 1;

    private static final int PATHS = 4;
    private static final int HASHED_FILES = 8;
    private static final int HASHED_PATH = 4;
    private static final int HASHED_START = 8;
    private static final int HASHED_LENGTH = 12;
    private static final int HASHED_BYTES = 16;
    private static final int PATH_START_BITS = 20;

    private final ByteBuffer rom;
    private final int root;
    private final List<TableEntry> entries = new ArrayList<>();

    private DragonFs(ByteBuffer rom, int root) {
        this.rom = rom;
        this.root = root;
    }

    /** Empty if the ROM has no such file system. Entries that point outside the ROM are left out. */
    static List<TableEntry> entriesOf(ByteBuffer rom) {
        for (int root = 0; root <= rom.limit() - ENTRY_BYTES; root += Short.BYTES) {
            if (rom.getInt(root + TYPE_AND_LENGTH) != -1) {
                continue;
            }
            if (holds(rom, root + NAME, VERSION_2_0)) {
                return new DragonFs(rom, root).list(rom.getInt(root + START));
            } else if (holds(rom, root + NAME_2_1, VERSION_2_1)) {
                return new DragonFs(rom, root).list(rom.getInt(root + START_2_1));
            }
        }
        return List.of();
    }

    private static boolean holds(ByteBuffer rom, int offset, ByteBuffer text) {
        return rom.get(offset) == text.get(0) && rom.slice(offset, text.limit()).equals(text);
    }

    private List<TableEntry> list(int hashTable) {
        if (hashTable == 0) {
            listDirectories();
        } else if (fits(hashTable, HASHED_FILES)) {
            listHashed(hashTable);
        }
        return entries;
    }

    private void listDirectories() {
        Deque<Integer> unread = new ArrayDeque<>(List.of(ENTRY_BYTES));
        for (int count = 0; count < TableEntry.MAX_PER_ROM && !unread.isEmpty(); count++) {
            int entry = unread.pop();
            if (entry == 0 || !fits(entry, ENTRY_BYTES)) {
                continue;
            }
            unread.push(word(entry));
            int typeAndLength = word(entry + TYPE_AND_LENGTH);
            if (typeAndLength >>> LENGTH_BITS == DIRECTORY) {
                unread.push(word(entry + START));
            } else {
                add(entry + NAME, entry + START, entry + TYPE_AND_LENGTH);
            }
        }
    }

    private void listHashed(int table) {
        int count = Math.min(word(table), TableEntry.MAX_PER_ROM);
        for (int index = 0; index < count; index++) {
            int file = table + HASHED_FILES + index * HASHED_BYTES;
            if (fits(file, HASHED_BYTES)) {
                int path = word(table + PATHS) + (word(file + HASHED_PATH) & ((1 << PATH_START_BITS) - 1));
                add(path, file + HASHED_START, file + HASHED_LENGTH);
            }
        }
    }

    private void add(int name, int startWord, int lengthWord) {
        int start = word(startWord);
        int length = word(lengthWord) & ((1 << LENGTH_BITS) - 1);
        if (length > 0 && fits(start, length) && fits(name, 1)) {
            GameFile file = new GameFile(extensionAt(name).hashCode(), root + start, length);
            entries.add(new TableEntry(file, root + startWord, root + lengthWord));
        }
    }

    private String extensionAt(int name) {
        ByteBuffer text = rom.slice(root + name, Math.min(ENTRY_BYTES, rom.limit() - root - name));
        String path = US_ASCII.decode(text).toString().split("\0", 2)[0];
        return path.substring(path.lastIndexOf('.') + 1);
    }

    private boolean fits(int offset, int bytes) {
        return offset >= 0 && offset <= rom.limit() - root - bytes;
    }

    private int word(int offset) {
        return rom.getInt(root + offset);
    }
}
