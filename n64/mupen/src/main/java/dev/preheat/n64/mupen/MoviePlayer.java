package dev.preheat.n64.mupen;

import dev.preheat.n64.Input;
import dev.preheat.n64.SaveData;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Folders;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Starts mupen64plus with our two plugins, once for each movie. The emulator gets a copy of the user's settings, since those decide
 * what the renderer compiles, and a folder of its own for saves. So it changes nothing of the user's but the renderer's caches.
 */
public final class MoviePlayer implements AutoCloseable {
    private static final String VIDEO_PLUGIN = "mupen64plus-video-preheat.so";
    private static final String INPUT_PLUGIN = "mupen64plus-input-preheat.so";

    /** A game that stops polling never reaches the movie's end, so it is stopped this long after twice the movie's time. */
    private static final int SPARE_FIELDS = 600;

    /** A renderer may compile all that it knows of before its first field. */
    private static final Duration RENDERER_TIMEOUT = Duration.ofMinutes(5);

    private static final Duration EMULATOR_TIMEOUT = Duration.ofSeconds(30);

    private final MupenSetup setup;
    private final N64Rom rom;
    private final Path folder;
    private final Optional<Path> renderer;
    private final Optional<Path> lowLevelRsp;

    /** @param parent where it may make a folder, from which libraries can be loaded */
    public MoviePlayer(MupenSetup setup, N64Rom rom, Path parent) throws IOException {
        this.setup = setup;
        this.rom = rom;
        this.renderer = setup.renderer();
        this.lowLevelRsp = setup.lowLevelRsp();
        this.folder = Files.createTempDirectory(parent, "replay").toAbsolutePath();
        for (String plugin : List.of(VIDEO_PLUGIN, INPUT_PLUGIN)) {
            try (InputStream library = Objects.requireNonNull(MoviePlayer.class.getResourceAsStream(plugin))) {
                Files.copy(library, folder.resolve(plugin));
            }
        }
        Files.write(folder.resolve("rom.z64"), BootableRom.imageOf(rom));
    }

    /** Plays with the user's renderer. */
    MovieRun start(Movie movie, Movie.Timing timing, Map<String, String> variables) throws IOException {
        return start(movie, timing, variables, renderer, List.of());
    }

    /** Plays with no renderer and a low-level RSP, so that every draw is an RDP command. It is empty if there is no such plugin. */
    Optional<MovieRun> startAtLowLevel(Movie movie, Movie.Timing timing) throws IOException {
        if (lowLevelRsp.isEmpty()) {
            return Optional.empty();
        }
        List<String> options =
                List.of("--rsp", lowLevelRsp.get().toString(), "--set", "rsp-cxd4[DisplayListToGraphicsPlugin]=False");
        return Optional.of(start(movie, timing, Map.of(), Optional.empty(), options));
    }

    /** Runs from power-on with no input, no renderer and a low-level RSP, and returns the states that are drawn. */
    public Set<RdpState> playWithoutInput(int fields) throws IOException, InterruptedException {
        List<Input> nothing = Collections.nCopies(fields, Input.NONE);
        Movie movie = new Movie(SaveData.BLANK, nothing, nothing, 60, Set.of());
        MovieRun.Outcome outcome = startAtLowLevel(movie, Movie.Timing.FIELDS)
                .orElseThrow(() -> new IOException("mupen64plus has no low-level RSP plugin"))
                .await(() -> false, _ -> {});
        if (outcome.failure().isPresent()) {
            throw new IOException(outcome.failure().get());
        }
        return outcome.states();
    }

    private MovieRun start(
            Movie movie, Movie.Timing timing, Map<String, String> variables, Optional<Path> video, List<String> options)
            throws IOException {
        Path run = folder.resolve("run");
        Folders.delete(run);
        MovieFiles.write(rom, movie, timing, Files.createDirectories(run), "movie");
        List<String> command = new ArrayList<>(setup.command());
        command.addAll(
                List.of("--configdir", copySettings(run.resolve("settings")).toString()));
        command.addAll(List.of("--gfx", folder.resolve(VIDEO_PLUGIN).toString()));
        command.addAll(List.of("--input", folder.resolve(INPUT_PLUGIN).toString()));
        command.addAll(List.of("--audio", "dummy", "--nospeedlimit"));
        command.addAll(List.of("--set", "Core[SaveSRAMPath]=" + run + "/"));
        command.addAll(List.of("--set", "Core[RandomizeInterrupt]=False"));
        // Otherwise it opens the computer's camera, in case the game has a Game Boy's.
        command.addAll(List.of("--set", "Core[GbCameraVideoCaptureBackend1]=dummy"));
        command.addAll(List.of("--set", "Video-General[VerticalSync]=False"));
        command.addAll(video.isEmpty() ? List.of("--noosd") : List.of());
        command.addAll(options);
        command.add(folder.resolve("rom.z64").toString());

        ProcessBuilder emulator = new ProcessBuilder(command);
        Map<String, String> environment = emulator.environment();
        environment.clear();
        environment.putAll(setup.environment());
        environment.putAll(variables);
        environment.put("PREHEAT_MOVIE", run.toString());
        environment.put("PREHEAT_BY_FIELD", timing == Movie.Timing.POLLS ? "0" : "1");
        environment.put("PREHEAT_RENDERER", video.map(Path::toString).orElse(""));
        long fields = Math.max(movie.fields(), movie.samples(timing).size());
        environment.put("PREHEAT_FIELD_LIMIT", String.valueOf(2 * fields + SPARE_FIELDS));
        return new MovieRun(emulator, video.isPresent() ? RENDERER_TIMEOUT : EMULATOR_TIMEOUT);
    }

    private Path copySettings(Path copy) throws IOException {
        Files.createDirectories(copy);
        for (File file :
                Objects.requireNonNullElse(setup.settingsFolder().toFile().listFiles(), new File[0])) {
            if (file.isFile()) {
                Files.copy(file.toPath(), copy.resolve(file.getName()));
            }
        }
        return copy;
    }

    @Override
    public void close() throws IOException {
        Folders.delete(folder);
    }
}
