package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.search.ArchiveEntry;
import dev.preheat.miner.search.InputGenerator;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.solver.BranchNegator;
import dev.preheat.miner.solver.Z3Session;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Concolic execution, in three kinds of job: trace a window, flip some of its decisions, and try each solution for
 * real. A solution that may have opened a way is traced in turn, which walks down a chain of conditions or through a
 * loop one comparison at a time (SAGE's generational search).
 *
 * <p>Flips that guessing does not settle wait for Z3, which is a source of jobs of its own. A run of hard queries so
 * cannot hold up the easy ones.
 */
public final class ConcolicExecutor implements MiningJob.Source {
    /** How many turns of the game's loop follow a decision, to show what it leads to. */
    static final int REST_TURNS = 4;

    private static final int TRACES_PER_UNQUEUED_ONE = 5;
    private static final int SHORT_STEPS = 3;
    private static final int STEPS = 6;

    /** Enough for a code of a dozen keys that the game compares only once they have all been pressed. */
    private static final int LONG_STEPS = 26;

    private static final int FOLLOWED_DIVERGENCES = 8;
    private static final int HELD_TURNS = 200;
    private static final int FOLLOWED_SOLUTIONS = 2;
    private static final int SAVE_WINDOWS_COMPARED = 4;
    private static final int MAX_WINDOWS = 2048;

    /** Each holds on to its trace's formulas. */
    private static final int MAX_WAITING_FOR_Z3 = 48;

    private static final int FLIPS_PER_Z3_JOB = 4;

    private final SearchState searchState;
    private final SolverHistory history;
    private final FlipChooser chooser;
    private final InputGenerator generator;
    private final SplittableRandom random;
    private final Supplier<Optional<TraceWindow>> whenIdle;

    /** Jobs are made as they are started, since a plan holds on to a snapshot. */
    private final Deque<Supplier<MiningJob>> followUps = new ArrayDeque<>();

    private final Deque<TraceWindow> windows = new ArrayDeque<>();
    private final List<Flip> waitingForZ3 = new ArrayList<>();

    private boolean followsSolutions = true;

    public ConcolicExecutor(
            SearchState searchState,
            SolverHistory history,
            InputGenerator generator,
            SplittableRandom random,
            Supplier<Optional<TraceWindow>> whenIdle) {
        this.searchState = searchState;
        this.history = history;
        this.chooser = new FlipChooser(history, random);
        this.generator = generator;
        this.random = random;
        this.whenIdle = whenIdle;
    }

    /** Makes it trace only the windows that it is given, and none that its own solutions open. */
    public ConcolicExecutor withoutFollowing() {
        followsSolutions = false;
        return this;
    }

    /** A window of a few made-up steps from the end of a route. */
    public static TraceWindow probe(SymbolicTrace.Mode mode, Route start, InputGenerator generator, int hold) {
        return TraceWindow.of(mode, start, generator.probe(STEPS, hold), hold);
    }

    /** A window that is just long enough for a release and one more press. */
    public static TraceWindow shortProbe(Route start, InputGenerator generator, int hold) {
        return TraceWindow.of(SymbolicTrace.Mode.CONTROLS, start, generator.probe(SHORT_STEPS, hold), hold);
    }

    public static TraceWindow longProbe(Route start, InputGenerator generator, int hold) {
        return TraceWindow.of(SymbolicTrace.Mode.CONTROLS, start, generator.taps(LONG_STEPS, hold), hold);
    }

    public void enqueueAt(ArchiveEntry place, boolean urgent) {
        enqueue(probe(SymbolicTrace.Mode.CONTROLS, place.route, generator, searchState.framesPerTurn()), urgent);
    }

    /** An urgent window goes before all others. */
    public void enqueue(TraceWindow window, boolean urgent) {
        if (windows.size() == MAX_WINDOWS) {
            windows.removeLast();
        }
        if (urgent) {
            windows.addFirst(window);
        } else {
            windows.addLast(window);
        }
    }

    @Override
    public Optional<MiningJob> next() {
        if (!followUps.isEmpty()) {
            return Optional.of(followUps.remove().get());
        }
        // The queue may never run dry, so now and then it is passed over.
        Optional<TraceWindow> other = random.nextInt(TRACES_PER_UNQUEUED_ONE) == 0 ? whenIdle.get() : Optional.empty();
        return other.or(this::takeQueued).or(whenIdle).map(this::trace);
    }

    /** The windows of saves differ much in length, and a short one often opens the same branches as a long one. */
    private Optional<TraceWindow> takeQueued() {
        Optional<TraceWindow> next = Optional.ofNullable(windows.peek());
        if (next.filter(TraceWindow::isOfSave).isPresent()) {
            next = windows.stream().limit(SAVE_WINDOWS_COMPARED).min(Comparator.comparingLong(TraceWindow::cost));
        }
        next.ifPresent(windows::remove);
        return next;
    }

    /** The source of Z3's jobs: the most promising flips that wait, on different edges. */
    public Optional<MiningJob> nextForZ3() {
        sortWaiting();
        Map<Integer, Flip> chosen = new LinkedHashMap<>();
        for (Iterator<Flip> waiting = waitingForZ3.iterator();
                waiting.hasNext() && chosen.size() < FLIPS_PER_Z3_JOB; ) {
            Flip flip = waiting.next();
            if (!chosen.containsKey(flip.decision().otherEdge())) {
                waiting.remove();
                if (history.admitToZ3(flip.decision())) {
                    chosen.put(flip.decision().otherEdge(), flip);
                }
            }
        }
        return chosen.isEmpty() ? Optional.empty() : Optional.of(solve(List.copyOf(chosen.values()), true));
    }

    private MiningJob trace(TraceWindow window) {
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(window.start());
        return new MiningJob(plan.frames() + window.cost(), worker -> {
            worker.goTo(plan);
            List<Decision> decisions = window.trace(worker);
            Map<Integer, Integer> distances = new HashMap<>();
            for (Decision decision : decisions) {
                if (decision.kind() == Decision.Kind.BRANCH) {
                    distances.computeIfAbsent(
                            decision.otherSite(),
                            site -> worker.guest.distanceToDrawing(site).orElse(Integer.MAX_VALUE));
                }
            }
            return () -> {
                history.noteGuards(decisions);
                List<Flip> flips = chooser.choose(window, decisions, distances);
                followUps.add(() -> solve(flips, false));
                IntStream.range(0, decisions.size())
                        .filter(index -> window.expected().isLeftBy(decisions.get(index)))
                        .limit(1)
                        .mapToObj(index -> List.of(new Flip(window, decisions.subList(0, index), decisions.get(index))))
                        .forEach(mend -> followUps.add(() -> solve(mend, true)));
            };
        });
    }

    private MiningJob solve(List<Flip> flips, boolean withZ3) {
        List<List<Long>> hints =
                flips.stream().map(flip -> history.hintFor(flip.decision())).toList();
        return new MiningJob(0, worker -> {
            List<Runnable> outcomes = new ArrayList<>();
            try (Z3Session solver = new Z3Session()) {
                for (int i = 0; i < flips.size(); i++) {
                    Flip flip = flips.get(i);
                    long before = solver.work();
                    BranchNegator.Result result =
                            new BranchNegator(solver, flip.earlier(), flip.decision(), hints.get(i), withZ3).flip();
                    long work = withZ3 ? solver.work() - before : 0;
                    outcomes.add(() -> solved(flip, result, work));
                }
                worker.charge(solver.work());
            }
            return () -> outcomes.forEach(Runnable::run);
        });
    }

    private void solved(Flip flip, BranchNegator.Result result, long z3Work) {
        Decision decision = flip.decision();
        boolean wasWanted = history.isWanted(decision);
        history.record(decision, result, z3Work);
        if (result.verdict() == Z3Session.Verdict.NOT_ASKED
                && ((wasWanted && !flip.window().isOfSave())
                        || result.solutions().isEmpty())) {
            waitingForZ3.addFirst(flip);
            if (waitingForZ3.size() > MAX_WAITING_FOR_Z3) {
                sortWaiting();
                waitingForZ3.removeLast();
            }
        }
        // Any change to a save may break its checksum, which can have more branches than a query keeps.
        boolean mayDiverge = decision.kind() == Decision.Kind.BRANCH
                && (flip.window().isOfSave() || (wasWanted && result.verdict() != Z3Session.Verdict.SOLVED));
        for (Map<Symbol, Long> solution : result.solutions()) {
            TraceWindow changed = flip.window()
                    .with(solution)
                    .expecting(mayDiverge ? ExpectedPath.of(flip.earlier()) : ExpectedPath.NONE);
            long[] inputs = changed.inputsToTry(decision.frame(), REST_TURNS * searchState.framesPerTurn());
            followUps.add(() -> searchState.play(changed.start(), inputs, gain -> tried(flip, changed, gain)));
        }
    }

    private void tried(Flip flip, TraceWindow window, SearchState.Gain gain) {
        Decision decision = flip.decision();
        if (!gain.isEmpty()) {
            history.paidOff(decision);
        }
        if (!followsSolutions) {
            return;
        }
        if (window.isOfSave()) {
            followSave(flip, window, gain);
        } else {
            followControls(decision, window, gain);
        }
    }

    /** The checks before an open branch must be passed each time, and {@link FlipChooser} has already rationed that. */
    private void followSave(Flip flip, TraceWindow window, SearchState.Gain gain) {
        Decision decision = flip.decision();
        if (!gain.landmarks().isEmpty()
                || flip.window().expected().isLeftBy(decision)
                || (decision.kind() == Decision.Kind.BRANCH && !history.isWanted(decision))
                || random.nextInt(history.countSolution(decision)) < FOLLOWED_DIVERGENCES
                || history.admitPastGuard(decision)) {
            enqueue(window, true);
        }
    }

    private void followControls(Decision decision, TraceWindow window, SearchState.Gain gain) {
        if (!gain.landmarks().isEmpty()) {
            long[] held = window.inputsHeldFrom(decision.frame(), HELD_TURNS * searchState.framesPerTurn());
            followUps.add(() -> searchState.play(window.start(), held, _ -> {}));
        }
        // A flag's new value may be one more key of a code, whose next key only the solver can find.
        if (!gain.firstValues().isEmpty()) {
            enqueueAt(gain.firstValues().getLast(), true);
            enqueueAt(gain.firstValues().getLast(), true); // One made-up window in four presses nothing.
        }
        int count = history.countSolution(decision);
        boolean diverged = !window.expected().sites().isEmpty() && history.isOpen(decision);
        if (!gain.landmarks().isEmpty() || count == 1 || history.admitPastGuard(decision)) {
            enqueue(window, true);
        } else if (count <= (diverged ? FOLLOWED_DIVERGENCES : FOLLOWED_SOLUTIONS)
                || (diverged && Integer.bitCount(count) == 1)) {
            enqueue(window, false);
        }
    }

    private void sortWaiting() {
        waitingForZ3.sort(Comparator.comparingDouble(flip -> history.backoff(flip.decision())));
    }
}
