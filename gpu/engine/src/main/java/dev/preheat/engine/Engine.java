package dev.preheat.engine;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.lwjgl.vulkan.VK13.*;

import dev.preheat.engine.CommandStream.Batch;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import org.apiguardian.api.API;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkClearDepthStencilValue;

/**
 * Runs a guest's GPU work on the host, so that no host copy ever shows what guest memory does not hold.
 *
 * <p>One thread at a time drives an engine and its memory. To that thread the GPU seems to finish each pass at once:
 * it waits only when it touches a page that the GPU has written.
 *
 * {@snippet :
 * ImageCopy screen = engine.image(space.resolve(address, shape.bytes()), shape);
 * try (Pass pass = engine.pass().colour(screen).begin()) {
 *     pass.bind(pipeline);
 *     pass.draw(3);
 * }
 * space.read(address, pixels);
 * }
 */
public final class Engine implements AutoCloseable {
    /** When the GPU's results reach guest memory. */
    public enum WriteBack {
        /** When the CPU touches them, or they are evicted. */
        LAZY,
        /** After each pass. It is the slow and simple reference. */
        EAGER
    }

    /**
     * How an engine behaves.
     *
     * @param budget the most GPU memory for host copies, in bytes; what the driver says is free limits them too
     */
    public record Options(WriteBack writeBack, long budget) {
        public static final Options DEFAULT = new Options(WriteBack.LAZY, Long.MAX_VALUE);

        public Options eager() {
            return new Options(WriteBack.EAGER, budget);
        }

        public Options withBudget(long bytes) {
            return new Options(writeBack, bytes);
        }
    }

    /** Uploads in flight past this wait for the GPU. */
    private static final long MAX_STAGED_BYTES = 256 << 20;

    final EngineContext context;
    final CopyCache copies;

    private final Options options;
    private final long bufferAlignment;
    private final Diagnostics.Cache imageKeys;
    private boolean inPass;

    /** The caller closes the engine before the device and the memory. A memory has one engine at a time. */
    public Engine(HostDevice device, GuestMemory memory, Options options) {
        this.options = options;
        context = EngineContext.open(device, memory, options.budget());
        copies = new CopyCache(context);
        bufferAlignment = Math.max(
                device.limits().minStorageBufferOffsetAlignment(),
                device.limits().minUniformBufferOffsetAlignment());
        imageKeys = context.diagnostics().cache("images");
        for (int page = memory.nextChanged(0, memory.pages(), 0);
                page < memory.pages();
                page = memory.nextChanged(page + 1, memory.pages(), 0)) {
            memory.unsettled.add(page);
        }
        memory.fetchWith((first, end) -> {
            requireNoPass();
            copies.fetch(first, end);
        });
    }

    public HostDevice device() {
        return context.device();
    }

    public GuestMemory memory() {
        return context.memory();
    }

    public Diagnostics diagnostics() {
        return context.diagnostics();
    }

    /** From now on {@link Diagnostics#ON_GPU} counts the time that the first queue's submissions take. */
    @API(status = INTERNAL)
    public void timeGpu() {
        stream().timeGpu(device());
    }

    /** The most GPU memory that host copies have taken at once. */
    public long peakBytes() {
        return context.residency().peak();
    }

    public BufferCopy buffer(Extents extents) {
        if (extents.runs() == 1 && extents.start(0) % bufferAlignment == 0) {
            return new BufferCopy(copies, extents, true);
        }
        return copies.gathered.computeIfAbsent(extents, _ -> new BufferCopy(copies, extents, false));
    }

    /** The image whose rows begin with {@code extents}, which is at least as long. Any thread may call this. */
    public ImageCopy image(Extents extents, ImageShape shape) {
        return image(new ImageCopy.Key(extents.slice(0, shape.bytes()), shape, Optional.empty()));
    }

    /** Its {@link ImageCopy#shape} gives only the size. */
    ImageCopy image(Extents extents, ImageEncoding encoding) {
        ImageShape size = ImageShape.packed(
                VK_FORMAT_R8_UINT, encoding.spec().width(), encoding.spec().height());
        return image(new ImageCopy.Key(extents, size, Optional.of(encoding)));
    }

    private ImageCopy image(ImageCopy.Key key) {
        ImageCopy known = copies.images.get(key);
        if (known != null) {
            imageKeys.hit();
            return known;
        }
        imageKeys.missOf(key);
        return copies.images.computeIfAbsent(key, _ -> new ImageCopy(copies, key));
    }

    public Pass.Plan pass() {
        return new Pass.Plan(this);
    }

    /** Host bytes for the current pass, or the next one if none is open, such as a draw's constants. */
    public Slice upload(MemorySegment bytes) {
        return context.staging().put(bytes);
    }

    /** A buffer on the GPU for the current pass alone. */
    @API(status = INTERNAL)
    public Slice scratch(long bytes) {
        return context.scratch(bytes);
    }

    /** Sets every texel of a colour image that is not of integers. */
    public void clear(ImageCopy target, float red, float green, float blue, float alpha) {
        try (Pass pass = pass().writes(target).begin();
                MemoryStack stack = MemoryStack.stackPush()) {
            VkClearColorValue value = VkClearColorValue.malloc(stack).float32(stack.floats(red, green, blue, alpha));
            vkCmdClearColorImage(
                    pass.commands(),
                    target.handle(),
                    VK_IMAGE_LAYOUT_GENERAL,
                    value,
                    target.image().whole(stack));
        }
    }

    public void clearDepth(ImageCopy target, float depth) {
        try (Pass pass = pass().writes(target).begin();
                MemoryStack stack = MemoryStack.stackPush()) {
            VkClearDepthStencilValue value =
                    VkClearDepthStencilValue.malloc(stack).set(depth, 0);
            vkCmdClearDepthStencilImage(
                    pass.commands(),
                    target.handle(),
                    VK_IMAGE_LAYOUT_GENERAL,
                    value,
                    target.image().whole(stack));
        }
    }

    /** Repeats a word over bytes whose runs are aligned to 4, on the GPU. */
    public void fill(Extents target, int word) {
        for (int run = 0; run < target.runs(); run++) {
            if ((target.start(run) | target.length(run)) % Integer.BYTES != 0) {
                throw new IllegalArgumentException("a fill is of whole words, not " + target);
            }
        }
        begin(pass().writes(target).uses);
        copies.mirror.pieces(target).forEach(piece -> stream().fill(Batch.ALONE, piece, word));
        end();
    }

    /** Copies any bytes to as many others on the GPU. The two may overlap. */
    public void copy(Extents source, Extents target) {
        if (source.length() != target.length()) {
            throw new IllegalArgumentException(source + " and " + target + " differ in length");
        }
        begin(pass().reads(source).writes(target).uses);
        List<Slice> from = copies.mirror.pieces(source);
        if (source.overlaps(target)) {
            List<Slice> aside = List.of(context.scratch(source.length()));
            stream().copy(Batch.ALONE, from, aside);
            from = aside;
        }
        stream().copy(Batch.ALONE, from, copies.mirror.pieces(target));
        end();
    }

    /** Stores bytes after all earlier work, and never waits: the GPU stores them if it has written those pages. */
    public void store(Extents target, MemorySegment bytes) {
        if (memory().isOnGpu(target) || stream().isForked()) {
            begin(pass().writes(target).uses);
            stream().copy(Batch.ALONE, List.of(upload(bytes)), copies.mirror.pieces(target));
            end();
        } else {
            target.forEachRun(bytes, memory()::write);
        }
    }

    /** Starts the GPU on what has been recorded, and does not wait. Call it at least once a frame. */
    public void submit() {
        requireNoPass();
        stream().join();
        stream().submit();
        context.residency().updateBudget();
    }

    /** The same between two binary VkSemaphores, as a swapchain needs. Either may be 0. */
    public void submit(long wait, long signal) {
        requireNoPass();
        stream().join();
        stream().submit(wait, signal);
        context.residency().updateBudget();
    }

    /** Orders what follows after the segments that are {@linkplain Recorder.Segment#isAsync async}. */
    @API(status = INTERNAL)
    public void joinAsync() {
        stream().join();
    }

    /** Blocks until the GPU has done all that has been recorded. */
    public void finish() {
        requireNoPass();
        stream().finish();
    }

    /** Runs {@code work} on the driving thread, some time after the GPU has done all that has been recorded. */
    public void afterGpu(Runnable work) {
        stream().afterGpu(work);
    }

    /** Writes back and frees every host copy that no {@link ResidentSpace} holds. */
    public void evictAll() {
        requireNoPass();
        context.residency().beginOperation();
        context.residency().evictDownTo(0);
    }

    CommandStream stream() {
        return context.stream();
    }

    void begin(CopyCache.Uses uses) {
        requireNoPass();
        stream().joinIfConflicting(uses);
        beginAsync(uses);
    }

    /** For commands that go to the second queue, and so follow what is there already. */
    void beginAsync(CopyCache.Uses uses) {
        requireNoPass();
        copies.prepare(uses);
        copies.write(uses);
        inPass = true;
    }

    void end() {
        inPass = false;
        context.staging().recorded();
        if (options.writeBack() == WriteBack.EAGER) {
            memory().fetch(0, memory().size());
        } else {
            memory().fetchUnwatched();
        }
        if (context.staging().bytesInFlight() > MAX_STAGED_BYTES) {
            finish();
        }
    }

    private void requireNoPass() {
        if (inPass) {
            throw new IllegalStateException("a pass is still open");
        }
    }

    /** Leaves guest memory with all that the GPU has written. */
    @Override
    public void close() {
        inPass = false;
        copies.mirror.unlockAll();
        evictAll();
        stream().close();
        context.staging().close();
        copies.mirror.close();
    }
}
