package dev.preheat.rdna.image;

import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * A surface's compression metadata, which can say that a slice is cleared while the surface still has its old bytes.
 *
 * @param isPipeAligned of DCC, which has smaller blocks otherwise
 * @param format the VkFormat in which DCC's codes for zero and one are meant
 * @param clearWords the clear registers' value, which a T# does not have
 */
public record SurfaceMetadata(Kind kind, long address, boolean isPipeAligned, int format, OptionalLong clearWords) {
    /** A word of HTILE tells of both depth and stencil. */
    public enum Kind {
        DCC,
        CMASK,
        HTILE_DEPTH,
        HTILE_STENCIL,
        /** The two together. Its clear words are the depth, and then the stencil. */
        HTILE_BOTH
    }

    record Range(long address, long bytes) {}

    // The log2 of the bytes of a block of metadata, and of the pixels that HTILE's and CMASK's stand for.
    private static final int HTILE_BITS = 16;
    private static final int ALIGNED_BITS = 13;
    private static final int UNALIGNED_BITS = 12;
    private static final int PIXEL_BITS = 20;

    /** The same metadata, as far as it concerns one aspect. */
    SurfaceMetadata part(Kind aspect, int clearWord) {
        return new SurfaceMetadata(aspect, address, isPipeAligned, format, OptionalLong.of(clearWord));
    }

    /** Of the levels in a tail, only the first is compressed. */
    static int levels(SurfaceLayout layout) {
        return Math.min(layout.firstInTail + 1, layout.shape.levels());
    }

    /** It has a chain for each slice, in the order of the surface's own. */
    Range rangeOf(SurfaceLayout layout, int level, int slice) {
        long before = IntStream.range(level + 1, levels(layout))
                .mapToLong(smaller -> bytesOf(layout, smaller))
                .sum();
        long chain = IntStream.range(0, levels(layout))
                .mapToLong(each -> bytesOf(layout, each))
                .sum();
        // DCC's address has the surface's XOR in its low bits.
        long start = address & -(1L << blockBits());
        return new Range(start + slice * chain + before, bytesOf(layout, level));
    }

    private int blockBits() {
        return switch (kind) {
            case DCC -> isPipeAligned ? ALIGNED_BITS : UNALIGNED_BITS;
            case CMASK -> ALIGNED_BITS;
            case HTILE_DEPTH, HTILE_STENCIL, HTILE_BOTH -> HTILE_BITS;
        };
    }

    /** A byte of DCC stands for 256 of the surface, where at most two samples count. */
    private long bytesOf(SurfaceLayout layout, int level) {
        SurfaceShape shape = layout.shape;
        int pixels = kind == Kind.DCC
                ? blockBits()
                        + SwizzleMode.MICRO_BITS
                        - Integer.numberOfTrailingZeros(shape.bytes() * Math.min(2, shape.samples()))
                : PIXEL_BITS;
        long blocks = (long) Math.ceilDiv(shape.paddedWidth(level), 1 << (pixels - pixels / 2))
                * Math.ceilDiv(shape.paddedHeight(level), 1 << (pixels / 2));
        return blocks << blockBits();
    }
}
