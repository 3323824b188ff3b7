package dev.preheat.rdna.trace;

import dev.preheat.engine.AddressSpace;
import dev.preheat.engine.Diagnostics;
import dev.preheat.engine.DriverException;
import dev.preheat.engine.Engine;
import dev.preheat.engine.GuestFault;
import dev.preheat.engine.GuestMemory;
import dev.preheat.engine.HostDevice;
import dev.preheat.engine.Labels;
import dev.preheat.engine.Pipelines;
import dev.preheat.engine.Recorder;
import dev.preheat.rdna.CommandProcessor;
import dev.preheat.store.BadDataException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs a trace on a device, any number of times over, and compares memory with its expectations. */
public final class TraceReplay implements AutoCloseable {
    /**
     * What came of all the rounds so far.
     *
     * @param expected the expectations in one round
     * @param matched those of them that held in every round
     * @param draws in one round, as are the dispatches and the two counts of waits
     * @param translateMs the median wall time of a frame, from its first packet until the driver has it; time blocked
     *     on the GPU is left out
     * @param keyHitRate the share of draws and dispatches after the first frame whose pipeline's key was known
     * @param latePipelines those made after the first frame
     * @param failures a line for each expectation that did not hold
     */
    public record Result(
            int expected,
            int matched,
            long draws,
            long dispatches,
            double translateMs,
            double keyHitRate,
            long latePipelines,
            long gpuWaits,
            long cpuWaits,
            String device,
            List<String> failures) {}

    /**
     * What translating one frame took.
     *
     * @param nanos of wall time, as {@link Result#translateMs} counts it
     * @param cpuNanos of the driving thread alone
     */
    public record Frame(long nanos, long cpuNanos) {}

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final MemorySegment ZERO_PAGE = MemorySegment.ofArray(new byte[GuestMemory.PAGE_BYTES]);
    private static final double NANOS_PER_MILLI = 1e6;
    private static final long NO_FRAME = -1;

    private final List<Step> steps;
    private final PhysicalLayout placement;
    private final GuestMemory memory;
    private final AddressSpace space;
    private final Engine engine;
    private final Diagnostics diagnostics;
    private final CommandProcessor processor;
    private final Map<Integer, String> failures = new TreeMap<>();
    private final List<Frame> frames = new ArrayList<>();
    private final List<PictureSink> pictureSinks = new ArrayList<>();
    private int rounds;
    private long frame = NO_FRAME;
    private long frameStart;
    private long frameCpuStart;
    private long workInFirstFrame;
    private long missesInFirstFrame;

    /** The caller closes it before the device. */
    public TraceReplay(Trace trace, HostDevice device, Engine.Options copies, Recorder.Options recording)
            throws IOException {
        steps = trace.steps();
        placement = new PhysicalLayout(steps);
        memory = new GuestMemory(placement.size());
        space = new AddressSpace(memory);
        engine = new Engine(device, memory, copies);
        diagnostics = engine.diagnostics();
        processor = new CommandProcessor(engine, space, recording);
    }

    public CommandProcessor processor() {
        return processor;
    }

    public Diagnostics diagnostics() {
        return diagnostics;
    }

    public void timeGpu() {
        engine.timeGpu();
    }

    /** {@code sink} gets the pictures of the next round. */
    public void sendPictures(PictureSink sink) {
        pictureSinks.add(sink);
    }

    /** Takes every step once, from empty memory. Throws, with the guest's address, where the trace cannot go on. */
    public void run() throws IOException, InterruptedException {
        space.mappings().forEach(mapping -> space.unmap(mapping.virtual(), mapping.length()));
        try {
            for (int number = 0; number < steps.size(); number++) {
                take(number, steps.get(number));
            }
            endFrame();
            processor.finish(Duration.ZERO);
        } catch (GuestFault | DriverException e) {
            throw new BadDataException(String.valueOf(e.getMessage()), e);
        }
        pictureSinks.clear();
        rounds++;
    }

    private void take(int number, Step step) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (!(step instanceof Step.Submit next && next.frame() == frame)) {
            endFrame();
        }
        switch (step) {
            case Step.Map(long address, long length) -> map(address, length);
            case Step.Unmap(long address, long length) -> space.unmap(address, length);
            case Step.Write(long address, MemorySegment bytes) -> {
                space.write(address, bytes);
                if (processor.isWaiting()) {
                    processor.flush();
                }
            }
            case Step.Submit submit -> {
                if (frame == NO_FRAME) {
                    frame = submit.frame();
                    frameCpuStart = THREADS.getCurrentThreadCpuTime();
                    frameStart = busyNanos();
                    diagnostics.beginFrame();
                }
                processor.submit(submit.queue(), submit.address(), submit.words());
            }
            case Step.Expect expect -> {
                processor.finish(Duration.ZERO);
                MemorySegment found = expect.read(space);
                expect.check(found).ifPresent(failure -> failures.putIfAbsent(number, failure));
                sendPicture(expect, found);
            }
        }
    }

    private void sendPicture(Step.Expect expect, MemorySegment found) throws IOException, InterruptedException {
        long rowBytes = found.byteSize() / expect.rows();
        if (expect.type() == Step.Element.U8 && expect.rows() > 1 && rowBytes % Integer.BYTES == 0) {
            for (PictureSink sink : pictureSinks) {
                sink.take(
                        (int) (rowBytes / Integer.BYTES), expect.rows(), found.toArray(ValueLayout.JAVA_INT_UNALIGNED));
            }
        }
    }

    private void map(long address, long length) {
        long physical = placement.physicalOf(address);
        space.map(address, physical, length);
        for (long page = physical; page < physical + length; page += GuestMemory.PAGE_BYTES) {
            if (memory.lastWriter(page) != GuestMemory.Writer.NOBODY) {
                memory.write(page, ZERO_PAGE);
            }
        }
    }

    private void endFrame() {
        if (frame == NO_FRAME) {
            return;
        }
        processor.flush();
        frames.add(new Frame(busyNanos() - frameStart, THREADS.getCurrentThreadCpuTime() - frameCpuStart));
        diagnostics.frame();
        frame = NO_FRAME;
        if (frames.size() == 1) {
            workInFirstFrame = work();
            missesInFirstFrame = misses();
        }
    }

    private long busyNanos() {
        return System.nanoTime() - diagnostics.timeIn(Diagnostics.WAITING).toNanos();
    }

    private long work() {
        return diagnostics.total(CommandProcessor.DRAWS) + diagnostics.total(CommandProcessor.DISPATCHES);
    }

    private long misses() {
        return diagnostics.cache(Pipelines.CACHE).misses();
    }

    public List<Frame> frames() {
        return List.copyOf(frames);
    }

    public Result result() {
        int expected =
                (int) steps.stream().filter(Step.Expect.class::isInstance).count();
        long[] sorted = frames.stream().mapToLong(Frame::nanos).sorted().toArray();
        double median = sorted.length == 0 ? 0 : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
        long laterWork = work() - workInFirstFrame;
        long laterMisses = misses() - missesInFirstFrame;
        return new Result(
                expected,
                expected - failures.size(),
                eachRound(CommandProcessor.DRAWS),
                eachRound(CommandProcessor.DISPATCHES),
                median / NANOS_PER_MILLI,
                laterWork == 0 ? 1 : 1 - (double) laterMisses / laterWork,
                laterMisses,
                eachRound(Labels.GPU_WAITS),
                eachRound(Labels.CPU_WAITS),
                engine.device().name(),
                List.copyOf(failures.values()));
    }

    private long eachRound(String count) {
        return diagnostics.total(count) / Math.max(1, rounds);
    }

    @Override
    public void close() {
        processor.close();
        engine.close();
        memory.close();
    }
}
