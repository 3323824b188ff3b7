package dev.preheat.miner.execution;

import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.store.Blob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;

/** One thread's guest, and the few things that a job does with it. */
public final class GuestWorker implements Guest.Observer {
    /** What a job used. {@code snapshots} are those taken on the way, for {@link SnapshotCache}. */
    record Cost(long work, long frames, long guestWork, Map<Route, Guest.State> snapshots) {}

    /** What building an instruction's formula costs, in instructions. */
    private static final long FORMULA_COST = 20;

    public final Guest guest;

    private final Coverage coverage;
    private final Sightings sightings;
    private final BitSet reported = new BitSet();
    private final List<Integer> edges = new ArrayList<>();
    private final List<Blob> shaders = new ArrayList<>();

    private final List<Guest.GameFile> files = new ArrayList<>();
    private Map<Route, Guest.State> snapshots = new LinkedHashMap<>();
    private BooleanSupplier cancelled = () -> false;
    private long workBefore;
    private long otherWork;
    private long frames;

    public GuestWorker(Guest guest, Coverage coverage, Sightings sightings) {
        this.guest = guest;
        this.coverage = coverage;
        this.sightings = sightings;
    }

    /** Starts a task, which ends in a {@link CancellationException} at the first frame when {@code isCancelled} holds. */
    void begin(BooleanSupplier isCancelled) {
        cancelled = isCancelled;
        takeCost();
    }

    /** Brings the guest to the end of a route. */
    public void goTo(SnapshotCache.ReplayPlan plan) {
        if (plan.from() == null) {
            guest.powerOn(plan.route().save);
        } else {
            guest.restore(plan.from());
        }
        for (Route segment : plan.segments()) {
            if (segment.intervention != null) {
                segment.intervention.applyTo(guest);
            }
            for (long input : segment.lastSegment()) {
                runFrame(input);
            }
            keep(segment);
        }
    }

    /** Takes a snapshot after the run that has just been recorded, and returns the route to it. */
    public Route keepEndOf(RunLog recording) {
        Route end = recording.routeThrough(recording.length - 1);
        keep(end);
        return end;
    }

    /** Takes a snapshot, given that the guest is at the end of {@code route}. */
    private void keep(Route route) {
        snapshots.put(route, guest.snapshot());
    }

    /** Plays on from {@code start}, where the guest is. */
    public RunLog record(Route start, long[] inputs, List<Symbol.Variable> watched) {
        return record(start, inputs, watched, Long.MAX_VALUE);
    }

    /** The same, but a guest that does more than {@code maxWork} counts as stuck. */
    public RunLog record(Route start, long[] inputs, List<Symbol.Variable> watched, long maxWork) {
        long workAtStart = guest.work();
        long[] values = watched.stream().mapToLong(guest::read).toArray();
        RunLog recording = new RunLog(start, inputs, values.clone());
        forget();
        guest.observe(this);
        while (recording.length < inputs.length && !recording.stuck) {
            recording.framesDrawn += runFrame(inputs[recording.length]) ? 1 : 0;
            recording.stuck = guest.isStuck() || guest.work() - workAtStart > maxWork;
            List<RunLog.Change> changes = new ArrayList<>();
            for (int i = 0; i < values.length; i++) {
                long bits = guest.read(watched.get(i));
                if (bits != values[i]) {
                    values[i] = bits;
                    changes.add(new RunLog.Change(i, bits));
                }
            }
            if (!start.isForced) {
                shaders.forEach(shader -> sightings.add(shader, recording.routeThrough(recording.length)));
            }
            if (!edges.isEmpty() || !shaders.isEmpty() || !changes.isEmpty()) {
                recording.frames.add(
                        new RunLog.Frame(recording.length, List.copyOf(edges), List.copyOf(shaders), changes));
                edges.clear();
                shaders.clear();
            }
            files.forEach(recording::noteLoad);
            files.clear();
            recording.length++;
        }
        recording.hasReadSave = guest.hasReadSave();
        recording.frames.forEach(frame -> frame.edges().forEach(reported::clear));
        return recording;
    }

    /** Plays a route from power-on, with no snapshot, and tells each shader and the frame that first draws it. */
    public void replay(Route route, ObjIntConsumer<Blob> drew) {
        guest.powerOn(route.save);
        forget();
        guest.observe(this);
        long[] inputs = route.allInputs();
        for (int frame = 0; frame < inputs.length; frame++) {
            checkCancelled();
            guest.runFrame(inputs[frame]);
            for (Blob shader : shaders) {
                drew.accept(shader, frame);
            }
            shaders.clear();
            files.clear();
        }
    }

    /** Plays on symbolically. */
    public void trace(SymbolicTrace trace, long[] inputs) {
        guest.trace(trace, inputs);
        frames += inputs.length;
        sightings.countFrames(inputs.length);
        charge(FORMULA_COST * trace.operations());
    }

    /** Plays on, and goes back. Returns the {@link EventfulFrames}. */
    public BitSet eventfulFrames(long[] inputs) {
        Guest.State start = guest.snapshot();
        EventfulFrames eventful = new EventfulFrames();
        guest.observe(eventful);
        for (long input : inputs) {
            runFrame(input);
            eventful.nextFrame();
        }
        guest.restore(start);
        return eventful.found;
    }

    /** Adds effort that the guest does not count. */
    public void charge(long work) {
        otherWork += work;
    }

    /** Returns what was used since the last call. */
    Cost takeCost() {
        long guestWork = guest.work() - workBefore;
        Cost cost = new Cost(guestWork + otherWork, frames, guestWork, snapshots);
        workBefore = guest.work();
        otherWork = 0;
        frames = 0;
        snapshots = new LinkedHashMap<>();
        return cost;
    }

    @Override
    public void reached(int edge) {
        if (!coverage.contains(edge) && !reported.get(edge)) {
            reported.set(edge);
            edges.add(edge);
        }
    }

    @Override
    public void drew(Blob shader) {
        shaders.add(shader);
    }

    @Override
    public void loaded(Guest.GameFile file) {
        files.add(file);
    }

    /** Drops what was observed outside a recording. */
    private void forget() {
        edges.forEach(reported::clear);
        edges.clear();
        shaders.clear();
        files.clear();
    }

    private void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            reported.clear();
            throw new CancellationException();
        }
    }

    private boolean runFrame(long input) {
        checkCancelled();
        frames++;
        sightings.countFrames(1);
        return guest.runFrame(input);
    }
}
