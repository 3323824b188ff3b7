package dev.preheat.miner.concolic;

import dev.preheat.miner.symbolic.Decision;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Picks the few decisions of a trace that are most worth flipping. */
final class FlipChooser {
    private static final int FLIPS_PER_TRACE = 20;
    private static final int FREE_FLIPS_OF_SAVE = 3;

    private final SolverHistory history;
    private final SplittableRandom random;

    FlipChooser(SolverHistory history, SplittableRandom random) {
        this.history = history;
        this.random = random;
    }

    /** A site's first decision is nearest to the place; its last has the most history; one got furthest in a loop. */
    List<Flip> choose(TraceWindow window, List<Decision> decisions, Map<Integer, Integer> distances) {
        Map<Integer, List<Flip>> byEdge = new LinkedHashMap<>();
        for (int index = 0; index < decisions.size(); index++) {
            Decision decision = decisions.get(index);
            boolean isMended = window.isOfSave() && window.expected().isLeftBy(decision);
            if (decision.kind().alternatives > 0 && !history.isImpossible(decision) && !isMended) {
                byEdge.computeIfAbsent(decision.otherEdge(), _ -> new ArrayList<>())
                        .add(new Flip(window, decisions.subList(0, index), decision));
            }
        }
        return byEdge.values().stream()
                .flatMap(flips -> IntStream.of(furthestInLoop(flips), 0, flips.size() - 1, random.nextInt(flips.size()))
                        .distinct()
                        .mapToObj(flips::get))
                .sorted(Comparator.comparing((Flip flip) -> !history.isOpen(flip.decision()))
                        .thenComparing(flip -> !history.isWanted(flip.decision()))
                        .thenComparingInt(flip -> history.timesFlipped(flip.decision()))
                        .thenComparingInt(
                                flip -> distances.getOrDefault(flip.decision().otherSite(), 0)))
                .filter(flip -> !window.isOfSave() || isWorthPlaying(flip, decisions.size()))
                .limit(FLIPS_PER_TRACE)
                .toList();
    }

    /**
     * A save's solution is played from power-on, which is too dear for each branch within a checksum. A trace's last branch
     * may be the check that turned the save down, although the game has passed it with a save of its own.
     */
    private boolean isWorthPlaying(Flip flip, int decisions) {
        return history.isWanted(flip.decision())
                || (flip.earlier().size() == decisions - 1
                        && random.nextInt(1 + history.timesFlipped(flip.decision())) < FREE_FLIPS_OF_SAVE);
    }

    private static int furthestInLoop(List<Flip> flips) {
        int furthest = 0;
        for (int index = 0; index < flips.size(); index++) {
            furthest = flips.get(index).decision().repeat()
                            >= flips.get(furthest).decision().repeat()
                    ? index
                    : furthest;
        }
        return furthest;
    }
}
