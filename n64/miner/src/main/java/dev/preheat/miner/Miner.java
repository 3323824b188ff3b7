package dev.preheat.miner;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.n64.N64Controls;
import dev.preheat.miner.n64.N64Guest;
import dev.preheat.miner.search.Findings;
import dev.preheat.miner.search.SearchState;
import dev.preheat.miner.symbolic.StableHash;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.Stall;
import dev.preheat.n64.states.StoredStates;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Blob;
import dev.preheat.store.Home;
import dev.preheat.store.Store;
import dev.preheat.store.Title;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Finds the RDP states that an N64 ROM can draw with, by playing it.
 *
 * {@snippet :
 * Miner miner = new Miner(N64Rom.read(file), home, Miner.Options.of(Duration.ofMinutes(4)));
 * MiningReport report = miner.run(progress -> System.err.println(progress.states()));
 * }
 */
public final class Miner {
    /**
     * A run ends at whichever of {@code time} and {@code frames} comes first. One that ends by frames gives the same
     * results whenever it starts from the same point with the same options.
     *
     * @param fresh whether to start from nothing instead of going on from the last run
     */
    public record Options(Duration time, long frames, long seed, int threads, Strategy strategy, boolean fresh) {
        private static final Duration DEFAULT_TIME = Duration.ofMinutes(5);
        private static final Duration NO_TIME_LIMIT = Duration.ofDays(3650);

        /** With whichever limits the user gave, or five minutes if there is neither. */
        public static Options limitedBy(
                Optional<Duration> time,
                Optional<Long> frames,
                long seed,
                int threads,
                Strategy strategy,
                boolean fresh) {
            return new Options(
                    time.orElse(frames.isPresent() ? NO_TIME_LIMIT : DEFAULT_TIME),
                    frames.orElse(Long.MAX_VALUE),
                    seed,
                    threads,
                    strategy,
                    fresh);
        }

        /** Whether the run follows other miners' routes. A fresh run and the baselines do not. */
        @API(status = INTERNAL)
        public boolean playsStoredRoutes() {
            return !fresh && strategy == Strategy.FULL;
        }

        /** The whole miner on every core. */
        public static Options of(Duration time) {
            return new Options(
                    time, Long.MAX_VALUE, 0, Runtime.getRuntime().availableProcessors(), Strategy.FULL, false);
        }
    }

    private static final double SECONDS_BETWEEN_REPORTS = 1;
    private static final double SECONDS_BETWEEN_CHECKPOINTS = 20;

    /** How long replays may go on after a run that ends by time. The next run finishes those that need more. */
    private static final double SECONDS_OF_GRACE = 8;

    private static final double SECONDS_OF_GRACE_WHEN_STOPPED = 1;

    /** Past this share of the budget, flags are forced too. */
    private static final double LATE = 0.7;

    private final N64Rom rom;
    private final Home home;
    private final Options options;
    private final LongSupplier clock;
    private final Title title;
    private final Path folder;
    private final Path checkpoint;
    private final List<MiningReport.Progress> timeline = new ArrayList<>();
    private final Map<String, Stall> stalls = new ConcurrentHashMap<>();
    private final List<Route> startingPoints = new ArrayList<>();
    private @Nullable SearchState learnt;
    private volatile boolean stopped;
    private long startNanos;
    private long frames;

    public Miner(N64Rom rom, Home home, Options options) {
        this(rom, home, options, System::nanoTime);
    }

    /** {@code clock} counts nanoseconds. Only the thread that calls {@link #run} reads it. */
    Miner(N64Rom rom, Home home, Options options, LongSupplier clock) {
        this.clock = clock;
        this.rom = rom;
        this.home = home;
        this.options = options;
        this.title = StoredStates.titleOf(rom);
        this.folder = StoredStates.witnessFolder(home, title);
        this.checkpoint = folder.resolve("checkpoint");
    }

    /**
     * Adds people's play for {@link #run} to start from. A log is played from the save that was recorded with it, or
     * else from each of {@code saves}. Those may be other emulators'.
     */
    @API(status = INTERNAL)
    public void startFrom(List<Path> inputLogs, List<Path> saves) throws IOException {
        startingPoints.addAll(StartingPoints.read(inputLogs, saves));
    }

    /** Makes {@link #run} return soon with all that it has found. Any thread may call it. */
    public void stop() {
        stopped = true;
    }

    /** Mines, once. The states go to the home's store, and their witnesses to a folder beside it. */
    public MiningReport run(Consumer<MiningReport.Progress> listener) throws IOException {
        startNanos = clock.getAsLong();
        Checkpoint earlier =
                options.fresh() || !Files.exists(checkpoint) ? Checkpoint.NONE : Checkpoint.read(checkpoint);
        long seed = StableHash.mix(options.seed(), earlier.runs());
        try (Store store = Store.open(home);
                Campaign campaign = new Campaign(
                        N64Guest.factory(rom, this::stalled),
                        N64Controls.CONTROLS,
                        options,
                        seed,
                        () -> spent() > LATE)) {
            learnt = campaign.searchState;
            earlier.restoreInto(campaign.searchState);
            startingPoints.forEach(route -> campaign.givenRoutes.add(route, () -> true));
            if (options.playsStoredRoutes()) {
                addStoredRoutes(campaign, store);
            }
            search(campaign, listener, store, earlier.runs() + 1);
            boolean wasCut = frames < options.frames();
            if (wasCut) {
                campaign.takeSightings();
                frames = campaign.sightings.frames();
            }
            note(new MiningReport.Progress(seconds(), frames, campaign.searchState.findings.size()));
            double deadline = seconds() + (stopped ? SECONDS_OF_GRACE_WHEN_STOPPED : SECONDS_OF_GRACE);
            campaign.finish(() -> seconds() > deadline && (stopped || wasCut));
            keep(campaign, campaign.searchState.findings.all(), store, earlier.runs() + 1);
            return report(campaign);
        }
    }

    /** The places at which paths got stuck so far, each with the earliest frame at which one did, the earliest first. */
    @API(status = INTERNAL)
    public List<Stall> stalls() {
        return stalls.values().stream()
                .sorted(Comparator.comparingLong(Stall::frame).thenComparing(Stall::place))
                .toList();
    }

    private void stalled(Stall stall) {
        stalls.merge(stall.place(), stall, BinaryOperator.minBy(Comparator.comparingLong(Stall::frame)));
    }

    /** Adds the last run's routes to the store, to be pushed. Each holds the save that it starts from. */
    @API(status = INTERNAL)
    public void storeRoutes(Store store) throws IOException {
        StoredRoutes.add(store, title, requireNonNull(learnt).findings.all());
    }

    /** The page for the report that {@link #run} returned. */
    @API(status = INTERNAL)
    public MiningPage page(MiningReport report) {
        return new MiningPage(rom, report, requireNonNull(learnt));
    }

    private void addStoredRoutes(Campaign campaign, Store store) throws IOException {
        Predicate<RdpState> isWanted = state -> !campaign.searchState.findings.hasRealRoute(Blob.of(state.toBytes()));
        for (SharedRoute shared : StoredRoutes.read(store, title, isWanted)) {
            campaign.givenRoutes.add(
                    shared.toRoute(), () -> shared.states().stream().anyMatch(isWanted));
        }
    }

    private void search(Campaign campaign, Consumer<MiningReport.Progress> listener, Store store, int runs)
            throws IOException {
        double nextReport = 0;
        double nextCheckpoint = SECONDS_BETWEEN_CHECKPOINTS;
        while (!isOver() && step(campaign)) {
            frames = campaign.frames();
            if (!mustRepeat() && seconds() >= nextReport) {
                campaign.takeSightings();
            }
            MiningReport.Progress progress = new MiningReport.Progress(
                    seconds(),
                    mustRepeat() ? frames : campaign.sightings.frames(),
                    campaign.searchState.findings.size());
            note(progress);
            if (progress.seconds() >= nextReport) {
                listener.accept(progress);
                nextReport = progress.seconds() + SECONDS_BETWEEN_REPORTS;
            }
            if (progress.seconds() >= nextCheckpoint) {
                keep(campaign, campaign.searchState.findings.settled(), store, runs);
                nextCheckpoint = seconds() + SECONDS_BETWEEN_CHECKPOINTS;
            }
        }
    }

    /** One job of a slow game may take minutes, so this returns in time for the next report. */
    private boolean step(Campaign campaign) {
        double due = seconds() + SECONDS_BETWEEN_REPORTS;
        return campaign.step(() -> isOver() || seconds() > due);
    }

    private void note(MiningReport.Progress progress) {
        if (timeline.isEmpty() || progress.states() > timeline.getLast().states()) {
            timeline.add(progress);
        }
    }

    /** A run that is limited by frames must not depend on the host's timing. */
    private boolean mustRepeat() {
        return options.frames() < Long.MAX_VALUE;
    }

    private boolean isOver() {
        return stopped
                || frames >= options.frames()
                || seconds() >= options.time().toMillis() / 1000.0;
    }

    /** The share of the budget that is used. Time only counts if no frames were given, so that those runs repeat. */
    private double spent() {
        return mustRepeat()
                ? (double) frames / options.frames()
                : seconds() * 1000 / options.time().toMillis();
    }

    private double seconds() {
        return (clock.getAsLong() - startNanos) / 1e9;
    }

    private void keep(Campaign campaign, List<Findings.Finding> findings, Store store, int runs) throws IOException {
        StoredStates.add(store, title, findings.stream().map(Miner::stateOf).toList());
        Checkpoint.of(campaign.searchState, runs).write(checkpoint);
    }

    private MiningReport report(Campaign campaign) throws IOException {
        List<MiningReport.State> states = new ArrayList<>();
        for (Findings.Finding finding : campaign.searchState.findings.all()) {
            RdpState state = stateOf(finding);
            Route route = finding.replayed() ? finding.route() : null;
            states.add(new MiningReport.State(state, route == null ? null : writeWitness(state, route)));
        }
        List<MiningReport.Branch> unresolved = campaign.history.unresolved().stream()
                .map(branch -> new MiningReport.Branch(branch.site(), branch.reason().text))
                .toList();
        return new MiningReport(
                states, frames, seconds(), campaign.searchState.stuckRuns(), unresolved, List.copyOf(timeline));
    }

    private MiningReport.Witness writeWitness(RdpState state, Route route) throws IOException {
        String name = state.toString().replace(' ', '-');
        MiningReport.Witness witness =
                new MiningReport.Witness(folder.resolve(name + ".input"), folder.resolve(name + ".save"), route.frames);
        N64Controls.logOf(route.allInputs()).write(witness.input());
        SaveData.BLANK.with(route.save).write(witness.save());
        return witness;
    }

    private static RdpState stateOf(Findings.Finding finding) {
        return N64Guest.stateOf(finding.shader());
    }
}
