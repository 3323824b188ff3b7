package dev.preheat.miner.concolic;

import static java.util.Objects.requireNonNull;

import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.solver.BranchNegator;
import dev.preheat.miner.solver.Z3Session;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.StableHash;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** What the solver has been asked of each edge and what came of it, so that it backs off from what does not pay. */
public final class SolverHistory {
    /** An edge that depends on symbols and that no real input has taken. */
    public record Unresolved(int site, Reason reason) {}

    public enum Reason {
        NOT_TRIED("there was no time to try it"),
        IMPOSSIBLE("no input takes it from the places tried"),
        TOO_HARD("the solver gave up"),
        DIVERGED("it was solved, but the run went another way"),
        FORCED("it turns on a variable that no input was found to set, and was forced");

        public final String text;

        Reason(String text) {
            this.text = text;
        }
    }

    /** A branch just before {@code guardedEdge}, which a run does not come to if it takes {@code wrongEdge}. */
    private record Guard(int wrongEdge, int guardedEdge) {}

    private static final class EdgeRecord {
        int site;
        boolean isBranch;
        boolean forced;
        Reason reason = Reason.NOT_TRIED;

        /**
         * The solver's effort since this edge last led to anything new, by how many symbols the decision had. That a few
         * cannot take it says little of what more can do.
         */
        final Map<Integer, Long> wasted = new HashMap<>();

        /** The effort on queries that it gave up, which more symbols only make harder. */
        long wastedOnHard;

        /** Whether some values would take it, if the decisions before it were no matter. */
        boolean hasSolution;

        /** How often a guard before it has been passed again for its sake, likewise by the guard's symbols. */
        final Map<Integer, Integer> approaches = new HashMap<>();

        int approachesBy(Decision guard) {
            return approaches.getOrDefault(symbolCount(guard), 0);
        }

        Unresolved unresolved() {
            return new Unresolved(site, forced && reason == Reason.NOT_TRIED ? Reason.FORCED : reason);
        }
    }

    /** After wasting this much on an edge, about a tenth of a second, Z3 is asked about one time in six. */
    private static final double WASTE_UNIT = 4_000_000;

    // In those units: what a query is charged beforehand for having floats, or for an edge that is already covered.
    private static final double FLOAT_WASTE = 1;
    private static final double COVERED_EDGE_WASTE = 0.1;

    /** The part of its waste that counts against an edge that is wanted. */
    private static final double OPEN_EDGE_DISCOUNT = 0.5;

    private static final int BACKOFF_EXPONENT = 3;

    /** Up to this backoff Z3 is always asked. Past it, the chance falls in proportion. */
    private static final double ALWAYS_ADMITTED = 1.5;

    /** How many of the decisions before a branch count as its guards. */
    private static final int MAX_GUARDS = 3;

    /** So many approaches to an edge are admitted. After that, the chance falls with the square of their number. */
    private static final double FREE_APPROACHES = 12;

    private static final int MAX_SHAPES = 200_000;

    private final Coverage coverage;
    private final SplittableRandom random;
    private final Map<Integer, EdgeRecord> edges = new TreeMap<>();
    private final Map<Integer, Set<Guard>> guardsBySite = new HashMap<>();
    private final Map<Long, List<Long>> hints = new HashMap<>();
    private final Set<Long> impossible = new HashSet<>();
    private final Map<Long, Integer> attempts = new HashMap<>();

    public SolverHistory(Coverage coverage, SplittableRandom random) {
        this.coverage = coverage;
        this.random = random;
    }

    /** Whether the other way from a decision has yet to be seen. */
    boolean isOpen(Decision decision) {
        EdgeRecord edge = recordOf(decision);
        return edge.isBranch ? !coverage.contains(decision.otherEdge()) : edge.reason == Reason.NOT_TRIED;
    }

    /**
     * Notes the guards of each open branch in a trace: the conditions that it is nested in. The values that first passed
     * them may leave no way to pass the branch too, so they have to be passed in other ways, although that is not new.
     */
    void noteGuards(List<Decision> decisions) {
        for (int index = 0; index < decisions.size(); index++) {
            Decision guarded = decisions.get(index);
            if (guarded.kind() != Decision.Kind.BRANCH || guarded.subject().hasFloats || !isOpen(guarded)) {
                continue;
            }
            for (Decision before : decisions.subList(Math.max(0, index - MAX_GUARDS), index)) {
                if (before.kind() == Decision.Kind.BRANCH
                        && before.frame() == guarded.frame()
                        && before.repeat() == 0
                        && before.site() != guarded.site()) {
                    guardsBySite
                            .computeIfAbsent(before.site(), _ -> new LinkedHashSet<>())
                            .add(new Guard(before.otherEdge(), guarded.otherEdge()));
                }
            }
        }
    }

    /** Whether the other way from a decision is open, or leads to an open edge that has a solution. */
    boolean isWanted(Decision decision) {
        return isOpen(decision) || guardedBy(decision).isPresent();
    }

    /** Whether to go on from one more solution that passes a guard. */
    boolean admitPastGuard(Decision decision) {
        Optional<EdgeRecord> guarded = guardedBy(decision)
                .filter(edge -> random.nextDouble() * Math.pow(edge.approachesBy(decision) / FREE_APPROACHES, 2) < 1);
        guarded.ifPresent(edge -> edge.approaches.merge(symbolCount(decision), 1, Integer::sum));
        return guarded.isPresent();
    }

    private Optional<EdgeRecord> guardedBy(Decision decision) {
        return guardsBySite.getOrDefault(decision.site(), Set.of()).stream()
                .filter(guard -> guard.wrongEdge() != decision.otherEdge() && !coverage.contains(guard.guardedEdge()))
                .map(guard -> requireNonNull(edges.get(guard.guardedEdge())))
                .filter(edge -> edge.hasSolution)
                .min(Comparator.comparingInt(edge -> edge.approachesBy(decision)));
    }

    boolean isImpossible(Decision decision) {
        return impossible.contains(decision.subject().shape);
    }

    /** From 1 up: grows with what Z3 has wasted on the edge. Floats take it a hundred times as long as integers. */
    double backoff(Decision decision) {
        EdgeRecord edge = recordOf(decision);
        long wasted = edge.wastedOnHard + edge.wasted.getOrDefault(symbolCount(decision), 0L);
        boolean isFirstTry = wasted == 0 && isOpen(decision);
        double waste = wasted / WASTE_UNIT + (decision.subject().hasFloats && !isFirstTry ? FLOAT_WASTE : 0);
        double counted = waste * (isWanted(decision) ? OPEN_EDGE_DISCOUNT : 1);
        return Math.pow(1 + counted + (isOpen(decision) ? 0 : COVERED_EDGE_WASTE), BACKOFF_EXPONENT);
    }

    boolean admitToZ3(Decision decision) {
        return !isImpossible(decision) && random.nextDouble() * backoff(decision) < ALWAYS_ADMITTED;
    }

    List<Long> hintFor(Decision decision) {
        return hints.getOrDefault(decision.subject().shape, List.of());
    }

    /** How often a decision of this very shape has been flipped. */
    int timesFlipped(Decision decision) {
        return attempts.getOrDefault(decision.subject().shape, 0);
    }

    /** Counts a solution for this turn of a loop, and returns how many there have been. */
    int countSolution(Decision decision) {
        return attempts.merge(StableHash.mix(decision.otherEdge(), decision.repeat()), 1, Integer::sum);
    }

    void record(Decision decision, BranchNegator.Result result, long work) {
        if (attempts.size() > MAX_SHAPES) {
            attempts.clear();
            hints.clear();
            impossible.clear();
        }
        attempts.merge(decision.subject().shape, 1, Integer::sum);
        EdgeRecord edge = recordOf(decision);
        if (result.verdict() == Z3Session.Verdict.TOO_HARD) {
            edge.wastedOnHard += work;
        } else {
            edge.wasted.merge(symbolCount(decision), work, Long::sum);
        }
        if (!result.solutions().isEmpty()) {
            hints.put(decision.subject().shape, result.hint());
            edge.reason = Reason.DIVERGED;
            edge.hasSolution = true;
        } else if (result.verdict() == Z3Session.Verdict.IMPOSSIBLE) {
            impossible.add(decision.subject().shape);
            edge.reason = Reason.IMPOSSIBLE;
        } else if (result.verdict() == Z3Session.Verdict.TOO_HARD) {
            edge.reason = Reason.TOO_HARD;
        }
    }

    void paidOff(Decision decision) {
        recordOf(decision).wasted.clear();
        recordOf(decision).wastedOnHard = 0;
    }

    /** Returns whether this is the first time. */
    boolean markForced(Decision decision) {
        EdgeRecord edge = recordOf(decision);
        boolean first = !edge.forced;
        edge.forced = true;
        return first;
    }

    public List<Unresolved> unresolved() {
        return edges.entrySet().stream()
                .filter(entry -> entry.getValue().isBranch && !coverage.contains(entry.getKey()))
                .map(entry -> entry.getValue().unresolved())
                .sorted(Comparator.comparing(Unresolved::site, Integer::compareUnsigned))
                .toList();
    }

    /** Floats are hard however many symbols they have, so those all count as one case. */
    private static int symbolCount(Decision decision) {
        return decision.subject().hasFloats ? 0 : Long.bitCount(decision.subject().support);
    }

    private EdgeRecord recordOf(Decision decision) {
        EdgeRecord edge = edges.computeIfAbsent(decision.otherEdge(), _ -> new EdgeRecord());
        edge.site = decision.site();
        edge.isBranch = decision.kind() == Decision.Kind.BRANCH;
        return edge;
    }
}
