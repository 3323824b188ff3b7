package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Guest.GameFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the files of a ROM by their signatures, such as {@code Yaz0} or {@code MIO0}. A game may
 * have its own kind of file table, or the offsets in its code, but the files of one loader start alike.
 */
final class FileSignatures {
    /** The first two bytes of Rare's two packers, and of gzip. What follows them differs from file to file. */
    private static final List<Integer> SHORT_SIGNATURES = List.of(0x1172, 0x1173, 0x1F8B);

    /** A loader may read up to so many bytes by hand, to align its DMA. */
    static final int MAX_SKIPPED_BYTES = 8;

    private static final int NONE = 0;

    private final ByteBuffer rom;

    FileSignatures(ByteBuffer rom) {
        this.rom = rom;
    }

    /** What has been read of a file after one more DMA, if that goes on with {@code open} or starts another. */
    Optional<GameFile> afterRead(Optional<GameFile> open, int offset, int length) {
        if (open.isPresent()
                && offset > open.get().start()
                && offset <= open.get().start() + open.get().length() + MAX_SKIPPED_BYTES
                && signatureAt(offset) != open.get().format()) {
            GameFile file = open.get();
            return Optional.of(
                    new GameFile(file.format(), file.start(), Math.max(file.length(), offset + length - file.start())));
        }
        for (int start = offset; start > offset - MAX_SKIPPED_BYTES; start -= Short.BYTES) {
            if (signatureAt(start) != NONE) {
                return Optional.of(new GameFile(signatureAt(start), start, offset + length - start));
            }
        }
        return Optional.empty();
    }

    /** Each is taken to end where the next begins. */
    List<GameFile> with(int signature) {
        List<GameFile> files = new ArrayList<>();
        int last = -1;
        for (int offset = 0; offset <= rom.limit() && files.size() < TableEntry.MAX_PER_ROM; offset += Short.BYTES) {
            if (offset + 1 >= rom.limit() || signatureAt(offset) == signature) {
                if (last >= 0) {
                    files.add(new GameFile(signature, last, offset - last));
                }
                last = offset;
            }
        }
        return files;
    }

    /** Four bytes, of which the first is a capital and the next two are letters or digits. */
    private int signatureAt(int offset) {
        if (offset < 0 || offset > rom.limit() - Integer.BYTES) {
            return NONE;
        }
        int word = rom.getInt(offset);
        if (word >>> 24 >= 'A' && word >>> 24 <= 'Z') {
            return isLetterOrDigit((byte) (word >> 16)) && isLetterOrDigit((byte) (word >> 8)) ? word : NONE;
        }
        for (int signature : SHORT_SIGNATURES) {
            if (word >>> Short.SIZE == signature) {
                return signature;
            }
        }
        return NONE;
    }

    private static boolean isLetterOrDigit(byte ascii) {
        return ascii > 0 && Character.isLetterOrDigit(ascii);
    }
}
