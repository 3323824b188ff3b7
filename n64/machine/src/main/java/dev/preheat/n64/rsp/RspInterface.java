package dev.preheat.n64.rsp;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.BusDevice;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.devices.MipsInterface;
import java.util.Arrays;

/** The RSP as the bus sees it: its memories, its DMA, which takes no time, its status and its program counter. */
public final class RspInterface implements BusDevice {
    private static final int REGISTERS = Bus.RSP_MEMORY + 0x4_0000;
    private static final int PROGRAM_COUNTER = Bus.RSP_MEMORY + 0x8_0000;

    static final int MEMORY_ADDRESS = 0;
    static final int RDRAM_ADDRESS = 1;
    private static final int READ_LENGTH = 2;
    private static final int WRITE_LENGTH = 3;
    static final int STATUS = 4;
    static final int SEMAPHORE = 7;

    // Status as it is read. Single step, interrupt on break and eight signals follow one another.
    private static final int HALTED = 1;
    private static final int BROKE = 1 << 1;
    private static final int SINGLE_STEP = 1 << 5;
    private static final int INTERRUPT_ON_BREAK = 1 << 6;
    private static final int FLAGS_FROM_SINGLE_STEP = 10;

    // Status as it is written: the first bit of each pair.
    private static final int WRITE_HALTED = 0;
    private static final int CLEAR_BROKE = 1 << 2;
    private static final int WRITE_INTERRUPT = 3;
    private static final int WRITE_SINGLE_STEP = 5;

    private static final int OFFSET_MASK = 0xFF8;
    private static final int RDRAM_ADDRESS_MASK = 0xFF_FFF8;

    /** The next instruction and the one after it, as in {@code Cpu}. Only bits 2 to 11 count. */
    int pc;

    int nextPc = 4;

    /** Runs before the CPU tells a running RSP to go on. */
    Runnable beforeWaking = () -> {};

    private final EventScheduler clock;
    private final MipsInterface interrupts;
    private final Bus bus;
    private final Hooks hooks;
    private final int[] memory;

    private int status = HALTED;
    private int memoryAddress;
    private int rdramAddress;
    private int length;
    private int semaphore;
    private long breaks;

    public RspInterface(EventScheduler clock, MipsInterface interrupts, Bus bus, Hooks hooks) {
        this.clock = clock;
        this.interrupts = interrupts;
        this.bus = bus;
        this.hooks = hooks;
        this.memory = bus.rspMemory.words;
    }

    public boolean isRunning() {
        return (status & HALTED) == 0;
    }

    public int programCounter() {
        return pc & Rsp.PC_MASK;
    }

    /** A running count that is no part of a snapshot. */
    public long breaks() {
        return breaks;
    }

    void breakpoint() {
        breaks++;
        status |= HALTED | BROKE;
        if ((status & INTERRUPT_ON_BREAK) != 0) {
            interrupts.raise(MipsInterface.RSP);
        }
    }

    @Override
    public int read(int address) {
        if (address < REGISTERS) {
            return memory[BusDevice.register(address, memory.length)];
        }
        return address < PROGRAM_COUNTER ? readRegister(BusDevice.register(address, 8)) : pc & Rsp.PC_MASK;
    }

    @Override
    public void write(int address, int value) {
        if (address < REGISTERS) {
            memory[BusDevice.register(address, memory.length)] = value;
            bus.rspMemory.codeVersion += (address & RspMemory.BANK_BYTES) != 0 ? 1 : 0;
        } else if (address < PROGRAM_COUNTER) {
            int register = BusDevice.register(address, 8);
            if (register == STATUS && isRunning() && (value & 1 << WRITE_HALTED) != 0) {
                beforeWaking.run();
            }
            writeRegister(register, value);
        } else if (BusDevice.register(address, 8) == 0) {
            pc = value & Rsp.PC_MASK;
            nextPc = pc + 4;
        }
    }

    int readRegister(int register) {
        return switch (register) {
            case MEMORY_ADDRESS -> memoryAddress;
            case RDRAM_ADDRESS -> rdramAddress;
            case READ_LENGTH, WRITE_LENGTH -> length;
            case STATUS -> status;
            case SEMAPHORE -> {
                int before = semaphore;
                semaphore = 1;
                yield before;
            }
            default -> 0;
        };
    }

    void writeRegister(int register, int value) {
        switch (register) {
            case MEMORY_ADDRESS -> memoryAddress = value & addressBits(register);
            case RDRAM_ADDRESS -> rdramAddress = value & addressBits(register);
            case READ_LENGTH, WRITE_LENGTH -> transfer(value, register == WRITE_LENGTH);
            case STATUS -> writeStatus(value);
            case SEMAPHORE -> semaphore = 0;
            default -> {}
        }
    }

    /** Those that one of the two address registers keeps. */
    static int addressBits(int register) {
        return register == MEMORY_ADDRESS ? RspMemory.BANK_BYTES | OFFSET_MASK : RDRAM_ADDRESS_MASK;
    }

    private void writeStatus(int value) {
        boolean wasRunning = isRunning();
        status = BusDevice.clearOrSet(status, HALTED, value, WRITE_HALTED);
        status &= (value & CLEAR_BROKE) != 0 ? ~BROKE : -1;
        for (int flag = 0; flag < FLAGS_FROM_SINGLE_STEP; flag++) {
            status = BusDevice.clearOrSet(status, SINGLE_STEP << flag, value, WRITE_SINGLE_STEP + 2 * flag);
        }
        if (BusDevice.clearOrSet(interrupts.isRaised(MipsInterface.RSP) ? 1 : 0, 1, value, WRITE_INTERRUPT) != 0) {
            interrupts.raise(MipsInterface.RSP);
        } else {
            interrupts.acknowledge(MipsInterface.RSP);
        }
        if (isRunning() && !wasRunning) {
            clock.endSlice();
        }
    }

    /** {@code shape} has a row's length less one in bits 0-11, the rows less one in 12-19, and a gap in 20-31. */
    private void transfer(int shape, boolean toRdram) {
        int rowBytes = (shape & OFFSET_MASK) + 8;
        int rows = ((shape >>> 12) & 0xFF) + 1;
        int gap = (shape >>> 20) & OFFSET_MASK;
        int bank = memoryAddress & RspMemory.BANK_BYTES;
        for (int row = 0; row < rows; row++) {
            moveRow(bank, rowBytes, toRdram);
            int local = Bus.RSP_MEMORY + memoryAddress;
            hooks.copied(toRdram ? local : rdramAddress, toRdram ? rdramAddress : local, rowBytes);
            memoryAddress = bank | ((memoryAddress + rowBytes) & OFFSET_MASK);
            rdramAddress = (rdramAddress + rowBytes + (row + 1 < rows ? gap : 0)) & RDRAM_ADDRESS_MASK;
        }
        length = (gap << 20) | OFFSET_MASK;
        if (bank != 0 && !toRdram) {
            bus.rspMemory.codeVersion++;
        }
    }

    /** A piece ends where the bank wraps around, or with a page of RDRAM. There are only zeros beyond RDRAM's end. */
    private void moveRow(int bank, int bytes, boolean toRdram) {
        for (int done = 0; done < bytes; ) {
            int local = (memoryAddress + done) % RspMemory.BANK_BYTES;
            int remote = rdramAddress + done;
            int room = Math.min(RspMemory.BANK_BYTES - local, PagedRam.PAGE_BYTES - remote % PagedRam.PAGE_BYTES);
            int piece = Math.min(bytes - done, room);
            int first = (bank | local) / Integer.BYTES;
            int count = piece / Integer.BYTES;
            if (remote < Bus.RDRAM_BYTES && toRdram) {
                bus.rdram.writeWords(remote, memory, first, count);
            } else if (remote < Bus.RDRAM_BYTES) {
                bus.rdram.readWords(remote, memory, first, count);
            } else if (!toRdram) {
                Arrays.fill(memory, first, first + count, 0);
            }
            done += piece;
        }
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(memory);
        bus.rspMemory.codeVersion++;
        pc = state.serialize(pc);
        nextPc = state.serialize(nextPc);
        status = state.serialize(status);
        memoryAddress = state.serialize(memoryAddress);
        rdramAddress = state.serialize(rdramAddress);
        length = state.serialize(length);
        semaphore = state.serialize(semaphore);
    }
}
