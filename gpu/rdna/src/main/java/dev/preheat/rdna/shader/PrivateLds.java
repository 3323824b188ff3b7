package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.MemoryAccess;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * An NGG or hull shader's LDS, in the private memory of the invocation that runs its group.
 *
 * <p>The guest sizes LDS for a full group, and NVIDIA refuses a graphics shader with 16 KB of private memory. A group of one
 * primitive uses only the start of each array there. So of a large LDS, only the pages that the code names are kept, with
 * those that follow them. A store to any other page is reported.
 */
final class PrivateLds {
    private static final int PAGE_WORDS = 32;
    private static final int USUAL_PAGES = 64;

    private final Translation translation;
    private final Graph graph;
    private final int guestWords;
    private final int guestPages;
    private final BitSet kept;

    PrivateLds(Translation translation, int guestBytes) {
        this.translation = translation;
        graph = translation.graph;
        guestWords = guestBytes / Integer.BYTES;
        guestPages = Math.ceilDiv(guestWords, PAGE_WORDS);
        kept = translation.assumptions.namedLdsPages();
        int wanted = Math.min(guestPages, Math.max(USUAL_PAGES, kept.cardinality() * 3 / 2));
        kept.set(0, Math.min(1, guestPages));
        while (kept.cardinality() < wanted) {
            IntStream.of(kept.stream().toArray())
                    .map(page -> page + 1)
                    .filter(page -> page < guestPages)
                    .forEach(kept::set);
        }
    }

    /** How much private memory it takes, from the first word. */
    int words() {
        return kept.cardinality() * PAGE_WORDS;
    }

    /** @param stores the condition under which the access stores */
    Addressing addressing(IrNode address, IrNode stores) {
        return (distance, _) -> {
            IrNode bytes = graph.add(address, distance);
            IrNode index = graph.apply(Op.SHIFT_RIGHT, bytes, 2);
            IrNode inRange = graph.apply(Op.LESS, index, guestWords);
            IrNode isKept = graph.truth(true);
            IrNode place = index;
            if (guestPages > USUAL_PAGES) {
                notePage(bytes.op() == Op.ADD ? bytes.argument(1) : bytes);
                isKept = graph.truth(false);
                for (int first = kept.nextSetBit(0); first >= 0; first = kept.nextSetBit(kept.nextClearBit(first))) {
                    IrNode within = graph.apply(Op.SUBTRACT, index, (long) first * PAGE_WORDS);
                    IrNode inRun = graph.apply(Op.LESS, within, (long) (kept.nextClearBit(first) - first) * PAGE_WORDS);
                    long start = (long) kept.get(0, first).cardinality() * PAGE_WORDS;
                    place = graph.select(inRun, graph.apply(Op.ADD, within, start), place);
                    isKept = graph.or(isKept, inRun);
                }
                translation.report(
                        graph.and(graph.and(stores, inRange), graph.not(isKept)),
                        FaultRing.Kind.LDS,
                        translation.here());
            }
            return new Addressing.Location(
                    MemoryAccess.Space.PRIVATE,
                    graph.and(inRange, isKept),
                    graph.truth(false),
                    place,
                    bytes,
                    graph.constant(Type.U64, 0));
        };
    }

    private void notePage(IrNode bytes) {
        if (bytes.isConstant() && bytes.constant() / Integer.BYTES < guestWords) {
            translation.assumptions.namesLdsPage((int) bytes.constant() / Integer.BYTES / PAGE_WORDS);
        }
    }
}
