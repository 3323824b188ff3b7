package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Guest;
import dev.preheat.miner.execution.Intervention.OverwriteAtSite;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.n64.Inspector;
import dev.preheat.n64.Machine;
import dev.preheat.n64.PagedMemory;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.Snapshot;
import dev.preheat.n64.Stall;
import dev.preheat.n64.Tracer;
import dev.preheat.n64.devices.Cartridge;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Blob;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The N64 as a {@link Guest}. Its shaders are RDP states, and its variables lie at physical addresses in RDRAM. */
public final class N64Guest implements Guest {
    /** A game has crashed if it draws nothing for this long after an exception. */
    private static final int FRAMES_AFTER_FAULT = 180;

    /** One that the miner has tampered with is given up sooner. */
    private static final int FRAMES_AFTER_FORCED_FAULT = 30;

    /** Past so many instructions, a frame is in compiled loops, which are so many times as fast as the rest. */
    private static final int SLOW_WORK_PER_FRAME = 4000;

    private static final int COMPILED_SPEEDUP = 5;

    /** It has hung if it neither draws nor reads the controller for this long. */
    private static final int FRAMES_OF_SILENCE = 1800;

    /** Loading from a new part of the cartridge, of this size, counts as an edge. */
    private static final int CARTRIDGE_PART_BYTES = 0x4000;

    /** Signs of life, which belong to a state as much as the machine's registers do. */
    private record Liveness(int faultsAtLastDraw, int framesSinceFault, int silentFrames) {
        static final Liveness AT_POWER_ON = new Liveness(0, 0, 0);
    }

    private record N64State(
            Snapshot snapshot,
            Liveness liveness,
            boolean hasReadSave,
            boolean isOverwritten,
            List<OverwriteAtSite> pending)
            implements State {
        @Override
        public int bytes() {
            return snapshot.bytes();
        }
    }

    private final Consumer<Stall> stalls;
    final Machine machine;
    private final ByteBuffer rom;
    private final RomFiles files;
    private final Inspector inspector;
    private final State poweredOn;
    private final Map<RdpState, Blob> blobs = new HashMap<>();
    private final Set<RdpState> drawn = new HashSet<>();
    private final StateCodeFinder stateCode;
    private @Nullable Observer observer;
    private @Nullable RdpState lastDrawn;
    private Optional<GameFile> openFile = Optional.empty();
    private List<OverwriteAtSite> pending = List.of();
    private long work;
    private Liveness liveness = Liveness.AT_POWER_ON;
    private boolean hasReadSave;
    private boolean isOverwritten;
    private boolean drew;

    /** {@code stalls} hears where the game was, each time that a guest is found stuck with no variable overwritten. */
    public static Supplier<Guest> factory(N64Rom rom, Consumer<Stall> stalls) {
        RomFiles files = new RomFiles(rom.bytes());
        return () -> new N64Guest(rom, files, stalls);
    }

    N64Guest(N64Rom rom, RomFiles files, Consumer<Stall> stalls) {
        this.stalls = stalls;
        this.rom = rom.bytes();
        this.files = files;
        machine = new Machine(rom, SaveData.BLANK);
        inspector = machine.inspector();
        stateCode = new StateCodeFinder(inspector);
        poweredOn = new N64State(machine.snapshot(), liveness, false, false, pending);
        machine.onDraw(this::drew);
        machine.onBranch((address, instruction, target) -> reached(edge(address, instruction, target)));
        machine.onCartridgeTransfer(this::transferred);
        machine.saveMemory().setWatcher(new PagedMemory.Watcher() {
            @Override
            public void beforeRead(int page) {
                hasReadSave = true;
                if (observer != null) {
                    observer.usedSave();
                }
            }

            @Override
            public void beforeWrite(int page) {}
        });
    }

    /** The instruction takes part, so that overlays that are loaded to one address have edges of their own. */
    static int edge(int address, int instruction, int target) {
        return ((address * 0x9E37_79B1 + target) * 0x85EB_CA6B + instruction * 0xC2B2_AE35)
                >>> (Integer.SIZE - Decision.EDGE_BITS);
    }

    public static RdpState stateOf(Blob shader) {
        return RdpState.fromBytes(shader.bytes()).orElseThrow();
    }

    @Override
    public void powerOn(Map<Integer, Integer> save) {
        restore(poweredOn);
        save.forEach(machine.saveMemory()::writeByte);
        hasReadSave = false;
    }

    @Override
    public State snapshot() {
        boolean hadRead = hasReadSave; // Taking a snapshot reads the save too.
        State state = new N64State(machine.snapshot(), liveness, hadRead, isOverwritten, pending);
        hasReadSave = hadRead;
        return state;
    }

    @Override
    public void restore(State state) {
        N64State saved = (N64State) state;
        machine.restore(saved.snapshot());
        liveness = saved.liveness();
        hasReadSave = saved.hasReadSave();
        isOverwritten = saved.isOverwritten();
        pending = saved.pending();
        observer = null;
    }

    @Override
    public void observe(Observer next) {
        observer = next;
        lastDrawn = null;
        openFile = Optional.empty();
        drawn.clear();
    }

    @Override
    public boolean runFrame(long input) {
        long done = runAndCount(input, null);
        work += Math.min(done, SLOW_WORK_PER_FRAME + (done - SLOW_WORK_PER_FRAME) / COMPILED_SPEEDUP);
        return drew;
    }

    private long runAndCount(long input, @Nullable Tracer tracer) {
        long before = machine.work();
        // A watch fires once, and the observer hears of the save in every frame that uses it.
        for (int page = 0; page < SaveData.BYTES / PagedMemory.PAGE_BYTES; page++) {
            machine.saveMemory().watchReads(page);
        }
        long reads = inspector.controllerReads();
        drew = false;
        machine.setTracer(withPendingOverwrites(tracer));
        machine.runFrame(N64Controls.unpack(input));
        machine.setTracer(null);
        pending = List.of();
        boolean faulted = !drew && inspector.faults() != liveness.faultsAtLastDraw();
        liveness = new Liveness(
                drew ? inspector.faults() : liveness.faultsAtLastDraw(),
                faulted ? liveness.framesSinceFault() + 1 : 0,
                drew || inspector.controllerReads() != reads ? 0 : liveness.silentFrames() + 1);
        return machine.work() - before;
    }

    private @Nullable Tracer withPendingOverwrites(@Nullable Tracer tracer) {
        Tracer all = tracer;
        for (OverwriteAtSite overwrite : pending) {
            all = new Breakpoint(overwrite.site(), () -> writeNow(overwrite), all);
        }
        return all;
    }

    private void writeNow(OverwriteAtSite overwrite) {
        if (overwrite.target() instanceof Symbol.Argument argument) {
            isOverwritten = true;
            machine.setRegister(MipsCallTracer.FIRST_ARGUMENT_REGISTER + argument.index(), overwrite.bits());
        } else {
            write((Symbol.Variable) overwrite.target(), overwrite.bits());
        }
    }

    @Override
    public boolean isStuck() {
        boolean stuck = liveness.framesSinceFault() > (isOverwritten ? FRAMES_AFTER_FORCED_FAULT : FRAMES_AFTER_FAULT)
                || liveness.silentFrames() > FRAMES_OF_SILENCE;
        if (stuck && !isOverwritten) {
            machine.stall().ifPresent(stalls);
        }
        return stuck;
    }

    @Override
    public boolean hasReadSave() {
        return hasReadSave;
    }

    @Override
    public long read(Symbol.Variable variable) {
        return ShadowMemory.concrete(inspector, variable.address(), variable.width() / Byte.SIZE);
    }

    @Override
    public void write(Symbol.Variable variable, long bits) {
        isOverwritten = true;
        int bytes = variable.width() / Byte.SIZE;
        for (int i = 0; i < bytes; i++) {
            machine.rdram().writeByte(variable.address() + i, (int) (bits >>> (Byte.SIZE * (bytes - 1 - i))));
        }
    }

    @Override
    public void writeAtSite(OverwriteAtSite overwrite) {
        pending = Stream.concat(pending.stream(), Stream.of(overwrite)).toList();
    }

    @Override
    public void trace(SymbolicTrace trace, long[] inputs) {
        stateCode.forget();
        MipsTracer tracer = new MipsTracer(machine, trace, stateCode);
        for (int frame = 0; frame < inputs.length && !trace.isFull(); frame++) {
            if (!trace.startFrame(inputs[frame])) {
                runFrame(inputs[frame]);
                continue;
            }
            work += TRACE_COST * runAndCount(inputs[frame], tracer);
            tracer.endFrame();
        }
    }

    @Override
    public OptionalInt distanceToDrawing(int site) {
        return stateCode.distanceFrom(site);
    }

    @Override
    public List<Blob> shadersInMemory(List<Blob> known) {
        return scan(known, machine.rdram().size(), address -> ShadowMemory.concrete(inspector, address, Long.BYTES));
    }

    @Override
    public List<Blob> shadersInMedium(List<Blob> known) {
        return scan(known, rom.limit(), rom::getLong);
    }

    private static List<Blob> scan(List<Blob> known, int bytes, IntToLongFunction read) {
        DisplayListScanner scanner =
                new DisplayListScanner(known.stream().map(N64Guest::stateOf).toList());
        for (int address = 0; address <= bytes - Long.BYTES; address += Long.BYTES) {
            scanner.next(read.applyAsLong(address));
        }
        return scanner.found().stream().map(state -> Blob.of(state.toBytes())).toList();
    }

    @Override
    public List<GameFile> filesWith(int format) {
        return files.with(format);
    }

    @Override
    public void substitute(GameFile asked, GameFile given) {
        isOverwritten = true;
        files.substitute(machine, asked, given);
    }

    @Override
    public long work() {
        return work;
    }

    private void transferred(int address, int length) {
        reached(edge(0, 0, address / CARTRIDGE_PART_BYTES));
        Optional<GameFile> file = files.afterRead(openFile, address - Cartridge.ROM, length);
        if (observer != null && file.isPresent()) {
            openFile = file;
            observer.loaded(file.get());
        }
    }

    private void reached(int edge) {
        if (observer != null) {
            observer.reached(edge);
        }
    }

    private void drew(long combine, long modes, boolean rectangle) {
        drew = true;
        if (observer == null) {
            return;
        }
        RdpState state = new RdpState(combine, modes, rectangle);
        if (!state.equals(lastDrawn) && drawn.add(state)) {
            observer.drew(blobs.computeIfAbsent(state, _ -> Blob.of(state.toBytes())));
        }
        lastDrawn = state;
    }
}
