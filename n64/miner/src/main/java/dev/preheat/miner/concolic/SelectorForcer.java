package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.search.VariableStatistics;
import dev.preheat.miner.search.Walks;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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
 * just before the frame that reads it, and lets the game's own code load and draw whatever that chooses.
 *
 * <p>A short trial comes first. Only if that runs new code or loads new data is the game played on, and its shaders count
 * only if it does not then crash.
 */
public final class SelectorForcer implements MiningJob.Source {
    /** One selector's values, which are tried upwards from 0 for as long as they lead somewhere. */
    private static final class Sweep {
        final Selector selector;
        final Route start;
        final long[] inputs;
        int next;
        int failures;

        Sweep(Selector selector, Route start, long[] inputs) {
            this.selector = selector;
            this.start = start;
            this.inputs = inputs;
        }
    }

    /** A sweep that is past the real value ends after so many values in a row that led nowhere. */
    private static final int MAX_FAILURES = 3;

    /** A variable is read in many places, such as where a level is loaded and where it is drawn. */
    private static final int SWEEPS_PER_VARIABLE = 3;

    private static final int MAX_SWEEPS = 2000;
    private static final int TRIAL_TURNS = 6;

    /** A variable that the game has been seen to change counts so many times as much as one that may be a constant. */
    private static final int CHANGED_WEIGHT = 4;

    private final SearchState searchState;
    private final ForcedRuns runs;
    private final Map<Symbol.Variable, Set<Integer>> sitesSwept = new HashMap<>();
    private final List<Sweep> sweeps = new ArrayList<>();
    private final Deque<Supplier<MiningJob>> followUps = new ArrayDeque<>();

    public SelectorForcer(SearchState searchState, ForcedRuns runs) {
        this.searchState = searchState;
        this.runs = runs;
    }

    /** Takes a selector that the code at {@code site} reads when {@code inputs} are played from {@code start}. */
    void add(Selector selector, int site, Route start, long[] inputs) {
        Set<Integer> sites = sitesSwept.computeIfAbsent(selector.variable(), _ -> new HashSet<>());
        if (sweeps.size() < MAX_SWEEPS && sites.size() < SWEEPS_PER_VARIABLE && sites.add(site)) {
            sweeps.add(new Sweep(selector, start, inputs));
        }
    }

    @Override
    public Optional<MiningJob> next() {
        if (!runs.hasRoom()) {
            return Optional.empty();
        } else if (!followUps.isEmpty()) {
            return Optional.of(followUps.remove().get());
        }
        sweeps.removeIf(sweep -> promise(sweep) == 0);
        return sweeps.stream().max(Comparator.comparingDouble(this::promise)).map(this::trial);
    }

    private double promise(Sweep sweep) {
        int weight = searchState
                .watchList
                .find(sweep.selector.variable())
                .filter(VariableStatistics::maySelect)
                .map(statistics -> statistics.hasChanged() ? CHANGED_WEIGHT : 1)
                .orElse(0);
        boolean hasEnded = sweep.failures >= MAX_FAILURES || sweep.next > Selector.MAX_VALUE;
        return hasEnded ? 0 : (double) weight * sweep.selector.weight() / (1 + sweep.failures);
    }

    /** The sweep is put aside until its trial has ended. */
    private MiningJob trial(Sweep sweep) {
        sweeps.remove(sweep);
        sweep.next += sweep.next == sweep.selector.value() ? 1 : 0;
        int value = sweep.next++;
        Route forced = sweep.start.overwriting(sweep.selector.variable(), value);
        long[] inputs = Arrays.copyOf(sweep.inputs, sweep.inputs.length + TRIAL_TURNS * searchState.framesPerTurn());
        return runs.play(forced, inputs, (recording, _) -> {
            if (!recording.stuck && runs.isNew(recording)) {
                followUps.add(() -> runs.play(
                        forced, Arrays.copyOf(inputs, inputs.length + Walks.FRAMES_PER_JOB), (played, end) -> {
                            sweep.failures = runs.keep(played, end).isPresent() ? 0 : sweep.failures + 1;
                            sweeps.add(sweep);
                        }));
            } else {
                sweep.failures += value > sweep.selector.value() ? 1 : 0;
                sweeps.add(sweep);
            }
        });
    }
}
