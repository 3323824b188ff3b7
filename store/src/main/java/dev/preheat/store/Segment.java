package dev.preheat.store;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of a channel's blobs and self-keyed entries, quick to write and to read. Blobs carry no hash: the reader
 * computes it, so a damaged blob is just one that nothing names. Numbers are big-endian.
 *
 * <pre>
 * 0  7  89 'P' 'H' 'S' 'E' 'G' 'M'
 * 7  1  version, 1
 * 8     records, each a tag and its fields:
 *       1  blob:  size (4), n (4), n bytes of {@link BlobCodec}
 *       2  entry: cost (4); its blob is the record before
 *       3  entry: blob's hash (32), cost (4)
 *       0  end:   last (8)
 * </pre>
 *
 * @param last where it is part of a log, the last position that it covers; otherwise 0
 */
public record Segment(List<Blob> blobs, List<Entry> entries, long last) {
    /** The largest blob in a segment. */
    public static final int MAX_BLOB_BYTES = 8 << 20;

    /** The most that a segment's blobs may add up to, uncompressed. */
    public static final int MAX_BYTES = 32 << 20;

    public static final int MAX_RECORDS = 65_536;

    private static final byte[] MAGIC = {(byte) 0x89, 'P', 'H', 'S', 'E', 'G', 'M'};
    private static final int VERSION = 1;
    private static final int END = 0;
    private static final int BLOB = 1;
    private static final int ENTRY_OF_LAST_BLOB = 2;
    private static final int ENTRY = 3;

    /** Reads one segment and no further. Whatever the bytes claim, it takes memory only up to the limits above. */
    public static Segment read(InputStream source) throws IOException {
        return read(source, MAX_BYTES);
    }

    /** Reads a segment whose blobs add up to at most {@code room} bytes. */
    public static Segment read(InputStream source, int room) throws IOException {
        DataInputStream input = new DataInputStream(source);
        try {
            if (!Arrays.equals(input.readNBytes(MAGIC.length), MAGIC)) {
                throw new BadDataException("not a Preheat segment");
            }
            int version = input.readUnsignedByte();
            if (version != VERSION) {
                throw new BadDataException("a segment has version " + version + ", which needs a newer Preheat");
            }
            return readRecords(input, room);
        } catch (EOFException e) {
            throw new BadDataException("a segment is cut short", e);
        }
    }

    public static Segment parse(byte[] bytes) throws IOException {
        return read(new ByteArrayInputStream(bytes));
    }

    private static Segment readRecords(DataInputStream input, int room) throws IOException {
        List<Blob> blobs = new ArrayList<>();
        List<Entry> entries = new ArrayList<>();
        while (blobs.size() + entries.size() <= MAX_RECORDS) {
            int tag = input.readUnsignedByte();
            if (tag == END) {
                return new Segment(blobs, entries, input.readLong());
            } else if (tag == BLOB) {
                blobs.add(readBlob(input, room));
                room -= blobs.getLast().bytes().length;
            } else if (tag == ENTRY || (tag == ENTRY_OF_LAST_BLOB && !blobs.isEmpty())) {
                Hash hash = tag == ENTRY
                        ? new Hash(input.readLong(), input.readLong(), input.readLong(), input.readLong())
                        : blobs.getLast().hash();
                entries.add(new Entry(hash, hash, Math.max(0, input.readInt())));
            } else {
                throw new BadDataException("a segment is damaged");
            }
        }
        throw new BadDataException("a segment is past the limit of " + MAX_RECORDS + " records");
    }

    private static Blob readBlob(DataInputStream input, int room) throws IOException {
        int size = input.readInt();
        int length = input.readInt();
        if (size < 0 || size > Math.min(room, MAX_BLOB_BYTES)) {
            throw new BadDataException("a segment is past the limit of 8 MiB a blob and 32 MiB in all");
        }
        if (length < 0 || length > size + 1) {
            throw new BadDataException("a segment is damaged");
        }
        byte[] encoded = new byte[length];
        input.readFully(encoded);
        return Blob.of(BlobCodec.decode(encoded, size));
    }

    /** Writes a segment record by record. The caller keeps within the limits, and flushes and closes the stream. */
    public static final class Writer {
        private final DataOutputStream output;
        private @Nullable Hash lastBlob;

        public Writer(OutputStream sink) throws IOException {
            output = new DataOutputStream(sink);
            output.write(MAGIC);
            output.writeByte(VERSION);
        }

        public void blob(Blob blob) throws IOException {
            blob(blob.hash(), blob.bytes().length, BlobCodec.encode(blob.bytes()));
        }

        /** Writes a blob that {@link BlobCodec} has already encoded. */
        public void blob(Hash hash, int size, byte[] encoded) throws IOException {
            output.writeByte(BLOB);
            output.writeInt(size);
            output.writeInt(encoded.length);
            output.write(encoded);
            lastBlob = hash;
        }

        public void entry(Hash blob, int costMicros) throws IOException {
            if (blob.equals(lastBlob)) {
                output.writeByte(ENTRY_OF_LAST_BLOB);
            } else {
                output.writeByte(ENTRY);
                output.write(blob.toBytes());
            }
            output.writeInt(costMicros);
        }

        public void finish(long last) throws IOException {
            output.writeByte(END);
            output.writeLong(last);
        }
    }
}
