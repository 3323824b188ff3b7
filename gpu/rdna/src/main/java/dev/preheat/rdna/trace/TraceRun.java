package dev.preheat.rdna.trace;

import dev.preheat.engine.Engine;
import dev.preheat.engine.HostDevice;
import dev.preheat.engine.Recorder;
import dev.preheat.engine.ShaderLibrary;
import dev.preheat.rdna.CommandProcessor;
import dev.preheat.store.Channel;
import dev.preheat.store.Home;
import dev.preheat.store.HubAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A trace's whole run on the best device: its stored pipelines are compiled first, and its new ones are shared. */
public record TraceRun(
        Trace trace,
        Engine.Options copies,
        Recorder.Options recording,
        int rounds,
        Optional<Path> pictures,
        Optional<PictureSink> window) {
    /** What came of it. {@code profile} says where the time went, as text. */
    public record Outcome(TraceReplay.Result result, String profile) {}

    /** Closes the device before it returns, also when it is interrupted. */
    public Outcome run(Home home, List<HubAddress> hubs, Consumer<String> warnings)
            throws IOException, InterruptedException {
        Channel manifest = new Channel(trace.title(), CommandProcessor.MANIFEST);
        try (ShaderLibrary library = ShaderLibrary.open(home, manifest, hubs, warnings);
                HostDevice device = HostDevice.open(HostDevice.Options.DEFAULT);
                TraceReplay replay = new TraceReplay(trace, device, copies, recording)) {
            replay.processor().warm(library, (_, _) -> {});
            if (pictures.isPresent()) {
                replay.sendPictures(PictureSink.toFolder(pictures.get()));
            }
            for (int round = 0; round < rounds; round++) {
                window.ifPresent(replay::sendPictures);
                replay.run();
            }
            return new Outcome(replay.result(), replay.diagnostics().report());
        }
    }
}
