package dev.preheat.cli;

import dev.preheat.n64.InputLog;
import dev.preheat.n64.Machine;
import dev.preheat.n64.Playback;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.StoredStates;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run an N64 ROM, and keep the states that it draws with.")
final class PlayCommand implements Callable<Integer> {
    record State(String combine, String modes, boolean rectangle) {
        static State of(RdpState state) {
            return new State(state.combineHex(), state.modesHex(), state.rectangle());
        }
    }

    /** With no rasteriser there is no pipeline to wait for, so {@code late} is 0. */
    record Result(long frames, double fps, long draws, List<State> states, long late) {}

    @Mixin
    private CommonOptions options;

    @Parameters(paramLabel = "ROM", description = "In any byte order, zipped or not.")
    private Path romFile;

    @Option(names = "--headless", description = "Open no window, and run as fast as possible.")
    private boolean headless;

    @Option(names = "--frames", required = true, paramLabel = "N", description = "How many frames to run.")
    private long frames;

    @Option(names = "--input", paramLabel = "FILE", description = "Replay an input log.")
    private @Nullable Path input;

    @Option(names = "--save", paramLabel = "FILE", description = "Start from this save. The file is not changed.")
    private @Nullable Path save;

    @Option(names = "--screenshot", paramLabel = "PNG", description = "Write the last frame buffer.")
    private @Nullable Path screenshot;

    @Override
    public Integer call() throws IOException {
        if (!headless) {
            throw options.usageError("This build has no window: add --headless.");
        }
        if (frames < 1) {
            throw options.usageError("--frames must be at least 1.");
        }
        N64Rom rom = N64Rom.read(romFile);
        InputLog log = input == null ? InputLog.EMPTY : InputLog.read(input);
        Machine machine = new Machine(rom, save == null ? SaveData.BLANK : SaveData.read(save));
        machine.onDebugText(System.err::print);
        Playback played = Playback.run(machine, log, frames);
        try (Store store = Store.open(options.home())) {
            StoredStates.add(store, StoredStates.titleOf(rom), played.states());
        }
        if (screenshot != null) {
            machine.picture().writePng(screenshot);
        }
        List<State> states = played.states().stream().map(State::of).toList();
        options.print(
                new Result(frames, played.fps(), played.draws(), states, 0),
                "%d frames at %.0f a second: %d draws with %d states."
                        .formatted(frames, played.fps(), played.draws(), states.size()));
        return 0;
    }
}
