package dev.preheat.miner.execution;

import dev.preheat.miner.symbolic.Symbol;

/** What the miner does to a game between two frames, and no player could. */
public sealed interface Intervention {
    void applyTo(Guest guest);

    record Overwrite(Symbol.Variable variable, long bits) implements Intervention {
        @Override
        public void applyTo(Guest guest) {
            guest.write(variable, bits);
        }
    }

    record Substitution(Guest.GameFile asked, Guest.GameFile given) implements Intervention {
        @Override
        public void applyTo(Guest guest) {
            guest.substitute(asked, given);
        }
    }
}
