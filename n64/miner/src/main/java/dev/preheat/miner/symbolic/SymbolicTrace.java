package dev.preheat.miner.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Collects the symbols and decisions of some frames, as a guest runs them symbolically. */
public final class SymbolicTrace {
    /** What is symbolic. */
    public enum Mode {
        CONTROLS,
        CONTROLS_AND_TIMER,
        /** Only for a trace that starts at power-on. */
        SAVE,
        /** All of memory, to learn which variables steer the guest. */
        SURVEY
    }

    /** Bounds a trace's memory, at roughly 100 bytes each. */
    private static final int MAX_OPERATIONS = 400_000;

    /** Controls reach little of a game, and many of their traces are kept at once. */
    private static final int MAX_OPERATIONS_ON_CONTROLS = 50_000;

    private static final int MAX_DECISIONS = 50_000;

    /** Long enough for a password or a name. Later turns of a loop within one frame are not followed. */
    private static final int MAX_REPEATS = 64;

    private final Mode mode;
    private final int hold;
    private final Map<Symbol, Expr> symbols = new HashMap<>();
    private final List<Decision> decisions = new ArrayList<>();
    private final List<Expr> steering = new ArrayList<>();
    private final Set<Long> known = new HashSet<>();
    private final Map<Integer, Integer> repeats = new HashMap<>();
    private final Map<Integer, Integer> visits = new HashMap<>();
    private int frame = -1;
    private long input;
    private int operations;
    private IntPredicate isWanted = _ -> true;
    private Predicate<Decision> isLast = _ -> false;
    private boolean hasEnded;
    private boolean hasAssignments;

    /** Each step of {@code hold} frames has one symbol for each control. */
    public SymbolicTrace(Mode mode, int hold) {
        this.mode = mode;
        this.hold = hold;
    }

    public Mode mode() {
        return mode;
    }

    /** Leaves out the other frames. What those compute is concrete. */
    public void followOnly(IntPredicate frames) {
        isWanted = frames;
    }

    /** Makes a survey give symbols to what is {@link Symbol.Assigned} too. */
    public SymbolicTrace withAssignments() {
        hasAssignments = true;
        return this;
    }

    public void endAt(Predicate<Decision> last) {
        isLast = last;
    }

    /** Returns whether to follow the frame. If not, the guest just runs it. */
    public boolean startFrame(long frameInput) {
        frame++;
        input = frameInput;
        repeats.clear();
        return isWanted.test(frame);
    }

    /** Counts work on formulas. The guest goes on concretely once {@link #isFull}. */
    public void spend(int count) {
        operations += count;
    }

    public int operations() {
        return operations;
    }

    public boolean isFull() {
        int most = mode == Mode.SAVE || mode == Mode.SURVEY ? MAX_OPERATIONS : MAX_OPERATIONS_ON_CONTROLS;
        return hasEnded || operations > most || decisions.size() > MAX_DECISIONS;
    }

    /** A control in the current frame. It is a constant unless the mode makes it symbolic. */
    public Expr control(Controls.Field field) {
        boolean symbolic =
                mode == Mode.CONTROLS_AND_TIMER || (mode == Mode.CONTROLS && field.kind() != Controls.Kind.TIMER);
        long value = field.read(input);
        return symbolic ? symbol(new Symbol.Control(frame / hold, field), value) : Expr.constant(value, field.width());
    }

    public Expr symbol(Symbol symbol, long value) {
        return symbols.computeIfAbsent(symbol, _ -> Expr.symbol(symbol, value, symbols.size()));
    }

    /** Notes that the code at {@code site} finds constants. Only the first time are they worth {@link #assigned}. */
    public boolean visit(int site) {
        return hasAssignments && visits.merge(site, 1, Integer::sum) == 1;
    }

    public boolean wasVisitedOnce(int site) {
        return visits.getOrDefault(site, 0) == 1;
    }

    public Expr assigned(Symbol target, int site, long value) {
        return symbol(new Symbol.Assigned(target, site, frame), value);
    }

    /** Notes a branch. {@code taken} is its condition, whichever way it went. */
    public void branch(Expr taken, int site, int otherEdge, int otherSite) {
        decide(Decision.Kind.BRANCH, taken.value == 1 ? taken : Formulas.not(taken), site, otherEdge, otherSite);
    }

    /** Notes a value that the guest acted on. */
    public void use(Decision.Kind kind, Expr value, int site) {
        decide(kind, value, site, StableHash.index(StableHash.mix(site, value.width), Decision.EDGE_BITS), site);
    }

    public List<Decision> decisions() {
        return decisions;
    }

    /** The variables on which any decision depended. */
    public List<Symbol.Variable> steeringVariables() {
        return ExprSlice.symbolsOf(steering).stream()
                .flatMap(node -> node.symbol instanceof Symbol.Variable variable ? Stream.of(variable) : Stream.empty())
                .toList();
    }

    private void decide(Decision.Kind kind, Expr subject, int site, int otherEdge, int otherSite) {
        if (subject.isConstant() || !known.add(StableHash.mix(subject.shape, subject.support, site))) {
            return;
        }
        steering.add(subject);
        int repeat = repeats.merge(site, 1, Integer::sum) - 1;
        if (repeat < MAX_REPEATS) {
            decisions.add(new Decision(kind, subject, site, otherEdge, otherSite, frame, repeat));
            hasEnded |= isLast.test(decisions.getLast());
        }
    }
}
