package dev.preheat.rdna.draw;

import static dev.preheat.rdna.pm4.Register.*;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_3D;

import dev.preheat.engine.ImageCopy;
import dev.preheat.engine.ImageShape;
import dev.preheat.engine.Recording;
import dev.preheat.rdna.image.ImageFormats;
import dev.preheat.rdna.image.Surface;
import dev.preheat.rdna.image.SurfaceMetadata;
import dev.preheat.rdna.image.SurfaceShape;
import dev.preheat.rdna.image.Surfaces;
import dev.preheat.rdna.image.SwizzleMode;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A colour or depth target, as the registers give it. Making one declares it to the recording, with any fast clear that it
 * has had.
 */
record Attachment(ImageCopy image, int format, Surfaces.Subresources range) {
    // CB_COLORn_ATTRIB, ATTRIB2, ATTRIB3, VIEW and INFO.
    private static final BitField COLOUR_FRAGMENTS = BitField.range(16, 15);
    private static final BitField COLOUR_HEIGHT = BitField.range(13, 0);
    private static final BitField COLOUR_WIDTH = BitField.range(27, 14);
    private static final BitField COLOUR_LAST_LEVEL = BitField.range(31, 28);
    private static final BitField COLOUR_DEPTH = BitField.range(12, 0);
    private static final BitField COLOUR_SWIZZLE = BitField.range(18, 14);
    private static final BitField COLOUR_TYPE = BitField.range(25, 24);
    private static final BitField DCC_PIPE_ALIGNED = BitField.bit(30);
    private static final BitField COLOUR_FIRST_SLICE = BitField.range(12, 0);
    private static final BitField COLOUR_LAST_SLICE = BitField.range(25, 13);
    private static final BitField LEVEL = BitField.range(29, 26);
    private static final BitField HAS_CMASK = BitField.bit(13);
    private static final BitField HAS_DCC = BitField.bit(28);

    // DB_DEPTH_SIZE_XY, DB_Z_INFO, DB_STENCIL_INFO and DB_DEPTH_VIEW.
    private static final BitField DEPTH_WIDTH = BitField.range(13, 0);
    private static final BitField DEPTH_HEIGHT = BitField.range(29, 16);
    private static final BitField DEPTH_FORMAT = BitField.range(1, 0);
    private static final BitField DEPTH_SAMPLES = BitField.range(3, 2);
    private static final BitField DEPTH_SWIZZLE = BitField.range(8, 4);
    private static final BitField DEPTH_LAST_LEVEL = BitField.range(19, 16);
    private static final BitField HAS_HTILE = BitField.bit(29);
    private static final BitField HAS_STENCIL = BitField.bit(0);
    private static final BitField STENCIL_NOT_IN_HTILE = BitField.bit(29);
    private static final BitField DEPTH_FIRST_SLICE = BitField.range(12, 0);
    private static final BitField DEPTH_LAST_SLICE = BitField.range(23, 13);

    static Attachment colour(int target, RegisterFile registers, Surfaces surfaces, Recording recording) {
        int block = target * CB_COLOR_STRIDE;
        int info = registers.get(CB_COLOR0_INFO + block);
        int view = registers.get(CB_COLOR0_VIEW + block);
        int size = registers.get(CB_COLOR0_ATTRIB2, target);
        int layout = registers.get(CB_COLOR0_ATTRIB3, target);
        int format = ImageFormats.colour(info);
        boolean isVolume = COLOUR_TYPE.of(layout) == VK_IMAGE_TYPE_3D;
        SurfaceShape shape = new SurfaceShape(
                SwizzleMode.of(COLOUR_SWIZZLE.of(layout)),
                isVolume,
                ImageShape.blockBytes(format),
                COLOUR_WIDTH.of(size) + 1,
                COLOUR_HEIGHT.of(size) + 1,
                COLOUR_DEPTH.of(layout) + 1,
                COLOUR_LAST_LEVEL.of(size) + 1,
                1 << COLOUR_FRAGMENTS.of(registers.get(CB_COLOR0_ATTRIB + block)),
                0);
        Surface surface = new Surface(address(registers, CB_COLOR0_BASE + block, CB_COLOR0_BASE_EXT, target), shape);
        ImageCopy image = surfaces.image(
                recording,
                surface,
                isVolume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                format,
                shape.width(),
                shape.height(),
                true);
        Attachment attachment =
                of(image, format, LEVEL.of(view), COLOUR_FIRST_SLICE.of(view), COLOUR_LAST_SLICE.of(view));
        if (HAS_DCC.in(info) || HAS_CMASK.in(info)) {
            int clear = CB_COLOR0_CLEAR_WORD0 + block;
            SurfaceMetadata metadata = new SurfaceMetadata(
                    HAS_DCC.in(info) ? SurfaceMetadata.Kind.DCC : SurfaceMetadata.Kind.CMASK,
                    HAS_DCC.in(info)
                            ? address(registers, CB_COLOR0_DCC_BASE + block, CB_COLOR0_DCC_BASE_EXT, target)
                            : address(registers, CB_COLOR0_CMASK + block, CB_COLOR0_CMASK_BASE_EXT, target),
                    DCC_PIPE_ALIGNED.in(layout),
                    ImageFormats.asImage(info),
                    OptionalLong.of(BitField.join(registers.get(clear), registers.get(clear, 1))));
            surfaces.applyFastClears(recording, image, shape, metadata, attachment.range);
        }
        return attachment;
    }

    static boolean hasHtile(RegisterFile registers) {
        return HAS_HTILE.in(registers.get(DB_Z_INFO))
                && (DEPTH_FORMAT.in(registers.get(DB_Z_INFO)) || HAS_STENCIL.in(registers.get(DB_STENCIL_INFO)));
    }

    /** No register gives the number of its layers, so it ends with the last that is drawn to. */
    static Attachment depth(RegisterFile registers, Surfaces surfaces, Recording recording) {
        int info = registers.get(DB_Z_INFO);
        int stencilInfo = registers.get(DB_STENCIL_INFO);
        int view = registers.get(DB_DEPTH_VIEW);
        int format = DEPTH_FORMAT.in(info) ? ImageFormats.depth(DEPTH_FORMAT.of(info)) : VK_FORMAT_UNDEFINED;
        Optional<Surface> depth = format == VK_FORMAT_UNDEFINED
                ? Optional.empty()
                : Optional.of(plane(registers, info, ImageShape.blockBytes(format), DB_Z_READ_BASE, DB_Z_READ_BASE_HI));
        Surface last = HAS_STENCIL.in(stencilInfo)
                ? plane(registers, stencilInfo, 1, DB_STENCIL_READ_BASE, DB_STENCIL_READ_BASE_HI)
                : depth.orElseThrow();
        SurfaceShape shape = last.shape();
        ImageCopy image = HAS_STENCIL.in(stencilInfo)
                ? surfaces.depthAndStencil(recording, depth, last)
                : surfaces.image(recording, last, VK_IMAGE_TYPE_2D, format, shape.width(), shape.height(), true);
        Attachment attachment =
                of(image, image.spec().format(), LEVEL.of(view), DEPTH_FIRST_SLICE.of(view), DEPTH_LAST_SLICE.of(view));
        boolean withStencil = HAS_STENCIL.in(stencilInfo) && !STENCIL_NOT_IN_HTILE.in(stencilInfo);
        if (HAS_HTILE.in(info) && (depth.isPresent() || withStencil)) {
            surfaces.applyFastClears(
                    recording, image, shape, htile(registers, depth.isPresent(), withStencil), attachment.range);
        }
        return attachment;
    }

    private static Surface plane(RegisterFile registers, int planeInfo, int bytes, int low, int high) {
        int info = registers.get(DB_Z_INFO);
        int size = registers.get(DB_DEPTH_SIZE_XY);
        return new Surface(
                address(registers, low, high, 0),
                new SurfaceShape(
                        SwizzleMode.of(DEPTH_SWIZZLE.of(planeInfo)),
                        false,
                        bytes,
                        DEPTH_WIDTH.of(size) + 1,
                        DEPTH_HEIGHT.of(size) + 1,
                        DEPTH_LAST_SLICE.of(registers.get(DB_DEPTH_VIEW)) + 1,
                        DEPTH_LAST_LEVEL.of(info) + 1,
                        1 << DEPTH_SAMPLES.of(info),
                        0));
    }

    private static SurfaceMetadata htile(RegisterFile registers, boolean withDepth, boolean withStencil) {
        long address = address(registers, DB_HTILE_DATA_BASE, DB_HTILE_DATA_BASE_HI, 0);
        SurfaceMetadata.Kind kind = !withDepth
                ? SurfaceMetadata.Kind.HTILE_STENCIL
                : withStencil ? SurfaceMetadata.Kind.HTILE_BOTH : SurfaceMetadata.Kind.HTILE_DEPTH;
        long stencil = Integer.toUnsignedLong(registers.get(DB_STENCIL_CLEAR));
        long words =
                withDepth ? Integer.toUnsignedLong(registers.get(DB_DEPTH_CLEAR)) | stencil << Integer.SIZE : stencil;
        return new SurfaceMetadata(kind, address, true, VK_FORMAT_UNDEFINED, OptionalLong.of(words));
    }

    private static long address(RegisterFile registers, int low, int high, int target) {
        return BitField.alignedAddress(registers.get(low), registers.get(high, target));
    }

    private static Attachment of(ImageCopy image, int format, int level, int firstSlice, int lastSlice) {
        int slices = Math.min(lastSlice + 1, image.spec().slicesOf(level)) - firstSlice;
        UnsupportedFeature.when(level >= image.spec().levels() || slices < 1, "a target outside its image");
        return new Attachment(image, format, new Surfaces.Subresources(level, 1, firstSlice, slices));
    }

    long view() {
        return image.view(image.spec().target(format, range.firstLevel(), range.firstSlice(), range.slices()));
    }

    int width() {
        return image.spec().widthOf(range.firstLevel());
    }

    int height() {
        return image.spec().heightOf(range.firstLevel());
    }

    int samples() {
        return image.spec().samples();
    }
}
