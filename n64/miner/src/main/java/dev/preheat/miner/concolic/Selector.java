package dev.preheat.miner.concolic;

import static java.util.Objects.requireNonNull;

import dev.preheat.miner.execution.Intervention;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.Symbol;
import java.util.Arrays;
import java.util.List;

/**
 * A small variable or argument that a game was seen to choose something by, and so may be the number of a level, a scene or
 * a character.
 */
final class Selector {
    static final int MAX_VALUE = 127;

    /** The index of a table comes with the table's address, and perhaps with the size of an entry. */
    private static final int MAX_VARIABLES = 3;

    private static final int JUMP_WEIGHT = 8;
    private static final int INDEX_WEIGHT = 4;
    private static final int BRANCH_WEIGHT = 1;

    final long value;

    /** Where the game's code decides by it. */
    final int site;

    /** How strongly that use suggests a selector. */
    final int weight;

    private final Symbol symbol;

    // The game makes the decision when the inputs are played from the start.
    private final Route start;
    private final long[] inputs;

    private Selector(Expr node, Decision decision, Route start, long[] inputs) {
        this.symbol = requireNonNull(node.symbol);
        this.value = node.value;
        this.site = decision.site();
        this.weight = switch (decision.kind()) {
            case VALUE -> JUMP_WEIGHT;
            case ASSUMPTION -> INDEX_WEIGHT;
            case BRANCH -> BRANCH_WEIGHT;
        };
        int skipped = symbol instanceof Symbol.Assigned assigned ? assigned.frame() : 0;
        this.start = skipped == 0 ? start : start.then(inputs, skipped);
        this.inputs = Arrays.copyOfRange(inputs, skipped, inputs.length);
    }

    /** Those of a survey in which {@code inputs} were played from {@code start}. */
    static List<Selector> allIn(Survey survey, Route start, long[] inputs) {
        return survey.uses().stream()
                .filter(use -> use.symbols().size() <= MAX_VARIABLES)
                .flatMap(use -> use.symbols().stream()
                        .filter(node -> maySelect(node, use.decision()))
                        .map(node -> new Selector(node, use.decision(), start, inputs)))
                .toList();
    }

    /** A whole word that is used as it is, as part of a shader or as a null pointer, chooses nothing. */
    private static boolean maySelect(Expr node, Decision decision) {
        boolean isCopied = decision.kind() == Decision.Kind.VALUE
                && node.width >= Integer.SIZE
                && node.value == decision.subject().value;
        boolean isFloat = node.symbol instanceof Symbol.Variable variable && variable.isFloat();
        return Long.compareUnsigned(node.value, MAX_VALUE) <= 0 && !isCopied && !isFloat;
    }

    /** The variable or the argument. */
    Symbol target() {
        return symbol instanceof Symbol.Assigned assigned ? assigned.target() : symbol;
    }

    /** Whether the game sets it just before it decides. */
    boolean isAssigned() {
        return symbol instanceof Symbol.Assigned;
    }

    /** Whether it was seen in a run in which something else was forced. */
    boolean isNested() {
        return start.isForced;
    }

    /** The route from which the game decides by another value. */
    Route forcedTo(int other) {
        return symbol instanceof Symbol.Assigned assigned
                ? start.then(new Intervention.OverwriteAtSite(assigned.site(), assigned.target(), other))
                : start.overwriting((Symbol.Variable) symbol, other);
    }

    /** The inputs that lead to the decision, and then a rest. */
    long[] inputsThenRest(int restFrames) {
        return Arrays.copyOf(inputs, inputs.length + restFrames);
    }
}
