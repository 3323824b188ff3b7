package dev.preheat.miner.concolic;

import static java.util.Objects.requireNonNull;

import dev.preheat.miner.execution.Guest;
import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.search.ArchiveEntry;
import dev.preheat.miner.search.InputGenerator;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.search.VariableStatistics;
import dev.preheat.miner.solver.Z3Session;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.ExprSlice;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Traces with all of memory symbolic. That shows which variables steer the game, and which branches have only ever gone
 * one way. If one of those turns on a single counter or flag, it is forced, for shaders that no witness can reach in time.
 */
public final class VariableSurvey implements MiningJob.Source {
    /** A branch that turns on one variable, and how many instructions its other way lies from drawing. */
    private record Gate(Decision decision, Expr variable, OptionalInt distance) {}

    /** A decision, and the few variables that it depends on. */
    private record Use(Decision decision, List<Expr> symbols) {}

    /** What a surveyed frame costs, in plain ones. */
    private static final long SURVEY_COST = 10;

    private static final int STEPS = 4;
    private static final int ARRIVAL_TURNS = 3;

    /** The ways into scenes wait while the queue of places is so many times as long. */
    private static final int PLACES_PER_ARRIVAL = 8;

    /** A decision with more variables than this says little of any of them. */
    private static final int FEW_VARIABLES = 6;

    /** How many of a survey's decisions are looked into. */
    private static final int MAX_USES = 4000;

    private static final int FORCED_TURNS = 6;
    private static final int MAX_FORCED_PER_SURVEY = 4;
    private static final long MAX_FLAG_VALUE = 255;

    /** In instructions. At this distance from drawing a gate's promise is a half. */
    private static final double NEAR = 40;

    private final SearchState searchState;
    private final SolverHistory history;
    private final InputGenerator generator;
    private final BooleanSupplier forcesFlags;
    private final Optional<SelectorForcer> forcer;
    private final Deque<ArchiveEntry> arrivals = new ArrayDeque<>();
    private final Deque<ArchiveEntry> places = new ArrayDeque<>();
    private final Deque<MiningJob> forcings = new ArrayDeque<>();

    /** With no {@code forcer} nothing is forced. A flag that is forced often gives a shader that the game never draws, so that waits for {@code forcesFlags}. */
    public VariableSurvey(
            SearchState searchState,
            SolverHistory history,
            InputGenerator generator,
            Optional<SelectorForcer> forcer,
            BooleanSupplier forcesFlags) {
        this.searchState = searchState;
        this.history = history;
        this.generator = generator;
        this.forcer = forcer;
        this.forcesFlags = forcesFlags;
    }

    /** The newest place goes first. */
    public void survey(ArchiveEntry place) {
        places.addFirst(place);
        if (place.isScene && forcer.isPresent()) {
            arrivals.add(place);
        }
    }

    @Override
    public Optional<MiningJob> next() {
        if (!forcings.isEmpty()) {
            return Optional.of(forcings.remove());
        }
        int framesPerTurn = searchState.framesPerTurn();
        if (!arrivals.isEmpty() && arrivals.size() >= places.size() / PLACES_PER_ARRIVAL) {
            // What chose a scene may be read only once, on the way in.
            Route arrived = arrivals.remove().route;
            long[] inputs = arrived.lastInputs(ARRIVAL_TURNS * framesPerTurn);
            return Optional.of(trace(arrived.withoutLast(inputs.length), inputs, _ -> {}));
        }
        ArchiveEntry place = places.isEmpty() ? searchState.archive.anyLandmark() : places.removeFirst();
        long[] inputs = generator.probe(STEPS, framesPerTurn);
        return Optional.of(trace(place.route, inputs, gates -> consider(place, inputs, gates)));
    }

    private MiningJob trace(Route start, long[] inputs, Consumer<List<Gate>> afterwards) {
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(start);
        return new MiningJob(plan.frames() + SURVEY_COST * inputs.length, worker -> {
            worker.goTo(plan);
            SymbolicTrace trace = new SymbolicTrace(SymbolicTrace.Mode.SURVEY, 1);
            worker.trace(trace, inputs);
            List<Symbol.Variable> variables = trace.steeringVariables();
            List<Use> uses = usesIn(trace);
            List<Gate> gates = gatesOf(uses, worker.guest);
            return () -> {
                searchState.watchList.addAll(variables);
                uses.forEach(use -> learn(use, start, inputs));
                afterwards.accept(gates);
            };
        });
    }

    /** The first for each edge. */
    private static List<Use> usesIn(SymbolicTrace trace) {
        Set<Integer> edges = new HashSet<>();
        return trace.decisions().stream()
                .filter(decision -> Long.bitCount(decision.subject().support) <= FEW_VARIABLES)
                .filter(decision -> edges.add(decision.otherEdge()))
                .limit(MAX_USES)
                .map(decision -> new Use(decision, ExprSlice.symbolsOf(List.of(decision.subject()))))
                .filter(use -> use.symbols().size() <= FEW_VARIABLES)
                .toList();
    }

    private static List<Gate> gatesOf(List<Use> uses, Guest guest) {
        return uses.stream()
                .filter(use -> use.decision().kind() == Decision.Kind.BRANCH
                        && use.symbols().size() == 1)
                .map(use -> new Gate(
                        use.decision(),
                        use.symbols().getFirst(),
                        guest.distanceToDrawing(use.decision().otherSite())))
                .toList();
    }

    private void learn(Use use, Route start, long[] inputs) {
        searchState.watchList.relate(use.symbols().stream()
                .map(node -> (Symbol.Variable) requireNonNull(node.symbol))
                .toList());
        for (Selector selector : Selector.of(use.decision(), use.symbols())) {
            forcer.ifPresent(present -> present.add(selector, use.decision().site(), start, inputs));
        }
    }

    private void consider(ArchiveEntry place, long[] inputs, List<Gate> gates) {
        place.promise = 0;
        for (Gate gate : gates) {
            if (gate.distance().isEmpty()
                    || searchState.coverage.contains(gate.decision().otherEdge())) {
                continue;
            }
            place.promise =
                    Math.max(place.promise, NEAR / (NEAR + gate.distance().getAsInt()));
            boolean isCounter = searchState
                    .watchList
                    .find(gate.variable().symbol)
                    .filter(VariableStatistics::isCounter)
                    .isPresent();
            boolean isFlag = Long.compareUnsigned(gate.variable().value, MAX_FLAG_VALUE) <= 0
                    && gate.distance().getAsInt() < 2 * NEAR;
            boolean wanted = isCounter ? forcer.isPresent() : isFlag && forcesFlags.getAsBoolean();
            if (wanted && forcings.size() < MAX_FORCED_PER_SURVEY && history.markForced(gate.decision())) {
                forcings.add(force(place.route, inputs, gate, isCounter));
            }
        }
    }

    /** Nothing but the shaders is kept from a forced run, so every route stays one that a player could take. */
    private MiningJob force(Route start, long[] surveyed, Gate gate, boolean isCounter) {
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(start);
        long[] inputs = Arrays.copyOf(surveyed, surveyed.length + FORCED_TURNS * searchState.framesPerTurn());
        Symbol.Variable variable = (Symbol.Variable) requireNonNull(gate.variable().symbol);
        List<Expr> conditions =
                new ArrayList<>(List.of(Formulas.not(gate.decision().sameOutcome())));
        if (!isCounter && variable.width() > Byte.SIZE) {
            conditions.add(Formulas.binary(ExprOp.LESS_UNSIGNED, gate.variable(), MAX_FLAG_VALUE + 1));
        }
        return new MiningJob(plan.frames() + inputs.length, worker -> {
            Long value;
            try (Z3Session solver = new Z3Session()) {
                value = solver.solve(new ExprSlice(conditions, -1), conditions, Set.of(variable))
                        .values()
                        .get(variable);
                worker.charge(solver.work());
            }
            if (value == null) {
                return () -> {};
            }
            worker.goTo(plan);
            worker.guest.write(variable, value);
            RunLog recording = worker.record(start.overwriting(variable, value), inputs, List.of());
            return () -> recording.frames.forEach(frame -> frame.shaders()
                    .forEach(shader -> searchState.findings.addGuess(shader, recording.routeThrough(frame.number()))));
        });
    }
}
