package dev.preheat.miner.n64;

import dev.preheat.n64.Tracer;
import org.jspecify.annotations.Nullable;

/** Runs {@code action} before each execution of the instruction at {@code site}, and passes everything on to {@code next}. */
record Breakpoint(int site, Runnable action, @Nullable Tracer next) implements Tracer {
    @Override
    public void beforeInstruction(int address, int instruction) {
        if (address == site) {
            action.run();
        }
        if (next != null) {
            next.beforeInstruction(address, instruction);
        }
    }

    @Override
    public void copied(int source, int destination, int length) {
        if (next != null) {
            next.copied(source, destination, length);
        }
    }
}
