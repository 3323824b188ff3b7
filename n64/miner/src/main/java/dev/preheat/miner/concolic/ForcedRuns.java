package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.execution.Intervention;
import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.search.InputGenerator;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.search.Walks;
import dev.preheat.store.Blob;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Plays on after an {@link Intervention}, and keeps the shaders as guesses unless the game breaks. Its own jobs walk through
 * the scenes that were so reached. The archive never hears of these runs, so its routes stay ones that a player could take.
 */
public final class ForcedRuns implements MiningJob.Source {
    // A game that works so many times as hard as usual, beyond what loading a scene takes, has run away.
    private static final long RUNAWAY_FACTOR = 10;
    private static final long WORK_OF_LOADING = 3_000_000;

    /** A run with more new shaders than this is taken to be drawing garbage. */
    private static final int MAX_NEW_SHADERS = 48;

    // What is new in a run is counted in edges. A level shows by the files that it has the game load in turn.
    private static final int SHADER_GAIN = 30;
    private static final int FILE_GAIN = 10;

    /** Another sound or picture gives no more than this, and is no scene to walk in. */
    static final int TRIFLING_GAIN = 2 * FILE_GAIN;

    // A scene in which much was new is a level, and may show nothing more until the player is far into it.
    private static final int GAIN_PER_DRY_JOB = 10;
    private static final int MIN_DRY_JOBS = 3;
    private static final int MAX_DRY_JOBS = 16;

    private final SearchState searchState;
    private final InputGenerator generator;
    private final LongSupplier workPerFrame;
    private final Consumer<Route> scan;
    private final Coverage coverage = new Coverage();
    private final Set<Integer> loaded = new HashSet<>();
    private final Walks walks = new Walks(gain -> Math.clamp(gain / GAIN_PER_DRY_JOB, MIN_DRY_JOBS, MAX_DRY_JOBS));

    /** {@code scan} hears of each forced route at whose end there may be new display lists in memory. */
    public ForcedRuns(
            SearchState searchState, InputGenerator generator, LongSupplier workPerFrame, Consumer<Route> scan) {
        this.searchState = searchState;
        this.generator = generator;
        this.workPerFrame = workPerFrame;
        this.scan = scan;
    }

    @Override
    public Optional<MiningJob> next() {
        return hasRoom() ? walks.take().map(this::goOn) : Optional.empty();
    }

    private MiningJob goOn(Walks.Walk walk) {
        long[] inputs = walk.inputs(generator, searchState.framesPerTurn());
        return play(walk.end(), inputs, (recording, end) -> {
            OptionalInt gain = takeShaders(recording, end);
            if (gain.isPresent() && recording.framesDrawn > 0) {
                walks.resume(walk, end, gain.getAsInt());
            }
        });
    }

    /** What is forced may draw garbage, which must leave room for better guesses. */
    boolean hasRoom() {
        return searchState.findings.roomForForced() > searchState.findings.real();
    }

    /** {@code afterwards} gets the run, and the route to its end. */
    MiningJob play(Route start, long[] inputs, BiConsumer<RunLog, Route> afterwards) {
        return searchState.walk(start, inputs, maxWork(inputs), afterwards);
    }

    /** The same for a run that nothing goes on from. */
    MiningJob tryOut(Route start, long[] inputs, Consumer<RunLog> afterwards) {
        SnapshotCache.ReplayPlan plan = searchState.snapshots.plan(start);
        long maxWork = maxWork(inputs);
        return new MiningJob(plan.frames() + inputs.length, worker -> {
            worker.goTo(plan);
            RunLog recording = worker.record(start, inputs, List.of(), maxWork);
            return () -> afterwards.accept(recording);
        });
    }

    private long maxWork(long[] inputs) {
        return WORK_OF_LOADING + RUNAWAY_FACTOR * workPerFrame.getAsLong() * inputs.length;
    }

    /** Takes the shaders of a run, and walks on from it if much was new. Returns how much, unless the game broke. */
    OptionalInt keep(RunLog recording, Route end) {
        OptionalInt gain = takeShaders(recording, end);
        if (gain.orElse(0) > TRIFLING_GAIN) {
            walks.start(end, gain.getAsInt());
        }
        return gain;
    }

    void scanAt(Route end) {
        scan.accept(end);
    }

    /** Whether a run took an edge or drew a shader that no run before it had. */
    boolean isNew(RunLog recording) {
        return takeEdges(recording) > 0 || !freshShaders(recording).isEmpty();
    }

    private OptionalInt takeShaders(RunLog recording, Route end) {
        Map<Blob, Route> fresh = freshShaders(recording);
        if (recording.stuck || fresh.size() > MAX_NEW_SHADERS) {
            return OptionalInt.empty();
        }
        fresh.forEach(searchState.findings::addForced);
        if (!fresh.isEmpty()) {
            scanAt(end);
        }
        long files = recording.loads.keySet().stream()
                .filter(file -> !searchState.hasLoaded(file) && loaded.add(file))
                .count();
        return OptionalInt.of(SHADER_GAIN * fresh.size() + FILE_GAIN * (int) files + takeEdges(recording));
    }

    private Map<Blob, Route> freshShaders(RunLog recording) {
        Map<Blob, Route> fresh = new LinkedHashMap<>();
        for (RunLog.Frame frame : recording.frames) {
            frame.shaders().stream()
                    .filter(shader -> !searchState.findings.wasDrawn(shader))
                    .forEach(shader -> fresh.put(shader, recording.routeThrough(frame.number())));
        }
        return fresh;
    }

    /** Notes a run's edges, and returns how many no run had taken. */
    private int takeEdges(RunLog recording) {
        int fresh = 0;
        for (RunLog.Frame frame : recording.frames) {
            for (int edge : frame.edges()) {
                fresh += !searchState.coverage.contains(edge) && coverage.add(edge) ? 1 : 0;
            }
        }
        return fresh;
    }
}
