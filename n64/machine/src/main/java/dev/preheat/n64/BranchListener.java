package dev.preheat.n64;

import dev.preheat.n64.bus.Hooks;

/**
 * Hears where each of the CPU's conditional branches and computed jumps goes, but for returns. Compiled code reports its
 * branches in order when it next pauses, so the registers may have moved on.
 */
@FunctionalInterface
public interface BranchListener extends Hooks.Branch {
    @Override
    void branched(int address, int instruction, int target);
}
