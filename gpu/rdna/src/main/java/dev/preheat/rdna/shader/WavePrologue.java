package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.ir.EntryPoint;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IoVariable;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Operand;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills the registers as the hardware does before a wave's first instruction. */
final class WavePrologue {
    private static final int AXES = 3;
    private static final int INSTANCE_REGISTER = 3;
    private static final int WAVE_NUMBER_AT = 20;
    private static final int OLD_WAVE_NUMBER_AT = 6;
    private static final int SAMPLE_NUMBER_AT = 8;

    private final Translation translation;
    private final Graph graph;
    private final SsaRegisters registers;
    private final Wave wave;
    private int nextScalar;

    WavePrologue(Translation translation) {
        this.translation = translation;
        graph = translation.graph;
        registers = translation.registers;
        wave = translation.wave;
    }

    boolean userDataInMemory() {
        return translation.key.userDataInMemory()
                || PatchWords.countFor(translation.stage) > 0
                || (!(translation.stage instanceof Stage.Compute)
                        && translation.stage.userRegisters() > Abi.GRAPHICS_USER_WORDS);
    }

    /** A vertex stage's entry point depends on what it exports, so the result is to be asked for at the end. */
    Supplier<EntryPoint> run(Interpolation interpolation, Exports exports) {
        if (translation.stage instanceof Stage.Vertex vertex) {
            nextScalar = vertex.ngg().isPresent() ? NggLaunch.FIRST_USER_REGISTER : 0;
            userData(Abi.VERTEX_USER_DATA);
            if (PatchWords.countFor(vertex) > 0) {
                registers.setScalar(0, patchWord(PatchWords.POINTER_LOW));
                registers.setScalar(1, patchWord(PatchWords.POINTER_HIGH));
            }
            Optional<Stage.Ngg> hull = vertex.ngg().filter(ngg -> ngg.input() == Stage.Input.PATCH);
            if (hull.isPresent()) {
                EntryPoint entry = new HullLaunch(translation, hull.get(), this::patchWord).run();
                return () -> entry;
            }
            vertex(vertex);
            exports.vertices().begin();
            return exports.vertices()::entryPoint;
        }
        EntryPoint entry = translation.stage instanceof Stage.Compute group
                ? compute(group)
                : pixel((Stage.Pixel) translation.stage, interpolation);
        return () -> entry;
    }

    private void vertex(Stage.Vertex vertex) {
        if (vertex.ngg().isPresent()) {
            new NggLaunch(translation, vertex.ngg().get(), this::patchWord).run();
            return;
        }
        firstSliceRuns(graph.truth(true));
        setVector(0, 0, graph.input(IoVariable.VERTEX_INDEX, 0));
        setVector(INSTANCE_REGISTER, 0, graph.input(IoVariable.INSTANCE_INDEX, 0));
    }

    private void userData(int offset) {
        for (int i = 0; i < translation.stage.userRegisters(); i++) {
            registers.setScalar(nextScalar++, userWord(offset, i));
        }
    }

    private IrNode patchWord(PatchWords word) {
        return userWord(Abi.VERTEX_USER_DATA, translation.stage.userRegisters() + word.index());
    }

    private IrNode userWord(int offset, int index) {
        IrNode word = userDataInMemory()
                ? graph.loadConstant(
                        Type.U32,
                        graph.truth(true),
                        graph.apply(Op.ADD, graph.pushedAddress(offset), (long) index * Integer.BYTES))
                : graph.pushed(offset + index * Integer.BYTES);
        translation.descriptors.userWord(word, index);
        return word;
    }

    private EntryPoint compute(Stage.Compute group) {
        userData(Abi.COMPUTE_USER_DATA);
        IrNode[] groupId = new IrNode[AXES];
        for (int axis = 0; axis < AXES; axis++) {
            groupId[axis] = graph.add(
                    graph.input(IoVariable.GROUP_ID, axis), graph.pushed(Abi.FIRST_GROUP + axis * Integer.BYTES));
            if (group.loadsGroupId(axis)) {
                registers.setScalar(nextScalar++, groupId[axis]);
            }
        }
        int invocations = wave.inStep ? group.waves() * wave.width : group.threads();
        IrNode waveNumber = graph.uniform(graph.apply(
                Op.SHIFT_RIGHT,
                graph.input(IoVariable.THREAD_INDEX, 0, invocations),
                Integer.numberOfTrailingZeros(wave.width)));
        if (group.loadsGroupInfo()) {
            IrNode numbers = graph.apply(Op.MULTIPLY, waveNumber, 1 << WAVE_NUMBER_AT | 1 << OLD_WAVE_NUMBER_AT);
            registers.setScalar(nextScalar++, graph.apply(Op.OR, numbers, group.waves()));
        }
        IrNode[] running = wave.each(slice -> thread(group, groupId, waveNumber, slice));
        if (group.threads() % wave.size == 0 && !group.partialGroups()) {
            IntStream.range(0, wave.maskWords())
                    .forEach(word -> registers.setScalar(Operand.EXEC + word, graph.word(-1)));
        } else {
            registers.setMask(Operand.EXEC, running);
        }
        int sharedWords = group.ldsBytes() / Integer.BYTES;
        int privateWords = group.scratchBytes() / Integer.BYTES * wave.slices;
        return wave.inStep
                ? new EntryPoint.Compute(invocations, 1, 1, sharedWords, privateWords)
                : new EntryPoint.Compute(group.width(), group.height(), group.depth(), sharedWords, privateWords);
    }

    /** Sets a slice's thread ids, and returns whether its lanes are threads at all. */
    private IrNode thread(Stage.Compute group, IrNode[] groupId, IrNode waveNumber, int slice) {
        int[] sizes = {group.width(), group.height(), group.depth()};
        IrNode index = graph.add(graph.apply(Op.MULTIPLY, waveNumber, wave.size), wave.lane(slice));
        IrNode running = wave.inStep
                ? graph.and(
                        graph.truth(slice * wave.width < group.threads()), graph.apply(Op.LESS, index, group.threads()))
                : graph.truth(true);
        for (int axis = 0; axis < AXES; axis++) {
            IrNode rest = graph.apply(Op.DIVIDE, index, sizes[axis]);
            IrNode remainder = graph.apply(Op.SUBTRACT, index, graph.apply(Op.MULTIPLY, rest, sizes[axis]));
            IrNode id = wave.inStep
                    ? graph.apply(Op.MIN, remainder, sizes[axis] - 1)
                    : graph.input(IoVariable.THREAD_ID, axis, sizes[axis]);
            setVector(axis, slice, id);
            if (group.partialGroups()) {
                IrNode global = graph.add(graph.apply(Op.MULTIPLY, groupId[axis], sizes[axis]), id);
                running = graph.and(
                        running, graph.apply(Op.LESS, global, graph.pushed(Abi.THREAD_COUNTS + axis * Integer.BYTES)));
            }
            index = rest;
        }
        return running;
    }

    /** Lanes apart, a helper runs as a pixel does: the host drops whatever it writes. */
    private EntryPoint pixel(Stage.Pixel pixel, Interpolation interpolation) {
        userData(Abi.PIXEL_USER_DATA);
        firstSliceRuns(wave.inStep ? graph.not(graph.input(IoVariable.HELPER, 0)) : graph.truth(true));
        List<List<IrNode>> inputs = List.of(
                weights(interpolation, 2, IoVariable.SAMPLE),
                weights(interpolation, 2),
                weights(interpolation, 2, IoVariable.CENTROID),
                weights(interpolation, 3),
                weights(interpolation, 2, IoVariable.NO_PERSPECTIVE, IoVariable.SAMPLE),
                weights(interpolation, 2, IoVariable.NO_PERSPECTIVE),
                weights(interpolation, 2, IoVariable.NO_PERSPECTIVE, IoVariable.CENTROID),
                weights(interpolation, 1),
                List.of(coordinate(0)),
                List.of(coordinate(1)),
                List.of(coordinate(2)),
                List.of(graph.apply(Op.DIVIDE, graph.real(Type.F32, 1), coordinate(3))),
                List.of(graph.select(
                        graph.input(IoVariable.FRONT_FACING, 0), graph.real(Type.F32, 1), graph.real(Type.F32, -1))),
                List.of(graph.apply(Op.SHIFT_LEFT, graph.input(IoVariable.SAMPLE_ID, 0), SAMPLE_NUMBER_AT)),
                List.of(
                        pixel.fullCoverage() == 0
                                ? graph.input(IoVariable.COVERAGE, 0)
                                : graph.word(pixel.fullCoverage())),
                List.of(graph.or(wholeCoordinate(0), graph.apply(Op.SHIFT_LEFT, wholeCoordinate(1), Short.SIZE))));
        int register = 0;
        for (int bit = 0; bit < inputs.size(); bit++) {
            if ((pixel.inputAddresses() >>> bit & 1) != 0) {
                for (IrNode value : inputs.get(bit)) {
                    setVector(register++, 0, graph.bitcast(Type.U32, value));
                }
            }
        }
        return new EntryPoint.Pixel(pixel.testsDepthFirst());
    }

    private static List<IrNode> weights(Interpolation interpolation, int count, Integer... decorations) {
        return Stream.generate(() -> interpolation.weight(List.of(decorations)))
                .limit(count)
                .toList();
    }

    private IrNode coordinate(int axis) {
        return graph.input(IoVariable.FRAGMENT_COORDINATE, axis);
    }

    private IrNode wholeCoordinate(int axis) {
        return graph.apply(Op.CONVERT, Type.U32, coordinate(axis));
    }

    private void firstSliceRuns(IrNode running) {
        registers.setMask(Operand.EXEC, wave.each(slice -> slice == 0 ? running : graph.truth(false)));
    }

    private void setVector(int number, int slice, IrNode value) {
        registers.setVector(Operand.VGPR + number, slice, value, graph.truth(true));
    }
}
