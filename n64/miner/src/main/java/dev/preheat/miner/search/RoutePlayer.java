package dev.preheat.miner.search;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Plays routes that the search did not make, a few seconds at a time, so that it can set out from anywhere along them. */
public final class RoutePlayer implements MiningJob.Source {
    /** {@code reached} is how far {@code whole} has been played. */
    private record Playing(Route reached, Route whole, BooleanSupplier isWanted) {}

    private static final int FRAMES_PER_JOB = 300;

    /** A person's progress may run no new code, so a place is also kept after so many jobs. */
    private static final int JOBS_PER_LANDMARK = 6;

    private final SearchState searchState;

    /** They take turns, so that a long one holds up no other. */
    private final Deque<Playing> routes = new ArrayDeque<>();

    public RoutePlayer(SearchState searchState) {
        this.searchState = searchState;
    }

    /** It is dropped as soon as {@code isWanted} fails. */
    public void add(Route route, BooleanSupplier isWanted) {
        routes.add(new Playing(route.segments().getFirst(), route, isWanted));
    }

    @Override
    public Optional<MiningJob> next() {
        Playing playing = routes.poll();
        while (playing != null && !playing.isWanted().getAsBoolean()) {
            playing = routes.poll();
        }
        return Optional.ofNullable(playing).map(this::goOn);
    }

    private MiningJob goOn(Playing playing) {
        long left = playing.whole().frames - playing.reached().frames;
        int count = (int) Math.min(left, FRAMES_PER_JOB);
        long[] inputs = playing.whole().withoutLast(left - count).lastInputs(count);
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(playing.reached());
        List<Symbol.Variable> watched = searchState.watchList.watched();
        return new MiningJob(plan.frames() + inputs.length, worker -> {
            worker.goTo(plan);
            RunLog recording = worker.record(playing.reached(), inputs, watched);
            Route end = worker.keepEndOf(recording);
            return () -> {
                searchState.learn(recording);
                boolean hasEnded = end.frames == playing.whole().frames;
                if (!recording.stuck && (hasEnded || end.frames % (JOBS_PER_LANDMARK * FRAMES_PER_JOB) == 0)) {
                    searchState.addLandmark(end, recording);
                }
                if (!recording.stuck && !hasEnded) {
                    routes.add(new Playing(end, playing.whole(), playing.isWanted()));
                }
            };
        });
    }
}
