package dev.preheat.n64.cpu;

import static dev.preheat.n64.mips.Mips.ADD;
import static dev.preheat.n64.mips.Mips.ADDI;
import static dev.preheat.n64.mips.Mips.ADDIU;
import static dev.preheat.n64.mips.Mips.ADDU;
import static dev.preheat.n64.mips.Mips.AND;
import static dev.preheat.n64.mips.Mips.ANDI;
import static dev.preheat.n64.mips.Mips.BEQ;
import static dev.preheat.n64.mips.Mips.BEQL;
import static dev.preheat.n64.mips.Mips.BGTZ;
import static dev.preheat.n64.mips.Mips.BGTZL;
import static dev.preheat.n64.mips.Mips.BLEZ;
import static dev.preheat.n64.mips.Mips.BLEZL;
import static dev.preheat.n64.mips.Mips.BNE;
import static dev.preheat.n64.mips.Mips.BNEL;
import static dev.preheat.n64.mips.Mips.BRANCH_ON_CONDITION;
import static dev.preheat.n64.mips.Mips.BREAK;
import static dev.preheat.n64.mips.Mips.CACHE;
import static dev.preheat.n64.mips.Mips.CONTROL_FROM;
import static dev.preheat.n64.mips.Mips.CONTROL_TO;
import static dev.preheat.n64.mips.Mips.COP0;
import static dev.preheat.n64.mips.Mips.COP1;
import static dev.preheat.n64.mips.Mips.COP2;
import static dev.preheat.n64.mips.Mips.DADD;
import static dev.preheat.n64.mips.Mips.DADDI;
import static dev.preheat.n64.mips.Mips.DADDIU;
import static dev.preheat.n64.mips.Mips.DADDU;
import static dev.preheat.n64.mips.Mips.DDIV;
import static dev.preheat.n64.mips.Mips.DDIVU;
import static dev.preheat.n64.mips.Mips.DIV;
import static dev.preheat.n64.mips.Mips.DIVU;
import static dev.preheat.n64.mips.Mips.DMULT;
import static dev.preheat.n64.mips.Mips.DMULTU;
import static dev.preheat.n64.mips.Mips.DSLL;
import static dev.preheat.n64.mips.Mips.DSLL32;
import static dev.preheat.n64.mips.Mips.DSLLV;
import static dev.preheat.n64.mips.Mips.DSRA;
import static dev.preheat.n64.mips.Mips.DSRA32;
import static dev.preheat.n64.mips.Mips.DSRAV;
import static dev.preheat.n64.mips.Mips.DSRL;
import static dev.preheat.n64.mips.Mips.DSRL32;
import static dev.preheat.n64.mips.Mips.DSRLV;
import static dev.preheat.n64.mips.Mips.DSUB;
import static dev.preheat.n64.mips.Mips.DSUBU;
import static dev.preheat.n64.mips.Mips.FORMAT_SINGLE;
import static dev.preheat.n64.mips.Mips.J;
import static dev.preheat.n64.mips.Mips.JAL;
import static dev.preheat.n64.mips.Mips.JALR;
import static dev.preheat.n64.mips.Mips.JR;
import static dev.preheat.n64.mips.Mips.LB;
import static dev.preheat.n64.mips.Mips.LBU;
import static dev.preheat.n64.mips.Mips.LD;
import static dev.preheat.n64.mips.Mips.LH;
import static dev.preheat.n64.mips.Mips.LHU;
import static dev.preheat.n64.mips.Mips.LUI;
import static dev.preheat.n64.mips.Mips.LW;
import static dev.preheat.n64.mips.Mips.MFHI;
import static dev.preheat.n64.mips.Mips.MFLO;
import static dev.preheat.n64.mips.Mips.MOVE_DOUBLE_FROM;
import static dev.preheat.n64.mips.Mips.MOVE_DOUBLE_TO;
import static dev.preheat.n64.mips.Mips.MOVE_FROM;
import static dev.preheat.n64.mips.Mips.MOVE_TO;
import static dev.preheat.n64.mips.Mips.MTHI;
import static dev.preheat.n64.mips.Mips.MTLO;
import static dev.preheat.n64.mips.Mips.MULT;
import static dev.preheat.n64.mips.Mips.MULTU;
import static dev.preheat.n64.mips.Mips.NOR;
import static dev.preheat.n64.mips.Mips.OR;
import static dev.preheat.n64.mips.Mips.ORI;
import static dev.preheat.n64.mips.Mips.REGIMM;
import static dev.preheat.n64.mips.Mips.REGIMM_IF_NOT_NEGATIVE;
import static dev.preheat.n64.mips.Mips.REGIMM_LIKELY;
import static dev.preheat.n64.mips.Mips.REGIMM_LINK;
import static dev.preheat.n64.mips.Mips.REGIMM_TRAP;
import static dev.preheat.n64.mips.Mips.RETURN_ADDRESS;
import static dev.preheat.n64.mips.Mips.SB;
import static dev.preheat.n64.mips.Mips.SD;
import static dev.preheat.n64.mips.Mips.SH;
import static dev.preheat.n64.mips.Mips.SLL;
import static dev.preheat.n64.mips.Mips.SLLV;
import static dev.preheat.n64.mips.Mips.SLT;
import static dev.preheat.n64.mips.Mips.SLTI;
import static dev.preheat.n64.mips.Mips.SLTIU;
import static dev.preheat.n64.mips.Mips.SLTU;
import static dev.preheat.n64.mips.Mips.SPECIAL;
import static dev.preheat.n64.mips.Mips.SRA;
import static dev.preheat.n64.mips.Mips.SRAV;
import static dev.preheat.n64.mips.Mips.SRL;
import static dev.preheat.n64.mips.Mips.SRLV;
import static dev.preheat.n64.mips.Mips.SUB;
import static dev.preheat.n64.mips.Mips.SUBU;
import static dev.preheat.n64.mips.Mips.SW;
import static dev.preheat.n64.mips.Mips.SYNC;
import static dev.preheat.n64.mips.Mips.SYSCALL;
import static dev.preheat.n64.mips.Mips.TEQ;
import static dev.preheat.n64.mips.Mips.TGE;
import static dev.preheat.n64.mips.Mips.TGEU;
import static dev.preheat.n64.mips.Mips.TLT;
import static dev.preheat.n64.mips.Mips.TLTU;
import static dev.preheat.n64.mips.Mips.TNE;
import static dev.preheat.n64.mips.Mips.XOR;
import static dev.preheat.n64.mips.Mips.XORI;
import static dev.preheat.n64.mips.Mips.function;
import static dev.preheat.n64.mips.Mips.immediate;
import static dev.preheat.n64.mips.Mips.jumpTarget;
import static dev.preheat.n64.mips.Mips.opcode;
import static dev.preheat.n64.mips.Mips.rd;
import static dev.preheat.n64.mips.Mips.rs;
import static dev.preheat.n64.mips.Mips.rt;
import static dev.preheat.n64.mips.Mips.sa;
import static dev.preheat.n64.mips.Mips.unsignedImmediate;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.jit.CodeBuffer;

/** The VR4300's integer unit: an interpreter, which hands hot code over to {@link CompiledCpu}. */
public final class Cpu implements StateSerializer.Stateful {
    /** An aligned address in cached RDRAM, where nearly all code lies, equals the segment's start under this mask. */
    private static final long CACHED_RDRAM_MASK = 0xFFFF_FFFF_FF80_0003L;

    private static final long CACHED_SEGMENT = LoadStoreUnit.KERNEL_BASE;

    /** J and JAL stay within 256 MiB. */
    private static final long JUMP_RANGE_MASK = 0x0FFF_FFFF;

    /** The 32 general registers, and those of the {@link Multiplier}. */
    public final long[] gpr = new long[Multiplier.LO + 1];

    public final Fpu fpu;
    final LoadStoreUnit memory;

    /** The next instruction, and the one after it. A taken branch sets the second, which makes the delay slot. */
    long pc;

    long nextPc;

    private final EventScheduler clock;
    private final Cop0 cop0;
    private final Hooks hooks;
    private final int[] rdram;
    private final CompiledCpu compiled;

    /** The instruction being run. */
    private long address;

    private boolean inDelaySlot;
    private boolean delaySlotIsNext;

    /** There is no COP2, but its port keeps the last value written. */
    private long cop2Latch;

    public Cpu(EventScheduler clock, Cop0 cop0, Bus bus, Hooks hooks) {
        this.clock = clock;
        this.cop0 = cop0;
        this.hooks = hooks;
        this.rdram = bus.rdram.words;
        this.fpu = new Fpu(cop0);
        this.memory = new LoadStoreUnit(gpr, cop0, fpu, bus);
        this.compiled = new CompiledCpu(this, clock, cop0, bus.rdram, hooks);
    }

    public void jumpTo(long target) {
        pc = target;
        nextPc = target + 4;
        delaySlotIsNext = false;
    }

    /** The address of the next instruction. */
    public int programCounter() {
        return (int) pc;
    }

    public void takePendingInterrupt() {
        if (cop0.interruptIsDue()) {
            jumpTo(cop0.enterException(new Trap(Trap.Code.INTERRUPT), pc, delaySlotIsNext));
        }
    }

    /** Runs to the end of the scheduler's slice. */
    void run() {
        while (clock.now < clock.endOfSlice) {
            boolean traced = hooks.tracer != null;
            boolean mayBeCompiled = CodeBuffer.IS_SUPPORTED
                    && !traced
                    && !delaySlotIsNext
                    && (pc & CACHED_RDRAM_MASK) == CACHED_SEGMENT;
            if (!mayBeCompiled || (compiled.run((int) pc) && clock.now < clock.endOfSlice)) {
                interpretOrTrap(traced);
            }
        }
    }

    void step() {
        interpretOrTrap(true);
    }

    private void interpretOrTrap(boolean once) {
        if (hooks.tracer != null) {
            hooks.tracer.beforeInstruction((int) pc, memory.peekWord((int) pc));
        }
        try {
            interpret(once);
        } catch (Trap trap) {
            jumpTo(cop0.enterException(trap, address, inDelaySlot));
        }
    }

    /** Runs up to the next jump's target. The loop and the switch share a method, since the JVM would not inline one so large. */
    private void interpret(boolean once) {
        long[] r = gpr;
        do {
            clock.now++;
            address = pc;
            inDelaySlot = delaySlotIsNext;
            delaySlotIsNext = false;
            int word = (pc & CACHED_RDRAM_MASK) == CACHED_SEGMENT
                    ? rdram[(int) (pc - CACHED_SEGMENT) >>> 2]
                    : memory.loadWord(pc);
            pc = nextPc;
            nextPc += 4;
            long s = r[rs(word)];
            int rt = rt(word);
            int immediate = immediate(word);
            switch (opcode(word)) {
                case SPECIAL -> special(word, s, r[rt]);
                case REGIMM -> compareWithZero(word, s);
                case J -> jumpWithinRange(word);
                case JAL -> {
                    r[RETURN_ADDRESS] = nextPc;
                    jumpWithinRange(word);
                }
                case BEQ -> branch(word, s == r[rt]);
                case BNE -> branch(word, s != r[rt]);
                case BLEZ -> branch(word, s <= 0);
                case BGTZ -> branch(word, s > 0);
                case BEQL -> branchLikely(word, s == r[rt]);
                case BNEL -> branchLikely(word, s != r[rt]);
                case BLEZL -> branchLikely(word, s <= 0);
                case BGTZL -> branchLikely(word, s > 0);
                case ADDI -> r[rt] = checkedWord((long) (int) s + immediate);
                case ADDIU -> r[rt] = (int) (s + immediate);
                case SLTI -> r[rt] = s < immediate ? 1 : 0;
                case SLTIU -> r[rt] = Long.compareUnsigned(s, immediate) < 0 ? 1 : 0;
                case ANDI -> r[rt] = s & unsignedImmediate(word);
                case ORI -> r[rt] = s | unsignedImmediate(word);
                case XORI -> r[rt] = s ^ unsignedImmediate(word);
                case LUI -> r[rt] = (long) immediate << 16;
                case DADDI -> r[rt] = checkedSum(s, immediate);
                case DADDIU -> r[rt] = s + immediate;
                case COP0 -> systemControl(word);
                case COP1 -> floatingPoint(word);
                case COP2 -> absentCoprocessor(word);
                case LB -> r[rt] = (byte) memory.loadByte(s + immediate);
                case LBU -> r[rt] = memory.loadByte(s + immediate) & 0xFF;
                case LH -> r[rt] = (short) memory.loadHalf(s + immediate);
                case LHU -> r[rt] = memory.loadHalf(s + immediate) & 0xFFFF;
                case LW -> r[rt] = memory.loadWord(s + immediate);
                case LD -> r[rt] = memory.loadDouble(s + immediate);
                case SB -> memory.storeByte(s + immediate, (int) r[rt]);
                case SH -> memory.storeHalf(s + immediate, (int) r[rt]);
                case SW -> memory.storeWord(s + immediate, (int) r[rt]);
                case SD -> memory.storeDouble(s + immediate, r[rt]);
                case CACHE -> {} // Memory is always coherent here.
                default -> memory.execute(opcode(word), rt, s + immediate);
            }
            r[0] = 0;
        } while (!once && !inDelaySlot && clock.now < clock.endOfSlice);
    }

    private void special(int word, long s, long t) {
        long[] r = gpr;
        int rd = rd(word);
        switch (function(word)) {
            case SLL -> r[rd] = (int) (t << sa(word));
            case SRL -> r[rd] = (int) (Integer.toUnsignedLong((int) t) >>> sa(word));
            case SRA -> r[rd] = (int) (t >> sa(word)); // The upper word shifts in, against the manual.
            case SLLV -> r[rd] = (int) (t << (s & 31));
            case SRLV -> r[rd] = (int) (Integer.toUnsignedLong((int) t) >>> (s & 31));
            case SRAV -> r[rd] = (int) (t >> (s & 31));
            case JR -> jumpToRegister(word, s);
            case JALR -> {
                r[rd] = nextPc;
                jumpToRegister(word, s);
            }
            case SYSCALL -> throw new Trap(Trap.Code.SYSCALL);
            case BREAK -> throw new Trap(Trap.Code.BREAKPOINT);
            case SYNC -> {}
            case MFHI -> r[rd] = r[Multiplier.HI];
            case MTHI -> r[Multiplier.HI] = s;
            case MFLO -> r[rd] = r[Multiplier.LO];
            case MTLO -> r[Multiplier.LO] = s;
            case MULT, MULTU, DIV, DIVU, DMULT, DMULTU, DDIV, DDIVU -> Multiplier.execute(r, function(word), s, t);
            case ADD -> r[rd] = checkedWord((long) (int) s + (int) t);
            case ADDU -> r[rd] = (int) (s + t);
            case SUB -> r[rd] = checkedWord((long) (int) s - (int) t);
            case SUBU -> r[rd] = (int) (s - t);
            case AND -> r[rd] = s & t;
            case OR -> r[rd] = s | t;
            case XOR -> r[rd] = s ^ t;
            case NOR -> r[rd] = ~(s | t);
            case SLT -> r[rd] = s < t ? 1 : 0;
            case SLTU -> r[rd] = Long.compareUnsigned(s, t) < 0 ? 1 : 0;
            case DADD -> r[rd] = checkedSum(s, t);
            case DADDU -> r[rd] = s + t;
            case DSUB -> r[rd] = ~checkedSum(~s, t);
            case DSUBU -> r[rd] = s - t;
            case TGE, TGEU, TLT, TLTU, TEQ, TNE -> trapIf(function(word), s, t);
            case DSLLV -> r[rd] = t << s;
            case DSRLV -> r[rd] = t >>> s;
            case DSRAV -> r[rd] = t >> s;
            case DSLL -> r[rd] = t << sa(word);
            case DSRL -> r[rd] = t >>> sa(word);
            case DSRA -> r[rd] = t >> sa(word);
            case DSLL32 -> r[rd] = t << (sa(word) + 32);
            case DSRL32 -> r[rd] = t >>> (sa(word) + 32);
            case DSRA32 -> r[rd] = t >> (sa(word) + 32);
            default -> throw Trap.reservedInstruction();
        }
    }

    private void compareWithZero(int word, long s) {
        int options = rt(word);
        if ((options & ~7) == REGIMM_TRAP) {
            trapIf(TGE + (options & 7), s, immediate(word));
            return;
        }
        if ((options & ~(REGIMM_IF_NOT_NEGATIVE | REGIMM_LIKELY | REGIMM_LINK)) != 0) {
            throw Trap.reservedInstruction();
        }
        if ((options & REGIMM_LINK) != 0) {
            gpr[RETURN_ADDRESS] = nextPc;
        }
        branchWithOptions(word, s >= 0);
    }

    /** REGIMM's and the FPU's branches both have the wanted outcome and "likely" in the low bits of rt. */
    private void branchWithOptions(int word, boolean condition) {
        boolean taken = condition == ((rt(word) & REGIMM_IF_NOT_NEGATIVE) != 0);
        if ((rt(word) & REGIMM_LIKELY) != 0) {
            branchLikely(word, taken);
        } else {
            branch(word, taken);
        }
    }

    private void branch(int word, boolean taken) {
        jump(taken ? pc + 4L * immediate(word) : nextPc);
        hooks.branched((int) address, word, (int) nextPc);
    }

    /** A likely branch that is not taken skips its delay slot. */
    private void branchLikely(int word, boolean taken) {
        branch(word, taken);
        if (!taken) {
            jumpTo(nextPc);
        }
    }

    private void jumpWithinRange(int word) {
        jump((pc & ~JUMP_RANGE_MASK) | jumpTarget(0, word));
    }

    private void jumpToRegister(int word, long target) {
        jump(target);
        if (rs(word) != RETURN_ADDRESS) {
            hooks.branched((int) address, word, (int) target);
        }
    }

    private void jump(long target) {
        nextPc = target;
        delaySlotIsNext = true;
    }

    private void systemControl(int word) {
        switch (rs(word)) {
            case MOVE_FROM -> gpr[rt(word)] = (int) cop0.read(rd(word));
            case MOVE_DOUBLE_FROM -> gpr[rt(word)] = cop0.read(rd(word));
            case MOVE_TO, MOVE_DOUBLE_TO -> cop0.write(rd(word), gpr[rt(word)]);
            case CONTROL_FROM, CONTROL_TO, BRANCH_ON_CONDITION -> {}
            default -> {
                if (rs(word) < FORMAT_SINGLE) {
                    throw Trap.reservedInstruction();
                } else if (function(word) == Cop0.RETURN_FROM_EXCEPTION) {
                    jumpTo(cop0.leaveException());
                } else {
                    cop0.operateTlb(function(word));
                }
            }
        }
    }

    private void floatingPoint(int word) {
        cop0.requireCoprocessor(1);
        if (rs(word) == BRANCH_ON_CONDITION) {
            branchWithOptions(word, fpu.conditionForBranch());
        } else {
            fpu.execute(word, gpr);
        }
    }

    private void absentCoprocessor(int word) {
        cop0.requireCoprocessor(2);
        switch (rs(word)) {
            case MOVE_FROM, CONTROL_FROM -> gpr[rt(word)] = (int) cop2Latch;
            case MOVE_DOUBLE_FROM -> gpr[rt(word)] = cop2Latch;
            case MOVE_TO, MOVE_DOUBLE_TO, CONTROL_TO -> cop2Latch = gpr[rt(word)];
            default -> throw new Trap(Trap.Code.RESERVED_INSTRUCTION, 2, false);
        }
    }

    private static void trapIf(int function, long s, long t) {
        boolean holds =
                switch (function) {
                    case TGE -> s >= t;
                    case TGEU -> Long.compareUnsigned(s, t) >= 0;
                    case TLT -> s < t;
                    case TLTU -> Long.compareUnsigned(s, t) < 0;
                    case TEQ -> s == t;
                    case TNE -> s != t;
                    default -> throw Trap.reservedInstruction();
                };
        if (holds) {
            throw new Trap(Trap.Code.TRAP);
        }
    }

    private static long checkedWord(long result) {
        if (result != (int) result) {
            throw new Trap(Trap.Code.OVERFLOW);
        }
        return result;
    }

    private static long checkedSum(long a, long b) {
        long sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) {
            throw new Trap(Trap.Code.OVERFLOW);
        }
        return sum;
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(gpr);
        pc = state.serialize(pc);
        nextPc = state.serialize(nextPc);
        delaySlotIsNext = state.serialize(delaySlotIsNext);
        cop2Latch = state.serialize(cop2Latch);

        fpu.serialize(state);
    }
}
