package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.SnapshotCache;
import dev.preheat.n64.PagedMemory;
import dev.preheat.n64.RdpSink;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plays the ends of routes with a rasteriser, for a picture of each state where it is drawn. */
public final class Screenshots {
    /** The rasteriser starts this soon, so that it has the game's textures and settings. */
    private static final int LEAD_FRAMES = 8;

    /** A scene often fades in from black, so a picture this much later is better if the state is still in it. */
    private static final int FADE_FRAMES = 40;

    /** The longest that a game is taken to spend on one picture. */
    private static final int FRAMES_PER_PICTURE = 20;

    private final N64Guest guest;
    private final SnapshotCache snapshots;
    private final RdpSink rasteriser;

    /** {@code rasteriser} is called once, with the memory to draw into. */
    public Screenshots(N64Rom rom, SnapshotCache snapshots, Function<PagedMemory, RdpSink> rasteriser) {
        this.guest = new N64Guest(rom, new RomFiles(rom.bytes()), _ -> {});
        this.snapshots = snapshots;
        this.rasteriser = rasteriser.apply(guest.machine.rdram());
    }

    /** Empty if the route does not lead to a finished picture with the state in it, or {@code giveUp} comes to hold. */
    public Optional<Screenshot> take(RdpState state, Route route, BooleanSupplier giveUp) {
        Watch watch = new Watch(new DrawLocator(state));
        long last = 0;
        for (Route segment : restoreBefore(route)) {
            if (segment.intervention != null) {
                segment.intervention.applyTo(guest);
            }
            long[] inputs = segment.lastSegment();
            for (int frame = 0; frame < inputs.length; frame++) {
                if (giveUp.getAsBoolean()) {
                    return Optional.empty();
                }
                long left = route.frames - segment.frames + inputs.length - frame;
                guest.machine.onRdpCommand(left <= LEAD_FRAMES ? watch : null);
                last = inputs[frame];
                guest.runFrame(last);
            }
            if (route.frames - segment.frames >= LEAD_FRAMES) {
                snapshots.add(segment, guest.snapshot());
            }
        }
        while (watch.goesOn() && !giveUp.getAsBoolean()) {
            guest.runFrame(last);
            watch.frame++;
        }
        return Optional.ofNullable(watch.taken);
    }

    /** Goes to a snapshot from before the rasteriser must start, and returns the segments from there on. */
    private List<Route> restoreBefore(Route route) {
        SnapshotCache.ReplayPlan plan = snapshots.plan(route.withoutLast(LEAD_FRAMES));
        List<Route> segments = route.segments();
        if (plan.from() == null) {
            guest.powerOn(route.save);
            return segments.subList(1, segments.size());
        }
        guest.restore(plan.from());
        Route reached =
                plan.segments().isEmpty() ? plan.route() : plan.segments().getFirst().parent;
        return segments.subList(segments.indexOf(reached) + 1, segments.size());
    }

    /** Takes the first picture with the state, and one after the fade. Frames count from the route's end. */
    private final class Watch implements RdpSink {
        private final DrawLocator locator;
        private @Nullable Screenshot taken;
        private int frame;
        private int lastSeen;

        Watch(DrawLocator locator) {
            this.locator = locator;
        }

        boolean goesOn() {
            return lastSeen < FADE_FRAMES && frame - lastSeen < FRAMES_PER_PICTURE;
        }

        @Override
        public void command(long[] words, int length) {
            rasteriser.command(words, length);
            if (locator.endsPicture(words)) {
                lastSeen = frame;
                if (taken == null || frame >= FADE_FRAMES) {
                    taken = locator.take(guest.machine.rdram());
                } else {
                    locator.skip();
                }
            }
        }
    }
}
