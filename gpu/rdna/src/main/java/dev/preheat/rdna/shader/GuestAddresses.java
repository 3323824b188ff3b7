package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.MemoryAccess;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import java.util.List;

/**
 * Turns guest addresses into device addresses on the GPU. Every access is checked against the run of bytes that the
 * {@link PageTable} gives, so none leaves guest memory.
 */
final class GuestAddresses {
    /* A V#'s rules for bounds. */
    private static final int INDEX_AND_OFFSET = 0;

    private static final int ANY_RECORD = 2;
    private static final int BYTES = 3;

    private static final int FORM_BITS = 19;
    private static final int SWIZZLE_BIT = 31;
    private static final int ADD_LANE_BIT = 23;

    /** A device address, and how many bytes are mapped in one piece from there. */
    private record Run(IrNode start, IrNode bytes) {}

    /** A V#, whose fields are all run-time data. */
    record Buffer(Graph graph, List<IrNode> words) {
        IrNode base() {
            return graph.apply(Op.PACK, words.get(0), graph.field(words.get(1), 0, 16));
        }

        IrNode stride() {
            return graph.field(words.get(1), 16, 14);
        }

        IrNode records() {
            return words.get(2);
        }

        IrNode selector(int channel) {
            return graph.field(words.get(3), 3 * channel, 3);
        }

        IrNode format() {
            return graph.field(words.get(3), 12, 7);
        }

        /** Whether the selectors and the format, which are the low bits of the last word, are these. */
        IrNode hasForm(int form) {
            return graph.apply(Op.EQUAL, graph.field(words.get(3), 0, FORM_BITS), form);
        }

        /** Only its selectors and its format mean anything. */
        Buffer withForm(int form) {
            return new Buffer(graph, List.of(words.get(0), words.get(1), words.get(2), graph.word(form)));
        }

        IrNode hasRule(int rule) {
            return graph.apply(Op.EQUAL, graph.field(words.get(3), 28, 2), rule);
        }

        IrNode isSwizzled() {
            return graph.apply(
                    Op.EQUAL,
                    graph.or(graph.field(words.get(1), SWIZZLE_BIT, 1), graph.field(words.get(3), ADD_LANE_BIT, 1)),
                    1);
        }
    }

    private final Graph graph;
    private final boolean scattered;

    GuestAddresses(Translation translation) {
        graph = translation.graph;
        scattered = translation.key.scattered();
    }

    /** A bare pointer, which has no bounds but the mapping's. */
    Addressing pointer(IrNode address) {
        return addressing(address, walk(address), graph.word(0), graph.word(-1));
    }

    /** A vector access through a V#. All that depends on the V# alone is computed once for the shader. */
    Addressing buffer(Buffer buffer, IrNode index, IrNode offset, IrNode scalarOffset) {
        IrNode whole = graph.word(-1);
        IrNode hasRecord = graph.or(
                buffer.hasRule(BYTES),
                graph.apply(Op.LESS, graph.select(buffer.hasRule(ANY_RECORD), graph.word(0), index), buffer.records()));
        IrNode recordBytes = graph.select(buffer.hasRule(INDEX_AND_OFFSET), buffer.stride(), whole);
        IrNode records = beyond(buffer.records(), scalarOffset);
        IrNode limit =
                graph.select(hasRecord, graph.select(buffer.hasRule(BYTES), records, recordBytes), graph.word(0));
        IrNode start = graph.add(graph.apply(Op.MULTIPLY, buffer.stride(), index), scalarOffset);
        Run mapped = walk(buffer.base());
        Run run = new Run(mapped.start, graph.select(buffer.isSwizzled(), graph.word(0), mapped.bytes));
        Addressing plain = addressing(buffer.base(), run, graph.add(offset, start), beyond(limit, offset));
        return scattered ? (distance, bytes) -> refuse(plain.at(distance, bytes), buffer.isSwizzled()) : plain;
    }

    /** A scalar load through a V#, which checks only the total size. */
    Addressing scalarBuffer(Buffer buffer, IrNode offset) {
        IrNode limit = graph.apply(Op.MULTIPLY, buffer.records(), graph.apply(Op.MAX, buffer.stride(), 1));
        return addressing(buffer.base(), walk(buffer.base()), offset, beyond(limit, offset));
    }

    private Addressing.Location refuse(Addressing.Location location, IrNode refused) {
        return new Addressing.Location(
                location.space(),
                graph.and(location.inside(), graph.not(refused)),
                graph.or(location.missing(), refused),
                location.address(),
                location.low(),
                location.guestAddress());
    }

    /**
     * The words of one instruction share all but a comparison and a constant offset.
     *
     * @param room how many bytes are in range from {@code offset} on
     */
    private Addressing addressing(IrNode base, Run run, IrNode offset, IrNode room) {
        IrNode first = graph.offset(base, offset);
        return (distance, bytes) -> {
            IrNode guestAddress = graph.offset(first, distance);
            Run own = scattered
                    ? walk(guestAddress)
                    : new Run(graph.offset(run.start, offset), beyond(run.bytes, offset));
            IrNode within = scattered ? graph.word(0) : distance;
            IrNode inRange = beyond(room, graph.word(bytes - 1));
            // Runs end at the end of a page, so if the first byte is in one, the aligned whole is.
            IrNode inside = scattered
                    ? graph.and(graph.apply(Op.LESS, distance, inRange), graph.apply(Op.LESS, within, own.bytes))
                    : graph.apply(Op.LESS, distance, graph.apply(Op.MIN, inRange, own.bytes));
            IrNode address = graph.offset(own.start, within);
            boolean staysAligned = within.isConstant() && within.constant() % bytes == 0;
            return new Addressing.Location(
                    MemoryAccess.Space.DEVICE,
                    inside,
                    graph.and(graph.apply(Op.LESS, distance, inRange), graph.not(inside)),
                    staysAligned
                            ? graph.offset(graph.apply(Op.AND, own.start, -bytes), within)
                            : graph.apply(Op.AND, address, -bytes),
                    graph.apply(Op.LOW, address),
                    guestAddress);
        };
    }

    /** What is left of a length after an offset, or 0. */
    private IrNode beyond(IrNode length, IrNode offset) {
        return graph.apply(Op.SUBTRACT, length, graph.apply(Op.MIN, length, offset));
    }

    private Run walk(IrNode address) {
        IrNode middle = entry(Type.U32, graph.word(PageTable.ROOT), index(address, 3), Integer.BYTES);
        IrNode leaf = entry(Type.U32, middle, index(address, 2), Integer.BYTES);
        IrNode page = entry(Type.U64, leaf, index(address, 1), PageTable.ENTRY_BYTES);
        IrNode run =
                entry(Type.U32, graph.apply(Op.ADD, leaf, PageTable.RUN), index(address, 1), PageTable.ENTRY_BYTES);
        IrNode inPage = index(address, 0);
        return new Run(graph.offset(page, inPage), beyond(run, inPage));
    }

    private IrNode index(IrNode address, int level) {
        return graph.field(
                graph.apply(Op.LOW, graph.apply(Op.SHIFT_RIGHT, address, (long) level * PageTable.LEVEL_BITS)),
                0,
                PageTable.LEVEL_BITS);
    }

    private IrNode entry(Type type, IrNode table, IrNode index, int entryBytes) {
        IrNode offset = graph.add(table, graph.apply(Op.MULTIPLY, index, entryBytes));
        return graph.loadConstant(type, graph.truth(true), graph.offset(graph.pushedAddress(Abi.PAGE_TABLE), offset));
    }
}
