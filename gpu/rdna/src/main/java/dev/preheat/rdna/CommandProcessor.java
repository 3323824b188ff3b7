package dev.preheat.rdna;

import static java.util.Objects.requireNonNull;

import dev.preheat.engine.AddressSpace;
import dev.preheat.engine.ColumnMemo;
import dev.preheat.engine.Engine;
import dev.preheat.engine.GuestFault;
import dev.preheat.engine.HostBuffer;
import dev.preheat.engine.Labels;
import dev.preheat.engine.Pipelines;
import dev.preheat.engine.Recorder;
import dev.preheat.engine.ResidentSpace;
import dev.preheat.engine.ShaderLibrary;
import dev.preheat.rdna.draw.ProcessorContext;
import dev.preheat.rdna.image.BuiltInPipelines;
import dev.preheat.rdna.image.OcclusionCounter;
import dev.preheat.rdna.image.Surfaces;
import dev.preheat.rdna.pipeline.PipelineKey;
import dev.preheat.rdna.pipeline.ShaderCache;
import dev.preheat.rdna.queue.CommandQueue;
import dev.preheat.rdna.shader.Abi;
import dev.preheat.rdna.shader.FaultRing;
import dev.preheat.rdna.shader.PageTable;
import dev.preheat.rdna.shader.Stage;
import dev.preheat.store.Target;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs PM4 command buffers and their RDNA2 shaders on an {@link Engine}.
 *
 * <p>The thread that drives the engine calls every method. What the guest gets wrong, or asks for and is not
 * supported, is a {@link GuestFault}; all that was submitted after it is dropped.
 */
public final class CommandProcessor implements AutoCloseable {
    /** The guest's queues. Each has its own registers, and one goes on while the other waits. */
    public enum Queue {
        GRAPHICS,
        COMPUTE
    }

    /** The target of a title's manifest of pipelines. */
    public static final Target MANIFEST = new Target("rdna2-pipelines-" + PipelineKey.VERSION);

    /** The names under which {@link Diagnostics} counts work. */
    public static final String DRAWS = CommandQueue.DRAWS;

    public static final String DISPATCHES = CommandQueue.DISPATCHES;

    private final ProcessorContext context;
    private final HostBuffer faults;
    private final ResidentSpace resident;

    private final Map<Queue, CommandQueue> queues = new EnumMap<>(Queue.class);
    private Queue lastUsed = Queue.GRAPHICS;

    /** The caller closes it before the engine. */
    public CommandProcessor(Engine engine, AddressSpace space, Recorder.Options options) {
        faults = engine.device().buffer(FaultRing.BYTES, HostBuffer.Place.DOWNLOAD);
        faults.mapped().fill((byte) 0);
        ShaderCache shaders = new ShaderCache(engine, space);
        resident = new ResidentSpace(engine, space, runs -> {
            PageTable table = new PageTable(faults.address());
            runs.forEach(run -> table.map(run.virtual(), run.length(), run.deviceAddress()));
            shaders.setScattered(table.scattered());
            return table.bytes();
        });
        BuiltInPipelines builtIn = new BuiltInPipelines(
                engine.device(),
                key -> shaders.pipeline(new PipelineKey.BuiltIn(key)),
                key -> shaders.register(new PipelineKey.BuiltIn(key)));
        context = new ProcessorContext(
                engine,
                space,
                new Recorder(engine, resident, options),
                new Labels(engine, space),
                new ColumnMemo(space, engine.diagnostics()),
                shaders,
                new Surfaces(engine, builtIn),
                new OcclusionCounter(engine, builtIn));
        for (Queue queue : Queue.values()) {
            queues.put(queue, new CommandQueue(context, queue == Queue.COMPUTE));
        }
    }

    /** Compiles the pipelines of a library that was opened for {@link #MANIFEST}, and keeps new ones in it. */
    public void warm(ShaderLibrary library, Pipelines.Progress progress) throws InterruptedException {
        context.shaders().warm(library, progress);
    }

    /** Starts to compile a compute program that the guest has loaded, so that its first dispatch need not wait. */
    public void register(long address, Stage.Compute stage) {
        resident.update();
        context.shaders().register(address, stage);
    }

    /** Queues a command buffer of {@code words} words. It is read at the next {@link #flush} at the latest. */
    public void submit(Queue queue, long address, int words) {
        if (queue != lastUsed) {
            resume();
            lastUsed = queue;
        }
        requireNonNull(queues.get(queue)).submit(address & Abi.ADDRESS_MASK, words);
    }

    /** Translates what the queues hold, as far as their waits allow. */
    private void resume() {
        resident.update();
        try {
            for (boolean moved = true; moved; ) {
                moved = false;
                for (CommandQueue queue : queues.values()) {
                    moved |= queue.run();
                }
            }
        } catch (RuntimeException e) {
            queues.values().forEach(CommandQueue::abandon);
            throw e;
        }
    }

    /** Whether a queue has stopped at a wait. */
    public boolean isWaiting() {
        return stall().isPresent();
    }

    /** Other threads of the guest store labels with {@link Labels#post}. */
    public Labels labels() {
        return context.labels();
    }

    /** Translates all that the waits allow, and starts the GPU on it. Call it again after the CPU writes a label. */
    public void flush() {
        resume();
        context.engine().submit();
    }

    /**
     * Blocks until all that was submitted has run, and throws the first fault that a shader met.
     *
     * @param timeout how long to sleep for each label from another thread before calling a wait endless
     */
    public void finish(Duration timeout) throws InterruptedException {
        flush();
        for (Optional<GuestFault> stall = stall(); stall.isPresent(); stall = stall()) {
            if (!context.labels().takePosted(timeout)) {
                queues.values().forEach(CommandQueue::abandon);
                throw stall.get();
            }
            flush();
        }
        context.engine().finish();
        List<FaultRing.Fault> met = FaultRing.drain(faults.mapped());
        if (!met.isEmpty()) {
            throw new GuestFault(met.getFirst().toString());
        }
    }

    private Optional<GuestFault> stall() {
        return queues.values().stream().flatMap(queue -> queue.stall().stream()).findFirst();
    }

    @Override
    public void close() {
        context.recorder().close();
        // Writing a tiled image back takes the built-in pipelines.
        context.engine().evictAll();
        context.engine().finish();

        context.occlusion().close();
        context.shaders().close();
        resident.close();
        faults.close();
    }
}
