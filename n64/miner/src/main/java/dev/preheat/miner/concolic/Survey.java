package dev.preheat.miner.concolic;

import dev.preheat.miner.search.WatchList;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprSlice;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What some frames showed when they were traced with all of memory symbolic.
 *
 * @param steering the variables on which any decision depended
 * @param uses the first for each edge
 */
record Survey(List<Symbol.Variable> steering, List<Use> uses) {
    /** A decision, and the few symbols that it depends on. */
    record Use(Decision decision, List<Expr> symbols) {}

    /** What a surveyed frame costs, in plain ones. */
    static final long FRAME_COST = 10;

    /** A decision with more variables than this says little of any of them. */
    private static final int FEW_VARIABLES = 6;

    /** How many of the decisions are looked into. */
    private static final int MAX_USES = 4000;

    static Survey of(SymbolicTrace trace) {
        Set<Integer> edges = new HashSet<>();
        List<Use> uses = trace.decisions().stream()
                .filter(decision -> Long.bitCount(decision.subject().support) <= FEW_VARIABLES)
                .filter(decision -> edges.add(decision.otherEdge()))
                .limit(MAX_USES)
                .map(decision -> new Use(decision, ExprSlice.symbolsOf(List.of(decision.subject()))))
                .filter(use -> use.symbols().size() <= FEW_VARIABLES)
                .filter(use -> use.symbols().stream().noneMatch(node -> isOfRepeatedCall(node, trace)))
                .toList();
        return new Survey(trace.steeringVariables(), uses);
    }

    /** A level is loaded once. What is called again and again draws a letter or plays a sound. */
    private static boolean isOfRepeatedCall(Expr node, SymbolicTrace trace) {
        return node.symbol instanceof Symbol.Assigned assigned
                && assigned.target() instanceof Symbol.Argument
                && !trace.wasVisitedOnce(assigned.site());
    }

    void addTo(WatchList watchList) {
        watchList.addAll(steering);
        for (Use use : uses) {
            watchList.relate(use.symbols().stream()
                    .flatMap(node ->
                            node.symbol instanceof Symbol.Variable variable ? Stream.of(variable) : Stream.empty())
                    .toList());
        }
    }
}
