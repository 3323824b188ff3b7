package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.ir.EntryPoint;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IoVariable;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Operand;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Starts a merged LS and HS shader on a group of one patch. One invocation of a host vertex shader runs every lane, with
 * LDS in private memory. It leaves its outputs and its factors in the guest's rings, at the place of its patch in the batch.
 */
final class HullLaunch {
    private static final int OFF_CHIP_OFFSET = 2;
    private static final int WAVE_INFO = 3;
    private static final int HULL_THREADS_AT = 8;
    private static final int FACTOR_OFFSET = 4;

    private static final int PATCH_ID = 0;
    private static final int PLACE_IN_GROUP = 1;
    private static final int CONTROL_POINT_AT = 8;
    private static final int VERTEX_ID = 2;
    private static final int VERTEX_IN_GROUP = 3;
    private static final int INSTANCE_ID = 5;

    private final Graph graph;
    private final SsaRegisters registers;
    private final Wave wave;
    private final Stage.Ngg launch;
    private final int privateWords;
    private final Function<PatchWords, IrNode> words;

    HullLaunch(Translation translation, Stage.Ngg launch, Function<PatchWords, IrNode> words) {
        this.launch = launch;
        this.words = words;
        graph = translation.graph;
        registers = translation.registers;
        wave = translation.wave;
        privateWords = translation.privateLds.words();
    }

    EntryPoint run() {
        IrNode patch = graph.input(IoVariable.VERTEX_INDEX, 0);
        registers.setScalar(OFF_CHIP_OFFSET, graph.apply(Op.MULTIPLY, patch, words.apply(PatchWords.RING_STRIDE)));
        registers.setScalar(WAVE_INFO, graph.word(launch.inputVertices() | launch.outputVertices() << HULL_THREADS_AT));
        registers.setScalar(FACTOR_OFFSET, graph.apply(Op.MULTIPLY, patch, PatchWords.FACTOR_BYTES));
        IntStream.range(0, wave.maskWords()).forEach(word -> registers.setScalar(Operand.EXEC + word, graph.word(-1)));
        for (int lane = 0; lane < launch.outputVertices(); lane++) {
            set(PATCH_ID, lane, graph.add(patch, words.apply(PatchWords.FIRST_PATCH)));
            set(PLACE_IN_GROUP, lane, graph.word((long) lane << CONTROL_POINT_AT));
        }
        IrNode first = graph.apply(Op.MULTIPLY, patch, launch.inputVertices());
        for (int lane = 0; lane < launch.inputVertices(); lane++) {
            set(
                    VERTEX_ID,
                    lane,
                    graph.add(index(graph.apply(Op.ADD, first, lane)), words.apply(PatchWords.BASE_VERTEX)));
            set(VERTEX_IN_GROUP, lane, graph.word(lane));
            set(INSTANCE_ID, lane, words.apply(PatchWords.INSTANCE));
        }
        // Vulkan wants a size for points, even if none is drawn.
        graph.output(IoVariable.POINT_SIZE, 0, graph.truth(true), graph.real(Type.F32, 1));
        return new EntryPoint.Vertex(privateWords);
    }

    private IrNode index(IrNode controlPoint) {
        IrNode size = words.apply(PatchWords.INDEX_BYTES);
        IrNode indices =
                graph.apply(Op.PACK, words.apply(PatchWords.INDICES_LOW), words.apply(PatchWords.INDICES_HIGH));
        IrNode address = graph.offset(indices, graph.apply(Op.MULTIPLY, controlPoint, size));
        IrNode word = graph.loadConstant(Type.U32, graph.truth(true), graph.apply(Op.AND, address, -Integer.BYTES));
        IrNode shift = graph.apply(
                Op.MULTIPLY, graph.apply(Op.AND, graph.apply(Op.LOW, address), Integer.BYTES - 1), Byte.SIZE);
        IrNode unusedBits = graph.apply(Op.AND, graph.apply(Op.MULTIPLY, size, -Byte.SIZE), Integer.SIZE - 1);
        IrNode index = graph.and(
                graph.apply(Op.SHIFT_RIGHT, word, shift), graph.apply(Op.SHIFT_RIGHT, graph.word(-1), unusedBits));
        return graph.select(graph.apply(Op.EQUAL, size, 0), controlPoint, index);
    }

    private void set(int register, int lane, IrNode value) {
        registers.setVector(Operand.VGPR + register, lane, value, graph.truth(true));
    }
}
