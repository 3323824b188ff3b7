package dev.preheat.miner.n64;

import dev.preheat.miner.symbolic.Controls;
import dev.preheat.n64.Input;
import dev.preheat.n64.InputLog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The first controller and the timer as the miner's {@link Controls}, with one frame's input packed into a long. */
public final class N64Controls {
    static final Controls.Field BUTTONS = new Controls.Field(Controls.Kind.BUTTONS, 0, 16);
    static final Controls.Field STICK_X = new Controls.Field(Controls.Kind.AXIS, 16, 8);
    static final Controls.Field STICK_Y = new Controls.Field(Controls.Kind.AXIS, 24, 8);
    static final Controls.Field TIMER_SKEW =
            new Controls.Field(Controls.Kind.TIMER, 32, Integer.bitCount(Input.MAX_TIMER_SKEW));

    /** How far an original stick goes. */
    private static final int STICK_REACH = 80;

    public static final Controls CONTROLS =
            new Controls(List.of(BUTTONS, STICK_X, STICK_Y, TIMER_SKEW), weightedButtons(), STICK_REACH);

    private N64Controls() {}

    public static InputLog logOf(long[] inputs) {
        List<InputLog.Step> steps = new ArrayList<>();
        int start = 0;
        for (int frame = 1; frame <= inputs.length; frame++) {
            if (frame == inputs.length || inputs[frame] != inputs[start]) {
                steps.add(new InputLog.Step(frame - start, unpack(inputs[start])));
                start = frame;
            }
        }
        return InputLog.of(steps);
    }

    /** Each of a log's steps once. */
    public static long[] inputsOf(InputLog log) {
        return log.steps().stream()
                .flatMapToLong(
                        step -> LongStream.generate(() -> pack(step.input())).limit(step.frames()))
                .toArray();
    }

    private static long pack(Input input) {
        long stick = STICK_Y.write(STICK_X.write(0, input.x()), input.y());
        return TIMER_SKEW.write(BUTTONS.write(stick, input.buttons()), input.timerSkew());
    }

    static Input unpack(long input) {
        int buttons = (int) BUTTONS.read(input) & Input.ALL_BUTTONS;
        return new Input(buttons, (byte) STICK_X.read(input), (byte) STICK_Y.read(input), (int) TIMER_SKEW.read(input));
    }

    private static List<Long> weightedButtons() {
        IntStream all = IntStream.range(0, BUTTONS.width())
                .map(bit -> 1 << bit)
                .filter(button -> (button & Input.ALL_BUTTONS) != 0);
        IntStream favoured = IntStream.of(
                Input.A, Input.A, Input.A, Input.A, Input.DOWN, Input.DOWN, Input.DOWN, Input.RIGHT, Input.START);
        return IntStream.concat(all, favoured).asLongStream().boxed().toList();
    }
}
