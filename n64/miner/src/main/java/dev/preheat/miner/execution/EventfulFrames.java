package dev.preheat.miner.execution;

import dev.preheat.store.Blob;
import java.util.BitSet;

/** Notes the frames of a run that take an edge which the earlier ones did not, or use the save. */
final class EventfulFrames implements Guest.Observer {
    final BitSet found = new BitSet();

    private final BitSet taken = new BitSet();
    private int frame;

    void nextFrame() {
        frame++;
    }

    @Override
    public void reached(int edge) {
        if (!taken.get(edge)) {
            taken.set(edge);
            found.set(frame);
        }
    }

    @Override
    public void usedSave() {
        found.set(frame, frame + 2); // The bytes may reach the game in the next frame.
    }

    @Override
    public void drew(Blob shader) {}
}
