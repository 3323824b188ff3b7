package dev.preheat.rdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.preheat.engine.Engine;
import dev.preheat.engine.Pipeline;
import dev.preheat.engine.Pipelines;
import dev.preheat.engine.ShaderLibrary;
import dev.preheat.n64.DrawListener;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pipelines for one ROM's states. As the machine's {@linkplain Machine#onDraw draw listener} it starts to compile
 * each new one and counts the late draws, whether or not a {@link Rasteriser} is drawing.
 */
public final class RdpPipelines implements DrawListener, AutoCloseable {
    /** What a rasteriser does with draws whose own pipeline is not ready. The picture is the same. */
    public enum OnMiss {
        /** Draws with the general shader, which {@link #warm} compiles. */
        GENERAL,
        /** Waits for the compiler. */
        WAIT
    }

    /** The manifest holds states as games give them, so that it outlives any way of normalising them. */
    private static final class Manifest implements Pipelines.Codec<DrawState> {
        @Override
        public Optional<byte[]> encode(DrawState state) {
            return Optional.empty();
        }

        @Override
        public Optional<DrawState> decode(byte[] bytes) {
            return RdpState.fromBytes(bytes).map(DrawState::of);
        }
    }

    private static final Target TRANSLATOR = new Target("rdp-spirv-1");

    private final ShaderLibrary library;
    private final OnMiss onMiss;
    private final Pipelines<DrawState> pipelines;
    private final Set<RdpState> ready = new HashSet<>();
    private byte @Nullable [] module;
    private long late;

    /** @param library one whose manifest is the ROM's {@linkplain StoredStates#channelOf states} */
    public RdpPipelines(Engine engine, ShaderLibrary library, OnMiss onMiss) {
        this.library = library;
        this.onMiss = onMiss;
        pipelines = new Pipelines<>(engine, state -> RdpShaders.recipe(engine.device(), module(), state));
    }

    /** Compiles the library's states on every core, and from then on those that arrive from the hub. */
    public void warm(Pipelines.Progress progress) throws InterruptedException {
        if (onMiss == OnMiss.GENERAL) {
            pipelines.warm(List.of(DrawState.ANY), (done, total) -> progress.update(0, total));
        }
        pipelines.warm(library, new Manifest(), progress);
    }

    @Override
    public void drew(long combine, long modes, boolean rectangle) {
        RdpState state = new RdpState(combine, modes, rectangle);
        if (ready.contains(state)) {
            return;
        }
        if (pipelines.ready(DrawState.of(state)).isPresent()) {
            ready.add(state);
        } else {
            late++;
        }
    }

    /** How many draws were given before their own pipeline was ready. */
    public long late() {
        return late;
    }

    /** Close the rasteriser first. */
    @Override
    public void close() {
        pipelines.close();
    }

    Pipeline toDrawWith(DrawState state) {
        return onMiss == OnMiss.WAIT
                ? pipelines.await(state)
                : pipelines.ready(state).orElseGet(() -> pipelines.await(DrawState.ANY));
    }

    private synchronized byte[] module() {
        if (module == null) {
            String source = RdpShaders.source();
            module = library.translation(TRANSLATOR, source.getBytes(UTF_8), () -> RdpShaders.compile(source));
        }
        return module;
    }
}
