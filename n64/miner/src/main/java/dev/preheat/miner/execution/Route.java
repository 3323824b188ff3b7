package dev.preheat.miner.execution;

import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A way from power-on to some moment of a game: a save and every frame's input. Routes form a tree, and never change. */
public final class Route {
    public final @Nullable Route parent;

    /** The bytes, by offset, in which the save differs from a blank one. */
    public final SortedMap<Integer, Integer> save;

    /** Since power-on. */
    public final long frames;

    /** Whether there is an intervention on the way, so that no player could take it. */
    public final boolean isForced;

    /** What is done at the parent's end. Such a segment has no inputs. */
    public final @Nullable Intervention intervention;

    /** Routes that branch off one run share its array. */
    private final long[] inputs;

    private final int length;

    private Route(
            @Nullable Route parent,
            SortedMap<Integer, Integer> save,
            @Nullable Intervention intervention,
            long[] inputs,
            int length) {
        this.parent = parent;
        this.save = save;
        this.intervention = intervention;
        this.inputs = inputs;
        this.length = length;
        this.frames = (parent == null ? 0 : parent.frames) + length;
        this.isForced = intervention != null || (parent != null && parent.isForced);
    }

    public static Route powerOn(Map<Integer, Integer> save) {
        return new Route(null, Collections.unmodifiableSortedMap(new TreeMap<>(save)), null, new long[0], 0);
    }

    /** This route and then the first {@code count} of {@code more}, which nobody may change afterwards. */
    public Route then(long[] more, int count) {
        return new Route(this, save, null, more, count);
    }

    public Route overwriting(Symbol.Variable variable, long bits) {
        return then(new Intervention.Overwrite(variable, bits));
    }

    public Route then(Intervention next) {
        return new Route(this, save, next, new long[0], 0);
    }

    /** The start of this route that ends {@code count} frames sooner, or at power-on. */
    public Route withoutLast(long count) {
        long end = Math.max(0, frames - count);
        Route segment = this;
        while (segment.parent != null && segment.frames > end && segment.parent.frames >= end) {
            segment = segment.parent;
        }
        return segment.frames == end || segment.parent == null
                ? segment
                : segment.parent.then(segment.inputs, (int) (end - segment.parent.frames));
    }

    /** How many frames have been played since the last intervention, or since power-on. */
    public long framesUnforced() {
        Route segment = this;
        while (segment.intervention == null && segment.parent != null) {
            segment = segment.parent;
        }
        return frames - segment.frames;
    }

    /** Whether this route goes through the end of another. Routes that merely have equal inputs do not count. */
    public boolean passes(Route other) {
        for (Route segment = this; segment != null && segment.frames >= other.frames; segment = segment.parent) {
            if (segment.parent == other.parent && segment.inputs == other.inputs) {
                return true;
            }
        }
        return false;
    }

    /** Every segment from power-on, which is the first. */
    public List<Route> segments() {
        List<Route> segments = new ArrayList<>();
        for (Route segment = this; segment != null; segment = segment.parent) {
            segments.add(segment);
        }
        return segments.reversed();
    }

    /** The inputs of the last {@code count} frames, or of all if there are fewer. */
    public long[] lastInputs(int count) {
        long[] last = new long[(int) Math.min(count, frames)];
        int missing = last.length;
        for (Route segment = this; segment != null && missing > 0; segment = segment.parent) {
            int taken = Math.min(missing, segment.length);
            missing -= taken;
            System.arraycopy(segment.inputs, segment.length - taken, last, missing, taken);
        }
        return last;
    }

    /** The inputs since the parent. */
    public long[] lastSegment() {
        return Arrays.copyOf(inputs, length);
    }

    /** The inputs since power-on. */
    public long[] allInputs() {
        return lastInputs(Math.toIntExact(frames));
    }
}
