package dev.preheat.miner;

import dev.preheat.miner.concolic.ConcolicExecutor;
import dev.preheat.miner.concolic.FileSubstituter;
import dev.preheat.miner.concolic.ForcedRuns;
import dev.preheat.miner.concolic.SaveWindows;
import dev.preheat.miner.concolic.SelectorForcer;
import dev.preheat.miner.concolic.SolverHistory;
import dev.preheat.miner.concolic.TraceWindow;
import dev.preheat.miner.concolic.VariableSurvey;
import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.execution.Guest;
import dev.preheat.miner.execution.GuestWorker;
import dev.preheat.miner.execution.JobScheduler;
import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.Sightings;
import dev.preheat.miner.execution.WorkerPool;
import dev.preheat.miner.search.ArchiveEntry;
import dev.preheat.miner.search.Explorer;
import dev.preheat.miner.search.Findings;
import dev.preheat.miner.search.IdleExplorer;
import dev.preheat.miner.search.InputGenerator;
import dev.preheat.miner.search.MemoryScan;
import dev.preheat.miner.search.RandomWalker;
import dev.preheat.miner.search.Repeater;
import dev.preheat.miner.search.RoutePlayer;
import dev.preheat.miner.search.SceneWalker;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.symbolic.Controls;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One run of the miner on one game, whatever the console: it sets the sources of jobs to work on shared knowledge. */
final class Campaign implements AutoCloseable {
    // Each source's share of the work, as a weight.
    private static final int SEARCH_SHARE = 36;
    private static final int WALK_SHARE = 15;
    private static final int SCENE_WALK_SHARE = 15;
    private static final int REPEAT_SHARE = 3;
    private static final int CONTROLS_SHARE = 13;
    private static final int CONTROLS_Z3_SHARE = 7;
    private static final int RECORDS_SHARE = 5;
    private static final int RECORDS_Z3_SHARE = 1;
    private static final int SAVE_SHARE = 6;
    private static final int SAVE_Z3_SHARE = 3;
    private static final int SURVEY_SHARE = 4;
    private static final int ARRIVAL_SHARE = 2;
    private static final int SELECTOR_SHARE = 6;
    private static final int FILE_SHARE = 12;
    private static final int SCAN_SHARE = 3;
    private static final int WAIT_FROM_POWER_ON_SHARE = 8;
    private static final int WAIT_IN_SCENES_SHARE = 6;
    private static final int WAIT_ELSEWHERE_SHARE = 1;

    /** On top of those, while there is more to see in the scenes that were forced. */
    private static final int FORCED_WALK_SHARE = 70;

    /** On top of those, while there are routes from people or from other miners to play. */
    private static final int GIVEN_ROUTES_SHARE = 200;

    // One window in so many is long enough for a cheat code, has a symbolic timer, or holds each step twice as long.
    private static final int WINDOWS_PER_LONG_ONE = 8;
    private static final int WINDOWS_PER_TIMER_ONE = 4;
    private static final int WINDOWS_PER_SLOW_ONE = 4;

    /** How many windows are traced from the place of each record. */
    private static final int WINDOWS_PER_RECORD = 8;

    private static final int RANDOM_RUN_FRAMES = 3000;

    final SearchState searchState;
    final SolverHistory history;
    final RoutePlayer givenRoutes;
    final Sightings sightings = new Sightings();

    private final Route powerOn = Route.powerOn(Map.of());
    private final SplittableRandom random;
    private final InputGenerator generator;
    private final WorkerPool workers;
    private final JobScheduler scheduler;
    private final int threads;

    /** {@code isLate} tells when most of the budget is spent. */
    Campaign(Supplier<Guest> guests, Controls controls, Miner.Options options, long seed, BooleanSupplier isLate) {
        Coverage coverage = new Coverage();
        random = new SplittableRandom(seed);
        generator = new InputGenerator(controls, random);
        threads = options.threads();
        workers = new WorkerPool(threads, () -> new GuestWorker(guests.get(), coverage, sightings));
        searchState = new SearchState(coverage, new Findings(workers), random);
        history = new SolverHistory(coverage, random);
        scheduler = new JobScheduler(workers, searchState.snapshots, options.threads());
        searchState.archive.addLandmark(powerOn);
        givenRoutes = new RoutePlayer(searchState);
        scheduler.add(givenRoutes, GIVEN_ROUTES_SHARE);
        switch (options.strategy()) {
            case IDLE -> waitFromPowerOn();
            case RANDOM -> scheduler.add(this::playAtRandom, SEARCH_SHARE);
            case SEARCH -> search(Optional.empty(), () -> false);
            case FULL -> {
                search(Optional.of(force(isLate)), isLate);
                solveControls();
                solveAtRecords();
                solveSaves();
            }
        }
    }

    /** Does a little work, or waits for it until {@code giveUp} holds. Returns false if none is left. */
    boolean step(BooleanSupplier giveUp) {
        searchState.findings.replay(Math.ceilDiv(threads, 2), () -> true);
        return scheduler.step(giveUp);
    }

    long frames() {
        return scheduler.frames();
    }

    /** Takes the shaders of the jobs that are still under way. From then on the run depends on the host's timing. */
    void takeSightings() {
        sightings.routes().forEach(searchState.findings::add);
    }

    /** Stops looking, and lets the replays end unless {@code giveUp} comes to hold. */
    void finish(BooleanSupplier giveUp) {
        scheduler.cancel();
        searchState.findings.replay(threads, giveUp);
    }

    private Optional<MiningJob> playAtRandom() {
        long[] inputs = generator.play(InputGenerator.Style.MIXED, RANDOM_RUN_FRAMES, searchState.framesPerTurn());
        return Optional.of(searchState.play(powerOn, inputs, _ -> {}));
    }

    private void waitFromPowerOn() {
        IdleExplorer idler = new IdleExplorer(searchState, scheduler::framesPerLongJob);
        idler.waitAt(powerOn);
        scheduler.add(idler, WAIT_FROM_POWER_ON_SHARE);
    }

    private void search(Optional<SelectorForcer> forcer, BooleanSupplier forcesFlags) {
        waitFromPowerOn();
        IdleExplorer inScenes = new IdleExplorer(searchState, scheduler::framesPerLongJob);
        IdleExplorer elsewhere = new IdleExplorer(searchState, scheduler::framesPerLongJob);
        RandomWalker walker = new RandomWalker(searchState, generator, random, powerOn);
        SceneWalker sceneWalker = new SceneWalker(searchState, generator);
        VariableSurvey surveyor = new VariableSurvey(searchState, history, generator, forcer, forcesFlags);
        searchState.onGain(sceneWalker::learn);
        searchState.onGain((gain, _) -> {
            gain.landmarks().forEach(surveyor::survey);
            gain.scenes().forEach(inScenes::waitAt);
            gain.scenes().forEach(walker::addScene);
            if (!gain.landmarks().isEmpty() && !gain.landmarks().getLast().isScene) {
                elsewhere.waitAt(gain.landmarks().getLast().route);
            }
        });
        scheduler.add(new Explorer(searchState, generator, random), SEARCH_SHARE);
        scheduler.add(walker, WALK_SHARE);
        scheduler.add(sceneWalker, SCENE_WALK_SHARE);
        scheduler.add(new Repeater(searchState, generator), REPEAT_SHARE);
        scheduler.add(surveyor, SURVEY_SHARE);
        scheduler.add(inScenes, WAIT_IN_SCENES_SHARE);
        scheduler.add(elsewhere, WAIT_ELSEWHERE_SHARE);
    }

    private SelectorForcer force(BooleanSupplier isLate) {
        MemoryScan scan = new MemoryScan(searchState, isLate);
        ForcedRuns runs = new ForcedRuns(searchState, generator, scheduler::workPerFrame, scan::scanAt);
        SelectorForcer forcer = new SelectorForcer(searchState, runs);
        FileSubstituter files = new FileSubstituter(runs);
        searchState.onGain((_, recording) -> files.learn(recording));
        searchState.onGain((gain, _) -> gain.scenes().forEach(scan::scanAt));
        searchState.onGain(forcer.arrivals::learn);
        scheduler.add(forcer.arrivals, ARRIVAL_SHARE);
        scheduler.add(forcer, SELECTOR_SHARE);
        scheduler.add(files, FILE_SHARE);
        scheduler.add(runs, FORCED_WALK_SHARE);
        scheduler.add(scan, SCAN_SHARE);
        return forcer;
    }

    private void solveAtRecords() {
        Supplier<Optional<Route>> records = searchState.records.inTurn(WINDOWS_PER_RECORD);
        Supplier<Optional<TraceWindow>> windows = () ->
                records.get().map(route -> ConcolicExecutor.shortProbe(route, generator, searchState.framesPerTurn()));
        ConcolicExecutor concolic =
                new ConcolicExecutor(searchState, history, generator, random, windows).withoutFollowing();
        scheduler.add(concolic, RECORDS_SHARE);
        scheduler.add(concolic::nextForZ3, RECORDS_Z3_SHARE);
    }

    private void solveControls() {
        ConcolicExecutor concolic =
                new ConcolicExecutor(searchState, history, generator, random, () -> Optional.of(anyWindow()));
        searchState.onGain((gain, _) -> gain.landmarks().forEach(place -> concolic.enqueueAt(place, false)));
        scheduler.add(concolic, CONTROLS_SHARE);
        scheduler.add(concolic::nextForZ3, CONTROLS_Z3_SHARE);
    }

    private TraceWindow anyWindow() {
        ArchiveEntry place =
                random.nextBoolean() ? searchState.archive.anyLandmark() : searchState.archive.nextFirstValue();
        if (random.nextInt(WINDOWS_PER_LONG_ONE) == 0) {
            return ConcolicExecutor.longProbe(place.route, generator, searchState.framesPerTurn());
        }
        SymbolicTrace.Mode mode = random.nextInt(WINDOWS_PER_TIMER_ONE) == 0
                ? SymbolicTrace.Mode.CONTROLS_AND_TIMER
                : SymbolicTrace.Mode.CONTROLS;
        return ConcolicExecutor.probe(
                mode,
                place.route,
                generator,
                searchState.framesPerTurn() * (random.nextInt(WINDOWS_PER_SLOW_ONE) == 0 ? 2 : 1));
    }

    private void solveSaves() {
        SaveWindows windows = new SaveWindows(searchState, random);
        ConcolicExecutor concolic = new ConcolicExecutor(searchState, history, generator, random, windows::any);
        searchState.onGain((gain, recording) ->
                windows.after(gain, recording).ifPresent(window -> concolic.enqueue(window, false)));
        scheduler.add(concolic, SAVE_SHARE);
        scheduler.add(concolic::nextForZ3, SAVE_Z3_SHARE);
    }

    @Override
    public void close() {
        workers.close();
    }
}
