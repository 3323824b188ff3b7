package dev.preheat.miner;

import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.store.Blob;
import java.util.Map;

/**
 * A game of four levels that input never leaves the first of. The last one has a second shader, ten seconds in. Past the end
 * of its table it draws garbage and crashes.
 */
class LevelGuest extends LockGuest {
    static final int LEVELS = 4;
    static final int SCORE_SHADER = 99;
    static final int LATE_SHADER = 100;

    private static final Symbol.Variable LEVEL = new Symbol.Variable(0x100, Byte.SIZE, false);
    private static final int FRAMES_TO_CRASH = 100;
    private static final int FRAMES_TO_LATE_SHADER = 600;

    private record Memory(long level, int framesInLevel) implements State {
        @Override
        public int bytes() {
            return 1;
        }
    }

    private Observer observer;
    private Memory memory;
    private long work;

    @Override
    public void powerOn(Map<Integer, Integer> save) {
        restore(new Memory(0, 0));
    }

    @Override
    public State snapshot() {
        return memory;
    }

    @Override
    public void restore(State state) {
        memory = (Memory) state;
        observer = null;
    }

    @Override
    public void observe(Observer next) {
        observer = next;
    }

    @Override
    public boolean runFrame(long input) {
        work += 10_000;
        memory = new Memory(memory.level, memory.framesInLevel + 1);
        if (observer != null) {
            observer.reached((int) memory.level);
            boolean isLate = memory.level == LEVELS - 1 && memory.framesInLevel > FRAMES_TO_LATE_SHADER;
            observer.drew(Blob.of(new byte[] {SCORE_SHADER}));
            observer.drew(Blob.of(new byte[] {(byte) (isLate ? LATE_SHADER : memory.level)}));
        }
        return true;
    }

    @Override
    public void trace(SymbolicTrace trace, long[] inputs) {
        for (long input : inputs) {
            trace.startFrame(input);
            if (trace.mode() == SymbolicTrace.Mode.SURVEY) {
                trace.use(Decision.Kind.ASSUMPTION, trace.symbol(LEVEL, memory.level), 0);
            }
            runFrame(input);
        }
    }

    @Override
    public boolean isStuck() {
        return memory.level >= LEVELS && memory.framesInLevel > FRAMES_TO_CRASH;
    }

    @Override
    public long read(Symbol.Variable variable) {
        return memory.level;
    }

    @Override
    public void write(Symbol.Variable variable, long bits) {
        memory = new Memory(bits, 0);
    }

    @Override
    public long work() {
        return work;
    }
}
