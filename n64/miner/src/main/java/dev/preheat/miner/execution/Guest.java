package dev.preheat.miner.execution;

import dev.preheat.miner.symbolic.Controls;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.store.Blob;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A console with a game in it: all that the search and the formulas know of either. Each worker thread has its own.
 * The same save and inputs must always give the same run.
 */
public interface Guest {
    /** What tracing an instruction costs, in instructions. */
    long TRACE_COST = 3;

    /** The whole machine between two frames. It is immutable, and fits every guest with the same game. */
    interface State {
        /** The heap that it takes beyond what it shares with the state before it. */
        int bytes();
    }

    /** A file in the game's medium. One loader is likely to take all those with equal {@code format}. */
    record GameFile(int format, int start, int length) {}

    interface Observer {
        void reached(int edge);

        /** Called at least at the first draw with each shader since the last {@link #restore} or {@link #observe}. */
        void drew(Blob shader);

        /** Called each time that the game reads more of a file, with all that it has read so far. */
        default void loaded(GameFile file) {}

        /** Called in each frame in which the game reads or writes its save. */
        default void usedSave() {}
    }

    /** Starts afresh, with a blank save but for some bytes, which are given by offset. */
    void powerOn(Map<Integer, Integer> save);

    State snapshot();

    void restore(State state);

    void observe(Observer observer);

    /** Runs one frame, and returns whether it drew. {@link Controls} gives the input's layout. */
    boolean runFrame(long input);

    /** Whether the game has crashed or hung. */
    boolean isStuck();

    boolean hasReadSave();

    /** Its bits, zero-extended. */
    long read(Symbol.Variable variable);

    void write(Symbol.Variable variable, long bits);

    /** Only a guest whose traces have symbols for what is {@link Symbol.Assigned} is asked to. */
    default void writeAtSite(Intervention.OverwriteAtSite overwrite) {
        throw new UnsupportedOperationException();
    }

    /** Runs frames symbolically into {@code trace}. */
    void trace(SymbolicTrace trace, long[] inputs);

    /** About how many instructions lie between a site of the last trace and code that builds a shader. */
    OptionalInt distanceToDrawing(int site);

    /** The shaders of display lists that lie in memory, drawn or not. What a list leaves unset is taken from {@code known}. */
    default List<Blob> shadersInMemory(List<Blob> known) {
        return List.of();
    }

    /** The same for the display lists that lie unpacked in the game's medium. */
    default List<Blob> shadersInMedium(List<Blob> known) {
        return List.of();
    }

    default List<GameFile> filesWith(int format) {
        return List.of();
    }

    /** From now on the game gets another file's bytes when it reads one. */
    default void substitute(GameFile asked, GameFile given) {
        throw new UnsupportedOperationException();
    }

    /** A repeatable count of the effort so far, in interpreted instructions. */
    long work();
}
