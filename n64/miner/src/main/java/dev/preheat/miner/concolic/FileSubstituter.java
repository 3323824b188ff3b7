package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.Guest.GameFile;
import dev.preheat.miner.execution.Intervention;
import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/**
 * Has the game's own loaders unpack the files that play has not reached. Where the game loads a file, it is given another
 * with the same signature. If it takes that for its own it draws it; if not, what it unpacked is still there to be scanned.
 */
public final class FileSubstituter implements MiningJob.Source {
    /** A place at which the game loads a file, with the inputs from the frame that begins to. */
    private record Slot(GameFile file, Route start, List<Long> inputs) {}

    private record Candidate(GameFile file, int tries) {}

    /** The files with one signature. */
    private static final class Format {
        final Map<Integer, Slot> slots = new LinkedHashMap<>();
        final Deque<Candidate> candidates = new ArrayDeque<>();
        int trials;
        int successes;

        double promise() {
            return (successes + 1.0) / (trials + 1);
        }
    }

    /** One packer may serve models, pictures and sounds, so a file is tried in several places. */
    private static final int TRIES_PER_FILE = 4;

    private static final int TRIAL_FRAMES = 90;

    /** In instructions. */
    private static final long LISTING_COST = 1_000_000;

    private final ForcedRuns runs;
    private final Map<Integer, Format> formats = new LinkedHashMap<>();
    private final Deque<Supplier<MiningJob>> followUps = new ArrayDeque<>();

    public FileSubstituter(ForcedRuns runs) {
        this.runs = runs;
    }

    /** Takes the loads of a run with real input. */
    public void learn(RunLog recording) {
        for (RunLog.Load load : recording.loads.values()) {
            Format format = formats.computeIfAbsent(load.file().signature(), this::listFiles);
            long[] inputs = Arrays.copyOfRange(recording.inputs, load.frame(), load.frame() + TRIAL_FRAMES);
            format.slots.merge(
                    load.file().start(),
                    new Slot(
                            load.file(),
                            recording.routeThrough(load.frame() - 1),
                            Arrays.stream(inputs).boxed().toList()),
                    BinaryOperator.maxBy(
                            Comparator.comparingInt(slot -> slot.file().length())));
        }
    }

    private Format listFiles(int signature) {
        Format format = new Format();
        followUps.add(() -> new MiningJob(0, worker -> {
            List<GameFile> files = worker.guest.filesWith(signature);
            worker.charge(LISTING_COST);
            return () -> files.forEach(file -> format.candidates.add(new Candidate(file, 0)));
        }));
        return format;
    }

    @Override
    public Optional<MiningJob> next() {
        if (!runs.hasRoom()) {
            return Optional.empty();
        } else if (!followUps.isEmpty()) {
            return Optional.of(followUps.remove().get());
        }
        return formats.values().stream()
                .filter(FileSubstituter::hasUnloadedFile)
                .max(Comparator.comparingDouble(Format::promise))
                .map(format -> trial(format, format.candidates.remove()));
    }

    private static boolean hasUnloadedFile(Format format) {
        while (!format.candidates.isEmpty()
                && format.slots.containsKey(format.candidates.element().file().start())) {
            format.candidates.remove();
        }
        return !format.candidates.isEmpty();
    }

    /** A loader reads only as much as its own file has, and files that lie together are often of one kind. */
    private MiningJob trial(Format format, Candidate candidate) {
        GameFile file = candidate.file();
        Slot slot = format.slots.values().stream()
                .sorted(Comparator.comparing((Slot each) -> each.file().length() < file.length())
                        .thenComparingInt(each -> Math.abs(each.file().start() - file.start())))
                .skip(candidate.tries())
                .findFirst()
                .orElseThrow();
        format.trials++;
        Route forced = slot.start().then(new Intervention.Substitution(slot.file(), file));
        return runs.play(
                forced, slot.inputs().stream().mapToLong(Long::longValue).toArray(), recording -> {
                    runs.scanAtEndOf(recording);
                    if (recording.framesDrawn > 0 && runs.keep(recording, followUps)) {
                        format.successes++;
                    } else if (candidate.tries() + 1 < Math.min(TRIES_PER_FILE, format.slots.size())) {
                        format.candidates.add(new Candidate(file, candidate.tries() + 1));
                    }
                });
    }
}
