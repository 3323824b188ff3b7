package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Guest.GameFile;
import dev.preheat.n64.Machine;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The files of a ROM: those that the game's tables list, and failing that, those that start with a signature. It never
 * changes, so the guests of all threads share one.
 */
final class RomFiles {
    private final ByteBuffer rom;
    private final FileSignatures signatures;
    private final boolean hasFileSystem;
    private final NavigableMap<Integer, TableEntry> byStart = new TreeMap<>();

    RomFiles(ByteBuffer rom) {
        this.rom = rom;
        signatures = new FileSignatures(rom);
        List<TableEntry> named = DragonFs.entriesOf(rom);
        hasFileSystem = !named.isEmpty();
        for (TableEntry entry : hasFileSystem ? named : SegmentTables.entriesOf(rom)) {
            byStart.putIfAbsent(entry.file().start(), entry);
        }
    }

    /** The file that a DMA starts, or what has been read of {@code open} if the DMA goes on with that. */
    Optional<GameFile> afterRead(Optional<GameFile> open, int offset, int length) {
        Map.Entry<Integer, TableEntry> listed = byStart.floorEntry(offset);
        if (listed != null && offset < listed.getKey() + FileSignatures.MAX_SKIPPED_BYTES) {
            return Optional.of(listed.getValue().file());
        }
        return hasFileSystem
                ? Optional.empty()
                : signatures.afterRead(open.filter(file -> entryOf(file).isEmpty()), offset, length);
    }

    List<GameFile> with(int format) {
        List<GameFile> listed = byStart.values().stream()
                .map(TableEntry::file)
                .filter(file -> file.format() == format)
                .toList();
        return listed.isEmpty() ? signatures.with(format) : listed;
    }

    /** Changes the entry of a file that is listed, so that the game also learns the other's length. */
    void substitute(Machine machine, GameFile asked, GameFile given) {
        Optional<TableEntry> entry = entryOf(asked);
        Optional<TableEntry> other = entryOf(given);
        if (entry.isEmpty() || other.isEmpty()) {
            machine.redirectRom(asked.start(), asked.length(), given.start());
            return;
        }
        machine.redirectRom(entry.get().startWord(), Integer.BYTES, other.get().startWord());
        machine.redirectRom(entry.get().extentWord(), Integer.BYTES, other.get().extentWord());
        overwriteCopies(machine, entry.get(), other.get());
    }

    /** Most games have their table in RDRAM by now. */
    private void overwriteCopies(Machine machine, TableEntry entry, TableEntry other) {
        int start = rom.getInt(entry.startWord());
        int extent = rom.getInt(entry.extentWord());
        for (int address = 0; address <= machine.rdram().size() - Long.BYTES; address += Integer.BYTES) {
            if (machine.inspector().word(address) == start
                    && machine.inspector().word(address + Integer.BYTES) == extent) {
                machine.rdram().writeWord(address, rom.getInt(other.startWord()), -1);
                machine.rdram().writeWord(address + Integer.BYTES, rom.getInt(other.extentWord()), -1);
            }
        }
    }

    private Optional<TableEntry> entryOf(GameFile file) {
        return Optional.ofNullable(byStart.get(file.start()))
                .filter(entry -> entry.file().equals(file));
    }
}
