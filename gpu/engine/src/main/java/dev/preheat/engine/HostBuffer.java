package dev.preheat.engine;

import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.EXTConditionalRendering;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferDeviceAddressInfo;

/** A VkBuffer with its memory, usable for storage, indices, indirect arguments and transfers. */
public final class HostBuffer implements AutoCloseable {
    public enum Place {
        /** On the GPU, out of the CPU's reach. */
        DEVICE(0, VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE),
        /** For what the CPU writes in order, and rewrites each frame. */
        UPLOAD(VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT, VMA_MEMORY_USAGE_AUTO_PREFER_HOST),
        /** For what the CPU reads. */
        DOWNLOAD(VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT, VMA_MEMORY_USAGE_AUTO_PREFER_HOST);

        private final int access;
        private final int usage;

        Place(int access, int usage) {
            this.access = access;
            this.usage = usage;
        }
    }

    private static final int EVERY_USE = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
            | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
            | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
            | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT
            | VK_BUFFER_USAGE_TRANSFER_SRC_BIT
            | VK_BUFFER_USAGE_TRANSFER_DST_BIT
            | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;

    private final HostDevice device;
    private final long handle;
    private final long allocation;
    private final long size;
    private final long address;
    private final MemorySegment mapped;

    HostBuffer(HostDevice device, long size, Place place) {
        this.device = device;
        this.size = size;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VmaAllocationCreateInfo placing =
                    VmaAllocationCreateInfo.calloc(stack).usage(place.usage);
            if (place != Place.DEVICE) {
                placing.flags(place.access | VMA_ALLOCATION_CREATE_MAPPED_BIT)
                        .requiredFlags(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
            }
            int predicates = device.has(EXTConditionalRendering.VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME)
                    ? EXTConditionalRendering.VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT
                    : 0;
            VkBufferCreateInfo info =
                    VkBufferCreateInfo.calloc(stack).sType$Default().size(size).usage(EVERY_USE | predicates);
            LongBuffer buffer = stack.mallocLong(1);
            PointerBuffer memory = stack.mallocPointer(1);
            VmaAllocationInfo placed = VmaAllocationInfo.calloc(stack);
            DriverException.check(
                    vmaCreateBuffer(device.allocator, info, placing, buffer, memory, placed),
                    "allocating a buffer of " + size + " bytes");
            handle = buffer.get(0);
            allocation = memory.get(0);
            mapped = MemorySegment.ofAddress(placed.pMappedData()).reinterpret(place == Place.DEVICE ? 0 : size);
            address = vkGetBufferDeviceAddress(
                    device.vk(),
                    VkBufferDeviceAddressInfo.calloc(stack).sType$Default().buffer(handle));
        }
    }

    public long handle() {
        return handle;
    }

    public long size() {
        return size;
    }

    /** Its device address. */
    public long address() {
        return address;
    }

    /** Its bytes, coherent with the GPU, until it is closed. It is empty for {@link Place#DEVICE}. */
    public MemorySegment mapped() {
        return mapped;
    }

    public Slice slice() {
        return new Slice(this, 0, size);
    }

    /** The GPU must have finished with it: see {@link Engine#afterGpu}. */
    @Override
    public void close() {
        vmaDestroyBuffer(device.allocator, handle, allocation);
    }
}
