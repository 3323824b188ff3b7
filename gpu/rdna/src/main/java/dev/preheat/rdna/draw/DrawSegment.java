package dev.preheat.rdna.draw;

import static java.util.Objects.requireNonNull;

import dev.preheat.engine.DriverException;
import dev.preheat.engine.GuestFault;
import dev.preheat.engine.Recorder;
import dev.preheat.engine.Recording;
import dev.preheat.engine.Words;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.Command;
import dev.preheat.rdna.pm4.Packet;
import dev.preheat.rdna.pm4.Register;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import dev.preheat.rdna.shader.ShaderException;
import org.lwjgl.system.MemoryStack;

/** Draws and dispatches with no synchronisation between them: a stretch of packets, and the registers before it. */
public final class DrawSegment implements Recorder.Segment {
    private record Key(Words registers, Words packets, boolean scattered) {}

    private static final BitField COUNTS_SAMPLES = BitField.range(11, 8);

    private final ProcessorContext context;
    private final RegisterFile start;
    private final int[] words;
    private final int from;
    private final int to;
    private final long bufferAddress;
    private final boolean isAsync;

    public DrawSegment(
            ProcessorContext context,
            RegisterFile start,
            int[] words,
            int from,
            int to,
            long bufferAddress,
            boolean isAsync) {
        this.context = context;
        this.start = start;
        this.words = words;
        this.from = from;
        this.to = to;
        this.bufferAddress = bufferAddress;
        this.isAsync = isAsync;
    }

    @Override
    public boolean isAsync() {
        return isAsync;
    }

    @Override
    public Object key() {
        return new Key(
                start.contents(),
                Words.copyOf(words, from, to),
                context.shaders().isScattered());
    }

    @Override
    public void record(Recording recording) {
        if (COUNTS_SAMPLES.in(start.get(Register.DB_COUNT_CONTROL))) {
            context.occlusion().count(recording, () -> recordPackets(recording));
        } else {
            recordPackets(recording);
        }
    }

    private void recordPackets(Recording recording) {
        RegisterFile registers = start.copy();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ResourceBinder binder = new ResourceBinder(context, recording, registers, stack);
            DrawRecorder draws = new DrawRecorder(context, recording, registers, binder);
            DispatchRecorder dispatches = new DispatchRecorder(context, recording, registers, binder);
            for (int at = from; at < to; at += Packet.length(words[at])) {
                Packet packet = requireNonNull(Packet.of(words[at]));
                int end = at + Packet.length(words[at]);
                if (registers.skips(words[at]) || registers.apply(packet, words, at + 1, end)) {
                    continue;
                }
                if (registers.takeChange(RegisterFile.STATE)) {
                    draws.forgetState();
                    dispatches.forgetState();
                }
                Command command = new Command(packet, words, at + 1, end, bufferAddress + (long) at * Integer.BYTES);
                try {
                    execute(command, draws, dispatches);
                } catch (GuestFault
                        | UnsupportedFeature
                        | ShaderException
                        | DriverException
                        | IllegalArgumentException e) {
                    throw new GuestFault(e, packet.name(), command.address);
                }
            }
        }
    }

    private static void execute(Command command, DrawRecorder draws, DispatchRecorder dispatches) {
        switch (command.packet) {
            case DRAW_INDEX_2,
                    DRAW_INDEX_AUTO,
                    DRAW_INDEX_OFFSET_2,
                    DRAW_INDIRECT,
                    DRAW_INDEX_INDIRECT,
                    DRAW_INDIRECT_MULTI,
                    DRAW_INDEX_INDIRECT_MULTI -> draws.draw(command);
            case DISPATCH_DIRECT, DISPATCH_INDIRECT -> {
                draws.forgetState();
                dispatches.dispatch(command);
            }
            default -> {} // Any packet that has an effect of its own would have ended the segment.
        }
    }
}
