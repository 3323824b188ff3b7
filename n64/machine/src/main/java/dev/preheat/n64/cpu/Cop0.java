package dev.preheat.n64.cpu;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.mips.Mips;
import java.util.Arrays;

/** The CPU's system control coprocessor: exceptions, interrupts, the timer and address translation. */
public final class Cop0 implements StateSerializer.Stateful {
    public static final int RETURN_FROM_EXCEPTION = 0x18;

    // Registers.
    static final int INDEX = 0;
    static final int RANDOM = 1;
    static final int ENTRY_LO_EVEN = 2;
    public static final int ENTRY_LO_ODD = 3;
    static final int CONTEXT = 4;
    static final int PAGE_MASK = 5;
    static final int WIRED = 6;
    static final int BAD_ADDRESS = 8;
    public static final int COUNT = Mips.COUNT_REGISTER;
    public static final int ENTRY_HI = 10;
    public static final int COMPARE = 11;
    public static final int STATUS = 12;
    public static final int CAUSE = 13;
    public static final int EXCEPTION_PC = 14;
    static final int PROCESSOR_ID = 15;
    static final int CONFIG = 16;
    static final int LINKED_ADDRESS = 17;
    static final int WATCH_LO = 18;
    static final int WATCH_HI = 19;
    static final int EXTENDED_CONTEXT = 20;
    static final int PARITY_ERROR = 26;
    static final int CACHE_ERROR = 27;
    static final int TAG_LO = 28;
    static final int TAG_HI = 29;
    static final int ERROR_PC = 30;

    // Status.
    static final int INTERRUPTS_ENABLED = 1;
    private static final int EXCEPTION_LEVEL = 1 << 1;
    private static final int ERROR_LEVEL = 1 << 2;
    static final int INTERRUPT_STATE = INTERRUPTS_ENABLED | EXCEPTION_LEVEL | ERROR_LEVEL;
    private static final int WIDE_ADDRESSES = 1 << 7;
    private static final int BOOT_VECTORS = 1 << 22;
    private static final int WIDE_FLOAT_REGISTERS = 1 << 26;
    private static final int COPROCESSOR_0_USABLE = 1 << 28;
    static final int FLOAT_MODE = (COPROCESSOR_0_USABLE << 1) | WIDE_FLOAT_REGISTERS;
    static final long WRITABLE_STATUS = 0xFFF7_FFFFL;

    // Cause. Status has its interrupt mask in the same bits as the lines.
    static final int INTERRUPT_LINES = 0xFF00;
    private static final int RCP_LINE = 1 << 10;
    private static final int TIMER_LINE = 1 << 15;
    private static final long IN_DELAY_SLOT = 1L << 31;

    private static final int WIDE_REFILL_VECTOR = 0x80;
    private static final int GENERAL_VECTOR = 0x180;

    // The top two bits of a 64-bit address choose its region, and some bits below them must be clear.
    private static final int PHYSICAL_REGION = 2;
    private static final int KERNEL_REGION = 3;
    private static final long UNUSED_IN_PHYSICAL = 0x07FF_FFFF_0000_0000L;
    private static final long UNUSED_IN_MAPPED = 0x3FFF_FF00_0000_0000L;
    private static final long END_OF_KERNEL_REGION = 0xC000_00FF_8000_0000L;

    private static final long ENTRY_HI_PAGE = 0xC000_00FF_FFFF_E000L;
    private static final long LOW_WORD = 0xFFFF_FFFFL;

    private final EventScheduler clock;
    final long[] registers = new long[32];
    private final Tlb tlb = new Tlb(registers);

    /** The registers that do not exist read as the last value written to any. */
    long lastWritten;

    private boolean linked;
    private int faults;
    private int lastFault;
    private int lastFaultAddress;

    /** Starts as the boot ROM leaves it. */
    public Cop0(EventScheduler clock) {
        this.clock = clock;
        registers[STATUS] = 0x3400_0000;
        registers[CONFIG] = 0x7006_E463;
        registers[PROCESSOR_ID] = 0x0B22;
        registers[EXCEPTION_PC] = -1;
        registers[ERROR_PC] = -1;
        scheduleTimer();
    }

    long read(int register) {
        return switch (register) {
            case RANDOM -> random();
            case COUNT -> {
                clock.timerWasRead = true;
                yield count();
            }
            case 7, 21, 22, 23, 24, 25, 31 -> lastWritten;
            default -> registers[register];
        };
    }

    void write(int register, long value) {
        lastWritten = value;
        long writable = writableBits(register);
        registers[register] = (registers[register] & ~writable) | (value & writable);
        switch (register) {
            case COUNT -> {
                registers[COUNT] = value - clock.now;
                scheduleTimer();
            }
            case COMPARE -> {
                setLine(TIMER_LINE, false);
                scheduleTimer();
            }
            case STATUS, CAUSE -> noticeInterrupt();
            default -> {}
        }
    }

    /** Whether the FPU is usable, and how its registers are laid out. */
    int floatMode() {
        return (int) registers[STATUS] & FLOAT_MODE;
    }

    static int usableFloatMode(boolean wide) {
        return wide ? FLOAT_MODE : FLOAT_MODE & ~WIDE_FLOAT_REGISTERS;
    }

    private static long writableBits(int register) {
        return switch (register) {
            case INDEX -> 0x8000_003FL;
            case ENTRY_LO_EVEN, ENTRY_LO_ODD -> 0x3FFF_FFFF;
            case CONTEXT -> -1L << 23;
            case PAGE_MASK -> 0x01FF_E000;
            case WIRED -> 0x3F;
            case ENTRY_HI -> ENTRY_HI_PAGE | Tlb.ADDRESS_SPACE;
            case COMPARE, LINKED_ADDRESS -> LOW_WORD;
            case STATUS -> WRITABLE_STATUS;
            case CAUSE -> 0x300;
            case EXCEPTION_PC, ERROR_PC -> -1;
            case CONFIG -> 0x0F00_800F;
            case WATCH_LO -> 0xFFFF_FFFBL;
            case WATCH_HI -> 0xF;
            case EXTENDED_CONTEXT -> -1L << 33;
            case PARITY_ERROR -> 0xFF;
            case TAG_LO -> 0x0FFF_FFC0;
            default -> 0;
        };
    }

    /** The slot of Count holds its distance from the machine's clock. */
    public long count() {
        return (clock.now + registers[COUNT]) & LOW_WORD;
    }

    /** Moves Count ahead of the machine's clock. If that passes Compare, the interrupt is due at once. */
    public void advanceCount(int ticks) {
        registers[COUNT] += ticks;
        clock.schedule(EventScheduler.Event.TIMER, clock.dueAt(EventScheduler.Event.TIMER) - ticks);
    }

    public void timerExpired() {
        setLine(TIMER_LINE, true);
        scheduleTimer();
    }

    public void setRcpInterrupt(boolean raised) {
        setLine(RCP_LINE, raised);
    }

    boolean interruptIsDue() {
        return (registers[STATUS] & registers[CAUSE] & INTERRUPT_LINES) != 0
                && (registers[STATUS] & INTERRUPT_STATE) == INTERRUPTS_ENABLED;
    }

    /** Records an exception at the instruction at {@code address}, and returns where its handler is. */
    long enterException(Trap trap, long address, boolean inDelaySlot) {
        boolean nested = (registers[STATUS] & EXCEPTION_LEVEL) != 0;
        long delaySlot = registers[CAUSE] & IN_DELAY_SLOT;
        if (!nested) {
            registers[EXCEPTION_PC] = inDelaySlot ? address - 4L : address;
            delaySlot = inDelaySlot ? IN_DELAY_SLOT : 0;
        }
        registers[CAUSE] = (registers[CAUSE] & INTERRUPT_LINES)
                | delaySlot
                | ((long) trap.coprocessor << 28)
                | ((long) trap.code.number << 2);
        registers[STATUS] |= EXCEPTION_LEVEL;
        if (trap.code != Trap.Code.INTERRUPT && trap.code != Trap.Code.COPROCESSOR_UNUSABLE) {
            faults++;
            lastFault = trap.code.number;
            lastFaultAddress = (int) address;
        }
        long base = (registers[STATUS] & BOOT_VECTORS) != 0 ? 0xBFC0_0200 : 0x8000_0000;
        if (!trap.tlbRefill || nested) {
            return base + GENERAL_VECTOR;
        }
        return (registers[STATUS] & WIDE_ADDRESSES) != 0 ? base + WIDE_REFILL_VECTOR : base;
    }

    /** Returns where the interrupted code goes on. */
    long leaveException() {
        boolean error = (registers[STATUS] & ERROR_LEVEL) != 0;
        registers[STATUS] &= ~(error ? ERROR_LEVEL : EXCEPTION_LEVEL);
        linked = false;
        noticeInterrupt();
        return registers[error ? ERROR_PC : EXCEPTION_PC];
    }

    /** How many exceptions there have been, but for interrupts and an operating system's lazy switching of the FPU. */
    public int faults() {
        return faults;
    }

    /** The kind of the last of those exceptions. */
    public Trap.Code lastFault() {
        return Arrays.stream(Trap.Code.values())
                .filter(code -> code.number == lastFault)
                .findAny()
                .orElseThrow();
    }

    /** The instruction that caused it. */
    public int lastFaultAddress() {
        return lastFaultAddress;
    }

    private boolean isUsable(int coprocessor) {
        return (registers[STATUS] & (COPROCESSOR_0_USABLE << coprocessor)) != 0;
    }

    void requireCoprocessor(int number) {
        if (!isUsable(number)) {
            throw new Trap(Trap.Code.COPROCESSOR_UNUSABLE, number, false);
        }
    }

    public boolean hasWideFloatRegisters() {
        return (registers[STATUS] & WIDE_FLOAT_REGISTERS) != 0;
    }

    void link(int physicalAddress) {
        linked = true;
        registers[LINKED_ADDRESS] = Integer.toUnsignedLong(physicalAddress) >>> 4;
    }

    boolean isLinked() {
        return linked;
    }

    void operateTlb(int function) {
        tlb.operate(function, random());
    }

    /** Returns the physical address for an access, or throws its {@link Trap}. The CPU is always in kernel mode. */
    int translate(long address, int alignment, boolean store) {
        if (!exists(address) || (address & (alignment - 1)) != 0) {
            noteBadAddress(address);
            throw new Trap(store ? Trap.Code.ADDRESS_STORE : Trap.Code.ADDRESS_LOAD);
        }
        long physical = lookUp(address, store);
        if (physical >= 0) {
            return (int) physical;
        }
        noteBadAddress(address);
        if (physical == Tlb.READ_ONLY) {
            throw new Trap(Trap.Code.TLB_MODIFIED);
        }
        throw new Trap(store ? Trap.Code.TLB_STORE : Trap.Code.TLB_LOAD, 0, physical == Tlb.NO_ENTRY);
    }

    /** Translates with no effect on the guest. The result is negative if the address leads nowhere. */
    public int physicalAddress(int address) {
        return (int) lookUp(address, false);
    }

    private long lookUp(long address, boolean store) {
        if (address >> 30 == LoadStoreUnit.KERNEL_BASE >> 30) {
            return address & Bus.ADDRESS_MASK;
        }
        return address >>> 62 == PHYSICAL_REGION ? address & LOW_WORD : tlb.translate(address, store);
    }

    private boolean exists(long address) {
        if (address == (int) address || (registers[STATUS] & WIDE_ADDRESSES) == 0) {
            return address == (int) address;
        }
        return switch ((int) (address >>> 62)) {
            case PHYSICAL_REGION -> (address & UNUSED_IN_PHYSICAL) == 0;
            case KERNEL_REGION -> address < END_OF_KERNEL_REGION;
            default -> (address & UNUSED_IN_MAPPED) == 0;
        };
    }

    private void noteBadAddress(long address) {
        long pagePair = address >>> 13;
        registers[BAD_ADDRESS] = address;
        registers[ENTRY_HI] = (address & ENTRY_HI_PAGE) | (registers[ENTRY_HI] & Tlb.ADDRESS_SPACE);
        registers[CONTEXT] = (registers[CONTEXT] & writableBits(CONTEXT)) | ((pagePair & 0x7_FFFF) << 4);
        registers[EXTENDED_CONTEXT] = (registers[EXTENDED_CONTEXT] & writableBits(EXTENDED_CONTEXT))
                | ((address >>> 62) << 31)
                | ((pagePair & 0x7FF_FFFF) << 4);
    }

    /** Counts down from 31 to Wired. With Wired past 31 it goes through all six bits. */
    private int random() {
        int wired = (int) registers[WIRED];
        return (31 - (int) (clock.now % (wired > 31 ? 64 : 32 - wired))) & 63;
    }

    private void scheduleTimer() {
        clock.schedule(EventScheduler.Event.TIMER, clock.now + 1 + ((registers[COMPARE] - count() - 1) & LOW_WORD));
    }

    private void setLine(int line, boolean raised) {
        registers[CAUSE] = raised ? registers[CAUSE] | line : registers[CAUSE] & ~line;
        noticeInterrupt();
    }

    private void noticeInterrupt() {
        if (interruptIsDue()) {
            clock.endSlice();
        }
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(registers);
        lastWritten = state.serialize(lastWritten);
        linked = state.serialize(linked);
        faults = state.serialize(faults);
        lastFault = state.serialize(lastFault);
        lastFaultAddress = state.serialize(lastFaultAddress);
        tlb.serialize(state);
    }
}
