package dev.preheat.engine;

import static org.lwjgl.vulkan.VK13.*;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkMemoryBarrier;

/**
 * The one order in which work reaches the GPU, or seems to: see {@link AsyncQueue}. What the GPU may still be using
 * waits for its submission's value of the timeline. One thread uses it.
 */
final class CommandStream implements AutoCloseable {
    /** Commands of one kind that follow each other touch different bytes, so they need no barrier between them. */
    enum Batch {
        UPLOADS,
        STORES,
        LOADS,
        DOWNLOADS,
        /** Anything else: it is ordered against all before and after it. */
        ALONE
    }

    private record DeferredTask(long serial, long asyncSerial, Runnable work) {}

    /** How far the CPU may run ahead, which bounds the memory of work in flight. */
    private static final int MAX_IN_FLIGHT = 64;

    private final Diagnostics diagnostics;
    private final CommandPool pool;
    private final Timeline timeline;
    private final AsyncQueue async;
    private final Queue<DeferredTask> deferred = new ArrayDeque<>();
    private @Nullable VkCommandBuffer open;
    private @Nullable Rendering rendering;
    private @Nullable GpuTimer timer;
    private Batch batch = Batch.ALONE;
    private long awaitedByNext;
    private long asyncAwaitedByNext;

    CommandStream(HostDevice device, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        pool = new CommandPool(device);
        timeline = new Timeline(device, diagnostics, device::onQueue);
        async = new AsyncQueue(device, diagnostics);
    }

    void timeGpu(HostDevice device) {
        if (timer == null && device.limits().timestampComputeAndGraphics()) {
            timer = new GpuTimer(device, pool, diagnostics, 2 * MAX_IN_FLIGHT);
        }
    }

    /** Where to record a command of this kind, outside any rendering. */
    VkCommandBuffer next(Batch kind) {
        if (kind == Batch.ALONE || kind != batch) {
            barrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
        }
        batch = kind;
        return current();
    }

    /** What comes next may touch the same bytes as what went before, even if it is of the same kind. */
    void endBatch() {
        batch = Batch.ALONE;
    }

    /** Where to record draws. If {@code mayContinue}, they join a rendering of the same targets that is still open. */
    VkCommandBuffer render(Rendering targets, boolean mayContinue) {
        if (mayContinue && targets.equals(rendering)) {
            targets.resetDynamicState(current());
        } else {
            targets.begin(next(Batch.ALONE));
            rendering = targets;
        }
        return current();
    }

    VkCommandBuffer current() {
        if (open == null) {
            VkCommandBuffer begun = pool.begin(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
            afterGpu(() -> pool.recycle(begun));
            open = begun;
        }
        return open;
    }

    void copy(Batch kind, Slice source, Slice target) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkBufferCopy.Buffer region = VkBufferCopy.malloc(1, stack)
                    .srcOffset(source.offset())
                    .dstOffset(target.offset())
                    .size(source.length());
            vkCmdCopyBuffer(
                    next(kind), source.buffer().handle(), target.buffer().handle(), region);
        }
    }

    /** Copies one stretch of bytes to another of the same length. Each may be in pieces. */
    void copy(Batch kind, List<Slice> source, List<Slice> target) {
        Iterator<Slice> targets = target.iterator();
        Slice to = targets.next();
        long filled = 0;
        for (Slice from : source) {
            for (long taken = 0; taken < from.length(); ) {
                if (filled == to.length()) {
                    to = targets.next();
                    filled = 0;
                }
                long count = Math.min(from.length() - taken, to.length() - filled);
                copy(kind, from.slice(taken, count), to.slice(filled, count));
                taken += count;
                filled += count;
            }
        }
    }

    void fill(Batch kind, Slice target, int word) {
        vkCmdFillBuffer(next(kind), target.buffer().handle(), target.offset(), target.length(), word);
    }

    /** Runs a buffer that was recorded elsewhere, after all that has been recorded here. */
    void append(VkCommandBuffer commands) {
        endOpen();
        timeline.ended.add(commands);
        endBatch();
    }

    /** The same on the second queue, where it runs beside what is recorded here later. */
    void fork(VkCommandBuffer commands, CopyCache.Uses uses) {
        submit();
        async.add(commands, uses, timeline.at(timeline.submitted()));
        diagnostics.count(Recorder.ASYNC_SEGMENTS);
    }

    /** Makes what is recorded from now on wait for the second queue. */
    void join() {
        if (async.isForked()) {
            submit();
            asyncAwaitedByNext = async.join();
            diagnostics.count(Recorder.JOINS);
        }
    }

    boolean isForked() {
        return async.isForked();
    }

    /** Comes before a command that replaces these bytes, or a copy of them. */
    void joinIfUsed(Extents extents) {
        if (async.uses(extents)) {
            join();
        }
    }

    void joinIfConflicting(CopyCache.Uses uses) {
        if (async.conflictsWith(uses)) {
            join();
        }
    }

    private void barrier(int laterStages) {
        endRendering();
        diagnostics.count("barriers");
        recordBarrier(current(), laterStages);
    }

    static void recordBarrier(VkCommandBuffer commands, int laterStages) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkMemoryBarrier.Buffer everything = VkMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT)
                    .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, laterStages, 0, everything, null, null);
        }
    }

    private void endRendering() {
        if (rendering != null) {
            vkCmdEndRendering(current());
            rendering = null;
        }
    }

    private void endOpen() {
        endRendering();
        if (open != null) {
            DriverException.check(vkEndCommandBuffer(open), "vkEndCommandBuffer");
            timeline.ended.add(open);
            open = null;
        }
    }

    /** The value that the timeline reaches when all that has been recorded here is done. */
    long serial() {
        return timeline.submitted() + (open == null && timeline.ended.isEmpty() ? 0 : 1);
    }

    /** Runs {@code work} on this thread, some time after the GPU has done all that the next submissions hold. */
    void afterGpu(Runnable work) {
        deferred.add(new DeferredTask(timeline.submitted() + 1, async.serial(), work));
    }

    /** Makes what is recorded from now on wait, on the GPU, for a value of the timeline. */
    void awaitOnGpu(long serial) {
        join();
        submit();
        awaitedByNext = Math.max(awaitedByNext, serial);
    }

    void submit() {
        if (serial() > timeline.submitted()) {
            submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
        }
    }

    /** The two semaphores are binary, or 0. */
    void submit(long wait, long signal) {
        endOpen();
        if (timer != null) {
            afterGpu(timer.surround(timeline.ended));
        }
        timeline.submit(
                List.of(timeline.at(awaitedByNext), async.timeline.at(asyncAwaitedByNext), new Timeline.Point(wait, 0)),
                signal);
        awaitedByNext = 0;
        asyncAwaitedByNext = 0;
        await(timeline.submitted() - MAX_IN_FLIGHT, async.timeline.submitted() - MAX_IN_FLIGHT);
    }

    /** Submits, and blocks until the GPU is idle and the CPU can see what it wrote. */
    void finish() {
        join();
        if (serial() > timeline.completed() || async.serial() > async.timeline.completed() || !deferred.isEmpty()) {
            barrier(VK_PIPELINE_STAGE_HOST_BIT);
            submit();
            await(timeline.submitted(), async.timeline.submitted());
        }
    }

    private void await(long serial, long asyncSerial) {
        timeline.await(serial);
        async.timeline.await(asyncSerial);
        while (!deferred.isEmpty()
                && deferred.element().serial() <= timeline.completed()
                && deferred.element().asyncSerial() <= async.timeline.completed()) {
            deferred.remove().work().run();
        }
    }

    @Override
    public void close() {
        finish();
        if (timer != null) {
            timer.close();
        }
        pool.close();
        timeline.close();
        async.timeline.close();
    }
}
