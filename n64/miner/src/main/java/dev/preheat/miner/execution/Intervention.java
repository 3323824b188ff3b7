package dev.preheat.miner.execution;

import dev.preheat.miner.symbolic.Symbol;

/** What the miner does to a game at the end of a frame, and no player could. */
public sealed interface Intervention {
    void applyTo(Guest guest);

    record Overwrite(Symbol.Variable variable, long bits) implements Intervention {
        @Override
        public void applyTo(Guest guest) {
            guest.write(variable, bits);
        }
    }

    /** Takes effect in the next frame, each time that the game comes to the site. */
    record OverwriteAtSite(int site, Symbol target, long bits) implements Intervention {
        @Override
        public void applyTo(Guest guest) {
            guest.writeAtSite(this);
        }
    }

    record Substitution(Guest.GameFile asked, Guest.GameFile given) implements Intervention {
        @Override
        public void applyTo(Guest guest) {
            guest.substitute(asked, given);
        }
    }
}
