package dev.preheat.rdna.image;

import static org.lwjgl.vulkan.VK13.*;

import dev.preheat.engine.Descriptor;
import dev.preheat.engine.ImageShape;
import dev.preheat.engine.ImageSpec;
import dev.preheat.engine.Pipeline;
import dev.preheat.engine.Rendering;
import dev.preheat.engine.SamplerState;
import dev.preheat.engine.Slice;
import dev.preheat.engine.Swizzle;
import java.util.List;
import java.util.function.ToLongFunction;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.EXTConditionalRendering;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkClearAttachment;
import org.lwjgl.vulkan.VkClearRect;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkConditionalRenderingBeginInfoEXT;

/**
 * One aspect of a host image, and the commands that move its texels to and from a buffer. Transfers do that for an image
 * with one sample. A multisampled one is read by a dispatch and written by draws.
 *
 * @param aspect one VkImageAspectFlagBits
 * @param image the VkImage
 * @param views gives a VkImageView of it
 */
record ImageAspect(
        BuiltInPipelines pipelines, ImageSpec spec, int aspect, long image, ToLongFunction<ImageSpec.View> views) {
    /** The top left corner of some slices of a level, in texels. */
    record Region(int level, int firstSlice, int slices, int width, int height) {}

    static final String READ_SAMPLES = "read-samples.comp";

    private static final int GROUP_SIDE = 8;
    private static final int VERTICES = 3;
    private static final int ALL_STENCIL_BITS = 0xFF;

    /** The bytes that an element has in a buffer. */
    int bytes() {
        int bytes = aspect == VK_IMAGE_ASPECT_STENCIL_BIT
                ? 1
                : spec.format() == VK_FORMAT_D32_SFLOAT_S8_UINT ? Float.BYTES : ImageShape.blockBytes(spec.format());
        return spec.samples() > 1 ? Math.max(Integer.BYTES, bytes) : bytes;
    }

    void read(VkCommandBuffer commands, Region region, Slice rows) {
        if (spec.samples() == 1) {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                vkCmdCopyImageToBuffer(
                        commands,
                        image,
                        VK_IMAGE_LAYOUT_GENERAL,
                        rows.buffer().handle(),
                        describe(region, rows, stack));
            }
            return;
        }
        long view = views.applyAsLong(new ImageSpec.View(
                VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                spec.format(),
                aspect,
                Swizzle.IDENTITY,
                0,
                1,
                region.firstSlice(),
                region.slices()));
        BuiltInPipelines.bind(
                commands,
                pipelines.compute(READ_SAMPLES, macro()),
                List.of(new Descriptor.Image(view, pipelines.device().sampler(SamplerState.NEAREST))),
                List.of(rows),
                region.width(),
                region.height(),
                spec.samples(),
                words());
        vkCmdDispatch(
                commands,
                Math.ceilDiv(region.width(), GROUP_SIDE),
                Math.ceilDiv(region.height(), GROUP_SIDE),
                region.slices() * spec.samples());
    }

    void write(VkCommandBuffer commands, Region region, Slice rows) {
        if (spec.samples() == 1) {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                vkCmdCopyBufferToImage(
                        commands,
                        rows.buffer().handle(),
                        image,
                        VK_IMAGE_LAYOUT_GENERAL,
                        describe(region, rows, stack));
            }
            return;
        }
        long sliceBytes = (long) region.width() * region.height() * spec.samples() * bytes();
        for (int slice = 0; slice < region.slices(); slice++) {
            Slice texels = rows.slice(slice * sliceBytes, sliceBytes);
            beginRendering(commands, 0, region.firstSlice() + slice);
            if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT) {
                drawStencil(commands, texels);
            } else {
                bind(commands, "EACH_SAMPLE", texels, texelMask());
                vkCmdDraw(commands, VERTICES, 1, 0, 0);
            }
            vkCmdEndRendering(commands);
        }
    }

    /**
     * Gives a whole slice one texel, if a draw's arguments on the GPU have any vertices.
     *
     * @param stencil the value instead, for that aspect
     */
    void fillIndirect(VkCommandBuffer commands, int level, int slice, Slice arguments, Slice texel, int stencil) {
        beginRendering(commands, level, slice);
        if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT) {
            replaceStencil(commands, ALL_STENCIL_BITS, stencil);
        }
        bind(commands, "", texel, texelMask());
        vkCmdDrawIndirect(commands, arguments.buffer().handle(), arguments.offset(), 1, 0);
        vkCmdEndRendering(commands);
    }

    /**
     * Clears a slice to the value of each of {@code aspects} whose word of {@code predicates}, on the GPU, is not 0. It needs
     * {@code VK_EXT_conditional_rendering}.
     *
     * @param aspects VkImageAspectFlags of depth, stencil or both
     */
    void clearIf(
            VkCommandBuffer commands,
            int level,
            int slice,
            Slice predicates,
            List<Integer> aspects,
            float depth,
            int stencil) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkClearAttachment.Buffer clear = VkClearAttachment.calloc(1, stack);
            clear.clearValue().depthStencil().set(depth > 0 ? Math.min(depth, 1) : 0, stencil & ALL_STENCIL_BITS);
            VkClearRect.Buffer whole = VkClearRect.calloc(1, stack).layerCount(1);
            whole.rect().extent().set(spec.widthOf(level), spec.heightOf(level));
            VkConditionalRenderingBeginInfoEXT condition = VkConditionalRenderingBeginInfoEXT.calloc(stack)
                    .sType$Default()
                    .buffer(predicates.buffer().handle());
            beginRendering(commands, level, slice);
            for (int i = 0; i < aspects.size(); i++) {
                EXTConditionalRendering.vkCmdBeginConditionalRenderingEXT(
                        commands, condition.offset(predicates.offset() + (long) i * Integer.BYTES));
                vkCmdClearAttachments(commands, clear.aspectMask(aspects.get(i)), whole);
                EXTConditionalRendering.vkCmdEndConditionalRenderingEXT(commands);
            }
            vkCmdEndRendering(commands);
        }
    }

    /** Not every device lets a shader give a stencil value, so one draw clears it and then one sets each bit. */
    private void drawStencil(VkCommandBuffer commands, Slice texels) {
        for (int bit = 0; bit <= ALL_STENCIL_BITS; bit = Math.max(1, bit << 1)) {
            replaceStencil(commands, bit == 0 ? ALL_STENCIL_BITS : bit, bit);
            bind(commands, "EACH_SAMPLE", texels, bit);
            vkCmdDraw(commands, VERTICES, 1, 0, 0);
        }
    }

    private static void replaceStencil(VkCommandBuffer commands, int writeMask, int value) {
        int faces = VK_STENCIL_FACE_FRONT_AND_BACK;
        vkCmdSetStencilOp(
                commands, faces, VK_STENCIL_OP_KEEP, VK_STENCIL_OP_REPLACE, VK_STENCIL_OP_KEEP, VK_COMPARE_OP_ALWAYS);
        vkCmdSetStencilWriteMask(commands, faces, writeMask);
        vkCmdSetStencilReference(commands, faces, value);
    }

    private void beginRendering(VkCommandBuffer commands, int level, int slice) {
        long view = views.applyAsLong(spec.target(spec.format(), level, slice, 1));
        boolean isColour = aspect == VK_IMAGE_ASPECT_COLOR_BIT;
        new Rendering(
                        isColour ? List.of(view) : List.of(),
                        isColour ? VK_NULL_HANDLE : view,
                        spec.widthOf(level),
                        spec.heightOf(level),
                        1,
                        spec.format() == VK_FORMAT_D32_SFLOAT_S8_UINT)
                .begin(commands);
    }

    private void bind(VkCommandBuffer commands, String variant, Slice texels, int mask) {
        Pipeline pipeline = pipelines
                .cache()
                .apply(new BuiltInKey("write-texels.frag", macro() + " " + variant, spec.format(), spec.samples()));
        BuiltInPipelines.bind(
                commands, pipeline, List.of(), List.of(texels), spec.width(), spec.height(), words(), mask);
    }

    private String macro() {
        return switch (aspect) {
            case VK_IMAGE_ASPECT_COLOR_BIT -> "COLOUR";
            case VK_IMAGE_ASPECT_DEPTH_BIT -> "DEPTH";
            default -> "STENCIL";
        };
    }

    private int words() {
        return Math.ceilDiv(bytes(), Integer.BYTES);
    }

    /** The bits of a word that a narrow colour has. */
    private int texelMask() {
        int bytes = aspect == VK_IMAGE_ASPECT_COLOR_BIT ? ImageShape.blockBytes(spec.format()) : Integer.BYTES;
        return bytes < Integer.BYTES ? (1 << (bytes * Byte.SIZE)) - 1 : -1;
    }

    private VkBufferImageCopy.Buffer describe(Region region, Slice rows, MemoryStack stack) {
        boolean isVolume = spec.type() == VK_IMAGE_TYPE_3D;
        return VkBufferImageCopy.calloc(1, stack)
                .bufferOffset(rows.offset())
                .imageSubresource(part -> part.set(
                        aspect, region.level(), isVolume ? 0 : region.firstSlice(), isVolume ? 1 : region.slices()))
                .imageOffset(offset -> offset.set(0, 0, isVolume ? region.firstSlice() : 0))
                .imageExtent(extent -> extent.set(region.width(), region.height(), isVolume ? region.slices() : 1));
    }
}
