package dev.preheat.rdna.shader;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;

/**
 * Where shaders report what they could not do. The access itself reads zeros or is dropped.
 *
 * <pre>
 * 0    how many faults there have been; 12 spare bytes
 * 16   256 records, the newest over the oldest: 8 bytes of guest address | 4 of kind | 4 spare
 * </pre>
 */
@API(status = INTERNAL)
public final class FaultRing {
    static final int RECORDS = 256;
    static final int RECORD_BYTES = 16;
    static final int KIND = 8;

    public static final int BYTES = (1 + RECORDS) * RECORD_BYTES;

    public enum Kind {
        UNMAPPED(0, "an unmapped address"),
        /** The address is the T#'s, or the instruction's offset if the T# came from no one place. */
        IMAGE_MISS(1, "an image that is not in the image table"),
        /** The address is the buffer's. */
        SWIZZLED_BUFFER(2, "a swizzled buffer, which is not supported"),
        /** The address is the instruction's offset in its shader, as for those below. */
        VIEWPORT(3, "a viewport other than the first, which is not supported"),
        TRAP(4, "s_trap"),
        GDS(5, "GDS, which is not supported,"),
        LDS(6, "a store to LDS far from those of its primitive, which is not supported,");

        /** Its place in this list. */
        final int code;

        private final String description;

        Kind(int code, String description) {
            this.code = code;
            this.description = description;
        }
    }

    public record Fault(Kind kind, long address) {
        @Override
        public String toString() {
            return "a shader met %s at 0x%x".formatted(kind.description, address);
        }
    }

    private FaultRing() {}

    /** Takes the distinct faults out of a ring that no shader is using. */
    public static List<Fault> drain(MemorySegment ring) {
        ByteBuffer bytes = ring.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long count = Math.min(Integer.toUnsignedLong(bytes.getInt(0)), RECORDS);
        Set<Fault> faults = new LinkedHashSet<>();
        for (int at = RECORD_BYTES; at <= count * RECORD_BYTES; at += RECORD_BYTES) {
            faults.add(new Fault(Kind.values()[bytes.getInt(at + KIND)], bytes.getLong(at) & Abi.ADDRESS_MASK));
        }
        bytes.putInt(0, 0);
        return List.copyOf(faults);
    }
}
