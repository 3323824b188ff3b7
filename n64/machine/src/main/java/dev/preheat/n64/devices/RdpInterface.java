package dev.preheat.n64.devices;

import static dev.preheat.n64.devices.RdpOpcodes.*;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.BusDevice;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.StateSerializer;

/** The RDP's command interface. It splits the stream into commands and passes them on; they take no time. */
public final class RdpInterface implements BusDevice {
    private static final int START = 0;
    private static final int END = 1;
    private static final int CURRENT = 2;
    private static final int STATUS = 3;

    // Status.
    private static final int FROM_RSP_MEMORY = 1;
    private static final int FROZEN = 1 << 1;
    private static final int FLUSHING = 1 << 2;
    private static final int CLOCK_RUNNING = 1 << 3;
    private static final int PIPELINE_BUSY = 1 << 5;
    private static final int BUFFER_READY = 1 << 7;
    private static final int START_PENDING = 1 << 10;

    // The low three bits of a triangle say which coefficients follow its edges.
    private static final int WITH_DEPTH = 1;
    private static final int WITH_TEXTURE = 2;
    private static final int WITH_SHADE = 4;

    private static final int MAX_COMMAND_WORDS = 22;
    private static final int ADDRESS_MASK = 0xFF_FFF8;
    private static final long OPERANDS = -1L >>> 8;

    private final MipsInterface interrupts;
    private final Bus bus;
    private final Hooks hooks;
    private final Runnable catchUp;

    /** A command may be split between two transfers. */
    private final long[] command = new long[MAX_COMMAND_WORDS];

    private int received;
    private int start;
    private int end;
    private int current;
    private int status = BUFFER_READY;
    private long combine;
    private long modes;
    private long wordsRead;
    private long draws;

    /** {@code catchUp} lets the RSP run up to the CPU's time. */
    public RdpInterface(MipsInterface interrupts, Bus bus, Hooks hooks, Runnable catchUp) {
        this.interrupts = interrupts;
        this.catchUp = catchUp;
        this.bus = bus;
        this.hooks = hooks;
    }

    /** A running count that is no part of a snapshot. */
    public long wordsRead() {
        return wordsRead;
    }

    /** A running count that is no part of a snapshot. */
    public long draws() {
        return draws;
    }

    /**
     * The RSP lags the CPU by up to a turn. A CPU that asks which buffer is being drawn is following the RSP's work, as
     * libdragon's validator does, and counts on its having answered the last signal.
     */
    @Override
    public int read(int address) {
        int register = BusDevice.register(address, 8);
        if (register == START) {
            catchUp.run();
        }
        return readRegister(register);
    }

    @Override
    public void write(int address, int value) {
        writeRegister(BusDevice.register(address, 8), value);
    }

    public int readRegister(int register) {
        return switch (register) {
            case START -> start;
            case END -> end;
            case CURRENT -> current;
            case STATUS -> status;
            default -> 0;
        };
    }

    public void writeRegister(int register, int value) {
        switch (register) {
            case START -> {
                start = has(START_PENDING) ? start : value & ADDRESS_MASK;
                status |= START_PENDING;
            }
            case END -> {
                end = value & ADDRESS_MASK;
                current = has(START_PENDING) ? start : current;
                status = (status & ~START_PENDING) | (has(FROZEN) ? 0 : CLOCK_RUNNING | PIPELINE_BUSY);
                drain();
            }
            case STATUS -> {
                status = BusDevice.clearOrSet(status, FROM_RSP_MEMORY, value, 0);
                status = BusDevice.clearOrSet(status, FROZEN, value, 2);
                status = BusDevice.clearOrSet(status, FLUSHING, value, 4);
                drain();
            }
            default -> {}
        }
    }

    private void drain() {
        for (; current < end && !has(FROZEN); current += Long.BYTES) {
            status |= CLOCK_RUNNING | PIPELINE_BUSY;
            wordsRead++;
            command[received++] = ((long) fetch(current) << 32) | Integer.toUnsignedLong(fetch(current + 4));
            int opcode = (int) (command[0] >>> 56) & 0x3F;
            if (received == length(opcode)) {
                execute(opcode);
                received = 0;
            }
        }
    }

    private int fetch(int address) {
        return has(FROM_RSP_MEMORY) ? bus.rspMemory.readWord(address) : bus.dmaReadWord(address);
    }

    private void execute(int opcode) {
        if (hooks.rdp != null) {
            hooks.rdp.command(command, received);
        }
        switch (opcode) {
            case SET_COMBINE -> combine = command[0] & OPERANDS;
            case SET_OTHER_MODES -> modes = command[0] & OPERANDS;
            case TEXTURE_RECTANGLE, FLIPPED_TEXTURE_RECTANGLE, FILL_RECTANGLE -> drew(true);
            case FULL_SYNC -> {
                status &= ~(CLOCK_RUNNING | PIPELINE_BUSY);
                interrupts.raise(MipsInterface.RDP);
            }
            default -> {
                if (isTriangle(opcode)) {
                    drew(false);
                }
            }
        }
    }

    private void drew(boolean rectangle) {
        draws++;
        if (hooks.draws != null) {
            hooks.draws.drew(combine, modes, rectangle);
        }
    }

    /** In 64-bit words. */
    private static int length(int opcode) {
        if (isTriangle(opcode)) {
            return 4
                    + ((opcode & WITH_SHADE) != 0 ? 8 : 0)
                    + ((opcode & WITH_TEXTURE) != 0 ? 8 : 0)
                    + ((opcode & WITH_DEPTH) != 0 ? 2 : 0);
        }
        return opcode == TEXTURE_RECTANGLE || opcode == FLIPPED_TEXTURE_RECTANGLE ? 2 : 1;
    }

    private static boolean isTriangle(int opcode) {
        return (opcode & ~(WITH_SHADE | WITH_TEXTURE | WITH_DEPTH)) == FIRST_TRIANGLE;
    }

    private boolean has(int flag) {
        return (status & flag) != 0;
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(command);
        received = state.serialize(received);
        start = state.serialize(start);
        end = state.serialize(end);
        current = state.serialize(current);
        status = state.serialize(status);
        combine = state.serialize(combine);
        modes = state.serialize(modes);
    }
}
