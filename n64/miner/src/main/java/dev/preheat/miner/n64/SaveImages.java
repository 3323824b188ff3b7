package dev.preheat.miner.n64;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.preheat.n64.SaveData;
import dev.preheat.n64.devices.SaveChip;
import dev.preheat.store.BadDataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Reads the saves of Preheat, of flash cartridges and of other emulators, as the bytes that differ from a blank one.
 * Emulators keep SRAM and flash either as the console has them or as little-endian words, and the file does not say which.
 * So both readings are given, and the game tells them apart.
 */
public final class SaveImages {
    private static final int SRAM_BYTES = 0x8000;
    private static final int PORTS = 4;

    // RetroArch's .srm: the EEPROM, a Controller Pak for each port, the SRAM and the flash.
    private static final int SRM_PAK = SaveChip.EEPROM.bytes;
    private static final int SRM_SRAM = SRM_PAK + PORTS * SaveChip.PAK.bytes;
    private static final int SRM_FLASH = SRM_SRAM + SRAM_BYTES;
    private static final int SRM_BYTES = SRM_FLASH + SaveChip.FLASH.bytes;

    private SaveImages() {}

    public static List<Map<Integer, Integer>> read(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        long size = Files.isDirectory(file) ? 0 : Files.size(file);
        Map<Integer, Integer> save = new TreeMap<>();
        if (size == SRM_BYTES) {
            byte[] content = Files.readAllBytes(file);
            put(save, SaveChip.EEPROM, Arrays.copyOf(content, SRM_PAK));
            put(save, SaveChip.PAK, Arrays.copyOfRange(content, SRM_PAK, SRM_SRAM));
            put(save, SaveChip.SRAM, Arrays.copyOfRange(content, SRM_SRAM, SRM_FLASH));
            put(save, SaveChip.FLASH, Arrays.copyOfRange(content, SRM_FLASH, SRM_BYTES));
        } else if (name.endsWith(".mpk") && size == (long) PORTS * SaveChip.PAK.bytes) {
            put(save, SaveChip.PAK, Files.readAllBytes(file));
        } else if ((name.endsWith(".sra") || name.endsWith(".fla")) && size > 0 && size <= SaveChip.FLASH.bytes) {
            // Some emulators end these files at the last byte that the game wrote.
            put(save, name.endsWith(".sra") ? SaveChip.SRAM : SaveChip.FLASH, Files.readAllBytes(file));
        } else if (size > 0 && size <= SaveChip.EEPROM.bytes && isText(Files.readAllBytes(file))) {
            // Any short file passes for an EEPROM, and so would an input log that was given by mistake.
            throw new BadDataException(file + ": is text, and not an N64 save");
        } else {
            save = changesIn(SaveData.read(file));
        }
        return Stream.of(save, swapped(SaveData.BLANK.with(save))).distinct().toList();
    }

    public static Map<Integer, Integer> changesIn(SaveData save) {
        return changes(save::byteAt);
    }

    private static boolean isText(byte[] content) {
        return new String(content, US_ASCII).matches("[\\p{Print}\\s]*");
    }

    private static Map<Integer, Integer> swapped(SaveData save) {
        return changes(at -> save.byteAt(at < SaveChip.SRAM.offset ? at : at ^ (Integer.BYTES - 1)));
    }

    private static Map<Integer, Integer> changes(IntUnaryOperator byteAt) {
        Map<Integer, Integer> changes = new TreeMap<>();
        for (int at = 0; at < SaveData.BYTES; at++) {
            if (byteAt.applyAsInt(at) != SaveData.BLANK.byteAt(at)) {
                changes.put(at, byteAt.applyAsInt(at));
            }
        }
        return changes;
    }

    /** What lies past the chip's end, such as the other ports' Paks, is left out. */
    private static void put(Map<Integer, Integer> save, SaveChip chip, byte[] image) {
        for (int at = 0; at < Math.min(image.length, chip.bytes); at++) {
            if (Byte.toUnsignedInt(image[at]) != SaveData.BLANK.byteAt(chip.offset + at)) {
                save.put(chip.offset + at, Byte.toUnsignedInt(image[at]));
            }
        }
    }
}
