package dev.preheat.rdna.shader;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.preheat.rdna.shader.ir.Emitter;
import dev.preheat.rdna.shader.ir.EntryPoint;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/** Translates RDNA2 shaders to SPIR-V. Any thread may call it. */
public final class Recompiler {
    /** Changes whenever the same key would give other SPIR-V. */
    public static final int VERSION = 4;

    private static final int MAX_THREADS = 1024;
    private static final int MAX_COMPUTE_USER_REGISTERS = 16;
    private static final int MAX_USER_REGISTERS = 32;
    private static final int MAX_INVOCATIONS = 32;
    private static final int MAX_CONTROL_POINTS = 32;
    private static final int MAX_LDS_BYTES = 64 << 10;
    private static final Set<Integer> INPUT_VERTICES = Set.of(1, 2, 3, 4, 6);
    private static final Emitter.Ring RING =
            new Emitter.Ring(FaultRing.RECORDS, FaultRing.RECORD_BYTES, FaultRing.KIND);

    private Recompiler() {}

    /** A translation whose assumptions have held. */
    private record Lifted(Translation translation, Supplier<Program> program) {}

    /** Throws {@link ShaderException} at an instruction that cannot be translated. */
    public static Program translate(ShaderKey key, Host host) {
        if (key.code().continues()) {
            throw new ShaderException(
                    "unsupported instruction s_setpc_b64, with no next part, in the shader",
                    key.code().address());
        }
        return lift(key, host).program().get();
    }

    /** How the CPU finds the address of the next part of code that {@linkplain ShaderCode#continues continues}. */
    @API(status = INTERNAL)
    public static Source nextPart(ShaderKey key, Host host) {
        Translation translation = lift(key, host).translation();
        Set<Optional<List<Expression>>> targets = translation.nextParts.stream()
                .map(translation.descriptors::trace)
                .collect(Collectors.toSet());
        if (targets.size() != 1 || targets.contains(Optional.empty())) {
            throw new ShaderException(
                    "a jump to an address that only the GPU can know, in the shader",
                    key.code().address());
        }
        return Expression.source(targets.iterator().next().orElseThrow());
    }

    private static Lifted lift(ShaderKey key, Host host) {
        check(key);
        BlockLayout layout = new BlockLayout(key.code(), key.stage().waveSize());
        Assumptions assumptions = new Assumptions();
        if (nggOf(key)
                .filter(ngg -> ngg.isGeometry() || ngg.input() != Stage.Input.VERTICES)
                .isPresent()) {
            assumptions.needsGroup();
            var _ = assumptions.held();
        }
        Lifted lifted;
        do {
            lifted = attempt(new Translation(key, host, assumptions, layout.vectorCount()), layout);
        } while (!assumptions.held());
        return lifted;
    }

    private static Optional<Stage.Ngg> nggOf(ShaderKey key) {
        return key.stage() instanceof Stage.Vertex vertex ? vertex.ngg() : Optional.empty();
    }

    private static Lifted attempt(Translation translation, BlockLayout layout) {
        ImageBindings bindings = new ImageBindings(translation);
        Interpolation interpolation = new Interpolation(translation);
        Exports exports = new Exports(translation);
        WavePrologue prologue = new WavePrologue(translation);
        Supplier<EntryPoint> entry = prologue.run(interpolation, exports);
        new Structurer(translation, layout, new Lifter(translation, bindings, interpolation, exports)).run();
        translation.graph.finish();
        List<Program.ImageUse> images = bindings.images();
        List<Program.TableUse> tables = bindings.tables();
        if (translation.wave.fallsShort()
                && translation.wave.inStep
                && nggOf(translation.key).isPresent()) {
            translation.assumptions.needsGroup();
        } else if (translation.wave.fallsShort()) {
            translation.assumptions.lanesInteract();
        }
        return new Lifted(translation, () -> {
            Descriptors descriptors = translation.descriptors;
            List<Program.BufferUse> buffers = descriptors.buffers();
            return new Program(
                    Emitter.emit(translation.graph, entry.get(), RING),
                    buffers,
                    images,
                    tables,
                    interpolation.attributes(),
                    prologue.userDataInMemory(),
                    descriptors.readsAnywhere(),
                    descriptors.writesAnywhere(),
                    translation.wave.inStep,
                    entry.get() instanceof EntryPoint.Geometry);
        });
    }

    private static void check(Stage.Ngg ngg, ShaderKey key) {
        if (ngg.outputVertices() > key.stage().waveSize()) {
            throw new ShaderException(
                    "more output vertices than a wave has lanes, in the geometry shader",
                    key.code().address());
        }
        boolean takesPatch = ngg.input() == Stage.Input.PATCH
                && ngg.inputVertices() == Math.clamp(ngg.inputVertices(), 1, MAX_CONTROL_POINTS);
        if (!(takesPatch || INPUT_VERTICES.contains(ngg.inputVertices()))
                || ngg.outputVertices() < 1
                || ngg.outputCorners() != Math.clamp(ngg.outputCorners(), 1, 3)
                || ngg.invocations() != Math.clamp(ngg.invocations(), 1, MAX_INVOCATIONS)
                || ngg.ldsBytes() != Math.clamp(ngg.ldsBytes(), 0, MAX_LDS_BYTES)) {
            throw new ShaderException(ngg + " for the shader", key.code().address());
        }
    }

    private static void check(ShaderKey key) {
        Stage stage = key.stage();
        nggOf(key).ifPresent(ngg -> check(ngg, key));
        int maxUserRegisters = stage instanceof Stage.Compute ? MAX_COMPUTE_USER_REGISTERS : MAX_USER_REGISTERS;
        if (stage.waveSize() != Integer.SIZE && stage.waveSize() != Long.SIZE) {
            throw new ShaderException(
                    "a wave of " + stage.waveSize() + " lanes for the shader",
                    key.code().address());
        }
        if (stage.userRegisters() > maxUserRegisters) {
            throw new ShaderException(
                    stage.userRegisters() + " user SGPRs for the shader",
                    key.code().address());
        }
        if (stage instanceof Stage.Compute group
                && (IntStream.of(group.width(), group.height(), group.depth())
                                .anyMatch(size -> size < 1 || size > MAX_THREADS)
                        || group.threads() > MAX_THREADS)) {
            throw new ShaderException(
                    "a group of %d x %d x %d threads for the shader"
                            .formatted(group.width(), group.height(), group.depth()),
                    key.code().address());
        }
    }
}
