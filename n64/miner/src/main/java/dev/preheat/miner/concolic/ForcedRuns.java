package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.search.InputGenerator;
import dev.preheat.miner.search.SearchState;
import dev.preheat.store.Blob;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Plays on after an {@link Intervention}, and keeps the shaders as guesses unless the game breaks. The archive never hears of
 * these runs, so its routes stay ones that a player could take.
 */
public final class ForcedRuns {
    /** Long enough for a crash to show. */
    static final int PLAYED_FRAMES = 240;

    // A game that works so many times as hard as usual, beyond what loading a scene takes, has run away.
    private static final long RUNAWAY_FACTOR = 10;
    private static final long WORK_OF_LOADING = 3_000_000;

    /** A run with more new shaders than this is taken to be drawing garbage. */
    private static final int MAX_NEW_SHADERS = 48;

    private final SearchState searchState;
    private final InputGenerator generator;
    private final LongSupplier workPerFrame;
    private final Consumer<Route> scan;
    private final Coverage coverage = new Coverage();

    /** {@code scan} hears of each forced route at whose end there may be new display lists in memory. */
    public ForcedRuns(
            SearchState searchState, InputGenerator generator, LongSupplier workPerFrame, Consumer<Route> scan) {
        this.searchState = searchState;
        this.generator = generator;
        this.workPerFrame = workPerFrame;
        this.scan = scan;
    }

    /** What is forced may draw garbage, which must leave room for better guesses. */
    boolean hasRoom() {
        return searchState.findings.roomForGuesses() > searchState.findings.real();
    }

    MiningJob play(Route start, long[] inputs, Consumer<RunLog> afterwards) {
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(start);
        long maxWork = WORK_OF_LOADING + RUNAWAY_FACTOR * workPerFrame.getAsLong() * inputs.length;
        return new MiningJob(plan.frames() + inputs.length, worker -> {
            worker.goTo(plan);
            RunLog recording = worker.record(start, inputs, List.of(), maxWork);
            return () -> afterwards.accept(recording);
        });
    }

    /** Takes the shaders of a run, and returns false if the game broke. {@code followUps} get jobs that play on from a find. */
    boolean keep(RunLog recording, Deque<Supplier<MiningJob>> followUps) {
        Map<Blob, Route> fresh = new LinkedHashMap<>();
        for (RunLog.Frame frame : recording.frames) {
            frame.shaders().stream()
                    .filter(shader -> !searchState.findings.contains(shader))
                    .forEach(shader -> fresh.put(shader, recording.routeThrough(frame.number())));
        }
        if (recording.stuck || fresh.size() > MAX_NEW_SHADERS) {
            return false;
        }
        fresh.forEach(searchState.findings::addGuess);
        if (!fresh.isEmpty()) {
            Route end = scanAtEndOf(recording);
            followUps.add(() -> play(
                    end,
                    generator.play(InputGenerator.Style.MIXED, PLAYED_FRAMES, searchState.framesPerTurn()),
                    played -> keep(played, followUps)));
        }
        return true;
    }

    Route scanAtEndOf(RunLog recording) {
        Route end = recording.routeThrough(recording.length - 1);
        scan.accept(end);
        return end;
    }

    /** Returns whether a run took an edge or drew a shader that none had, and notes its edges. */
    boolean isNew(RunLog recording) {
        boolean isNew = false;
        for (RunLog.Frame frame : recording.frames) {
            for (int edge : frame.edges()) {
                isNew |= !searchState.coverage.contains(edge) && coverage.add(edge);
            }
            isNew |= !frame.shaders().stream().allMatch(searchState.findings::contains);
        }
        return isNew;
    }
}
