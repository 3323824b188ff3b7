package dev.preheat.rdna.shader;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link Stage} as a {@link ShaderKey} stores it: a kind, and some words. What the first release knew keeps its form. */
final class StageWords {
    private static final int COMPUTE = 0;
    private static final int PLAIN_VERTEX = 1;
    private static final int PIXEL = 2;
    private static final int VERTEX = 3;
    private static final int NGG = 4;

    private StageWords() {}

    static int kind(Stage stage) {
        return switch (stage) {
            case Stage.Compute _ -> COMPUTE;
            case Stage.Pixel _ -> PIXEL;
            case Stage.Vertex vertex ->
                vertex.ngg().isPresent() ? NGG : vertex.raster().equals(Stage.Raster.DEFAULT) ? PLAIN_VERTEX : VERTEX;
        };
    }

    static int[] encode(Stage stage) {
        return switch (stage) {
            case Stage.Compute(
                    int wave,
                    int width,
                    int height,
                    int depth,
                    int resources,
                    int scratch,
                    boolean partial,
                    int shared) -> new int[] {wave, width, height, depth, resources, scratch, flag(partial), shared};
            case Stage.Vertex vertex -> encodeVertex(vertex);
            case Stage.Pixel(
                    int wave,
                    int user,
                    int inputs,
                    int flat,
                    int formats,
                    int unsigned,
                    int signed,
                    int control,
                    int sprites,
                    int coverage) -> {
                int[] words = {wave, user, inputs, flat, formats, unsigned, signed, control, sprites, coverage};
                yield Arrays.copyOf(words, words.length - (coverage != 0 ? 0 : sprites != 0 ? 1 : 2));
            }
        };
    }

    private static int[] encodeVertex(Stage.Vertex vertex) {
        IntStream.Builder words = IntStream.builder();
        if (kind(vertex) != PLAIN_VERTEX) {
            Stage.Raster raster = vertex.raster();
            words.add(flag(raster.depthFromMinusOne())).add(Stage.Layers.ALL.indexOf(raster.layers()));
            words.add(Float.floatToIntBits(raster.pointSize()));
        }
        vertex.ngg().ifPresent(ngg -> {
            words.add(Stage.Input.ALL.indexOf(ngg.input()))
                    .add(flag(ngg.passthrough()))
                    .add(flag(ngg.isGeometry()));
            words.add(ngg.inputVertices()).add(ngg.vertexStride()).add(ngg.invocations());
            words.add(ngg.outputVertices()).add(ngg.outputCorners()).add(ngg.ldsBytes());
        });
        words.add(vertex.waveSize()).add(vertex.userRegisters()).add(vertex.outputControl());
        vertex.outputs().forEach(words::add);
        return words.build().toArray();
    }

    /** Throws if there are too few words. The caller finds other damage by encoding the result again. */
    static Stage decode(int kind, IntBuffer in) {
        return switch (kind) {
            case COMPUTE ->
                new Stage.Compute(in.get(), in.get(), in.get(), in.get(), in.get(), in.get(), in.get() != 0, in.get());
            case PIXEL ->
                new Stage.Pixel(
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.hasRemaining() ? in.get() : 0,
                        in.hasRemaining() ? in.get() : 0);
            default -> decodeVertex(kind, in);
        };
    }

    private static Stage decodeVertex(int kind, IntBuffer in) {
        Stage.Raster raster = kind == PLAIN_VERTEX
                ? Stage.Raster.DEFAULT
                : new Stage.Raster(in.get() != 0, Stage.Layers.ALL.get(in.get()), Float.intBitsToFloat(in.get()));
        Optional<Stage.Ngg> ngg = kind == NGG
                ? Optional.of(new Stage.Ngg(
                        Stage.Input.ALL.get(in.get()),
                        in.get() != 0,
                        in.get() != 0,
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get(),
                        in.get()))
                : Optional.empty();
        return new Stage.Vertex(
                in.get(),
                in.get(),
                in.get(),
                Stream.generate(in::get).limit(in.remaining()).toList(),
                raster,
                ngg);
    }

    private static int flag(boolean isSet) {
        return isSet ? 1 : 0;
    }
}
