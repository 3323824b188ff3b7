package dev.preheat.engine;

import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferSubmitInfo;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreSubmitInfo;
import org.lwjgl.vulkan.VkSemaphoreTypeCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreWaitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;

/** One host queue's submissions. Each signals the next value of a timeline semaphore. One thread uses it. */
final class Timeline implements AutoCloseable {
    /** A value of a timeline semaphore, or a binary semaphore with any value. The handle may be 0, for none. */
    record Point(long semaphore, long value) {}

    /** The command buffers of the next submission. */
    final List<VkCommandBuffer> ended = new ArrayList<>();

    private final HostDevice device;
    private final Diagnostics diagnostics;
    private final Consumer<Consumer<VkQueue>> onQueue;
    private final long semaphore;
    private long submitted;
    private long completed;

    Timeline(HostDevice device, Diagnostics diagnostics, Consumer<Consumer<VkQueue>> onQueue) {
        this.device = device;
        this.diagnostics = diagnostics;
        this.onQueue = onQueue;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkSemaphoreCreateInfo info = VkSemaphoreCreateInfo.calloc(stack)
                    .sType$Default()
                    .pNext(VkSemaphoreTypeCreateInfo.calloc(stack)
                            .sType$Default()
                            .semaphoreType(VK_SEMAPHORE_TYPE_TIMELINE));
            LongBuffer handle = stack.mallocLong(1);
            DriverException.check(vkCreateSemaphore(device.vk(), info, null, handle), "vkCreateSemaphore");
            semaphore = handle.get(0);
        }
    }

    long submitted() {
        return submitted;
    }

    /** As of the last {@link #await}. */
    long completed() {
        return completed;
    }

    Point at(long value) {
        return new Point(value == 0 ? VK_NULL_HANDLE : semaphore, value);
    }

    /** {@code signal} is a binary semaphore, or 0. */
    void submit(List<Point> waits, long signal) {
        try (MemoryStack stack = MemoryStack.stackPush();
                Diagnostics.Span _ = diagnostics.time("submitting");
                VkCommandBufferSubmitInfo.Buffer buffers = VkCommandBufferSubmitInfo.calloc(ended.size() + 1)) {
            ended.forEach(commands -> buffers.get().sType$Default().commandBuffer(commands));
            VkSubmitInfo2.Buffer info = VkSubmitInfo2.calloc(1, stack)
                    .sType$Default()
                    .pCommandBufferInfos(buffers.flip())
                    .pWaitSemaphoreInfos(describe(waits, stack))
                    .pSignalSemaphoreInfos(describe(List.of(at(submitted + 1), new Point(signal, 0)), stack));
            onQueue.accept(
                    queue -> DriverException.check(vkQueueSubmit2(queue, info, VK_NULL_HANDLE), "vkQueueSubmit2"));
        }
        submitted++;
        ended.clear();
    }

    private static VkSemaphoreSubmitInfo.Buffer describe(List<Point> points, MemoryStack stack) {
        VkSemaphoreSubmitInfo.Buffer all = VkSemaphoreSubmitInfo.calloc(points.size(), stack);
        for (Point point : points) {
            if (point.semaphore() != VK_NULL_HANDLE) {
                all.get()
                        .sType$Default()
                        .semaphore(point.semaphore())
                        .value(point.value())
                        .stageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
            }
        }
        return all.flip();
    }

    /** Finds out how far the GPU is, and blocks if that is short of a value. */
    void await(long value) {
        if (completed == submitted) {
            return;
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            LongBuffer reached = stack.mallocLong(1);
            DriverException.check(vkGetSemaphoreCounterValue(device.vk(), semaphore, reached), "reading the timeline");
            completed = reached.get(0);
            if (completed < value) {
                VkSemaphoreWaitInfo info = VkSemaphoreWaitInfo.calloc(stack)
                        .sType$Default()
                        .semaphoreCount(1)
                        .pSemaphores(stack.longs(semaphore))
                        .pValues(stack.longs(value));
                try (Diagnostics.Span _ = diagnostics.time(Diagnostics.WAITING)) {
                    DriverException.check(vkWaitSemaphores(device.vk(), info, -1L), "waiting for the GPU");
                }
                completed = value;
            }
        }
    }

    @Override
    public void close() {
        vkDestroySemaphore(device.vk(), semaphore, null);
    }
}
