package dev.preheat.rdna.image;

import static org.lwjgl.vulkan.VK10.vkCmdDispatch;

import dev.preheat.engine.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Records the dispatches that move a level between its guest form and rows in a buffer. */
record Tiler(BuiltInPipelines pipelines) {
    private static final String FILE = "tiler.comp";
    private static final String TILE = "TILE";
    private static final int GROUP_SIDE = 8;

    /**
     * A level as it lies in a buffer: for each slice, for each sample, rows with no gaps.
     *
     * @param bytes of an element, which may be more than the guest gives it
     * @param holdsFloats whether 16-bit depth is widened to floats
     */
    record Rows(Slice buffer, int level, int width, int height, int slices, int bytes, boolean holdsFloats) {}

    void untile(VkCommandBuffer commands, SurfaceLayout layout, int xor, Slice guest, Rows rows) {
        pipelines.prepare(FILE, TILE); // The image may be written back at any time.
        dispatch(commands, "", layout, xor, guest, rows);
    }

    void tile(VkCommandBuffer commands, SurfaceLayout layout, int xor, Slice guest, Rows rows) {
        dispatch(commands, TILE, layout, xor, guest, rows);
    }

    private void dispatch(
            VkCommandBuffer commands, String variant, SurfaceLayout layout, int xor, Slice guest, Rows rows) {
        SurfaceShape shape = layout.shape;
        SurfaceLayout.Level level = layout.level(rows.level());
        SwizzleEquation.Size block = layout.equation.block();
        IntStream words = IntStream.of(
                rows.width(),
                rows.height(),
                shape.samples(),
                shape.bytes(),
                rows.bytes(),
                rows.holdsFloats() ? 1 : 0,
                (int) layout.chainBytes,
                level.pitch(),
                level.tailX() | level.tailY() << Short.SIZE,
                block.width()
                        | block.height() << 8
                        | block.depth() << 16
                        | shape.mode().blockBits() << 24,
                xor);
        int[] masks =
                layout.equation.masks().stream().mapToInt(Integer::intValue).toArray();
        BuiltInPipelines.bind(
                commands,
                pipelines.compute(FILE, variant),
                List.of(),
                List.of(guest.slice(level.offset(), guest.length() - level.offset()), rows.buffer()),
                IntStream.concat(words, IntStream.of(Arrays.copyOf(masks, SwizzleMode.LARGE_BITS)))
                        .toArray());
        vkCmdDispatch(
                commands,
                Math.ceilDiv(rows.width(), GROUP_SIDE),
                Math.ceilDiv(rows.height(), GROUP_SIDE),
                rows.slices() * shape.samples());
    }
}
