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
import java.util.OptionalInt;
import java.util.function.BinaryOperator;

/**
 * Has the game's own loaders unpack the files that play has not reached. Where the game loads a file, it is given another
 * of the same format. If it takes that for its own it draws it; if not, what it unpacked is still there to be scanned.
 */
public final class FileSubstituter implements MiningJob.Source {
    /** A place at which the game is about to load a file, with the inputs from there. */
    private record Slot(GameFile file, Route start, List<Long> inputs) {}

    private record Candidate(GameFile file, int tries) {}

    /** The files of one format. Another level runs new code and another sound does not, so the levels come to go first. */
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

    /** A game may look a file up in the frame before the one in which it begins to read it. */
    private static final int LEADING_FRAMES = 2;

    private static final int TRIAL_FRAMES = 90;

    /** In instructions. */
    private static final long LISTING_COST = 1_000_000;

    private final ForcedRuns runs;
    private final Map<Integer, Format> formats = new LinkedHashMap<>();
    private final Deque<MiningJob> listings = new ArrayDeque<>();

    public FileSubstituter(ForcedRuns runs) {
        this.runs = runs;
    }

    /** Takes the loads of a run with real input. */
    public void learn(RunLog recording) {
        for (RunLog.Load load : recording.loads.values()) {
            Format format = formats.computeIfAbsent(load.file().format(), this::listFiles);
            int last = Math.min(recording.length, load.frame() + TRIAL_FRAMES) - 1;
            Route loaded = recording.routeThrough(last);
            int frames = last - load.frame() + LEADING_FRAMES;
            long[] inputs = Arrays.copyOf(loaded.lastInputs(frames), TRIAL_FRAMES);
            format.slots.merge(
                    load.file().start(),
                    new Slot(
                            load.file(),
                            loaded.withoutLast(frames),
                            Arrays.stream(inputs).boxed().toList()),
                    BinaryOperator.maxBy(
                            Comparator.comparingInt(slot -> slot.file().length())));
        }
    }

    private Format listFiles(int id) {
        Format format = new Format();
        listings.add(new MiningJob(0, worker -> {
            List<GameFile> files = worker.guest.filesWith(id);
            worker.charge(LISTING_COST);
            return () -> files.forEach(file -> format.candidates.add(new Candidate(file, 0)));
        }));
        return format;
    }

    @Override
    public Optional<MiningJob> next() {
        if (!runs.hasRoom()) {
            return Optional.empty();
        } else if (!listings.isEmpty()) {
            return Optional.of(listings.remove());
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

    /** A loader may have room only for its own file, and files that lie together are often of one kind. */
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
                forced, slot.inputs().stream().mapToLong(Long::longValue).toArray(), (recording, end) -> {
                    runs.scanAt(end);
                    OptionalInt gain = runs.keep(recording, end);
                    if (gain.isPresent() && recording.framesDrawn > 0) {
                        format.successes += gain.getAsInt() > ForcedRuns.TRIFLING_GAIN ? 1 : 0;
                    } else if (candidate.tries() + 1 < Math.min(TRIES_PER_FILE, format.slots.size())) {
                        format.candidates.add(new Candidate(file, candidate.tries() + 1));
                    }
                });
    }
}
