package dev.preheat.rdna.pipeline;

import dev.preheat.engine.AddressSpace;
import dev.preheat.engine.Binding;
import dev.preheat.engine.Diagnostics;
import dev.preheat.engine.Engine;
import dev.preheat.engine.HostDevice;
import dev.preheat.engine.Moment;
import dev.preheat.engine.Pipeline;
import dev.preheat.engine.PipelineLayout;
import dev.preheat.engine.Pipelines;
import dev.preheat.engine.ReadLog;
import dev.preheat.engine.Recipe;
import dev.preheat.engine.Recording;
import dev.preheat.engine.ShaderLibrary;
import dev.preheat.engine.Tasks;
import dev.preheat.rdna.image.BuiltInKey;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import dev.preheat.rdna.shader.Abi;
import dev.preheat.rdna.shader.Host;
import dev.preheat.rdna.shader.HostShaders;
import dev.preheat.rdna.shader.PatchWords;
import dev.preheat.rdna.shader.Program;
import dev.preheat.rdna.shader.Recompiler;
import dev.preheat.rdna.shader.ShaderCode;
import dev.preheat.rdna.shader.ShaderKey;
import dev.preheat.rdna.shader.Source;
import dev.preheat.rdna.shader.Stage;
import dev.preheat.store.Blob;
import dev.preheat.store.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** From an address to code, from code to a program, and from programs to a pipeline, each once. Any thread may ask. */
public final class ShaderCache implements AutoCloseable {
    /** How many programs read their own address, and so are translated again wherever they are loaded. */
    static final String ADDRESS_DEPENDENT = "shaders keyed by address";

    /** Code at an address, for as long as its words stay the same. */
    private record Loaded(ShaderCode code, ReadLog log) {}

    /** What decides where a shader finds its user data. */
    private record Launch(ShaderCode code, Class<? extends Stage> stage, boolean isNgg, int userRegisters) {}

    private static final int END_PROGRAM = 0xBF81_0000;
    private static final ShaderCode EMPTY = ShaderCode.read(_ -> END_PROGRAM, 0);
    private static final int MAX_ADDRESSES = 1 << 16;

    private final HostDevice device;
    private final AddressSpace space;
    private final Diagnostics diagnostics;
    private final Diagnostics.Cache translations;
    private final Host host;
    private final Pipelines<PipelineKey> pipelines;
    private final Map<Long, Loaded> byAddress = new ConcurrentHashMap<>();
    /** One object for each distinct code, so that keys compare by identity and not word by word. */
    private final Map<ShaderCode, ShaderCode> codes = new ConcurrentHashMap<>();

    private final Map<Launch, Source> nextParts = new ConcurrentHashMap<>();
    private final Map<List<ShaderCode>, ShaderCode> linked = new ConcurrentHashMap<>();
    private final Map<ShaderKey, FutureTask<Program>> programs = new ConcurrentHashMap<>();
    private volatile @Nullable ShaderLibrary library;
    private volatile boolean scattered;

    public ShaderCache(Engine engine, AddressSpace space) {
        this.space = space;
        device = engine.device();
        diagnostics = engine.diagnostics();
        translations = diagnostics.cache("programs");
        host = new Host(
                device.subgroupSize(),
                device.features12().shaderSampledImageArrayNonUniformIndexing()
                        && device.features12().shaderStorageImageArrayNonUniformIndexing());
        pipelines = new Pipelines<>(engine, this::recipe);
    }

    public Host host() {
        return host;
    }

    public boolean isScattered() {
        return scattered;
    }

    /** Once a buffer may have been in pieces, shaders keep allowing for it, so that they are not compiled by turns. */
    public void setScattered(boolean inPieces) {
        if (inPieces) {
            scattered = true;
        }
    }

    public void warm(ShaderLibrary opened, Pipelines.Progress progress) throws InterruptedException {
        library = opened;
        pipelines.warm(opened, new PipelineKey.Codec(), progress);
    }

    public void register(long address, Stage.Compute stage) {
        pipelines.register(new PipelineKey.Compute(
                key(load(address, Moment.now(space.memory())).code(), stage)));
    }

    public void register(PipelineKey key) {
        pipelines.register(key);
    }

    /** The key of the shader at an address. The recording is run only while the code there stays the same. */
    public ShaderKey key(long address, Stage stage, Recording recording) {
        return key(code(address, recording), stage);
    }

    /** The key of a pixel shader that does nothing. */
    public ShaderKey emptyKey(Stage stage) {
        return key(EMPTY, stage);
    }

    /** How to find the address of the next part of a shader that continues. */
    public Source nextPart(ShaderKey key) {
        Stage stage = key.stage();
        boolean isNgg = stage instanceof Stage.Vertex vertex && vertex.ngg().isPresent();
        return nextParts.computeIfAbsent(
                new Launch(key.code(), stage.getClass(), isNgg, stage.userRegisters() + PatchWords.countFor(stage)),
                _ -> Recompiler.nextPart(key, host));
    }

    /** The key of a shader that continues, joined to the part at an address. */
    public ShaderKey link(ShaderKey key, long address, Recording recording) {
        ShaderCode next = code(address, recording);
        ShaderCode whole = linked.computeIfAbsent(
                List.of(key.code(), next), _ -> key.code().link(next));
        return key(whole, key.stage());
    }

    private ShaderCode code(long address, Recording recording) {
        Loaded loaded = byAddress.get(address);
        if (loaded == null || !recording.reliesOn(loaded.log())) {
            loaded = load(address, recording.moment());
            recording.relyOn(loaded.log());
        }
        return loaded.code();
    }

    private ShaderKey key(ShaderCode code, Stage stage) {
        return new ShaderKey(code, stage, List.of(), false, scattered);
    }

    private Loaded load(long address, Moment moment) {
        Loaded known = byAddress.get(address);
        if (known != null && known.log().holds(moment)) {
            return known;
        }
        ReadLog log = new ReadLog(space, moment);
        ShaderCode code = ShaderCode.read(new LoggedWords(log), address);
        Loaded loaded = new Loaded(codes.computeIfAbsent(code, Function.identity()), log);
        if (byAddress.size() >= MAX_ADDRESSES) {
            byAddress.clear();
        }
        byAddress.put(address, loaded);
        return loaded;
    }

    public Program program(ShaderKey key) {
        FutureTask<Program> task = programs.get(key);
        if (task == null) {
            task = programs.computeIfAbsent(key, _ -> new FutureTask<>(() -> translate(key)));
        } else {
            translations.hit();
        }
        task.run();
        return Tasks.result(task);
    }

    private Program translate(ShaderKey key) {
        translations.missOf(key);
        diagnostics.add(ADDRESS_DEPENDENT, key.code().usesAddress() ? 1 : 0);
        try (Diagnostics.Span _ = diagnostics.time("translating shaders")) {
            return Recompiler.translate(key, host);
        }
    }

    /** A guest's results depend on each of its commands, so a miss waits. */
    public Pipeline pipeline(PipelineKey key) {
        return pipelines.await(key);
    }

    private Recipe recipe(PipelineKey key) {
        List<Binding> bindings = new ArrayList<>();
        List<Linkage> stages = key.shaders().stream().map(this::linkage).toList();
        stages.forEach(stage -> stage.addTo(bindings));
        PipelineLayout layout = device.layout(new PipelineLayout.Shape(Abi.PUSH_BYTES, bindings, false));
        return switch (key) {
            case PipelineKey.BuiltIn(BuiltInKey builtIn) -> builtIn.recipe(device);
            case PipelineKey.Compute(ShaderKey shader) -> new Recipe.Compute(layout, spirv(shader), List.of());
            case PipelineKey.Graphics graphics ->
                recipe(
                        graphics,
                        layout,
                        stages.getFirst().isGeometry(),
                        stages.getLast().inputs());
        };
    }

    private Recipe recipe(PipelineKey.Graphics key, PipelineLayout layout, boolean isGeometry, int varyings) {
        Blob vertex = spirv(key.vertex());
        Optional<Blob> geometry = Optional.empty();
        Optional<Recipe.Tessellation> tessellation = Optional.empty();
        boolean takesDomain = isGeometry && PatchWords.countFor(key.vertex().stage()) > 0;
        UnsupportedFeature.when(
                takesDomain != (Topology.of(key.fixed().primitive()) == Topology.PATCHES),
                "patches without tessellation, or the reverse,");
        if (takesDomain) {
            tessellation = Optional.of(key.fixed().extras().tessellator().stages());
            geometry = Optional.of(vertex);
            vertex = Blob.of(HostShaders.controlPoint());
        } else if (key.fixed().drawsRectangles()) {
            UnsupportedFeature.when(isGeometry, "a list of rectangles whose shader works across its group");
            boolean layered = key.vertex().stage() instanceof Stage.Vertex stage
                    && stage.raster().layers() != Stage.Layers.ONE;
            geometry = Optional.of(Blob.of(HostShaders.rectangles(varyings, layered)));
        } else if (isGeometry) {
            geometry = Optional.of(vertex);
            vertex = Blob.of(HostShaders.indices());
        }
        return new Recipe.Graphics(
                layout, vertex, geometry, spirv(key.pixel()), key.fixed().toVulkan(device), List.of(), tessellation);
    }

    private Blob spirv(ShaderKey key) {
        return Blob.of(stored("spirv", key, () -> program(key).spirv()));
    }

    private Linkage linkage(ShaderKey key) {
        return Linkage.decode(
                stored("linkage", key, () -> Linkage.of(program(key), host).encode()));
    }

    /** With these two parts in the store, a warm translates nothing. */
    private byte[] stored(String part, ShaderKey key, Supplier<byte[]> translate) {
        ShaderLibrary kept = library;
        if (kept == null) {
            return translate.get();
        }
        String name = "rdna2-%s-%d-subgroup%d-slots%d"
                .formatted(part, Recompiler.VERSION, host.subgroupSize(), host.tableSlots());
        return kept.translation(new Target(name), key.encode(), translate);
    }

    @Override
    public void close() {
        pipelines.close();
    }
}
