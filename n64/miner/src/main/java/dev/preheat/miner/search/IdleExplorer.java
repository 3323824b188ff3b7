package dev.preheat.miner.search;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongSupplier;

/** Leaves the game alone for a long time, for whatever a timer or a cut scene hides. */
public final class IdleExplorer implements MiningJob.Source {
    private record Wait(Route end, long frames, int serial) {}

    private static final int FIRST_FRAMES = 120;
    private static final int MAX_FRAMES = 1 << 16;

    private final SearchState searchState;
    private final LongSupplier framesPerJob;

    /** The one that has waited least goes on next, for as long again. */
    private final Queue<Wait> waits = new PriorityQueue<>(
            Comparator.comparingLong(Wait::frames).thenComparing(Wait::serial, Comparator.reverseOrder()));

    private int serial;

    public IdleExplorer(SearchState searchState, LongSupplier framesPerJob) {
        this.searchState = searchState;
        this.framesPerJob = framesPerJob;
    }

    public void waitAt(Route route) {
        waits.add(new Wait(route, 0, serial++));
    }

    @Override
    public Optional<MiningJob> next() {
        return Optional.ofNullable(waits.poll()).map(this::goOn);
    }

    private MiningJob goOn(Wait wait) {
        long[] nothing =
                new long[Math.clamp(Math.min(wait.frames(), framesPerJob.getAsLong()), FIRST_FRAMES, MAX_FRAMES)];
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(wait.end());
        return new MiningJob(plan.frames() + nothing.length, worker -> {
            worker.goTo(plan);
            RunLog recording = worker.record(wait.end(), nothing, List.of());
            Route end = worker.keepEndOf(recording);
            return () -> {
                searchState.learn(recording);
                if (!recording.stuck) {
                    waits.add(new Wait(end, wait.frames() + nothing.length, wait.serial()));
                }
            };
        });
    }
}
