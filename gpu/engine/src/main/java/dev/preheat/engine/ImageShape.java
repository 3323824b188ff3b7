package dev.preheat.engine;

import static org.lwjgl.vulkan.VK13.*;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A 2D image as it lies in guest memory: rows of texels, or of 4 by 4 blocks, {@code pitch} bytes apart.
 *
 * @param format a VkFormat: plain colour, BC, {@code D16_UNORM} or {@code D32_SFLOAT}
 */
public record ImageShape(int format, int width, int height, int pitch) {
    private static final int BLOCK_SIDE = 4;
    /** The bytes of a texel or block, for each run of VkFormat values, by the run's first. 0 is not supported. */
    private static final NavigableMap<Integer, Integer> BYTES = new TreeMap<>(Map.ofEntries(
            Map.entry(Integer.MIN_VALUE, 0),
            Map.entry(VK_FORMAT_R4G4_UNORM_PACK8, 1),
            Map.entry(VK_FORMAT_R4G4B4A4_UNORM_PACK16, 2),
            Map.entry(VK_FORMAT_R8_UNORM, 1),
            Map.entry(VK_FORMAT_R8G8_UNORM, 2),
            Map.entry(VK_FORMAT_R8G8B8_UNORM, 0),
            Map.entry(VK_FORMAT_R8G8B8A8_UNORM, 4),
            Map.entry(VK_FORMAT_R16_UNORM, 2),
            Map.entry(VK_FORMAT_R16G16_UNORM, 4),
            Map.entry(VK_FORMAT_R16G16B16_UNORM, 0),
            Map.entry(VK_FORMAT_R16G16B16A16_UNORM, 8),
            Map.entry(VK_FORMAT_R32_UINT, 4),
            Map.entry(VK_FORMAT_R32G32_UINT, 8),
            Map.entry(VK_FORMAT_R32G32B32_UINT, 0),
            Map.entry(VK_FORMAT_R32G32B32A32_UINT, 16),
            Map.entry(VK_FORMAT_R64_UINT, 0),
            Map.entry(VK_FORMAT_B10G11R11_UFLOAT_PACK32, 4),
            Map.entry(VK_FORMAT_D16_UNORM, 2),
            Map.entry(VK_FORMAT_X8_D24_UNORM_PACK32, 0),
            Map.entry(VK_FORMAT_D32_SFLOAT, 4),
            Map.entry(VK_FORMAT_S8_UINT, 0),
            Map.entry(VK_FORMAT_BC1_RGB_UNORM_BLOCK, 8),
            Map.entry(VK_FORMAT_BC2_UNORM_BLOCK, 16),
            Map.entry(VK_FORMAT_BC4_UNORM_BLOCK, 8),
            Map.entry(VK_FORMAT_BC5_UNORM_BLOCK, 16),
            Map.entry(VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, 0),
            Map.entry(VK_FORMAT_A4R4G4B4_UNORM_PACK16, 2),
            Map.entry(VK_FORMAT_A4B4G4R4_UNORM_PACK16 + 1, 0)));

    /** The same by format, since each image of each draw asks. */
    private static final int[] COMMON_BYTES = IntStream.rangeClosed(0, VK_FORMAT_BC7_SRGB_BLOCK)
            .map(format -> BYTES.floorEntry(format).getValue())
            .toArray();

    public ImageShape {
        if (width < 1 || height < 1 || pitch < rowBytes(format, width) || pitch % blockBytes(format) != 0) {
            throw new IllegalArgumentException(
                    "an image of %d by %d cannot have a pitch of %d bytes".formatted(width, height, pitch));
        }
    }

    /** With no gap between rows. */
    public static ImageShape packed(int format, int width, int height) {
        return new ImageShape(format, width, height, rowBytes(format, width));
    }

    /** The bytes of one row of texels or blocks, without its gap. */
    public static int rowBytes(int format, int width) {
        return Math.ceilDiv(width, blockSide(format)) * blockBytes(format);
    }

    /** The bytes of a texel, or of a block. */
    public static int blockBytes(int format) {
        int bytes = format >= 0 && format < COMMON_BYTES.length
                ? COMMON_BYTES[format]
                : BYTES.floorEntry(format).getValue();
        if (bytes == 0) {
            throw new IllegalArgumentException("an image cannot have VkFormat " + format);
        }
        return bytes;
    }

    /** The texels along one side of a block. */
    public static int blockSide(int format) {
        return format >= VK_FORMAT_BC1_RGB_UNORM_BLOCK && format <= VK_FORMAT_BC7_SRGB_BLOCK ? BLOCK_SIDE : 1;
    }

    /** From the first byte of the first row to the last byte of the last. */
    public long bytes() {
        return bytesOfRows(rows());
    }

    long bytesOfRows(int count) {
        return (count - 1L) * pitch + rowBytes(format, width);
    }

    int rows() {
        return Math.ceilDiv(height, blockSide(format));
    }
}
