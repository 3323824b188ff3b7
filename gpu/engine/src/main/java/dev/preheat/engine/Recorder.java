package dev.preheat.engine;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.lwjgl.vulkan.VK13.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Records the segments of a guest's command buffer on many threads, and runs them in the guest's order from one.
 *
 * <p>The result is the same for any number of threads. The driving thread calls every method, and must {@link #drain}
 * before it changes a mapping or uses the engine in any other way.
 */
public final class Recorder implements AutoCloseable {
    /*
     * Workers run ahead of the work before them, on memory that this work may yet change. Nothing that they do takes
     * effect until the driving thread reaches the segment and finds that its dependencies hold. The same test decides
     * whether a recording from an earlier frame can run again, so speculation and reuse are one mechanism.
     */

    /** Guest commands between two points of synchronisation, with the state that they start from. */
    public interface Segment {
        /** Is equal for two segments that record the same commands, if what they read is the same. */
        Object key();

        /** Any thread may call it, more than once. */
        void record(Recording recording);

        /** Whether it may run on a second host queue, beside later work that the guest has not ordered after it. */
        @API(status = INTERNAL)
        default boolean isAsync() {
            return false;
        }
    }

    /**
     * How to record.
     *
     * @param threads counts the driving one
     * @param reuse whether a recording is kept, and run again while its segment and its dependencies stay the same
     */
    public record Options(int threads, boolean reuse) {}

    private record Attempt(@Nullable Object key, Recording recording, boolean reused) {}

    private sealed interface Step {}

    private record Action(Runnable work) implements Step {}

    private record Guard(BooleanSupplier condition) implements Step {}

    private record Pending(Segment segment, FutureTask<Attempt> attempt) implements Step {}

    /** Descriptor sets name views, so they and the recordings that bind them last only until a copy is evicted. */
    private record Epoch(long evictionCount, DescriptorSets sets) {}

    /** Segments come microseconds apart, and waking a worker for each would cost the driving thread as much again. */
    private static final class SpinningQueue extends LinkedBlockingQueue<Runnable> {
        private static final long SPIN_NANOS = 100_000;

        @Override
        public Runnable take() throws InterruptedException {
            for (long start = System.nanoTime(); System.nanoTime() - start < SPIN_NANOS; Thread.onSpinWait()) {
                Runnable next = poll();
                if (next != null) {
                    return next;
                }
            }
            return super.take();
        }
    }

    /** The names under which {@link Diagnostics} counts the segments on the second queue, and the first one's waits for them. */
    @API(status = INTERNAL)
    public static final String ASYNC_SEGMENTS = "segments on the second queue";

    @API(status = INTERNAL)
    public static final String JOINS = "waits for the second queue";

    private static final int MAX_PENDING = 4096;
    private static final int MAX_KEPT = 1024;
    private static final int MAX_SETS = 1 << 16;

    private final Engine engine;
    private final ResidentSpace resident;
    private final Options options;
    private final ResidencyTracker residency;
    private final Diagnostics diagnostics;
    private final Diagnostics.Cache segments;
    private final Queue<Step> steps = new ArrayDeque<>();
    private final BlockingQueue<Runnable> unstarted = new SpinningQueue();
    private final ThreadPoolExecutor workers;
    private final Map<Thread, CommandPool> pools = new ConcurrentHashMap<>();
    private final Map<Object, Recording> kept = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true));
    private final List<DescriptorSets> outdatedSets = new ArrayList<>();
    private volatile Epoch epoch;

    public Recorder(Engine engine, ResidentSpace resident, Options options) {
        this.engine = engine;
        this.resident = resident;
        this.options = options;
        residency = engine.context.residency();
        diagnostics = engine.diagnostics();
        segments = diagnostics.cache("segments");
        epoch = new Epoch(residency.evictionCount(), new DescriptorSets(engine.device()));
        int others = Math.max(1, options.threads() - 1);
        ThreadFactory threads =
                Thread.ofPlatform().daemon().name("recorder-", 1).factory();
        workers = new ThreadPoolExecutor(others, others, 0, TimeUnit.SECONDS, unstarted, threads);
    }

    /** Starts to record a segment, which runs after all that was added before. */
    public void add(Segment segment) {
        if (steps.isEmpty()) {
            renewEpoch();
        }
        if (options.threads() == 1) {
            run(segment, attempt(segment, Moment.now(engine.memory())));
            return;
        }
        Moment ahead = new Moment(engine.memory().generation(), false);
        FutureTask<Attempt> attempt = new FutureTask<>(() -> speculate(segment, ahead));
        steps.add(new Pending(segment, attempt));
        workers.execute(attempt);
        if (steps.size() > MAX_PENDING) {
            drain();
        }
    }

    /** Runs {@code action} on this thread after all that was added before. It may use the engine and guest memory. */
    public void then(Runnable action) {
        if (steps.isEmpty()) {
            action.run();
        } else {
            steps.add(new Action(action));
        }
    }

    /**
     * Tests {@code condition} on this thread after all that was added before. If it is false, all that has been added
     * since is dropped. It is for work that was read ahead of what may change it.
     */
    @API(status = INTERNAL)
    public void continueIf(BooleanSupplier condition) {
        if (steps.isEmpty()) {
            var _ = condition.getAsBoolean();
        } else {
            steps.add(new Guard(condition));
        }
    }

    /** Whether all that was added has been handed to the engine. */
    public boolean isDrained() {
        return steps.isEmpty();
    }

    /** Hands the engine all that was added. It does not wait for the GPU. If a step throws, the rest are dropped. */
    public void drain() {
        try {
            for (Step step = steps.poll(); step != null; step = steps.poll()) {
                switch (step) {
                    case Action action -> action.work().run();
                    case Pending pending -> commit(pending);
                    case Guard guard -> {
                        if (!guard.condition().getAsBoolean()) {
                            return;
                        }
                    }
                }
            }
        } finally {
            for (Step step = steps.poll(); step != null; step = steps.poll()) {
                if (step instanceof Pending pending) {
                    outcome(pending)
                            .filter(made -> !made.reused())
                            .ifPresent(made -> made.recording().retire());
                }
            }
            outdatedSets.forEach(sets -> engine.afterGpu(sets::close));
            outdatedSets.clear();
        }
    }

    private void commit(Pending pending) {
        Optional<Attempt> outcome = outcome(pending);
        renewEpoch();
        Moment now = Moment.now(engine.memory());
        if (outcome.isPresent() && isCurrent(outcome.get().recording(), now)) {
            run(pending.segment(), outcome.get());
            return;
        }
        diagnostics.count("segments recorded again");
        outcome.filter(made -> !made.reused())
                .ifPresent(made -> made.recording().retire());
        run(pending.segment(), attempt(pending.segment(), now));
    }

    /** Takes on others' segments while it waits. Is empty if the attempt failed: the exact one will say why. */
    private Optional<Attempt> outcome(Pending pending) {
        FutureTask<Attempt> attempt = pending.attempt();
        while (!attempt.isDone()) {
            Runnable other = unstarted.poll();
            if (other == null) {
                break;
            }
            other.run();
        }
        try {
            return Optional.of(attempt.get());
        } catch (ExecutionException _) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while a segment was being recorded", e);
        }
    }

    private Attempt speculate(Segment segment, Moment ahead) {
        residency.recording.readLock().lock();
        try {
            if (epoch.evictionCount() != residency.evictionCount()) {
                throw new Moment.SpeculationAborted();
            }
            return attempt(segment, ahead);
        } finally {
            residency.recording.readLock().unlock();
        }
    }

    private Attempt attempt(Segment segment, Moment moment) {
        try (Diagnostics.Span _ = diagnostics.time("recording segments")) {
            Object key = options.reuse() ? segment.key() : null;
            Recording earlier = key == null ? null : kept.get(key);
            if (earlier != null && isCurrent(earlier, moment)) {
                return new Attempt(key, earlier, true);
            }
            CommandPool pool = pools.computeIfAbsent(Thread.currentThread(), _ -> new CommandPool(engine.device()));
            int usage = options.reuse()
                    ? VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT
                    : VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
            Recording recording = new Recording(engine, resident, pool, epoch.sets(), moment, usage);
            try {
                segment.record(recording);
                recording.end();
            } catch (RuntimeException e) {
                recording.abandon();
                throw e;
            }
            return new Attempt(key, recording, false);
        }
    }

    private boolean isCurrent(Recording recording, Moment moment) {
        return !recording.retired
                && recording.sets == epoch.sets()
                && recording.tableAddress == resident.tableAddress()
                && recording.holds(moment);
    }

    private void run(Segment segment, Attempt attempt) {
        attempt.recording().preludes.forEach(Runnable::run);
        if (epoch.evictionCount() == residency.evictionCount()
                || attempt.recording().preludes.isEmpty()) {
            submit(attempt, segment.isAsync());
            return;
        }
        // A prelude has made room by evicting, perhaps an image that the recording names.
        attempt.recording().retire();
        renewEpoch();
        submit(attempt(segment, Moment.now(engine.memory())), segment.isAsync());
    }

    private void submit(Attempt attempt, boolean isAsync) {
        Recording recording = attempt.recording();
        try (Diagnostics.Span _ = diagnostics.time("refreshing copies")) {
            resident.refresh();
            if (isAsync) {
                engine.beginAsync(recording.uses);
            } else {
                engine.begin(recording.uses);
            }
        }
        if (isAsync) {
            engine.stream().fork(recording.commands(), recording.uses);
        } else {
            engine.stream().append(recording.commands());
        }
        if (attempt.reused()) {
            segments.hit();
        } else if (attempt.key() == null) {
            segments.miss("reuse is off");
            recording.retire();
        } else {
            keep(attempt.key(), recording);
        }
        engine.end();
    }

    private void keep(Object key, Recording recording) {
        Recording replaced = kept.put(key, recording);
        segments.miss(replaced == null ? "packets" : "tables");
        if (replaced != null) {
            replaced.retire();
        }
        synchronized (kept) {
            if (kept.size() > MAX_KEPT) {
                Iterator<Recording> oldest = kept.values().iterator();
                oldest.next().retire();
                oldest.remove();
            }
        }
    }

    private void renewEpoch() {
        if (epoch.evictionCount() != residency.evictionCount() || epoch.sets().size() > MAX_SETS) {
            forget();
            epoch = new Epoch(residency.evictionCount(), new DescriptorSets(engine.device()));
        }
    }

    private void forget() {
        synchronized (kept) {
            kept.values().forEach(Recording::retire);
            kept.clear();
        }
        outdatedSets.add(epoch.sets());
    }

    /** Waits for the GPU. */
    @Override
    public void close() {
        forget();
        drain();
        workers.close();
        engine.finish();
        pools.values().forEach(CommandPool::close);
    }
}
