package dev.preheat.rdna.image;

import static org.lwjgl.vulkan.VK13.*;

import dev.preheat.engine.ImageShape;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import java.util.List;
import java.util.Optional;

/** The VkFormat of each of the guest's formats of images and targets. */
public final class ImageFormats {
    /** Kinds of number in CB_COLORn_INFO. */
    public static final int UNSIGNED = 4;

    public static final int SIGNED = 5;

    /** The bits of CB_COLORn_INFO that give the format: its layout, its kind of number and its order of channels. */
    public static final int COLOUR_BITS = 0x1F7C;

    private static final BitField LAYOUT = BitField.range(6, 2);
    private static final BitField NUMBERS = BitField.range(10, 8);
    private static final BitField ORDER = BitField.range(12, 11);
    private static final int NORMALISED = 0;
    private static final int SRGB = 6;
    private static final int FLOAT = 7;

    // The orders of channels, from the lowest bits up: RGBA, BGRA, ABGR and ARGB.
    private static final int RED_FIRST = 0;
    private static final int BLUE_FIRST = 1;
    private static final int REVERSED = 2;
    private static final int ALPHA_FIRST = 3;

    /** In every family that has them, Vulkan puts sRGB or floats this far after unsigned normalised numbers. */
    private static final int LAST_IN_FAMILY = 6;

    // The layouts of CB_COLORn_INFO, and the formats of DB_Z_INFO.
    private static final int COLOR_8 = 1;
    private static final int COLOR_16 = 2;
    private static final int COLOR_8_8 = 3;
    private static final int COLOR_32 = 4;
    private static final int COLOR_16_16 = 5;
    private static final int COLOR_10_11_11 = 6;
    private static final int COLOR_2_10_10_10 = 9;
    private static final int COLOR_8_8_8_8 = 10;
    private static final int COLOR_32_32 = 11;
    private static final int COLOR_16_16_16_16 = 12;
    private static final int COLOR_32_32_32_32 = 14;
    private static final int COLOR_5_6_5 = 16;
    private static final int COLOR_1_5_5_5 = 17;
    private static final int COLOR_5_5_5_1 = 18;
    private static final int COLOR_4_4_4_4 = 19;
    private static final int Z_16 = 1;
    private static final int Z_32_FLOAT = 3;

    // The formats of a T# that start a family.
    private static final int FORMAT_8_UNORM = 1;
    private static final int FORMAT_16_UNORM = 7;
    private static final int FORMAT_8_8_UNORM = 14;
    private static final int FORMAT_32_UINT = 20;
    private static final int FORMAT_16_16_UNORM = 23;
    private static final int FORMAT_10_11_11_FLOAT = 36;
    private static final int FORMAT_2_10_10_10_UNORM = 50;
    private static final int FORMAT_8_8_8_8_UNORM = 56;
    private static final int FORMAT_32_32_UINT = 62;
    private static final int FORMAT_16_16_16_16_UNORM = 65;
    private static final int FORMAT_32_32_32_32_UINT = 75;
    private static final int FORMAT_8_SRGB = 128;
    private static final int FORMAT_8_8_SRGB = 129;
    private static final int FORMAT_8_8_8_8_SRGB = 130;
    private static final int FORMAT_5_9_9_9_FLOAT = 132;
    private static final int FORMAT_5_6_5_UNORM = 133;
    private static final int FORMAT_1_5_5_5_UNORM = 134;
    private static final int FORMAT_5_5_5_1_UNORM = 135;
    private static final int FORMAT_4_4_4_4_UNORM = 136;
    private static final int FORMAT_BC1_UNORM = 169;

    // The sizes of families: normalised, scaled and integer, each unsigned and signed; those and float; the integers
    // and float; and BC1 to BC7 in two kinds each.
    private static final int NO_FLOAT = 6;
    private static final int WITH_FLOAT = 7;
    private static final int WIDE = 3;
    private static final int BLOCK_FORMATS = 14;

    private static final int TEXEL_WORDS = 4;

    /** For a family that ends in neither sRGB nor floats. */
    private static final int NEITHER = -1;

    /**
     * Guest formats that follow each other as Vulkan's do.
     *
     * @param numbers the first one's kind of number, as CB_COLORn_INFO counts them
     * @param widths the bits of each channel, from the lowest up
     */
    private record Family(int first, int count, int vulkan, int numbers, List<Integer> widths) {
        Family(int first, int count, int vulkan, int numbers, Integer... widths) {
            this(first, count, vulkan, numbers, List.of(widths));
        }
    }

    private static final List<Family> IMAGES = List.of(
            new Family(FORMAT_8_UNORM, NO_FLOAT, VK_FORMAT_R8_UNORM, NORMALISED, 8),
            new Family(FORMAT_16_UNORM, WITH_FLOAT, VK_FORMAT_R16_UNORM, NORMALISED, 16),
            new Family(FORMAT_8_8_UNORM, NO_FLOAT, VK_FORMAT_R8G8_UNORM, NORMALISED, 8, 8),
            new Family(FORMAT_32_UINT, WIDE, VK_FORMAT_R32_UINT, UNSIGNED, 32),
            new Family(FORMAT_16_16_UNORM, WITH_FLOAT, VK_FORMAT_R16G16_UNORM, NORMALISED, 16, 16),
            new Family(FORMAT_10_11_11_FLOAT, 1, VK_FORMAT_B10G11R11_UFLOAT_PACK32, FLOAT, 11, 11, 10),
            new Family(
                    FORMAT_2_10_10_10_UNORM, NO_FLOAT, VK_FORMAT_A2B10G10R10_UNORM_PACK32, NORMALISED, 10, 10, 10, 2),
            new Family(FORMAT_8_8_8_8_UNORM, NO_FLOAT, VK_FORMAT_R8G8B8A8_UNORM, NORMALISED, 8, 8, 8, 8),
            new Family(FORMAT_32_32_UINT, WIDE, VK_FORMAT_R32G32_UINT, UNSIGNED, 32, 32),
            new Family(FORMAT_16_16_16_16_UNORM, WITH_FLOAT, VK_FORMAT_R16G16B16A16_UNORM, NORMALISED, 16, 16, 16, 16),
            new Family(FORMAT_32_32_32_32_UINT, WIDE, VK_FORMAT_R32G32B32A32_UINT, UNSIGNED, 32, 32, 32, 32),
            new Family(FORMAT_8_SRGB, 1, VK_FORMAT_R8_SRGB, NORMALISED, 8),
            new Family(FORMAT_8_8_SRGB, 1, VK_FORMAT_R8G8_SRGB, NORMALISED, 8, 8),
            new Family(FORMAT_8_8_8_8_SRGB, 1, VK_FORMAT_R8G8B8A8_SRGB, NORMALISED, 8, 8, 8, 8),
            new Family(FORMAT_5_9_9_9_FLOAT, 1, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, FLOAT),
            new Family(FORMAT_5_6_5_UNORM, 1, VK_FORMAT_R5G6B5_UNORM_PACK16, NORMALISED, 5, 6, 5),
            new Family(FORMAT_1_5_5_5_UNORM, 1, VK_FORMAT_A1R5G5B5_UNORM_PACK16, NORMALISED, 5, 5, 5, 1),
            new Family(FORMAT_5_5_5_1_UNORM, 1, VK_FORMAT_R5G5B5A1_UNORM_PACK16, NORMALISED, 1, 5, 5, 5),
            new Family(FORMAT_4_4_4_4_UNORM, 1, VK_FORMAT_B4G4R4A4_UNORM_PACK16, NORMALISED, 4, 4, 4, 4),
            new Family(FORMAT_BC1_UNORM, BLOCK_FORMATS, VK_FORMAT_BC1_RGBA_UNORM_BLOCK, NORMALISED));

    private ImageFormats() {}

    /** By the number in a T#. */
    public static int image(int format) {
        for (Family family : IMAGES) {
            if (format >= family.first() && format < family.first() + family.count()) {
                return family.vulkan() + format - family.first();
            }
        }
        throw new UnsupportedFeature("image format " + format);
    }

    public static boolean isColour(int info) {
        return LAYOUT.in(info);
    }

    public static int numbersOf(int info) {
        return NUMBERS.of(info);
    }

    /** The Vulkan channel that holds each of the guest's, which start in the lowest bits. */
    public static String channelsOf(int vulkan) {
        return switch (vulkan) {
            case VK_FORMAT_R5G6B5_UNORM_PACK16, VK_FORMAT_A1R5G5B5_UNORM_PACK16 -> "bgra";
            case VK_FORMAT_R5G5B5A1_UNORM_PACK16 -> "abgr";
            case VK_FORMAT_B4G4R4A4_UNORM_PACK16 -> "argb";
            default -> "rgba";
        };
    }

    public static boolean isInteger(int vulkan) {
        return familyOf(vulkan)
                .map(family -> family.numbers() + vulkan - family.vulkan())
                .filter(numbers -> (numbers == UNSIGNED || numbers == SIGNED) && ImageShape.blockSide(vulkan) == 1)
                .isPresent();
    }

    private static Optional<Family> familyOf(int vulkan) {
        for (Family family : IMAGES) {
            if (vulkan >= family.vulkan() && vulkan < family.vulkan() + family.count()) {
                return Optional.of(family);
            }
        }
        return Optional.empty();
    }

    /**
     * Two texels of four words each, as DCC's codes mean them: one with ones in its colours, and one with a one in its last
     * channel. A format of three channels has only colours.
     */
    static int[] ones(int vulkan) {
        int[] texels = new int[2 * TEXEL_WORDS];
        familyOf(vulkan).ifPresent(family -> {
            int numbers = family.numbers() + vulkan - family.vulkan();
            int at = 0;
            for (int channel = 0; channel < family.widths().size(); channel++) {
                int width = family.widths().get(channel);
                boolean isAlpha =
                        channel == family.widths().size() - 1 && family.widths().size() != 3;
                texels[(isAlpha ? TEXEL_WORDS : 0) + at / Integer.SIZE] |= one(numbers, width) << at % Integer.SIZE;
                at += width;
            }
        });
        return texels;
    }

    /** For integers it is the largest. Floats under 16 bits have a half's exponent, and no sign. */
    private static int one(int numbers, int width) {
        if (numbers >= SRGB) {
            return width == Float.SIZE
                    ? Float.floatToIntBits(1)
                    : Float.floatToFloat16(1) >> Math.max(0, Short.SIZE - 1 - width);
        }
        return -1 >>> (Integer.SIZE - width + numbers % 2);
    }

    /** By CB_COLORn_INFO. */
    public static int colour(int info) {
        int format = ORDER.of(info) == RED_FIRST ? inOrder(info) : reordered(info);
        if (format == VK_FORMAT_UNDEFINED) {
            throw new UnsupportedFeature("colour format 0x" + Integer.toHexString(info & COLOUR_BITS));
        }
        return format;
    }

    /** The format of a T# with a target's bits, in whatever order the target has its channels. */
    public static int asImage(int info) {
        return switch (LAYOUT.of(info)) {
            case COLOR_5_6_5 -> image(FORMAT_5_6_5_UNORM);
            case COLOR_1_5_5_5, COLOR_5_5_5_1, COLOR_4_4_4_4 ->
                image(FORMAT_1_5_5_5_UNORM + LAYOUT.of(info) - COLOR_1_5_5_5);
            default -> inOrder(info);
        };
    }

    private static int inOrder(int info) {
        int numbers = NUMBERS.of(info);
        return switch (LAYOUT.of(info)) {
            case COLOR_8 -> narrow(VK_FORMAT_R8_UNORM, numbers, SRGB);
            case COLOR_16 -> narrow(VK_FORMAT_R16_UNORM, numbers, FLOAT);
            case COLOR_8_8 -> narrow(VK_FORMAT_R8G8_UNORM, numbers, SRGB);
            case COLOR_32 -> wide(VK_FORMAT_R32_UINT, numbers);
            case COLOR_16_16 -> narrow(VK_FORMAT_R16G16_UNORM, numbers, FLOAT);
            case COLOR_10_11_11 -> numbers == FLOAT ? VK_FORMAT_B10G11R11_UFLOAT_PACK32 : VK_FORMAT_UNDEFINED;
            case COLOR_2_10_10_10 -> narrow(VK_FORMAT_A2B10G10R10_UNORM_PACK32, numbers, NEITHER);
            case COLOR_8_8_8_8 -> narrow(VK_FORMAT_R8G8B8A8_UNORM, numbers, SRGB);
            case COLOR_32_32 -> wide(VK_FORMAT_R32G32_UINT, numbers);
            case COLOR_16_16_16_16 -> narrow(VK_FORMAT_R16G16B16A16_UNORM, numbers, FLOAT);
            case COLOR_32_32_32_32 -> wide(VK_FORMAT_R32G32B32A32_UINT, numbers);
            case COLOR_5_6_5 -> VK_FORMAT_B5G6R5_UNORM_PACK16;
            case COLOR_4_4_4_4 -> VK_FORMAT_A4B4G4R4_UNORM_PACK16;
            default -> VK_FORMAT_UNDEFINED;
        };
    }

    private static int reordered(int info) {
        int order = ORDER.of(info);
        return switch (LAYOUT.of(info)) {
            case COLOR_8_8_8_8 ->
                order == BLUE_FIRST ? narrow(VK_FORMAT_B8G8R8A8_UNORM, NUMBERS.of(info), SRGB) : VK_FORMAT_UNDEFINED;
            case COLOR_2_10_10_10 ->
                order == BLUE_FIRST
                        ? narrow(VK_FORMAT_A2R10G10B10_UNORM_PACK32, NUMBERS.of(info), NEITHER)
                        : VK_FORMAT_UNDEFINED;
            case COLOR_5_6_5 -> order == REVERSED ? VK_FORMAT_R5G6B5_UNORM_PACK16 : VK_FORMAT_UNDEFINED;
            case COLOR_1_5_5_5 -> order == BLUE_FIRST ? VK_FORMAT_A1R5G5B5_UNORM_PACK16 : VK_FORMAT_UNDEFINED;
            case COLOR_5_5_5_1 ->
                order == REVERSED
                        ? VK_FORMAT_R5G5B5A1_UNORM_PACK16
                        : order == ALPHA_FIRST ? VK_FORMAT_B5G5R5A1_UNORM_PACK16 : VK_FORMAT_UNDEFINED;
            case COLOR_4_4_4_4 ->
                order == REVERSED
                        ? VK_FORMAT_R4G4B4A4_UNORM_PACK16
                        : order == ALPHA_FIRST ? VK_FORMAT_B4G4R4A4_UNORM_PACK16 : VK_FORMAT_A4R4G4B4_UNORM_PACK16;
            default -> VK_FORMAT_UNDEFINED;
        };
    }

    private static int narrow(int normalised, int numbers, int last) {
        return numbers <= SIGNED
                ? normalised + numbers
                : numbers == last ? normalised + LAST_IN_FAMILY : VK_FORMAT_UNDEFINED;
    }

    private static int wide(int unsigned, int numbers) {
        int offset = List.of(UNSIGNED, SIGNED, FLOAT).indexOf(numbers);
        return offset < 0 ? VK_FORMAT_UNDEFINED : unsigned + offset;
    }

    /** By the format in DB_Z_INFO. */
    public static int depth(int format) {
        return switch (format) {
            case Z_16 -> VK_FORMAT_D16_UNORM;
            case Z_32_FLOAT -> VK_FORMAT_D32_SFLOAT;
            default -> throw new UnsupportedFeature("depth format " + format);
        };
    }
}
