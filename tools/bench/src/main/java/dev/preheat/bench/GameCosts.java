package dev.preheat.bench;

import dev.preheat.engine.Diagnostics;
import dev.preheat.engine.Engine;
import dev.preheat.engine.HostDevice;
import dev.preheat.engine.Recorder;
import dev.preheat.engine.ShaderLibrary;
import dev.preheat.rdna.CommandProcessor;
import dev.preheat.rdna.trace.Trace;
import dev.preheat.rdna.trace.TraceReplay;
import dev.preheat.store.Channel;
import dev.preheat.store.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Usage: {@code GameCosts TRACE PICTURES}. What a capture of a game costs on one thread, with nothing read back: the CPU's
 * time for a draw, the GPU's for a picture, and the pipelines that are made in a first run and in a second. Each pass loads
 * the scene again, and the times include that.
 */
public final class GameCosts {
    private static final int ROUNDS = 12;

    private static final int GPU_ROUNDS = 3;

    private GameCosts() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Trace trace = Trace.read(Path.of(arguments[0])).withoutExpectations();
        int pictures = Integer.parseInt(arguments[1]);
        try (ProcessTimer timer = new ProcessTimer()) {
            run("first run", trace, pictures, timer.home, true);
            run("second run, reuse off", trace, pictures, timer.home, false);
        }
    }

    private static void run(String name, Trace trace, int pictures, Home home, boolean reuse)
            throws IOException, InterruptedException {
        Channel manifest = new Channel(trace.title(), CommandProcessor.MANIFEST);
        try (ShaderLibrary library = ShaderLibrary.open(home, manifest, List.of(), line -> System.err.println(line));
                HostDevice device = HostDevice.open(HostDevice.Options.DEFAULT);
                TraceReplay replay =
                        new TraceReplay(trace, device, Engine.Options.DEFAULT, new Recorder.Options(1, reuse))) {
            replay.processor().warm(library, (_, _) -> {});
            replay.run();
            TraceReplay.Result first = replay.result();
            int submissions = replay.frames().size();
            for (int round = 1; round < ROUNDS; round++) {
                replay.run();
            }
            List<TraceReplay.Frame> steady = replay.frames().subList(submissions * ROUNDS / 2, submissions * ROUNDS);
            double cpuMicros =
                    steady.stream().mapToLong(TraceReplay.Frame::cpuNanos).sum() / 1e3;
            double gpuMillis = leastGpuMillis(replay);
            System.out.printf(
                    "%s on %s: %d draws; first pass %.4f key hits and %d late pipelines, later passes %d;"
                            + " %.2f us of CPU a draw; %.3f ms of GPU a picture%n",
                    name,
                    device.name(),
                    first.draws(),
                    first.keyHitRate(),
                    first.latePipelines(),
                    replay.result().latePipelines() - first.latePipelines(),
                    cpuMicros / (first.draws() * ROUNDS / 2.0),
                    gpuMillis / pictures);
        }
    }

    /** A GPU that is shared, or that lowers its clock, only ever adds time. */
    private static double leastGpuMillis(TraceReplay replay) throws IOException, InterruptedException {
        replay.timeGpu();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < GPU_ROUNDS; round++) {
            Duration before = replay.diagnostics().timeIn(Diagnostics.ON_GPU);
            replay.run();
            least = Math.min(
                    least,
                    replay.diagnostics()
                            .timeIn(Diagnostics.ON_GPU)
                            .minus(before)
                            .toNanos());
        }
        return least / 1e6;
    }
}
