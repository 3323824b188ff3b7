package dev.preheat.cli.emulation;

import dev.preheat.cli.options.CommonOptions;
import dev.preheat.cli.terminal.Console;
import dev.preheat.cli.terminal.Interruption;
import dev.preheat.engine.Engine;
import dev.preheat.engine.Recorder;
import dev.preheat.rdna.trace.Trace;
import dev.preheat.rdna.trace.TraceReplay;
import dev.preheat.rdna.trace.TraceRun;
import dev.preheat.rdp.play.PictureViewer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Replay a trace of PM4 command buffers on Vulkan, and check what it expects.")
public final class TraceCommand implements Callable<Integer> {
    private static final int MAX_THREADS = 256;

    @Mixin
    private CommonOptions options;

    @Parameters(paramLabel = "DIR", description = "A folder with trace.json and data.bin.zst.")
    private Path folder;

    @Option(names = "--threads", paramLabel = "N", description = "How many translate (default: one for each core).")
    private int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());

    @Option(names = "--repeat", paramLabel = "N", description = "Replay it this many times, to reach a steady state.")
    private int repeat = 1;

    @Option(names = "--no-reuse", description = "Translate every segment each time.")
    private boolean noReuse;

    @Option(names = "--eager", description = "Write results back after each segment.")
    private boolean eager;

    @Option(names = "--profile", description = "Print frame percentiles, where the time went, and the caches' counts.")
    private boolean profile;

    @Option(
            names = "--pictures",
            paramLabel = "DIR",
            description = "Write each picture that the trace checks there, as PNG.")
    private @Nullable Path pictures;

    @Option(names = "--window", description = "Show those pictures in a window, in every round.")
    private boolean window;

    @Override
    public Integer call() throws IOException {
        if (threads < 1 || threads > MAX_THREADS || repeat < 1) {
            throw options.usageError("--threads is from 1 to " + MAX_THREADS + ", and --repeat is at least 1.");
        }
        Engine.Options copies = eager ? Engine.Options.DEFAULT.eager() : Engine.Options.DEFAULT;
        PictureViewer viewer = new PictureViewer(folder.getFileName() + " - Preheat", "Use --pictures instead");
        TraceRun run = new TraceRun(
                Trace.read(folder),
                copies,
                new Recorder.Options(threads, !noReuse),
                repeat,
                Optional.ofNullable(pictures),
                window ? Optional.of(viewer::show) : Optional.empty());
        // NVIDIA's driver crashes in a process that ends with a device open.
        try (Interruption _ = new Interruption(Duration.ofSeconds(10), Thread.currentThread()::interrupt);
                viewer) {
            TraceRun.Outcome outcome = run.run(options.home(), options.hubs(), Console::warn);
            if (profile) {
                System.err.println(outcome.profile());
            }
            return report(outcome.result());
        } catch (InterruptedException _) {
            throw new InterruptedIOException("the replay was stopped");
        }
    }

    private int report(TraceReplay.Result result) throws IOException {
        result.failures().forEach(Console::warn);
        options.print(
                result,
                String.format(
                        Locale.ROOT,
                        "%d of %d expectations hold on %s.%n%d draws and %d dispatches; a frame takes %.2f ms to translate.",
                        result.matched(),
                        result.expected(),
                        result.device(),
                        result.draws(),
                        result.dispatches(),
                        result.translateMs()));
        return result.matched() == result.expected() ? 0 : 1;
    }
}
