package dev.preheat.engine;

import java.util.BitSet;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Work that runs on a second host queue, beside the {@link CommandStream}. It starts after all that the stream held when
 * it was added, and the stream goes on meanwhile.
 *
 * <p>The stream joins it before a command that is known to use the same pages. Shaders also read tables that nobody
 * declares, so it joins wherever the guest could know that the work is done: at an upload, at a wait for a label, and at
 * the end of a frame. A label that is released meanwhile is stored by the GPU, so that the CPU cannot see it sooner.
 */
final class AsyncQueue {
    final Timeline timeline;

    private final BitSet used = new BitSet();
    private final BitSet written = new BitSet();
    private Timeline.Point start = new Timeline.Point(0, 0);
    private boolean isForked;

    AsyncQueue(HostDevice device, Diagnostics diagnostics) {
        timeline = new Timeline(device, diagnostics, device::onAsyncQueue);
    }

    void add(VkCommandBuffer commands, CopyCache.Uses uses, Timeline.Point after) {
        if (!after.equals(start)) {
            submit();
            start = after;
        }
        timeline.ended.add(commands);
        uses.all().forEach(extents -> mark(used, extents));
        uses.written().forEach(extents -> mark(written, extents));
        isForked = true;
    }

    /** The value that its timeline reaches when all that has been added is done. */
    long serial() {
        return timeline.submitted() + (timeline.ended.isEmpty() ? 0 : 1);
    }

    private void submit() {
        if (!timeline.ended.isEmpty()) {
            timeline.submit(List.of(start), 0);
        }
    }

    /** Whether it has work that the stream has not joined. */
    boolean isForked() {
        return isForked;
    }

    boolean uses(Extents extents) {
        return isForked && meets(used, extents);
    }

    boolean conflictsWith(CopyCache.Uses uses) {
        return isForked
                && (uses.written().anyMatch(this::uses) || uses.all().anyMatch(extents -> meets(written, extents)));
    }

    /** Returns the value that the stream must wait for. */
    long join() {
        submit();
        used.clear();
        written.clear();
        isForked = false;
        return timeline.submitted();
    }

    private static void mark(BitSet pages, Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            pages.set(extents.firstPage(run), extents.endPage(run));
        }
    }

    private static boolean meets(BitSet pages, Extents extents) {
        for (int run = 0; run < extents.runs(); run++) {
            int next = pages.nextSetBit(extents.firstPage(run));
            if (next >= 0 && next < extents.endPage(run)) {
                return true;
            }
        }
        return false;
    }
}
