package dev.preheat.miner.search;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.RunLog;
import dev.preheat.miner.execution.Sightings;
import dev.preheat.miner.execution.WorkerPool;
import dev.preheat.store.Blob;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The shaders found so far. One that real input reached is played again from power-on before anyone is told so. */
public final class Findings {
    /** {@code route} is null if the shader was never drawn, or was forced in an earlier run. */
    public record Finding(Blob shader, @Nullable Route route, boolean replayed) {
        /** The route, if a player could take it. */
        public @Nullable Route realRoute() {
            return route == null || route.isForced ? null : route;
        }
    }

    /** The game has at least the shaders that real input drew, so with this all are within five times the true number. */
    private static final int GUESSES_PER_REAL_SHADER = 4;

    private final Map<Blob, Finding> byShader = new LinkedHashMap<>();

    /** Those from a run that has been applied. A shader may be known before that, from its {@link Sightings}. */
    private final Set<Blob> learnt = new HashSet<>();

    /** Those that this run has only read. */
    private final SequencedSet<Blob> undrawn = new LinkedHashSet<>();

    private final Replays replays;
    private int real;

    public Findings(WorkerPool workers) {
        this.replays = new Replays(workers);
    }

    public List<Finding> all() {
        return List.copyOf(byShader.values());
    }

    /** All but those that this run has only read, which may yet have to give way. */
    public List<Finding> settled() {
        return byShader.values().stream()
                .filter(finding -> wasDrawn(finding.shader()))
                .toList();
    }

    public int size() {
        return byShader.size();
    }

    /** How many shaders real input has drawn. */
    public int real() {
        return real;
    }

    public boolean contains(Blob shader) {
        return byShader.containsKey(shader);
    }

    /** Whether it is known, and from more than reading it in this run. */
    public boolean wasDrawn(Blob shader) {
        return contains(shader) && !undrawn.contains(shader);
    }

    public boolean hasRealRoute(Blob shader) {
        Finding known = byShader.get(shader);
        return known != null && known.realRoute() != null;
    }

    /** How many more shaders that were only read would be kept. */
    public int roomForGuesses() {
        return Math.min(Sightings.MAX_SHADERS, (1 + GUESSES_PER_REAL_SHADER) * real) - byShader.size();
    }

    /** The same for those that a forced run draws, which may take the places of those that were only read. */
    public int roomForForced() {
        return roomForGuesses() + undrawn.size();
    }

    /** Takes a shader that was drawn at the end of a forced route. */
    public void addForced(Blob shader, Route route) {
        Finding known = byShader.get(shader);
        if (known == null && roomForGuesses() <= 0 && !undrawn.isEmpty()) {
            byShader.remove(undrawn.removeLast());
        }
        if (known == null ? roomForGuesses() > 0 : known.route() == null) {
            undrawn.remove(shader);
            byShader.put(shader, new Finding(shader, route, false));
        }
    }

    /** Takes a shader that lies in the game's memory or medium. */
    public void addUndrawn(Blob shader) {
        if (!contains(shader) && roomForGuesses() > 0) {
            undrawn.add(shader);
            byShader.put(shader, new Finding(shader, null, false));
        }
    }

    /** Takes a finding of an earlier run. It is only replayed if that had not been done. */
    public void addEarlier(Finding finding) {
        byShader.put(finding.shader(), finding);
        if (finding.route() != null) {
            learnt.add(finding.shader());
            real++;
        }
        if (finding.route() != null && !finding.replayed()) {
            replays.add(finding.shader(), finding.route());
        }
    }

    /** Takes a shader that real input drew at the end of {@code route}. */
    public void add(Blob shader, Route route) {
        if (!hasRealRoute(shader) && (contains(shader) || byShader.size() < Sightings.MAX_SHADERS)) {
            byShader.put(shader, new Finding(shader, route, false));
            replays.add(shader, route);
            undrawn.remove(shader);
            real++;
        }
    }

    /** Takes the shaders of a run with real input, and returns the frames in which one was new. */
    Set<Integer> add(RunLog recording) {
        Set<Integer> frames = new HashSet<>();
        for (RunLog.Frame frame : recording.frames) {
            for (Blob shader : frame.shaders()) {
                add(shader, recording.routeThrough(frame.number()));
                if (contains(shader) && learnt.add(shader)) {
                    frames.add(frame.number());
                }
            }
        }
        return frames;
    }

    /** Replays on up to {@code threads} workers, and waits for that until {@code giveUp} holds. */
    public void replay(int threads, BooleanSupplier giveUp) {
        for (Blob shader : replays.advance(threads, giveUp)) {
            byShader.computeIfPresent(shader, (_, finding) -> new Finding(shader, finding.route(), true));
        }
    }
}
