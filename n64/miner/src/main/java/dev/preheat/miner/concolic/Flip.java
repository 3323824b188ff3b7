package dev.preheat.miner.concolic;

import dev.preheat.miner.symbolic.Decision;
import java.util.List;

/** A decision of a window's trace that is to go another way, with those that came before it. */
record Flip(TraceWindow window, List<Decision> earlier, Decision decision) {}
