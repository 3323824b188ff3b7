package dev.preheat.miner.concolic;

import dev.preheat.miner.execution.Guest;
import dev.preheat.miner.execution.GuestWorker;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Some frames to trace.
 *
 * @param start where they begin. For a trace of the save, that is power-on
 * @param hold how many frames share each control's symbol
 * @param expected the path from which the solution that made this window may have diverged
 */
public record TraceWindow(SymbolicTrace.Mode mode, Route start, List<Long> inputs, int hold, ExpectedPath expected) {
    public static TraceWindow of(SymbolicTrace.Mode mode, Route start, long[] inputs, int hold) {
        return new TraceWindow(mode, start, Arrays.stream(inputs).boxed().toList(), hold, ExpectedPath.NONE);
    }

    TraceWindow expecting(ExpectedPath course) {
        return new TraceWindow(mode, start, inputs, hold, course);
    }

    boolean isOfSave() {
        return mode == SymbolicTrace.Mode.SAVE;
    }

    /** About what tracing it costs, in frames. */
    long cost() {
        return Guest.TRACE_COST * inputs.size();
    }

    /**
     * Traces it, given that the worker's guest is at its start. A save's window is long, and the game does something
     * new with the save only where it runs new code or transfers it, so only those frames are followed.
     */
    List<Decision> trace(GuestWorker worker) {
        SymbolicTrace trace = new SymbolicTrace(mode, hold);
        long[] traced = inputArray();
        if (isOfSave()) {
            BitSet frames = worker.eventfulFrames(traced);
            trace.followOnly(frames::get);
            trace.endAt(expected::isLeftBy);
        }
        worker.trace(trace, traced);
        return trace.decisions();
    }

    long[] inputArray() {
        return inputs.stream().mapToLong(Long::longValue).toArray();
    }

    /** The same frames with a solution's controls and save bytes. */
    TraceWindow with(Map<Symbol, Long> solution) {
        long[] changed = inputArray();
        Map<Integer, Integer> save = new TreeMap<>(start.save);
        solution.forEach((symbol, value) -> {
            if (symbol instanceof Symbol.Control control) {
                for (int frame = control.step() * hold; frame < (control.step() + 1) * hold; frame++) {
                    changed[frame] = control.field().write(changed[frame], value);
                }
            } else if (symbol instanceof Symbol.SaveByte saved) {
                save.put(saved.offset(), value.intValue());
            }
        });
        return of(mode, isOfSave() ? Route.powerOn(save) : start, changed, hold);
    }

    /** The inputs up to a decision in {@code frame}, with the last of them held on. */
    long[] inputsHeldFrom(int frame, int heldFrames) {
        long[] held = inputsToTry(frame, heldFrames);
        Arrays.fill(held, frame, held.length, inputs.get(frame));
        return held;
    }

    /** The inputs that show what a decision in {@code frame} leads to: those up to it, then a rest. */
    long[] inputsToTry(int frame, int restFrames) {
        int kept = isOfSave() ? inputs.size() : (frame / hold + 1) * hold;
        return Arrays.copyOf(Arrays.copyOf(inputArray(), kept), kept + restFrames);
    }
}
