package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** Picks the runs through which a save is traced: from power-on to a landmark that comes after the game has read it. */
public final class SaveWindows {
    /** A save can only be traced from power-on, which bounds how far into the game. */
    private static final int MAX_FRAMES = 2000;

    private static final int WINDOWS_PER_BLANK_ONE = 4;

    private final SearchState searchState;
    private final SplittableRandom random;
    private final List<Route> readers = new ArrayList<>();
    private final Set<Map<Integer, Integer>> saves = new HashSet<>();

    /** It stands in for a blank one, so that its signature and checksum need not be solved again on each route. */
    private Map<Integer, Integer> newestSave = Map.of();

    public SaveWindows(SearchState searchState, SplittableRandom random) {
        this.searchState = searchState;
        this.random = random;
    }

    /** The window to the last landmark that a run added, if the save was read on the way. */
    public Optional<TraceWindow> after(SearchState.Gain gain, RunLog recording) {
        if (!recording.hasReadSave || gain.landmarks().isEmpty()) {
            return Optional.empty();
        }
        Route route = gain.landmarks().getLast().route;
        if (saves.add(route.save)) {
            newestSave = route.save;
        }
        if (route.frames >= MAX_FRAMES) {
            return Optional.empty();
        }
        readers.add(route);
        return Optional.of(windowTo(route));
    }

    public Optional<TraceWindow> any() {
        // A run that goes on from another has landmarks, but has not seen which of them come after the save is read.
        Route route = readers.isEmpty()
                ? searchState.archive.anyLandmark().route
                : readers.get(random.nextInt(readers.size()));
        return searchState.saveWasRead() && route.frames < MAX_FRAMES ? Optional.of(windowTo(route)) : Optional.empty();
    }

    private TraceWindow windowTo(Route route) {
        long[] inputs = Arrays.copyOf(
                route.allInputs(), (int) route.frames + ConcolicExecutor.REST_TURNS * searchState.framesPerTurn());
        boolean keepsSave = !route.save.isEmpty() || random.nextInt(WINDOWS_PER_BLANK_ONE) == 0;
        return TraceWindow.of(SymbolicTrace.Mode.SAVE, Route.powerOn(keepsSave ? route.save : newestSave), inputs, 1);
    }
}
