package dev.preheat.miner.solver;

import static java.util.Objects.requireNonNull;

import dev.preheat.miner.symbolic.Controls;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.ExprSlice;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds values that make one decision of a trace go another way.
 *
 * <p>It frees as few symbols as it can, and keeps the earlier decisions that they take part in. If that fails it
 * drops those that other symbols take part in too, or else all (QSYM's optimistic solving): the run may then break a
 * checksum, which the next trace repairs.
 */
public final class BranchNegator {
    /**
     * What solving a decision gave.
     *
     * @param verdict why there are no solutions, or no more, or only an optimistic one
     * @param solutions the symbols to change, for each other outcome
     * @param hint values for the decision's symbols, in order, that may also suit another decision of the same shape
     */
    public record Result(Z3Session.Verdict verdict, List<Map<Symbol, Long>> solutions, List<Long> hint) {}

    /** Which of the earlier decisions a query keeps. */
    private enum Kept {
        NONE,
        /** Those over the free symbols alone, such as a check of their range. */
        OWN,
        /** All that the free symbols could upset. */
        PATH
    }

    private static final int MAX_CONSTRAINTS = 150;

    /** A comparison with more symbols than this may be a checksum, which is best met by changing the stored sum. */
    private static final int FEW_SYMBOLS = 8;

    private final Z3Session solver;
    private final List<Decision> earlier;
    private final Expr subject;
    private final Decision.Kind kind;
    private final List<Expr> symbols;
    private final boolean mayAskZ3;

    private Z3Session.Verdict verdict = Z3Session.Verdict.SOLVED;

    /** The first thing to try. */
    private Map<Symbol, Long> hinted = new LinkedHashMap<>();

    /** All must be 1: the subject differs from each value that it has had. */
    private final List<Expr> goals = new ArrayList<>();

    /** Without {@code mayAskZ3} it only tries {@code hint} and guesses. */
    public BranchNegator(
            Z3Session solver, List<Decision> earlier, Decision decision, List<Long> hint, boolean mayAskZ3) {
        this.solver = solver;
        this.earlier = earlier;
        this.subject = decision.subject();
        this.kind = decision.kind();
        this.symbols = ExprSlice.symbolsOf(List.of(subject));
        this.mayAskZ3 = mayAskZ3;
        goals.add(Formulas.not(decision.sameOutcome()));
        for (int i = 0; i < hint.size() && hint.size() == symbols.size(); i++) {
            hinted.put(requireNonNull(symbols.get(i).symbol), hint.get(i));
        }
    }

    public Result flip() {
        List<Map<Symbol, Long>> solutions = new ArrayList<>();
        while (solutions.size() < kind.alternatives) {
            Z3Session.Answer answer = solve(solutions.isEmpty());
            if (!answer.isSolved() && solutions.isEmpty()) {
                return new Result(answer.verdict(), solutions, List.of());
            } else if (!answer.isSolved()) {
                verdict = answer.verdict();
                break;
            }
            solutions.add(answer.values());
            ExprSlice slice = new ExprSlice(List.of(subject), -1);
            long outcome = slice.evaluate(answer.values())[slice.placeOf(subject)];
            goals.add(Formulas.not(Formulas.binary(ExprOp.EQUAL, subject, outcome)));
        }
        return new Result(verdict, solutions, asHint(solutions.getFirst()));
    }

    private Z3Session.Answer solve(boolean optimistically) {
        if (symbols.size() > FEW_SYMBOLS) {
            Z3Session.Answer repaired = new Query(ExprSlice.symbolsOf(List.of(smallerSide())), Kept.PATH).solve();
            if (repaired.isSolved()) {
                return repaired;
            }
        }
        Z3Session.Answer alone = new Query(symbols, Kept.NONE).solve();
        if (!alone.isSolved()) {
            return alone;
        }
        hinted = alone.values();
        Query narrow = new Query(symbols, Kept.PATH);
        Z3Session.Answer answer = narrow.solve();
        // A save's related bytes are all that its checksum covers, which is easier to mend afterwards than to invert.
        boolean isOfSave = symbols.getFirst().symbol instanceof Symbol.SaveByte;
        if (!answer.isSolved() && answer.verdict() != Z3Session.Verdict.TOO_HARD && !isOfSave) {
            List<Expr> related = ExprSlice.symbolsOf(narrow.conditions);
            answer = related.size() > symbols.size() ? new Query(related, Kept.PATH).solve() : answer;
        }
        verdict = answer.verdict();
        if (answer.isSolved() || !optimistically) {
            return answer;
        }
        Z3Session.Answer inRange = new Query(symbols, Kept.OWN).solve();
        return inRange.isSolved() ? inRange : alone;
    }

    /** Goes down to where the subject first joins two symbolic values, and takes the one with fewer symbols. */
    private Expr smallerSide() {
        Expr node = subject;
        while (!node.operands.isEmpty()) {
            int left = Long.bitCount(node.left().support);
            int right = Long.bitCount(node.right().support);
            if (node.operands.size() == 2 && left > 0 && right > 0) {
                return left <= right ? node.left() : node.right();
            }
            node = left > 0 ? node.left() : node.right();
        }
        return node;
    }

    private List<Long> asHint(Map<Symbol, Long> solution) {
        return symbols.stream()
                .map(node -> solution.getOrDefault(node.symbol, node.value))
                .toList();
    }

    /** The goals over some free symbols, with some of the earlier decisions. */
    private final class Query {
        private final List<Expr> conditions = new ArrayList<>(goals);
        private final Map<Symbol, Long> traced = new LinkedHashMap<>();
        private final ExprSlice slice;

        Query(List<Expr> free, Kept kept) {
            long interest = 0;
            for (Expr node : free) {
                interest |= node.support;
                traced.put(requireNonNull(node.symbol), node.value);
            }
            for (int i = earlier.size() - 1; kept != Kept.NONE && i >= 0 && conditions.size() < MAX_CONSTRAINTS; i--) {
                long support = earlier.get(i).subject().support;
                if ((support & interest) != 0 && (kept == Kept.PATH || (support & ~interest) == 0)) {
                    conditions.add(earlier.get(i).sameOutcome());
                }
            }
            slice = new ExprSlice(conditions, interest);
        }

        Z3Session.Answer solve() {
            if (traced.keySet().containsAll(hinted.keySet()) && holds(hinted)) {
                return Z3Session.Answer.of(minimise(hinted));
            }
            solver.charge(RandomSolver.BUDGET);
            Optional<Map<Symbol, Long>> guess = RandomSolver.guess(slice, traced, this::holds);
            if (guess.isPresent() || !mayAskZ3) {
                return guess.map(values -> Z3Session.Answer.of(minimise(values)))
                        .orElse(Z3Session.Answer.none(Z3Session.Verdict.NOT_ASKED));
            }
            boolean hasFloats = conditions.stream().anyMatch(condition -> condition.hasFloats);
            Z3Session.Answer answer = hasFloats && ExhaustiveSolver.canSettle(slice, traced.keySet())
                    ? ExhaustiveSolver.settle(slice, traced.keySet(), this::holds, solver::charge)
                    : solver.solve(slice, conditions, traced.keySet());
            return answer.isSolved() ? Z3Session.Answer.of(minimise(answer.values())) : answer;
        }

        boolean holds(Map<Symbol, Long> changes) {
            long[] values = slice.evaluate(changes);
            return conditions.stream().allMatch(condition -> values[slice.placeOf(condition)] == 1);
        }

        /** Undoes each change that is not needed. A stray button would send the rest of the run somewhere else. */
        Map<Symbol, Long> minimise(Map<Symbol, Long> solution) {
            Map<Symbol, Long> changes = new LinkedHashMap<>(solution);
            changes.entrySet().removeIf(change -> change.getValue().equals(traced.get(change.getKey())));
            for (Symbol symbol : List.copyOf(changes.keySet())) {
                long original = requireNonNull(traced.get(symbol));
                boolean isButtons = symbol instanceof Symbol.Control control
                        && control.field().kind() == Controls.Kind.BUTTONS;
                if (!undo(changes, symbol, original, -1) && isButtons) {
                    IntStream.range(0, symbol.width()).forEach(bit -> undo(changes, symbol, original, 1L << bit));
                }
            }
            return changes;
        }

        private boolean undo(Map<Symbol, Long> changes, Symbol symbol, long original, long bits) {
            long before = requireNonNull(changes.get(symbol));
            long after = (before & ~bits) | (original & bits);
            changes.put(symbol, after);
            if (after == before || holds(changes)) {
                return true;
            }
            changes.put(symbol, before);
            return false;
        }
    }
}
