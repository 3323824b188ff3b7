package dev.preheat.n64.bus;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whoever is listening to the machine. The machine behaves the same with or without them. */
public final class Hooks {
    /*
     * The API's listeners extend these interfaces, and document them. The machine's parts so call a listener directly,
     * and still do not depend on the package that depends on them.
     */

    public interface Trace {
        void beforeInstruction(int address, int instruction);

        void copied(int source, int destination, int length);
    }

    public interface Branch {
        void branched(int address, int instruction, int target);
    }

    public interface Draw {
        void drew(long combine, long modes, boolean rectangle);
    }

    public interface RdpCommand {
        void command(long[] words, int length);
    }

    public interface Audio {
        void play(short[] samples, int samplesPerSecond);
    }

    public interface CartridgeRead {
        void started(int address, int length);
    }

    // The addresses by which a tracer knows the first controller's report and the save chips.
    public static final int TRACED_CONTROLLER = 0x4000_0000;
    public static final int TRACED_SAVE = 0x5000_0000;

    public @Nullable Trace tracer;

    @Nullable
    public Branch branches;

    @Nullable
    public Draw draws;

    @Nullable
    public RdpCommand rdp;

    @Nullable
    public Audio audio;

    @Nullable
    public Consumer<String> debugText;

    @Nullable
    public CartridgeRead cartridgeReads;

    public void branched(int address, int instruction, int target) {
        if (branches != null) {
            branches.branched(address, instruction, target);
        }
    }

    public void copied(int source, int destination, int length) {
        if (tracer != null) {
            tracer.copied(source, destination, length);
        }
    }
}
