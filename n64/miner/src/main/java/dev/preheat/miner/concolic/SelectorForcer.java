package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.search.Walks;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gets to the levels and scenes that play would take hours to reach. It gives a {@link Selector} each of its other values,
 * just before the game reads it, and lets the game's own code load and draw whatever that chooses.
 *
 * <p>A short trial comes first. Only if that runs new code or loads new data is the game played on, and its shaders count
 * only if it does not then crash. What is read on the way is swept in turn, so two variables may be forced together.
 */
public final class SelectorForcer implements MiningJob.Source {
    /** One selector's values, which are tried upwards from 0 for as long as they lead somewhere. */
    private static final class Sweep {
        final Selector selector;
        int next;
        int failures;

        Sweep(Selector selector) {
            this.selector = selector;
        }
    }

    /** A sweep that is past the real value ends after so many values in a row that led nowhere. */
    private static final int MAX_FAILURES = 3;

    /** A variable is read in many places, such as where a level is loaded and where it is drawn. */
    private static final int SWEEPS_PER_VARIABLE = 3;

    /** So many more are kept for the places that are seldom seen: just after it is set, or after something else was forced. */
    private static final int RESERVED_SWEEPS = 2;

    private static final int MAX_SWEEPS = 2000;
    private static final int TRIAL_TURNS = 6;

    /** A variable that the game has been seen to change counts so many times as much as one that may be a constant. */
    private static final int CHANGED_WEIGHT = 4;

    /** A source of jobs, which finds more selectors for this one. */
    public final ArrivalSurvey arrivals;

    private final SearchState searchState;
    private final ForcedRuns runs;
    private final Map<Symbol, Set<Integer>> sitesSwept = new HashMap<>();
    private final List<Sweep> sweeps = new ArrayList<>();
    private final Deque<Supplier<MiningJob>> followUps = new ArrayDeque<>();

    public SelectorForcer(SearchState searchState, ForcedRuns runs) {
        this.searchState = searchState;
        this.runs = runs;
        this.arrivals = new ArrivalSurvey(searchState, this::add);
    }

    void add(Selector selector) {
        Set<Integer> sites = sitesSwept.computeIfAbsent(selector.target(), _ -> new HashSet<>());
        int most = SWEEPS_PER_VARIABLE + (selector.isAssigned() || selector.isNested() ? RESERVED_SWEEPS : 0);
        if (sites.size() < most && sites.add(selector.site)) {
            sweeps.add(new Sweep(selector));
        }
    }

    @Override
    public Optional<MiningJob> next() {
        sweeps.removeIf(sweep -> promise(sweep) == 0);
        if (sweeps.size() > MAX_SWEEPS) {
            sweeps.sort(Comparator.comparingDouble(this::promise).reversed());
            sweeps.subList(MAX_SWEEPS, sweeps.size()).clear();
        }
        if (!runs.hasRoom()) {
            return Optional.empty();
        } else if (!followUps.isEmpty()) {
            return Optional.of(followUps.remove().get());
        }
        return sweeps.stream().max(Comparator.comparingDouble(this::promise)).map(this::trial);
    }

    /** Nothing is known against a selector that is not watched, such as an argument. */
    private double promise(Sweep sweep) {
        int weight = searchState
                .watchList
                .find(sweep.selector.target())
                .map(statistics -> !statistics.maySelect() ? 0 : statistics.hasChanged() ? CHANGED_WEIGHT : 1)
                .orElse(1);
        boolean hasEnded = sweep.failures >= MAX_FAILURES || sweep.next > Selector.MAX_VALUE;
        return hasEnded ? 0 : (double) weight * sweep.selector.weight / (1 + sweep.failures);
    }

    /** The sweep is put aside until its trial has ended. */
    private MiningJob trial(Sweep sweep) {
        sweeps.remove(sweep);
        sweep.next += sweep.next == sweep.selector.value ? 1 : 0;
        int value = sweep.next++;
        Route forced = sweep.selector.forcedTo(value);
        int restFrames = TRIAL_TURNS * searchState.framesPerTurn();
        return runs.tryOut(forced, sweep.selector.inputsThenRest(restFrames), recording -> {
            if (!recording.stuck && runs.isNew(recording)) {
                long[] inputs = sweep.selector.inputsThenRest(restFrames + Walks.FRAMES_PER_JOB);
                followUps.add(() -> runs.play(forced, inputs, (played, end) -> played(sweep, played, end)));
            } else {
                sweep.failures += value > sweep.selector.value ? 1 : 0;
                sweeps.add(sweep);
            }
        });
    }

    /** A run that crashed is surveyed too, since a flag alone may warp to a destination that was never set. */
    private void played(Sweep sweep, RunLog recording, Route end) {
        sweep.failures = runs.keep(recording, end).isPresent() ? 0 : sweep.failures + 1;
        sweeps.add(sweep);
        if (!sweep.selector.isNested()) {
            arrivals.learnForced(recording);
        }
    }
}
