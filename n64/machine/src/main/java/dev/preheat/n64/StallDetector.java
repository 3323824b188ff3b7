package dev.preheat.n64;

import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.cpu.Cop0;
import dev.preheat.n64.cpu.Cpu;
import dev.preheat.n64.devices.Joybus;
import dev.preheat.n64.devices.RdpInterface;
import dev.preheat.n64.rsp.RspInterface;
import java.util.Optional;

/**
 * Watches for signs of life. A game has crashed if it draws nothing for a while after an exception: reading the
 * controller proves nothing then, since other threads and crash screens go on doing so. It has hung if it does neither,
 * or if one task keeps the RSP for as long and draws nothing.
 */
final class StallDetector implements StateSerializer.Stateful {
    static final int FRAMES_AFTER_FAULT = 180;
    static final int FRAMES_OF_SILENCE = 300;

    private final Cpu cpu;
    private final Cop0 cop0;
    private final RspInterface rsp;
    private final RdpInterface rdp;
    private final Joybus joybus;

    // The running counts at the end of the last frame. Restoring a snapshot changes neither them nor their sources.
    private long draws;
    private long controllerReads;
    private long breaks;

    private long frames;
    private int faultsAtLastDraw;
    private long framesSinceFault;
    private long silentFrames;
    private long busyRspFrames;

    StallDetector(Cpu cpu, Cop0 cop0, RspInterface rsp, RdpInterface rdp, Joybus joybus) {
        this.cpu = cpu;
        this.cop0 = cop0;
        this.rsp = rsp;
        this.rdp = rdp;
        this.joybus = joybus;
    }

    void frameEnded() {
        boolean drew = rdp.draws() != draws;
        frames++;
        faultsAtLastDraw = drew ? cop0.faults() : faultsAtLastDraw;
        framesSinceFault = cop0.faults() == faultsAtLastDraw ? 0 : framesSinceFault + 1;
        silentFrames = drew || joybus.controllerReads != controllerReads ? 0 : silentFrames + 1;
        busyRspFrames = drew || !rsp.isRunning() || rsp.breaks() != breaks ? 0 : busyRspFrames + 1;
        breaks = rsp.breaks();
        draws = rdp.draws();
        controllerReads = joybus.controllerReads;
    }

    Optional<Stall> stall() {
        if (framesSinceFault > FRAMES_AFTER_FAULT) {
            String place = "it draws nothing after %s at %08x".formatted(lastFault(), cop0.lastFaultAddress());
            return Optional.of(new Stall(frames - framesSinceFault, place));
        } else if (silentFrames > FRAMES_OF_SILENCE) {
            String place =
                    "it neither draws nor reads a controller, and the CPU is at %08x".formatted(cpu.programCounter());
            String microcode = rsp.isRunning() ? " and the RSP at %03x".formatted(rsp.programCounter()) : "";
            return Optional.of(new Stall(frames - silentFrames, place + microcode));
        } else if (busyRspFrames > FRAMES_OF_SILENCE) {
            return Optional.of(new Stall(frames - busyRspFrames, "it draws nothing, and the RSP's task does not end"));
        }
        return Optional.empty();
    }

    private String lastFault() {
        return switch (cop0.lastFault()) {
            case TLB_MODIFIED, TLB_STORE, ADDRESS_STORE -> "a write to a bad address";
            case TLB_LOAD, ADDRESS_LOAD -> "a read of a bad address";
            case SYSCALL, BREAKPOINT, TRAP -> "a failed assertion or another trap";
            case RESERVED_INSTRUCTION -> "an invalid instruction";
            case OVERFLOW -> "an integer overflow";
            case FLOATING_POINT -> "a floating-point exception";
            case INTERRUPT, COPROCESSOR_UNUSABLE -> "an exception";
        };
    }

    @Override
    public void serialize(StateSerializer state) {
        frames = state.serialize(frames);
        faultsAtLastDraw = state.serialize(faultsAtLastDraw);
        framesSinceFault = state.serialize(framesSinceFault);
        silentFrames = state.serialize(silentFrames);
        busyRspFrames = state.serialize(busyRspFrames);
    }
}
