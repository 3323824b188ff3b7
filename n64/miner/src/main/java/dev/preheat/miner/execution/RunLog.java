package dev.preheat.miner.execution;

import dev.preheat.store.Blob;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What happened in one run of some frames. A worker fills it in, and then hands it over. */
public final class RunLog {
    /** A watched variable's new value. {@code index} is its place among those watched. */
    public record Change(int index, long bits) {}

    /** A frame, counted from the run's start, in which there was anything to note. */
    public record Frame(int number, List<Integer> edges, List<Blob> shaders, List<Change> changes) {}

    /** {@code frame} is the one in which the game began to read it. */
    public record Load(int frame, Guest.GameFile file) {}

    final Route start;
    public final long[] inputs;

    /** The watched variables at the start. */
    public final long[] initial;

    public final List<Frame> frames = new ArrayList<>();

    /** By where their files start. */
    public final Map<Integer, Load> loads = new LinkedHashMap<>();

    /** Fewer than the inputs if the guest got stuck. */
    public int length;

    public int framesDrawn;
    public boolean stuck;
    public boolean hasReadSave;

    RunLog(Route start, long[] inputs, long[] initial) {
        this.start = start;
        this.inputs = inputs;
        this.initial = initial;
    }

    void noteLoad(Guest.GameFile file) {
        loads.merge(
                file.start(),
                new Load(length, file),
                (first, _) -> file.length() > first.file().length() ? new Load(first.frame(), file) : first);
    }

    /** The route to the end of a frame. */
    public Route routeThrough(int frame) {
        return start.then(inputs, frame + 1);
    }
}
