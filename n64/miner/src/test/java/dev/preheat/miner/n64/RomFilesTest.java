package dev.preheat.miner.n64;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.execution.Guest.GameFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RomFilesTest {
    private static final int ROOT = 0x2000;
    private static final int HASH_TABLE = 0x500;
    private static final int PATHS = 0x600;

    private record Stored(String name, int start, int length) {}

    private static final List<Stored> FILES = List.of(
            new Stored("title.sprite", 0x1000, 100),
            new Stored("cave.map", 0x1100, 7),
            new Stored("sea.v2.map", 0x1200, 900));

    private enum Layout {
        DIRECTORIES,
        HASHED_2_0,
        HASHED_2_1
    }

    /** The maps are in a folder. */
    private static ByteBuffer romWith(Layout layout) {
        ByteBuffer rom = ByteBuffer.allocate(0x4000);
        ByteBuffer files = rom.slice(ROOT, 0x2000).putInt(4, -1);
        switch (layout) {
            case DIRECTORIES -> {
                files.put(8, "DragonFS 2.0".getBytes(US_ASCII));
                putEntry(files, 0x100, 0x200, FILES.get(0));
                putEntry(files, 0x200, 0, new Stored("maps", 0x300, 1 << 28));
                putEntry(files, 0x300, 0x400, FILES.get(1));
                putEntry(files, 0x400, 0, FILES.get(2));
            }
            case HASHED_2_0 -> putHashTable(files.put(8, "DragonFS 2.0".getBytes(US_ASCII)), 252);
            case HASHED_2_1 -> putHashTable(files.put(12, "DragonFS 2.1".getBytes(US_ASCII)), 8);
        }
        return rom;
    }

    private static void putEntry(ByteBuffer files, int entry, int next, Stored file) {
        files.putInt(entry, next).putInt(entry + 4, file.length()).putInt(entry + 252, file.start());
        files.put(entry + 8, file.name().getBytes(US_ASCII));
    }

    private static void putHashTable(ByteBuffer files, int pointer) {
        files.putInt(pointer, HASH_TABLE).position(HASH_TABLE);
        files.putInt(FILES.size()).putInt(PATHS);
        for (Stored file : FILES) {
            int path = 32 * FILES.indexOf(file);
            files.putInt(0).putInt((file.name().length() + 1) << 20 | path);
            files.putInt(file.start()).putInt(file.length());
            files.put(PATHS + path, file.name().getBytes(US_ASCII));
        }
    }

    private static List<GameFile> filesLike(RomFiles files, int start) {
        return files.with(
                files.afterRead(Optional.empty(), start, 2).orElseThrow().format());
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void dragonFs_groupsFilesByExtension_withTheirWholeLengths(Layout layout) {
        RomFiles files = new RomFiles(romWith(layout));

        assertThat(filesLike(files, ROOT + 0x1100))
                .map(file -> List.of(file.start() - ROOT, file.length()))
                .containsExactly(List.of(0x1100, 7), List.of(0x1200, 900));
        assertThat(filesLike(files, ROOT + 0x1000)).hasSize(1);
    }

    @Test
    void readFromTheMiddleOfAFileInDragonFs_isNoLoad() {
        RomFiles files = new RomFiles(romWith(Layout.DIRECTORIES).put(ROOT + 0x1300, "Yaz0".getBytes(US_ASCII)));

        assertThat(files.afterRead(Optional.empty(), ROOT + 0x1300, 16)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void damagedDragonFs_listsOnlyWhatLiesInTheRom(Layout layout) {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 300; trial++) {
            ByteBuffer rom = romWith(layout);
            for (int damage = 0; damage < 40; damage++) {
                int value = random.nextBoolean() ? random.nextInt() : 0x100 * random.nextInt(6);
                rom.putInt(ROOT + 4 * random.nextInt(PATHS / 4), value);
            }

            assertThat(DragonFs.entriesOf(rom))
                    .map(TableEntry::file)
                    .allMatch(file -> file.start() >= ROOT && (long) file.start() + file.length() <= rom.limit());
        }
    }

    @Test
    void segmentTable_isFoundAmongOtherFields_andAcrossPadding() {
        ByteBuffer rom = ByteBuffer.allocate(0x4000).position(0x1004);
        for (int[] segment : new int[][] {{0x2000, 0x2104}, {0x2110, 0x2200}, {0x2200, 0x3000}}) {
            rom.putInt(segment[0]).putInt(segment[1]).putInt(0x8020_0000);
        }

        assertThat(filesLike(new RomFiles(rom), 0x2110)).map(GameFile::length).containsExactly(0x104, 0xF0, 0xE00);
    }

    @Test
    void tableWithUnpackedOffsetsToo_hidesNoPackedFile() {
        ByteBuffer rom = ByteBuffer.allocate(0x4000).position(0x1000);
        for (int file = 0; file < 3; file++) {
            rom.putInt(0x2000 + 0x400 * file).putInt(0x2400 + 0x400 * file);
            rom.putInt(0x2040 + 0x100 * file).putInt(0x2140 + 0x100 * file);
        }
        RomFiles files = new RomFiles(rom.put(0x2900, "Yaz0".getBytes(US_ASCII)));

        assertThat(filesLike(files, 0x2140)).map(GameFile::start).containsExactly(0x2040, 0x2140, 0x2240);
        assertThat(filesLike(files, 0x2900)).map(GameFile::start).containsExactly(0x2900);
    }

    @Test
    void risingNumbers_andSegmentsThatDoNotMeet_areNoTable() {
        ByteBuffer rom = ByteBuffer.allocate(0x4000).position(0x1000);
        for (int number = 0x2000; number < 0x2100; number += 8) {
            rom.putInt(number);
        }
        for (int start = 0x2000; start < 0x3000; start += 0x200) {
            rom.putInt(0).putInt(start).putInt(start + 0x100);
        }

        assertThat(SegmentTables.entriesOf(rom)).isEmpty();
    }
}
