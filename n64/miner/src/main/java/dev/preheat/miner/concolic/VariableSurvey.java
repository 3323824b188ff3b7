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
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Traces with all of memory symbolic. That shows which variables steer the game, and which branches have only ever gone
 * one way. If one of those turns on a single counter or flag, it is forced, for shaders that no witness can reach in time.
 */
public final class VariableSurvey implements MiningJob.Source {
    /** A branch that turns on one variable, and how many instructions its other way lies from drawing. */
    private record Gate(Decision decision, Expr variable, OptionalInt distance) {}

    private static final int STEPS = 4;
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
    }

    @Override
    public Optional<MiningJob> next() {
        if (!forcings.isEmpty()) {
            return Optional.of(forcings.remove());
        }
        ArchiveEntry place = places.isEmpty() ? searchState.archive.anyLandmark() : places.removeFirst();
        long[] inputs = generator.probe(STEPS, searchState.framesPerTurn());
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(place.route);
        return Optional.of(new MiningJob(plan.frames() + Survey.FRAME_COST * inputs.length, worker -> {
            worker.goTo(plan);
            SymbolicTrace trace = new SymbolicTrace(SymbolicTrace.Mode.SURVEY, 1);
            worker.trace(trace, inputs);
            Survey survey = Survey.of(trace);
            List<Gate> gates = gatesOf(survey.uses(), worker.guest);
            return () -> {
                survey.addTo(searchState.watchList);
                forcer.ifPresent(
                        present -> Selector.allIn(survey, place.route, inputs).forEach(present::add));
                consider(place, inputs, gates);
            };
        }));
    }

    private static List<Gate> gatesOf(List<Survey.Use> uses, Guest guest) {
        return uses.stream()
                .filter(use -> use.decision().kind() == Decision.Kind.BRANCH
                        && use.symbols().size() == 1)
                .map(use -> new Gate(
                        use.decision(),
                        use.symbols().getFirst(),
                        guest.distanceToDrawing(use.decision().otherSite())))
                .toList();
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
                    .forEach(shader -> searchState.findings.addForced(shader, recording.routeThrough(frame.number()))));
        });
    }
}
