package dev.preheat.rdna.shader;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * What a translation assumes before it has seen the whole shader. When one proves wrong, the translation is thrown away
 * and made again with what was learnt. Each kind of assumption can fail only a few times.
 */
final class Assumptions {
    private static final int MAX_OPTIMISTIC_ROUNDS = 3;

    private record LoopSlot(int loop, int slot) {}

    private final Set<LoopSlot> changing = new HashSet<>();
    private final BitSet storageLoads = new BitSet();
    private final BitSet namedLdsPages = new BitSet();
    private boolean inStep;
    private boolean runsGroup;
    private boolean needsGroup;
    private int imageCount;
    private int rounds;
    private boolean wrong;

    /** Whether the last translation stands. If not, the next one starts here. */
    boolean held() {
        boolean held = !wrong;
        wrong = false;
        runsGroup = needsGroup;
        rounds++;
        return held;
    }

    boolean inStep() {
        return inStep;
    }

    void lanesInteract() {
        if (!inStep) {
            inStep = true;
            wrong = true;
            rounds = -1;
            changing.clear();
        }
    }

    /** Whether an NGG shader runs as a geometry shader. See {@link NggLaunch}. */
    boolean runsGroup() {
        return runsGroup;
    }

    void needsGroup() {
        needsGroup = true;
        wrong |= !runsGroup;
        lanesInteract();
    }

    boolean isLoopInvariant(int loop, int slot) {
        return rounds < MAX_OPTIMISTIC_ROUNDS && !changing.contains(new LoopSlot(loop, slot));
    }

    void changes(int loop, int slot) {
        wrong |= changing.add(new LoopSlot(loop, slot));
    }

    /** Whether the image that the instruction at this word loads is also stored to. */
    boolean loadsStorage(int at) {
        return storageLoads.get(at);
    }

    void storesWhatIsLoaded(int at) {
        wrong |= !storageLoads.get(at);
        storageLoads.set(at);
    }

    /** The shapes of tables follow those of the images. */
    int imageCount() {
        return imageCount;
    }

    void countedImages(int count) {
        wrong |= count != imageCount && rounds <= MAX_OPTIMISTIC_ROUNDS + 2;
        imageCount = count;
    }

    /** The pages of a {@link PrivateLds} in which an address, or its constant part, lies. */
    BitSet namedLdsPages() {
        return (BitSet) namedLdsPages.clone();
    }

    void namesLdsPage(int page) {
        wrong |= !namedLdsPages.get(page) && rounds <= MAX_OPTIMISTIC_ROUNDS + 2;
        namedLdsPages.set(page);
    }
}
