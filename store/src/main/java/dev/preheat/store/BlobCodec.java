package dev.preheat.store;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The fast tier: compresses one blob on its own. The first byte of the result names the method. */
public final class BlobCodec {
    private static final byte STORED = 0;
    private static final byte ZSTD = 1;
    private static final int ZSTD_LEVEL = 3;

    /** Below this size a zstd frame's header costs more than it saves. */
    private static final int SMALLEST_WORTH_COMPRESSING = 256;

    private BlobCodec() {}

    public static byte[] encode(byte[] bytes) {
        if (bytes.length >= SMALLEST_WORTH_COMPRESSING) {
            byte[] compressed = Zstd.compress(bytes, ZSTD_LEVEL);
            if (compressed.length < bytes.length) {
                return tagged(ZSTD, compressed);
            }
        }
        return tagged(STORED, bytes);
    }

    /** Restores a blob that the caller was told has {@code size} bytes. Neither argument is trusted. */
    public static byte[] decode(byte[] encoded, int size) throws BadDataException {
        if (encoded.length == 0 || size < 0 || size > Blob.MAX_BYTES) {
            throw new BadDataException("a blob has an impossible size");
        }
        byte[] payload = Arrays.copyOfRange(encoded, 1, encoded.length);
        try {
            byte[] bytes =
                    switch (encoded[0]) {
                        case STORED -> payload;
                        case ZSTD -> Zstd.decompress(payload, size);
                        default -> throw new BadDataException("a blob has an unknown compression method");
                    };
            if (bytes.length != size) {
                throw new BadDataException("a blob is not of its stated size");
            }
            return bytes;
        } catch (ZstdException e) {
            throw new BadDataException("a blob does not decompress", e);
        }
    }

    private static byte[] tagged(byte method, byte[] payload) {
        return ByteBuffer.allocate(1 + payload.length).put(method).put(payload).array();
    }
}
