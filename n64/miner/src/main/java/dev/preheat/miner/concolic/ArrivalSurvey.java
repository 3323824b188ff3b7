package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Surveys the last frames before the game came to a new scene, for the {@link Selector}s that chose it. Such a one may be
 * read only once, on the way in, and in the very frame that sets it. It may also be just the argument of a call.
 *
 * <p>Runs that were forced are surveyed too. That is how a warp is taken: forcing its flag shows where the game reads the
 * destination, which is then forced as well.
 */
public final class ArrivalSurvey implements MiningJob.Source {
    private static final int TURNS = 3;
    private static final int MAX_WAITING = 512;

    private final SearchState searchState;
    private final Consumer<Selector> found;
    private final Deque<Route> real = new ArrayDeque<>();
    private final Deque<Route> forced = new ArrayDeque<>();
    private boolean wasForced;

    ArrivalSurvey(SearchState searchState, Consumer<Selector> found) {
        this.searchState = searchState;
        this.found = found;
    }

    /** Takes a run with real input. A level is chosen before its files are loaded, which may be long before it is drawn. */
    public void learn(SearchState.Gain gain, RunLog recording) {
        gain.loads().stream().limit(1).forEach(load -> real.add(recording.routeThrough(load.frame())));
        real.addAll(gain.scenes());
    }

    /** Takes a forced run, at the frames where it first loaded or drew what real input has not, and ran most new code. */
    void learnForced(RunLog recording) {
        Optional<Integer> loading = recording.loads.values().stream()
                .filter(load -> !searchState.hasLoaded(load.file().start()))
                .findFirst()
                .map(RunLog.Load::frame);
        Optional<Integer> drawing = recording.frames.stream()
                .filter(frame -> !frame.shaders().stream().allMatch(searchState.findings::hasRealRoute))
                .findFirst()
                .map(RunLog.Frame::number);
        Optional<Integer> running = recording.frames.stream()
                .max(Comparator.comparingInt(frame -> frame.edges().size()))
                .map(RunLog.Frame::number);
        if (forced.size() < MAX_WAITING) {
            Stream.of(loading, drawing, running)
                    .flatMap(Optional::stream)
                    .distinct()
                    .forEach(frame -> forced.add(recording.routeThrough(frame)));
        }
    }

    /** The two kinds take turns. */
    @Override
    public Optional<MiningJob> next() {
        wasForced = real.isEmpty() || (!wasForced && !forced.isEmpty());
        return Optional.ofNullable((wasForced ? forced : real).poll()).map(this::survey);
    }

    private MiningJob survey(Route arrived) {
        long[] inputs = arrived.lastInputs(
                (int) Math.min((long) TURNS * searchState.framesPerTurn(), arrived.framesUnforced()));
        Route start = arrived.withoutLast(inputs.length);
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(start);
        return new MiningJob(plan.frames() + Survey.FRAME_COST * inputs.length, worker -> {
            worker.goTo(plan);
            SymbolicTrace trace = new SymbolicTrace(SymbolicTrace.Mode.SURVEY, 1).withAssignments();
            worker.trace(trace, inputs);
            Survey survey = Survey.of(trace);
            return () -> {
                if (!start.isForced) {
                    survey.addTo(searchState.watchList);
                }
                Selector.allIn(survey, start, inputs).forEach(found);
            };
        });
    }
}
