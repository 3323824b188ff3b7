package dev.preheat.miner.search;

import dev.preheat.miner.execution.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Random walks that take turns, a job at a time. The one that has gained most for its jobs goes next. */
public final class Walks {
    /** Long enough to see round a scene, and for a crash to show. */
    public static final int FRAMES_PER_JOB = 240;

    private static final int MAX_WALKS = 512;

    /**
     * A walk so far.
     *
     * @param gain how many things were new on it
     * @param dryJobs how many of its last jobs found nothing new
     */
    public record Walk(Route end, int gain, int jobs, int dryJobs) {
        /** For its next job. A walk that is new or has found nothing may be in a menu, which roaming seldom leaves. */
        public long[] inputs(InputGenerator generator, int framesPerTurn) {
            return jobs == 0 || dryJobs % 2 == 1
                    ? generator.play(InputGenerator.Style.MIXED, FRAMES_PER_JOB, framesPerTurn)
                    : generator.roam(FRAMES_PER_JOB, framesPerTurn);
        }

        /** The logarithm keeps one rich scene from starving the rest. */
        private double promise() {
            return Math.log(2 + gain) / (1 + jobs);
        }
    }

    private final IntUnaryOperator maxDryJobs;
    private final List<Walk> waiting = new ArrayList<>();

    /** A walk ends after so many jobs in a row that found nothing new as {@code maxDryJobs} gives for its gain. */
    public Walks(IntUnaryOperator maxDryJobs) {
        this.maxDryJobs = maxDryJobs;
    }

    public void start(Route route, int gain) {
        add(new Walk(route, gain, 0, 0));
    }

    /** Gives back a walk that was taken, after a job that brought it to {@code reached}. */
    public void resume(Walk walk, Route reached, int gained) {
        int dryJobs = gained > 0 ? 0 : walk.dryJobs() + 1;
        if (dryJobs < maxDryJobs.applyAsInt(walk.gain())) {
            add(new Walk(reached, walk.gain() + gained, walk.jobs() + 1, dryJobs));
        }
    }

    private void add(Walk walk) {
        waiting.add(walk);
        if (waiting.size() > MAX_WALKS) {
            waiting.stream().min(Comparator.comparingDouble(Walk::promise)).ifPresent(waiting::remove);
        }
    }

    /** Takes one out, until it is resumed. */
    public Optional<Walk> take() {
        Optional<Walk> next = waiting.stream().max(Comparator.comparingDouble(Walk::promise));
        next.ifPresent(waiting::remove);
        return next;
    }
}
