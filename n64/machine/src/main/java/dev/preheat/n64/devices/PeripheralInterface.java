package dev.preheat.n64.devices;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.BusDevice;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.StateSerializer;

/** The Peripheral Interface (PI): DMA between RDRAM and the cartridge. Data moves at once; the interrupt comes later. */
public final class PeripheralInterface implements BusDevice {
    private static final int RDRAM_ADDRESS = 0;
    private static final int CARTRIDGE_ADDRESS = 1;
    private static final int TO_CARTRIDGE_LENGTH = 2;
    private static final int TO_RDRAM_LENGTH = 3;
    private static final int STATUS = 4;

    private static final int STATUS_DMA_BUSY = 1;
    private static final int STATUS_IO_BUSY = 1 << 1;
    private static final int STATUS_INTERRUPT = 1 << 3;
    private static final int WRITE_RESET = 1;
    private static final int WRITE_ACKNOWLEDGE = 1 << 1;

    private static final int ADDRESS_MASK = 0xFF_FFFE;
    private static final int BLOCK_BYTES = 128;
    private static final int ROW_BYTES = 0x800;
    private static final int TICKS_PER_BYTE = 2;
    private static final int TICKS_TO_START = 64;

    private final EventScheduler clock;
    private final MipsInterface interrupts;
    private final Bus bus;
    private final Cartridge cartridge;
    private final Hooks hooks;

    /** Those after the status set the bus timing, and only read back. */
    private final int[] values = new int[16];

    private long bytesMoved;

    public PeripheralInterface(
            EventScheduler clock, MipsInterface interrupts, Bus bus, Cartridge cartridge, Hooks hooks) {
        this.clock = clock;
        this.interrupts = interrupts;
        this.bus = bus;
        this.cartridge = cartridge;
        this.hooks = hooks;
    }

    /** A running count that is no part of a snapshot. */
    public long bytesMoved() {
        return bytesMoved;
    }

    @Override
    public int read(int address) {
        int register = BusDevice.register(address, values.length);
        return switch (register) {
            case TO_CARTRIDGE_LENGTH, TO_RDRAM_LENGTH -> BLOCK_BYTES - 1;
            case STATUS ->
                (isBusy() ? STATUS_DMA_BUSY : 0)
                        | (cartridge.isWriting() ? STATUS_IO_BUSY : 0)
                        | (interrupts.isRaised(MipsInterface.PERIPHERAL) ? STATUS_INTERRUPT : 0);
            default -> values[register];
        };
    }

    @Override
    public void write(int address, int value) {
        int register = BusDevice.register(address, values.length);
        switch (register) {
            case RDRAM_ADDRESS -> values[register] = value & ADDRESS_MASK;
            case CARTRIDGE_ADDRESS -> values[register] = value & ~1;
            case TO_CARTRIDGE_LENGTH, TO_RDRAM_LENGTH -> transfer((value & 0xFF_FFFF) + 1, register == TO_RDRAM_LENGTH);
            case STATUS -> {
                if ((value & WRITE_RESET) != 0) {
                    clock.schedule(EventScheduler.Event.CARTRIDGE_DMA, EventScheduler.NEVER);
                }
                if ((value & WRITE_ACKNOWLEDGE) != 0) {
                    interrupts.acknowledge(MipsInterface.PERIPHERAL);
                }
            }
            default -> values[register] = value & 0xFF;
        }
    }

    private void transfer(int length, boolean toRdram) {
        if (isBusy()) {
            return; // The hardware ignores it too, which bounds what a wild guest can cost.
        }
        int rdram = values[RDRAM_ADDRESS];
        int source = values[CARTRIDGE_ADDRESS];
        int end = toRdram ? toRdram(source, rdram, length) : toCartridge(rdram, source, length);
        values[RDRAM_ADDRESS] = (end + 7) & ~7 & ADDRESS_MASK;
        values[CARTRIDGE_ADDRESS] = (source + length + 1) & ~1;
        bytesMoved += length;
        clock.schedule(EventScheduler.Event.CARTRIDGE_DMA, clock.now + TICKS_TO_START + (long) length * TICKS_PER_BYTE);
    }

    /**
     * Data passes through a buffer of one block. If the first block does not start on an 8-byte boundary in RDRAM, it
     * loses as many bytes from its end. Only a short first block can have an odd length. Returns where the data ends.
     */
    private int toRdram(int source, int rdram, int length) {
        if (hooks.cartridgeReads != null) {
            hooks.cartridgeReads.started(source, length);
        }
        int misalignment = rdram & 7;
        int first = Math.min(length, Math.min(BLOCK_BYTES - misalignment, ROW_BYTES - rdram % ROW_BYTES));
        int firstEven = (first + 1) & ~1;
        int kept = Math.max(0, (first < BLOCK_BYTES - 1 - misalignment ? first : firstEven) - misalignment);
        copy(source, rdram, kept);
        int next = (rdram + kept + 7) & ~7;
        int rest = Math.max(0, (length - firstEven + 1) & ~1);
        copy(source + firstEven, next, rest);
        return next + rest;
    }

    private void copy(int source, int rdram, int length) {
        for (int i = 0; i < length; i++) {
            bus.dmaWriteByte(rdram + i, cartridge.dmaRead(source, i));
        }
        hooks.copied(cartridge.tracedAddress(source), rdram, length);
    }

    private int toCartridge(int rdram, int destination, int length) {
        for (int i = 0; i < length; i++) {
            cartridge.dmaWrite(destination + i, bus.dmaReadByte(rdram + i));
        }
        hooks.copied(rdram, cartridge.tracedAddress(destination), length);
        return rdram + length;
    }

    private boolean isBusy() {
        return clock.isPending(EventScheduler.Event.CARTRIDGE_DMA);
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(values);
    }
}
