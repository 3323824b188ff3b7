package dev.preheat.engine;

import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** Measures each submission on the GPU, with a timestamp at either end. One thread uses it. */
final class GpuTimer implements AutoCloseable {
    private final HostDevice device;
    private final CommandPool commands;
    private final Diagnostics diagnostics;
    private final int slots;
    private final long queries;
    private int next;

    /** No more than {@code slots} submissions may be in flight. */
    GpuTimer(HostDevice device, CommandPool commands, Diagnostics diagnostics, int slots) {
        this.device = device;
        this.commands = commands;
        this.diagnostics = diagnostics;
        this.slots = slots;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkQueryPoolCreateInfo info = VkQueryPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queryType(VK_QUERY_TYPE_TIMESTAMP)
                    .queryCount(2 * slots);
            LongBuffer handle = stack.mallocLong(1);
            DriverException.check(vkCreateQueryPool(device.vk(), info, null, handle), "vkCreateQueryPool");
            queries = handle.get(0);
        }
    }

    /** Adds the timestamps to a submission, and returns what to run when the GPU has finished it. */
    Runnable surround(List<VkCommandBuffer> submission) {
        int first = 2 * next;
        next = (next + 1) % slots;
        VkCommandBuffer start = timestamp(first);
        VkCommandBuffer end = timestamp(first + 1);
        submission.addFirst(start);
        submission.addLast(end);
        return () -> {
            long[] ticks = new long[2];
            DriverException.check(
                    vkGetQueryPoolResults(device.vk(), queries, first, 2, ticks, Long.BYTES, VK_QUERY_RESULT_64_BIT),
                    "reading timestamps");
            diagnostics.addTime(
                    Diagnostics.ON_GPU,
                    Math.round((ticks[1] - ticks[0]) * (double) device.limits().timestampPeriod()));
            commands.recycle(start);
            commands.recycle(end);
        };
    }

    private VkCommandBuffer timestamp(int query) {
        VkCommandBuffer buffer = commands.begin(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        vkCmdResetQueryPool(buffer, queries, query, 1);
        vkCmdWriteTimestamp(buffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, query);
        DriverException.check(vkEndCommandBuffer(buffer), "vkEndCommandBuffer");
        return buffer;
    }

    @Override
    public void close() {
        vkDestroyQueryPool(device.vk(), queries, null);
    }
}
