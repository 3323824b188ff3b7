package dev.preheat.miner;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.n64.N64Controls;
import dev.preheat.n64.Input;
import dev.preheat.n64.InputLog;
import dev.preheat.n64.SaveData;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Target;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A route as miners share it, with the states that it is said to draw. That claim only decides whether it is played.
 *
 * <p>As a blob of target {@code n64-routes}, version 1, big-endian. Each list starts with its length in 4 bytes.
 *
 * <pre>
 * "N64R"  version (1)
 * states:  an RDP state's blob (21)
 * save:    offset (4), byte (1), for each byte that is not blank
 * steps:   frames (4), timer skew (4), stick y (1), stick x (1), buttons (2)
 * </pre>
 */
record SharedRoute(List<RdpState> states, Map<Integer, Integer> save, InputLog log) {
    static final Target TARGET = new Target("n64-routes");

    /** An hour. A stranger's route is played before anything is known of it. */
    static final int MAX_FRAMES = 3600 * 60;

    private static final int MAGIC = 0x4E36_3452;
    private static final byte VERSION = 1;
    private static final int STATE_BYTES = 21;
    private static final int SAVED_BYTES = 5;
    private static final int STEP_BYTES = 12;

    /** Whatever else a stranger has put in the channel, and any later version, is empty. */
    static Optional<SharedRoute> fromBytes(byte[] blob) {
        ByteBuffer fields = ByteBuffer.wrap(blob);
        try {
            if (fields.getInt() != MAGIC || fields.get() != VERSION) {
                return Optional.empty();
            }
            List<RdpState> states = new ArrayList<>();
            for (int count = fields.getInt(); count > 0; count--) {
                byte[] state = new byte[STATE_BYTES];
                fields.get(state);
                RdpState.fromBytes(state).ifPresent(states::add);
            }
            Map<Integer, Integer> save = new TreeMap<>();
            for (int count = fields.getInt(); count > 0; count--) {
                save.put(Objects.checkIndex(fields.getInt(), SaveData.BYTES), Byte.toUnsignedInt(fields.get()));
            }
            List<InputLog.Step> steps = new ArrayList<>();
            for (int count = fields.getInt(); count > 0; count--) {
                steps.add(readStep(fields));
            }
            return Optional.of(new SharedRoute(states, save, InputLog.of(steps)))
                    .filter(route -> route.log.frames() <= MAX_FRAMES);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    byte[] toBytes() {
        List<InputLog.Step> steps = log.steps();
        ByteBuffer fields = ByteBuffer.allocate(4 * Integer.BYTES
                + 1
                + STATE_BYTES * states.size()
                + SAVED_BYTES * save.size()
                + STEP_BYTES * steps.size());
        fields.putInt(MAGIC).put(VERSION).putInt(states.size());
        states.forEach(state -> fields.put(state.toBytes()));
        fields.putInt(save.size());
        save.forEach((offset, value) -> fields.putInt(offset).put(value.byteValue()));
        fields.putInt(steps.size());
        for (InputLog.Step step : steps) {
            Input input = step.input();
            fields.putInt(step.frames()).putInt(input.timerSkew());
            fields.put((byte) input.y()).put((byte) input.x()).putShort((short) input.buttons());
        }
        return fields.array();
    }

    Route toRoute() {
        long[] inputs = N64Controls.inputsOf(log);
        return Route.powerOn(save).then(inputs, inputs.length);
    }

    private static InputLog.Step readStep(ByteBuffer fields) {
        int frames = fields.getInt();
        int skew = fields.getInt();
        int y = fields.get();
        int x = fields.get();
        return new InputLog.Step(frames, new Input(Short.toUnsignedInt(fields.getShort()), x, y, skew));
    }
}
