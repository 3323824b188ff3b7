package dev.preheat.rdna.shader;

import static java.util.Objects.requireNonNull;

import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IoVariable;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a guest wave lies on the host, in one of two ways.
 *
 * <p><b>Lanes apart.</b> Each invocation is one lane, and runs the scalar code as if the other lanes were copies of it.
 * A mask is one boolean, and branches on masks diverge as in the source. This is right while no lane depends on another,
 * and costs nothing. A value that would need the other lanes is a placeholder: if one stays live, the translation starts
 * again in the other way.
 *
 * <p><b>In step.</b> A wave is {@code width} neighbouring invocations of one subgroup, and each holds {@code slices}
 * lanes: lane = slice * width + place. Control flow is the same across the wave, masks are real ballots, and lanes are read
 * by shuffles, so any subgroup size gives the guest's result. The host cannot be asked to fill a wave with pixels or
 * vertices, so there a wave starts with one live quad or one live vertex, as it may on the guest.
 */
final class Wave {
    static final int QUAD = 4;

    final int size;
    final boolean inStep;
    final int width;
    final int slices;

    private final Graph graph;
    private final boolean inQuads;
    private final IrNode place;
    private final IrNode subgroupLane;
    private final IrNode ballotWord;
    private final List<IrNode> placeholders = new ArrayList<>();

    Wave(Graph graph, Stage stage, Host host, boolean inStep) {
        this.graph = graph;
        this.inStep = inStep;
        size = stage.waveSize();
        inQuads = stage instanceof Stage.Pixel;
        width = switch (stage) {
            case Stage.Compute _ -> inStep ? Math.min(host.subgroupSize(), Integer.SIZE) : size;
            case Stage.Pixel _ -> QUAD;
            case Stage.Vertex _ -> 1;
        };
        slices = inStep ? size / width : 1;
        subgroupLane = switch (stage) {
            case Stage.Compute group ->
                inStep
                        ? graph.input(IoVariable.SUBGROUP_LANE, 0, host.subgroupSize())
                        : graph.input(IoVariable.THREAD_INDEX, 0, group.threads());
            case Stage.Pixel _ -> graph.input(IoVariable.PIXEL_LANE, 0);
            case Stage.Vertex _ -> graph.word(0);
        };
        place = graph.apply(Op.AND, subgroupLane, width - 1);
        ballotWord = graph.apply(Op.SHIFT_RIGHT, subgroupLane, Integer.numberOfTrailingZeros(Integer.SIZE));
    }

    /** How many SGPRs a mask takes. */
    int maskWords() {
        return size / Integer.SIZE;
    }

    IrNode lane(int slice) {
        return graph.apply(Op.ADD, place, (long) slice * width);
    }

    IrNode[] each(IntFunction<IrNode> ofSlice) {
        IrNode[] values = new IrNode[slices];
        Arrays.setAll(values, ofSlice);
        return values;
    }

    /** A word that lanes apart cannot know. */
    IrNode unknown() {
        IrNode placeholder = graph.placeholder(Type.U32, null);
        placeholders.add(placeholder);
        return placeholder;
    }

    /** Whether the finished graph uses a word that lanes apart cannot know. */
    boolean fallsShort() {
        return placeholders.stream().anyMatch(IrNode::isLive);
    }

    /** One word of the mask that has these bits. */
    IrNode ballot(IrNode[] bits, int word) {
        if (!inStep) {
            return unknown();
        }
        int slicesInWord = Integer.SIZE / width;
        IrNode mask = graph.word(0);
        for (int i = 0; i < slicesInWord; i++) {
            mask = graph.or(mask, graph.apply(Op.SHIFT_LEFT, vote(bits[word * slicesInWord + i]), (long) i * width));
        }
        return mask;
    }

    /** Whether any lane has its bit. Lanes apart, each answers for itself, so it must only steer that lane's own work. */
    IrNode any(IrNode[] bits) {
        return inStep ? anyPlace(Stream.of(bits).reduce(graph::or).orElseThrow()) : graph.resolve(bits[0]);
    }

    /** In a pixel shader: whether any lane of its quad has the bit. Lanes apart, the others may be in another branch. */
    IrNode anyInQuad(IrNode bit, boolean quadIsWhole) {
        if (inStep || quadIsWhole) {
            return anyPlace(bit);
        }
        return graph.resolve(bit).is(1) ? graph.truth(true) : graph.not(graph.apply(Op.EQUAL, unknown(), 0));
    }

    /** A lane's bit of a mask whose words are these. In wave32 both are the same. */
    IrNode bit(IrNode low, IrNode high, int slice) {
        if (width > Integer.SIZE) {
            IrNode inLow = bit(low, place);
            return low == high
                    ? inLow
                    : graph.select(graph.apply(Op.LESS, place, Integer.SIZE), inLow, bit(high, place));
        }
        return bit(slice * width < Integer.SIZE ? low : high, lane(slice));
    }

    /**
     * For each lane of a slice, the value in the lane that {@code sourceOf} names. Trying the function on constants shows
     * which slices can be named, so that only those are shuffled.
     */
    IrNode read(IrNode[] values, int slice, UnaryOperator<IrNode> sourceOf) {
        if (!inStep && !inQuads) {
            return unknown();
        }
        BitSet named = new BitSet();
        for (int i = 0; i < width; i++) {
            IrNode source = sourceOf.apply(graph.word((long) slice * width + i));
            if (source.isConstant()) {
                named.set((int) (source.constant() & (size - 1)));
            } else {
                named.set(0, size);
            }
        }
        if (named.length() > slices * width) {
            return unknown();
        }
        IrNode source = named.cardinality() == 1
                ? graph.word(named.nextSetBit(0))
                : graph.apply(Op.AND, sourceOf.apply(lane(slice)), size - 1);
        IrNode sourceSlice = graph.apply(Op.SHIFT_RIGHT, source, Integer.numberOfTrailingZeros(width));
        IrNode result = null;
        for (int from = 0; from < slices; from++) {
            BitSet places = named.get(from * width, (from + 1) * width);
            if (!places.isEmpty()) {
                IrNode value = shuffle(values[from], graph.apply(Op.AND, source, width - 1), places);
                result = result == null ? value : graph.select(graph.apply(Op.EQUAL, sourceSlice, from), value, result);
            }
        }
        return requireNonNull(result);
    }

    private IrNode shuffle(IrNode value, IrNode from, BitSet places) {
        if (width == 1) {
            return value;
        }
        if (!inQuads) {
            return graph.apply(Op.SHUFFLE, value, graph.or(graph.apply(Op.AND, subgroupLane, -width), from));
        }
        // Helper invocations are only sure to take part in quad operations.
        IrNode result = graph.apply(Op.QUAD_BROADCAST, value, graph.word(places.nextSetBit(0)));
        for (int other : places.stream().skip(1).toArray()) {
            result = graph.select(
                    graph.apply(Op.EQUAL, from, other),
                    graph.apply(Op.QUAD_BROADCAST, value, graph.word(other)),
                    result);
        }
        return result;
    }

    private IrNode bit(IrNode word, IrNode lane) {
        if (word.is(0) || word.is(-1)) {
            return graph.truth(word.is(-1));
        }
        IrNode shifted = graph.apply(Op.SHIFT_RIGHT, word, graph.apply(Op.AND, lane, Integer.SIZE - 1));
        return graph.not(graph.apply(Op.EQUAL, graph.apply(Op.AND, shifted, 1), 0));
    }

    private IrNode anyPlace(IrNode bit) {
        return bit.isInvariant() ? graph.resolve(bit) : graph.not(graph.apply(Op.EQUAL, vote(bit), 0));
    }

    /** A bit from each place. */
    private IrNode vote(IrNode bit) {
        if (width == 1 || bit.isInvariant()) {
            return graph.select(bit, graph.word((1L << width) - 1), graph.word(0));
        }
        if (!inQuads) {
            return graph.apply(Op.BALLOT, bit, ballotWord);
        }
        IrNode own = graph.select(bit, graph.apply(Op.SHIFT_LEFT, graph.word(1), place), graph.word(0));
        return IntStream.range(0, QUAD)
                .mapToObj(other -> graph.apply(Op.QUAD_BROADCAST, own, graph.word(other)))
                .reduce(graph::or)
                .orElseThrow();
    }
}
