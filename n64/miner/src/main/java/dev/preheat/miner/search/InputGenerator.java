package dev.preheat.miner.search;

import dev.preheat.miner.symbolic.Controls;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Makes up inputs as a person would give them: taps with gaps between, a stick that is held, and rests. */
public final class InputGenerator {
    public enum Style {
        MENU,
        STICK,
        MIXED
    }

    /** A variable that changes this long after the last touch does so by itself. */
    static final int FRAMES_TO_SETTLE = 5;

    // Each of these happens once in so many times.
    private static final int PRESS_WHILE_MOVING = 3;
    private static final int FLICK = 4;
    private static final int LONG_PRESS = 12;
    private static final int REST = 8;
    private static final int EXTRA_BUTTON = 6;
    private static final int ANY_ANGLE = 3;
    private static final int PROBE_WITHOUT_PRESSES = 4;

    // Exclusive bounds, in turns of the game's loop.
    private static final int MAX_TAP_TURNS = 3;
    private static final int MAX_PRESS_TURNS = 16;
    private static final int MAX_MOVE_TURNS = 20;
    private static final int MAX_ROAM_TURNS = 100;
    private static final int MAX_REST_TURNS = 6;

    private final Controls controls;
    private final SplittableRandom random;

    public InputGenerator(Controls controls, SplittableRandom random) {
        this.controls = controls;
        this.random = random;
    }

    /** {@code framesPerTurn} is how many frames the game takes for one turn of its loop. */
    public long[] play(Style style, int frames, int framesPerTurn) {
        long[] inputs = new long[frames];
        int at = style == Style.STICK ? 0 : framesPerTurn;
        while (at < frames) {
            boolean moves = style == Style.STICK || (style == Style.MIXED && random.nextBoolean());
            long input = moves ? stick() : 0;
            if (!moves && oneIn(FLICK)) {
                input = flick();
            } else if (!moves || (style == Style.MIXED && oneIn(PRESS_WHILE_MOVING))) {
                input |= chord();
            }
            int turns = moves
                    ? random.nextInt(2, MAX_MOVE_TURNS)
                    : oneIn(LONG_PRESS)
                            ? random.nextInt(MAX_TAP_TURNS, MAX_PRESS_TURNS)
                            : random.nextInt(1, MAX_TAP_TURNS);
            int end = Math.min(frames, at + turns * framesPerTurn);
            Arrays.fill(inputs, at, end, input);
            boolean rests = oneIn(REST);
            at = end
                    + (rests
                            ? FRAMES_TO_SETTLE + random.nextInt(2, MAX_REST_TURNS) * framesPerTurn
                            : moves ? 0 : framesPerTurn);
        }
        return inputs;
    }

    /** The stick held for long stretches, and taps of one button. Many buttons would soon pause the game or leave the level. */
    long[] roam(int frames, int framesPerTurn) {
        long button = controls.buttons().get(random.nextInt(controls.buttons().size()));
        long[] inputs = new long[frames];
        for (int at = 0; at < frames; ) {
            int end = Math.min(frames, at + random.nextInt(MAX_MOVE_TURNS, MAX_ROAM_TURNS) * framesPerTurn);
            Arrays.fill(inputs, at, end, stick());
            at = end;
        }
        int period = random.nextInt(MAX_TAP_TURNS, MAX_PRESS_TURNS) * framesPerTurn;
        for (int frame = 0; frame < frames; frame++) {
            inputs[frame] |= frame / period % 2 == 1 ? button : 0;
        }
        return inputs;
    }

    /**
     * Steps of {@code hold} frames for a trace to start from. Every other one is a press, since code that reads a
     * button often runs only then.
     */
    public long[] probe(int steps, int hold) {
        boolean presses = !oneIn(PROBE_WITHOUT_PRESSES);
        boolean moves = !presses || random.nextBoolean();
        long[] inputs = new long[steps * hold];
        for (int step = 0; step < steps; step++) {
            long input = (moves ? stick() : 0) | (presses && step % 2 == 1 ? anyButton() : 0);
            Arrays.fill(inputs, step * hold, (step + 1) * hold, input);
        }
        return inputs;
    }

    /** Like {@link #probe}, with one button throughout, which is less likely to leave the screen than many are. */
    public long[] taps(int steps, int hold) {
        long button = anyButton();
        return LongStream.range(0, (long) steps * hold)
                .map(frame -> frame / hold % 2 == 1 ? button : 0)
                .toArray();
    }

    /** One input again and again: held throughout, or with a release before each turn of it. */
    long[] repeat(long input, int turns, int framesPerTurn) {
        boolean taps = random.nextBoolean();
        return LongStream.range(0, (long) turns * framesPerTurn)
                .map(frame -> taps && frame / framesPerTurn % 2 == 0 ? 0 : input)
                .toArray();
    }

    /** Many menus follow the stick and not the pad. Most go down, which is the last axis and negative. */
    private long flick() {
        List<Controls.Field> axes = controls.fields().stream()
                .filter(field -> field.kind() == Controls.Kind.AXIS)
                .toList();
        if (axes.isEmpty()) {
            return chord();
        }
        return random.nextBoolean()
                ? axes.getLast().write(0, -controls.reach())
                : axes.get(random.nextInt(axes.size()))
                        .write(0, random.nextBoolean() ? controls.reach() : -controls.reach());
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    private long chord() {
        long chord = controls.buttons().get(random.nextInt(controls.buttons().size()));
        while (oneIn(EXTRA_BUTTON)) {
            chord |= anyButton();
        }
        return chord;
    }

    private long anyButton() {
        List<Long> distinct = controls.buttons().stream().distinct().toList();
        return distinct.get(random.nextInt(distinct.size()));
    }

    private long stick() {
        boolean compass = !oneIn(ANY_ANGLE);
        int reach = controls.reach();
        long input = 0;
        for (Controls.Field field : controls.fields()) {
            if (field.kind() == Controls.Kind.AXIS) {
                input = field.write(input, compass ? reach * random.nextInt(-1, 2) : random.nextInt(-reach, reach + 1));
            }
        }
        return input;
    }
}
