package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.Intervention;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** A small variable that a game was seen to choose something by, and so may be the number of a level, a scene or a character. */
final class Selector {
    static final int MAX_VALUE = 127;

    /** The index of a table comes with the table's address, and perhaps with the size of an entry. */
    private static final int MAX_VARIABLES = 3;

    private static final int JUMP_WEIGHT = 8;
    private static final int INDEX_WEIGHT = 4;
    private static final int BRANCH_WEIGHT = 1;

    final Symbol.Variable variable;
    final long value;

    /** Where the game's code decides by it. */
    final int site;

    /** How strongly that use suggests a selector. */
    final int weight;

    /** The game makes the decision when {@link #inputs} are played from here. */
    final Route start;

    private final long[] inputs;

    /** Where it must be overwritten, if the game sets it after {@link #start}. */
    private final OptionalInt reloadSite;

    private Selector(
            Symbol.Variable variable,
            long value,
            Decision decision,
            Route start,
            long[] inputs,
            OptionalInt reloadSite) {
        this.variable = variable;
        this.value = value;
        this.site = decision.site();
        this.weight = switch (decision.kind()) {
            case VALUE -> JUMP_WEIGHT;
            case ASSUMPTION -> INDEX_WEIGHT;
            case BRANCH -> BRANCH_WEIGHT;
        };
        this.start = start;
        this.inputs = inputs;
        this.reloadSite = reloadSite;
    }

    /** Those of a survey in which {@code inputs} were played from {@code start}. */
    static List<Selector> allIn(Survey survey, Route start, long[] inputs) {
        List<Selector> selectors = new ArrayList<>();
        for (Survey.Use use : survey.uses()) {
            for (Expr node : use.symbols()) {
                if (use.symbols().size() > MAX_VARIABLES || !maySelect(node, use.decision())) {
                    continue;
                }
                if (node.symbol instanceof Symbol.Variable variable && !variable.isFloat()) {
                    selectors.add(
                            new Selector(variable, node.value, use.decision(), start, inputs, OptionalInt.empty()));
                } else if (node.symbol instanceof Symbol.Reload(Symbol.Variable variable, int site, int frame)) {
                    long[] rest = Arrays.copyOfRange(inputs, frame, inputs.length);
                    selectors.add(new Selector(
                            variable,
                            node.value,
                            use.decision(),
                            start.then(inputs, frame),
                            rest,
                            OptionalInt.of(site)));
                }
            }
        }
        return selectors;
    }

    /** A whole word that is used as it is, as part of a shader or as a null pointer, chooses nothing. */
    private static boolean maySelect(Expr symbol, Decision decision) {
        boolean isCopied = decision.kind() == Decision.Kind.VALUE
                && symbol.width >= Integer.SIZE
                && symbol.value == decision.subject().value;
        return Long.compareUnsigned(symbol.value, MAX_VALUE) <= 0 && !isCopied;
    }

    boolean isReloaded() {
        return reloadSite.isPresent();
    }

    /** The route from which the game decides by another value. */
    Route forcedTo(int other) {
        return reloadSite.isPresent()
                ? start.then(new Intervention.OverwriteAtSite(reloadSite.getAsInt(), variable, other))
                : start.overwriting(variable, other);
    }

    /** The inputs that lead to the decision, and then a rest. */
    long[] inputsThenRest(int restFrames) {
        return Arrays.copyOf(inputs, inputs.length + restFrames);
    }
}
