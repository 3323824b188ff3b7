package dev.preheat.miner;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.n64.N64Controls;
import dev.preheat.miner.n64.SaveImages;
import dev.preheat.n64.InputLog;
import dev.preheat.n64.SaveData;
import dev.preheat.store.BadDataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** People's play, as routes for the search to start from. */
final class StartingPoints {
    /** Twelve hours. */
    private static final long MAX_FRAMES = 12 * 3600 * 60;

    private StartingPoints() {}

    /** A log is played from the save that was recorded with it, or else from each of {@code saves}, or else from none. */
    static List<Route> read(List<Path> logs, List<Path> saves) throws IOException {
        List<Route> starts = new ArrayList<>();
        for (Path save : saves) {
            SaveImages.read(save).forEach(image -> starts.add(Route.powerOn(image)));
        }
        List<Route> routes = new ArrayList<>(starts);
        for (Path file : logs) {
            InputLog log = InputLog.read(file);
            if (log.frames() > MAX_FRAMES) {
                throw new BadDataException(file + ": is longer than the 12 hours that the miner plays");
            }
            long[] inputs = N64Controls.inputsOf(log);
            Path recorded = InputLog.saveBeside(file);
            List<Route> from = Files.exists(recorded)
                    ? List.of(Route.powerOn(SaveImages.changesIn(SaveData.read(recorded))))
                    : starts.isEmpty() ? List.of(Route.powerOn(Map.of())) : starts;
            from.forEach(start -> routes.add(start.then(inputs, inputs.length)));
        }
        return routes;
    }
}
