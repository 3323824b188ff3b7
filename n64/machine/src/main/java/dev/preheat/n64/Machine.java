package dev.preheat.n64;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.BusDevice;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.cpu.Cop0;
import dev.preheat.n64.cpu.Cpu;
import dev.preheat.n64.cpu.IdleLoopDetector;
import dev.preheat.n64.devices.Accessory;
import dev.preheat.n64.devices.AudioInterface;
import dev.preheat.n64.devices.Cartridge;
import dev.preheat.n64.devices.Joybus;
import dev.preheat.n64.devices.MipsInterface;
import dev.preheat.n64.devices.PeripheralInterface;
import dev.preheat.n64.devices.Pif;
import dev.preheat.n64.devices.RdpInterface;
import dev.preheat.n64.devices.RdramInterface;
import dev.preheat.n64.devices.SerialInterface;
import dev.preheat.n64.devices.VideoInterface;
import dev.preheat.n64.devices.VideoStandard;
import dev.preheat.n64.rsp.Rsp;
import dev.preheat.n64.rsp.RspInterface;
import dev.preheat.rom.N64Rom;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A Nintendo 64 with a cartridge, an Expansion Pak and one controller, just powered on.
 *
 * <p>The same ROM, save and inputs always give the same run. One thread at a time may use a machine, and listeners are
 * called on it, from within {@link #runFrame}.
 *
 * {@snippet :
 * Machine machine = new Machine(N64Rom.read(file), SaveData.BLANK);
 * machine.onDraw((combine, modes, rectangle) -> System.out.println(new RdpState(combine, modes, rectangle)));
 * machine.runFrame(new Input(Input.START, 0, 0));
 * }
 */
public final class Machine {
    private static final int MIN_CATCH_UP_TICKS = 64;

    private final Hooks hooks = new Hooks();
    private final EventScheduler clock = new EventScheduler();
    private final PagedMemory rdram = new PagedMemory(Bus.RDRAM_BYTES);
    private final Bus bus = new Bus(rdram);
    private final PagedMemory save = new PagedMemory(SaveData.BYTES);
    private final Cop0 cop0 = new Cop0(clock);
    private final Cpu cpu = new Cpu(clock, cop0, bus, hooks);
    private final IdleLoopDetector idleLoops = new IdleLoopDetector(clock, cpu, cop0, bus);
    private final MipsInterface interrupts = new MipsInterface(cop0);
    private final RdpInterface rdp = new RdpInterface(interrupts, bus, hooks, this::letRspCatchUp);
    private final RspInterface rspControl = new RspInterface(clock, interrupts, bus, hooks);
    private final Rsp rsp = new Rsp(rspControl, rdp, bus.rspMemory);
    private final VideoStandard standard;
    private final VideoInterface video;
    private final AudioInterface audio;
    private final PeripheralInterface peripherals;
    private final Cartridge cartridge;
    private final Joybus joybus;
    private final StallDetector stalls;
    private final Inspector inspector;
    private final List<StateSerializer.Stateful> parts = new ArrayList<>(List.of(clock, cop0, cpu, idleLoops, rsp));
    private final List<PagedRam> memories;

    /** The tick from which the RSP is owed time. */
    private long turnStart;

    public Machine(N64Rom rom, SaveData saveData) {
        standard = VideoStandard.of(rom);
        video = new VideoInterface(clock, interrupts, bus, standard);
        audio = new AudioInterface(clock, interrupts, bus, hooks, standard);
        joybus = new Joybus(rom, clock, save, hooks);
        stalls = new StallDetector(cpu, cop0, rspControl, rdp, joybus);
        Pif pif = new Pif(joybus);
        cartridge = new Cartridge(clock, hooks, rom, save);
        peripherals = new PeripheralInterface(clock, interrupts, bus, cartridge, hooks);
        memories = List.of(bus.rdram, save, cartridge.viewer);
        inspector = new Inspector(cpu, cop0, bus, cartridge, joybus);

        attach(Bus.RSP_MEMORY, rspControl);
        attach(Bus.RDP_REGISTERS, rdp);
        attach(Bus.INTERRUPT_REGISTERS, interrupts);
        attach(Bus.VIDEO_REGISTERS, video);
        attach(Bus.AUDIO_REGISTERS, audio);
        attach(Bus.PERIPHERAL_REGISTERS, peripherals);
        attach(Bus.RDRAM_REGISTERS, new RdramInterface());
        attach(Bus.SERIAL_REGISTERS, new SerialInterface(clock, interrupts, bus, pif, hooks));
        attach(Bus.PIF, pif);
        bus.map(Bus.CARTRIDGE, Bus.PIF, cartridge);
        parts.addAll(List.of(cartridge, joybus, stalls));

        save.copyIn(0, saveData.bytes());
        Boot.start(rom, cpu, bus);
    }

    /** Runs one field of the television, with {@code input} on the first controller throughout. */
    public void runFrame(Input input) {
        joybus.setController(0, input.report());
        if (input.timerSkew() != 0) {
            cop0.advanceCount(input.timerSkew());
        }
        while (!handleDueEvents()) {
            cpu.takePendingInterrupt();
            turnStart = clock.now;
            boolean rspWasRunning = rspControl.isRunning();
            idleLoops.advance(rspWasRunning);
            rsp.run(rspWasRunning ? (int) (clock.now - turnStart) : Rsp.FIRST_TURN_TICKS);
        }
        stalls.frameEnded();
    }

    /** Where the game seems to have crashed or hung, if it has. It may yet come back to life. */
    @API(status = INTERNAL)
    public Optional<Stall> stall() {
        return stalls.stall();
    }

    /** Changes what is in the slot of the controller in a port, from 1 to 4. Call it before the first frame. */
    @API(status = INTERNAL)
    public void setAccessory(int port, Accessory accessory) {
        joybus.setAccessory(port - 1, accessory);
    }

    /** Whether the motor of the Rumble Pak in a port, from 1 to 4, is on. */
    @API(status = INTERNAL)
    public boolean isRumbling(int port) {
        return joybus.isRumbling(port - 1);
    }

    /** Sets what the controller in port 2, 3 or 4 reports from now on. Null unplugs it. Snapshots leave these out. */
    public void setOtherController(int port, @Nullable Input input) {
        if (port < 2 || port > Joybus.PORTS) {
            throw new IllegalArgumentException("the other ports are 2 to " + Joybus.PORTS);
        }
        if (input == null) {
            joybus.unplug(port - 1);
        } else {
            joybus.setController(port - 1, input.report());
        }
    }

    /** 60, or 50 for a European cartridge. */
    public int framesPerSecond() {
        return standard.fieldsPerSecond;
    }

    /** The frame buffer that is being shown. A blanked screen is black. */
    public Picture picture() {
        return video.scanOut(Picture::new).orElseGet(Picture::black);
    }

    public PagedMemory rdram() {
        return rdram;
    }

    /** What the save chips hold now. */
    public SaveData saveData() {
        byte[] bytes = new byte[SaveData.BYTES];
        save.copyOut(0, ByteBuffer.wrap(bytes));
        return new SaveData(bytes);
    }

    /** The save chips as they are now, laid out as in {@link SaveData}: to watch for a game's saving, or to edit. */
    public PagedMemory saveMemory() {
        return save;
    }

    public Inspector inspector() {
        return inspector;
    }

    /** A repeatable measure of the host's effort so far, in instructions really run. Restoring does not turn it back. */
    public long work() {
        return idleLoops.instructions() + rsp.instructions() + rdp.wordsRead() + peripherals.bytesMoved();
    }

    /** Costs time and memory for the pages written since the last snapshot was taken or restored. */
    public Snapshot snapshot() {
        List<int[][]> pages = memories.stream().map(PagedRam::snapshot).toList();
        int bytes = memories.stream().mapToInt(PagedRam::snapshotBytes).sum();
        return new Snapshot(StateSerializer.save(parts), pages, bytes);
    }

    public void restore(Snapshot snapshot) {
        StateSerializer.restore(parts, snapshot.registers);
        for (int i = 0; i < memories.size(); i++) {
            memories.get(i).restore(snapshot.memories.get(i));
        }
    }

    public void onRdpCommand(@Nullable RdpSink sink) {
        hooks.rdp = sink;
    }

    public void onDraw(@Nullable DrawListener listener) {
        hooks.draws = listener;
    }

    public void onAudio(@Nullable AudioSink sink) {
        hooks.audio = sink;
    }

    /** Takes what the game prints to an ISViewer, in the pieces in which it comes. */
    public void onDebugText(@Nullable Consumer<String> listener) {
        hooks.debugText = listener;
    }

    public void onBranch(@Nullable BranchListener listener) {
        hooks.branches = listener;
    }

    /** Takes the address at which each DMA from the cartridge starts. */
    public void onCartridgeRead(@Nullable IntConsumer listener) {
        onCartridgeTransfer(listener == null ? null : (address, _) -> listener.accept(address));
    }

    /** In place of {@link #onCartridgeRead}, with each DMA's length too. */
    @API(status = INTERNAL)
    public void onCartridgeTransfer(Hooks.@Nullable CartridgeRead listener) {
        hooks.cartridgeReads = listener;
    }

    /** Makes one range of the ROM read as the bytes at another offset, as no cartridge would. Snapshots keep this. */
    @API(status = INTERNAL)
    public void redirectRom(int offset, int length, int other) {
        cartridge.redirect(offset, length, other);
    }

    /** Changes a general register of the CPU, as a debugger would. A {@link Tracer} may call it. */
    @API(status = INTERNAL)
    public void setRegister(int number, long value) {
        if (number != 0) {
            cpu.gpr[number] = value;
        }
    }

    public void setTracer(@Nullable Tracer tracer) {
        hooks.tracer = tracer;
    }

    /** The clock may have stood still while the CPU ran, so the RSP gets a little time in any case. */
    private void letRspCatchUp() {
        rsp.run((int) Math.max(clock.now - turnStart, MIN_CATCH_UP_TICKS));
        turnStart = clock.now;
    }

    /** Returns whether the frame has ended. */
    private boolean handleDueEvents() {
        while (clock.nextEvent() <= clock.now) {
            switch (clock.takeNext()) {
                case TIMER -> cop0.timerExpired();
                case CARTRIDGE_DMA -> interrupts.raise(MipsInterface.PERIPHERAL);
                case SERIAL_DMA -> interrupts.raise(MipsInterface.SERIAL);
                case AUDIO_BUFFER -> audio.playNext();
                case VIDEO_LINE -> interrupts.raise(MipsInterface.VIDEO);
                case END_OF_FRAME -> {
                    video.startNextField();
                    return true;
                }
            }
        }
        return false;
    }

    private void attach(int address, BusDevice device) {
        bus.map(address, device);
        parts.add(device);
    }
}
