package dev.preheat.miner.search;

import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** All that a campaign has learnt of a game, and how a run adds to it. Only the campaign's thread uses it. */
public final class SearchState {
    /** What a run added. {@code loads} are of files that the game had never loaded. */
    public record Gain(List<ArchiveEntry> landmarks, List<ArchiveEntry> firstValues, List<RunLog.Load> loads) {
        public boolean isEmpty() {
            return landmarks.isEmpty() && firstValues.isEmpty() && loads.isEmpty();
        }

        /** The landmarks at which a shader was new. */
        public List<Route> scenes() {
            return landmarks.stream()
                    .filter(place -> place.isScene)
                    .map(place -> place.route)
                    .toList();
        }
    }

    /** Hears of each run that added something. */
    @FunctionalInterface
    public interface Listener {
        void gained(Gain gain, RunLog recording);
    }

    private static final int MAX_FRAMES_PER_TURN = 4;

    /** New code often spans some frames, and of those under one input only the last is kept. */
    private static final int FRAMES_OF_ONE_EVENT = 8;

    public final Coverage coverage;
    public final Findings findings;
    public final Archive archive;
    public final SnapshotCache snapshots = new SnapshotCache();
    public final CountRecords records = new CountRecords();
    public final WatchList watchList = new WatchList();

    private final NoveltyDetector novelty = new NoveltyDetector(watchList);
    private final List<Listener> listeners = new ArrayList<>();
    private final Set<Integer> loadedFiles = new HashSet<>();
    private long framesRecorded = 1;
    private long framesDrawn = 1;
    private long stuckRuns;
    private boolean saveWasRead;

    public SearchState(Coverage coverage, Findings findings, SplittableRandom random) {
        this.coverage = coverage;
        this.findings = findings;
        this.archive = new Archive(random);
    }

    public void onGain(Listener listener) {
        listeners.add(listener);
    }

    /** How many frames the game takes for one turn of its loop. */
    public int framesPerTurn() {
        return Math.clamp(Math.round((double) framesRecorded / framesDrawn), 1, MAX_FRAMES_PER_TURN);
    }

    public boolean saveWasRead() {
        return saveWasRead;
    }

    /** Whether real input has had the game load the file that starts there. */
    public boolean hasLoaded(int start) {
        return loadedFiles.contains(start);
    }

    public long stuckRuns() {
        return stuckRuns;
    }

    /** A job that plays {@code inputs} from the end of {@code start}, learns from that, and passes on what it gained. */
    public MiningJob play(Route start, long[] inputs, Consumer<Gain> afterwards) {
        SnapshotCache.ReplayPlan plan = snapshots.plan(start);
        List<Symbol.Variable> watched = watchList.watched();
        return new MiningJob(plan.frames() + inputs.length, worker -> {
            worker.goTo(plan);
            RunLog recording = worker.record(start, inputs, watched);
            return () -> afterwards.accept(learn(recording));
        });
    }

    /**
     * A job that plays one stretch of a walk. {@code afterwards} gets the run, and the route to its end, which has a snapshot.
     * A game that does more than {@code maxWork} counts as stuck.
     */
    public MiningJob walk(Route start, long[] inputs, long maxWork, BiConsumer<RunLog, Route> afterwards) {
        SnapshotCache.ReplayPlan plan = snapshots.plan(start);
        return new MiningJob(plan.frames() + inputs.length, worker -> {
            worker.goTo(plan);
            RunLog recording = worker.record(start, inputs, List.of(), maxWork);
            Route end = worker.keepEndOf(recording);
            return () -> afterwards.accept(recording, end);
        });
    }

    /** Makes the end of a run a place to return to, although nothing was new there. */
    void addLandmark(Route end, RunLog recording) {
        Gain gain = new Gain(List.of(archive.addLandmark(end)), List.of(), List.of());
        listeners.forEach(listener -> listener.gained(gain, recording));
    }

    Gain learn(RunLog recording) {
        framesRecorded += recording.length;
        framesDrawn += recording.framesDrawn;
        stuckRuns += recording.stuck ? 1 : 0;
        saveWasRead |= recording.hasReadSave;
        TreeSet<Integer> newShaders = new TreeSet<>(findings.add(recording));
        TreeSet<Integer> newFrames = new TreeSet<>(newShaders);
        for (RunLog.Frame frame : recording.frames) {
            for (int edge : frame.edges()) {
                if (coverage.add(edge)) {
                    newFrames.add(frame.number());
                }
            }
        }
        Gain gain = new Gain(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        if (recording.stuck) {
            return gain;
        }
        recording.loads.values().stream()
                .filter(load -> loadedFiles.add(load.file().start()))
                .forEach(gain.loads()::add);
        for (int frame : newFrames) {
            Integer next = newFrames.higher(frame);
            if (next == null || !isOneEvent(recording.inputs, frame, next)) {
                gain.landmarks().add(archive.addLandmark(recording.routeThrough(frame)));
                gain.landmarks().getLast().isScene =
                        !newShaders.headSet(frame, true).isEmpty();
                newShaders.headSet(frame, true).clear();
            }
        }
        for (NoveltyDetector.Find find : novelty.examine(recording)) {
            if (find.kind() == NoveltyDetector.Kind.RECORD) {
                records.add(find.statistics(), recording.routeThrough(find.frame()));
                continue;
            }
            ArchiveEntry place = archive.add(recording.routeThrough(find.frame()), find);
            if (find.isFirstValue()) {
                gain.firstValues().add(place);
            }
        }
        if (!gain.isEmpty()) {
            listeners.forEach(listener -> listener.gained(gain, recording));
        }
        return gain;
    }

    private static boolean isOneEvent(long[] inputs, int first, int last) {
        return last - first <= FRAMES_OF_ONE_EVENT
                && Arrays.stream(inputs, first, last).allMatch(input -> input == inputs[last]);
    }
}
