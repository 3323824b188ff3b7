package dev.preheat.miner.search;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.store.Blob;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Looks through the game's memory in each scene, for the shaders of what is loaded there and has not been drawn. Late in
 * the run it looks through the game's medium too.
 */
public final class MemoryScan implements MiningJob.Source {
    /** In instructions. */
    private static final long SCAN_COST = 1_000_000;

    private final SearchState searchState;
    private final Deque<Route> scenes = new ArrayDeque<>();
    private final BooleanSupplier isLate;
    private boolean hasScannedMedium;

    public MemoryScan(SearchState searchState, BooleanSupplier isLate) {
        this.searchState = searchState;
        this.isLate = isLate;
    }

    public void scanAt(Route route) {
        scenes.addFirst(route);
    }

    @Override
    public Optional<MiningJob> next() {
        if (!hasScannedMedium && isLate.getAsBoolean()) {
            hasScannedMedium = true;
            return Optional.of(scanMedium());
        }
        return Optional.ofNullable(scenes.poll()).map(this::scan);
    }

    private MiningJob scan(Route route) {
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(route);
        List<Blob> known = known();
        return new MiningJob(plan.frames(), worker -> {
            worker.goTo(plan);
            List<Blob> shaders = worker.guest.shadersInMemory(known);
            worker.charge(SCAN_COST);
            return () -> shaders.forEach(searchState.findings::addUndrawn);
        });
    }

    /** A medium also holds what the game never draws, so it gets only half of the room that is left. */
    private MiningJob scanMedium() {
        List<Blob> known = known();
        return new MiningJob(0, worker -> {
            List<Blob> shaders = worker.guest.shadersInMedium(known);
            worker.charge(SCAN_COST);
            return () -> shaders.stream()
                    .filter(shader -> !searchState.findings.contains(shader))
                    .limit(Math.max(0, searchState.findings.roomForGuesses() / 2))
                    .toList()
                    .forEach(searchState.findings::addUndrawn);
        });
    }

    private List<Blob> known() {
        return searchState.findings.all().stream()
                .filter(finding -> finding.realRoute() != null)
                .map(Findings.Finding::shader)
                .toList();
    }
}
