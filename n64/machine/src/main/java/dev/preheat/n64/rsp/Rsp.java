package dev.preheat.n64.rsp;

import static dev.preheat.n64.mips.Mips.ADD;
import static dev.preheat.n64.mips.Mips.ADDI;
import static dev.preheat.n64.mips.Mips.ADDIU;
import static dev.preheat.n64.mips.Mips.ADDU;
import static dev.preheat.n64.mips.Mips.AND;
import static dev.preheat.n64.mips.Mips.ANDI;
import static dev.preheat.n64.mips.Mips.BEQ;
import static dev.preheat.n64.mips.Mips.BGTZ;
import static dev.preheat.n64.mips.Mips.BLEZ;
import static dev.preheat.n64.mips.Mips.BNE;
import static dev.preheat.n64.mips.Mips.BREAK;
import static dev.preheat.n64.mips.Mips.COP0;
import static dev.preheat.n64.mips.Mips.COP2;
import static dev.preheat.n64.mips.Mips.J;
import static dev.preheat.n64.mips.Mips.JAL;
import static dev.preheat.n64.mips.Mips.JALR;
import static dev.preheat.n64.mips.Mips.JR;
import static dev.preheat.n64.mips.Mips.LB;
import static dev.preheat.n64.mips.Mips.LBU;
import static dev.preheat.n64.mips.Mips.LH;
import static dev.preheat.n64.mips.Mips.LHU;
import static dev.preheat.n64.mips.Mips.LUI;
import static dev.preheat.n64.mips.Mips.LW;
import static dev.preheat.n64.mips.Mips.LWC2;
import static dev.preheat.n64.mips.Mips.LWU;
import static dev.preheat.n64.mips.Mips.MOVE_FROM;
import static dev.preheat.n64.mips.Mips.MOVE_TO;
import static dev.preheat.n64.mips.Mips.NOR;
import static dev.preheat.n64.mips.Mips.OR;
import static dev.preheat.n64.mips.Mips.ORI;
import static dev.preheat.n64.mips.Mips.REGIMM;
import static dev.preheat.n64.mips.Mips.REGIMM_IF_NOT_NEGATIVE;
import static dev.preheat.n64.mips.Mips.REGIMM_LINK;
import static dev.preheat.n64.mips.Mips.RETURN_ADDRESS;
import static dev.preheat.n64.mips.Mips.SB;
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
import static dev.preheat.n64.mips.Mips.SWC2;
import static dev.preheat.n64.mips.Mips.XOR;
import static dev.preheat.n64.mips.Mips.XORI;
import static dev.preheat.n64.mips.Mips.function;
import static dev.preheat.n64.mips.Mips.immediate;
import static dev.preheat.n64.mips.Mips.opcode;
import static dev.preheat.n64.mips.Mips.rd;
import static dev.preheat.n64.mips.Mips.rs;
import static dev.preheat.n64.mips.Mips.rt;
import static dev.preheat.n64.mips.Mips.sa;
import static dev.preheat.n64.mips.Mips.unsignedImmediate;

import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.devices.RdpInterface;
import dev.preheat.n64.jit.CodeBuffer;
import dev.preheat.n64.rsp.RspContext.Field;

/**
 * The RSP's scalar unit: a 32-bit MIPS core with no exceptions, no multiplier and no likely branches. It runs whatever
 * microcode the game loads, so nothing here knows any.
 */
public final class Rsp implements StateSerializer.Stateful {
    /** A head start when it is woken, so that the shortest programs are done before the CPU begins to poll. */
    public static final int FIRST_TURN_TICKS = 32;

    static final int PC_MASK = 0xFFC;

    /** COP0's registers from this one on are the RDP's. */
    static final int FIRST_RDP_REGISTER = 8;

    /** A loop this short around a control register is taken to be waiting, and gives up the rest of its turn. */
    static final int MAX_POLL_INSTRUCTIONS = 6;

    /**
     * No turn ends this soon after a write to the status. libdragon's microcode signals that a buffer is free before it has
     * fetched the last command, and the CPU would clear the whole buffer in its turn.
     */
    private static final int TICKS_AFTER_SIGNAL = 64;

    private static final int MAX_TICKS_AHEAD = 4 * TICKS_AFTER_SIGNAL;
    private static final int NEAR_INSTRUCTIONS = 8;

    private final int[] gpr = new int[32];
    private final RspInterface control;
    private final RdpInterface rdp;
    private final RspMemory memory;
    private final VectorUnit vectors = new VectorUnit();
    private final VectorTransfers transfers;
    private final RspBlockCache blocks;
    private final CompiledRsp compiled;
    private long instructions;

    /** Whether it is polling for what can only come from the CPU. */
    private boolean waiting;

    /** A turn goes on to here, and what it runs over is taken from the next. */
    private long runsUntil;

    private int ticksAhead;
    private int polledAt;
    private long polledAfter;

    public Rsp(RspInterface control, RdpInterface rdp, RspMemory memory) {
        this.blocks = new RspBlockCache(memory);
        this.control = control;
        this.rdp = rdp;
        this.memory = memory;
        this.transfers = new VectorTransfers(vectors.registers, memory);
        this.compiled = new CompiledRsp(gpr, vectors, memory, control, rdp);
        control.beforeWaking = this::reachNearBreak;
    }

    /**
     * libdragon's microcode checks for work and then breaks, and its CPU code wakes it twice, a few cycles apart, so that one
     * of the two comes after the break. The RSP gets no turn between them here, so it must not be left just before one.
     */
    private void reachNearBreak() {
        for (int ahead = 0; ahead < NEAR_INSTRUCTIONS; ahead++) {
            if (isBreak(memory.instruction((control.pc + ahead * Integer.BYTES) & PC_MASK))) {
                run(ticksAhead + ahead + 1);
                return;
            }
        }
    }

    private static boolean isBreak(int word) {
        return opcode(word) == SPECIAL && function(word) == BREAK;
    }

    /** A running count that is no part of a snapshot. */
    public long instructions() {
        return instructions;
    }

    /** Runs one instruction a tick, which allows for stalls at its faster clock, until it halts. */
    public void run(int ticks) {
        run(ticks, CodeBuffer.IS_SUPPORTED);
    }

    void run(int ticks, boolean compiles) {
        polledAt = -1;
        long due = instructions + ticks - ticksAhead;
        waiting = false;
        for (long end = due;
                instructions < end && !waiting && control.isRunning();
                end = Math.clamp(runsUntil, due, due + MAX_TICKS_AHEAD)) {
            int pc = control.pc & PC_MASK;
            boolean mayBeCompiled = compiles && ((control.nextPc - pc) & PC_MASK) == Integer.BYTES;
            RspBlockCache.Microcode microcode = mayBeCompiled ? blocks.prepare(pc) : null;
            int reason = microcode == null ? RspContext.OUT_OF_TICKS : runCompiled(microcode, end);
            if (reason != RspContext.NEEDS_BLOCK) {
                interpret(reason == RspContext.NEEDS_INTERPRETER ? instructions + 1 : end);
            }
        }
        ticksAhead = control.isRunning() ? (int) Math.max(0, instructions - due) : 0;
        runsUntil = 0;
    }

    private int runCompiled(RspBlockCache.Microcode microcode, long end) {
        compiled.set(Field.TICKS_LEFT, (int) (end - instructions));
        compiled.set(Field.POLLED_AT, polledAt);
        compiled.set(Field.TICKS_AT_POLL, (int) (end - polledAfter));
        int reason = compiled.run(microcode);
        instructions = end - compiled.get(Field.TICKS_LEFT);
        polledAt = compiled.get(Field.POLLED_AT);
        polledAfter = end - compiled.get(Field.TICKS_AT_POLL);
        return reason;
    }

    /** Runs an instruction of COP0, and returns whether the code at {@code nextPc} may follow at once. */
    private boolean accessControl(int word, int nextPc) {
        moveControl(word);
        waiting = (nextPc & PC_MASK) == polledAt && instructions - polledAfter <= MAX_POLL_INSTRUCTIONS;
        polledAt = nextPc & PC_MASK;
        polledAfter = instructions;
        return !waiting && control.isRunning();
    }

    /** Runs up to the next jump's target. */
    private void interpret(long end) {
        int[] r = gpr;
        int pc = control.pc;
        int nextPc = control.nextPc;
        boolean leaving = false;
        while (instructions < end && !leaving) {
            int word = memory.instruction(pc);
            leaving = nextPc != ((pc + Integer.BYTES) & PC_MASK) || isBreak(word);
            pc = nextPc;
            nextPc += 4;
            int s = r[rs(word)];
            int rt = rt(word);
            int immediate = immediate(word);
            int target = pc + (immediate << 2);
            switch (opcode(word)) {
                case SPECIAL -> nextPc = special(word, s, r[rt], nextPc);
                case REGIMM -> {
                    if ((rt & REGIMM_LINK) != 0) {
                        r[RETURN_ADDRESS] = nextPc & PC_MASK;
                    }
                    nextPc = (s >= 0) == ((rt & REGIMM_IF_NOT_NEGATIVE) != 0) ? target : nextPc;
                }
                case J -> nextPc = word << 2;
                case JAL -> {
                    r[RETURN_ADDRESS] = nextPc & PC_MASK;
                    nextPc = word << 2;
                }
                case BEQ -> nextPc = s == r[rt] ? target : nextPc;
                case BNE -> nextPc = s != r[rt] ? target : nextPc;
                case BLEZ -> nextPc = s <= 0 ? target : nextPc;
                case BGTZ -> nextPc = s > 0 ? target : nextPc;
                case ADDI, ADDIU -> r[rt] = s + immediate;
                case SLTI -> r[rt] = s < immediate ? 1 : 0;
                case SLTIU -> r[rt] = Integer.compareUnsigned(s, immediate) < 0 ? 1 : 0;
                case ANDI -> r[rt] = s & unsignedImmediate(word);
                case ORI -> r[rt] = s | unsignedImmediate(word);
                case XORI -> r[rt] = s ^ unsignedImmediate(word);
                case LUI -> r[rt] = immediate << 16;
                case COP0 -> leaving |= !accessControl(word, pc);
                case COP2 -> {
                    if (VectorUnit.computes(word)) {
                        vectors.compute(word);
                    } else {
                        vectors.move(word, r);
                    }
                }
                case LB -> r[rt] = (byte) memory.readByte(s + immediate);
                case LBU -> r[rt] = memory.readByte(s + immediate);
                case LH -> r[rt] = (short) memory.readHalf(s + immediate);
                case LHU -> r[rt] = memory.readHalf(s + immediate);
                case LW, LWU -> r[rt] = memory.readWord(s + immediate);
                case SB -> memory.writeByte(s + immediate, r[rt]);
                case SH -> memory.writeHalf(s + immediate, r[rt]);
                case SW -> memory.writeWord(s + immediate, r[rt]);
                case LWC2 -> transfers.load(word, s);
                case SWC2 -> transfers.store(word, s);
                default -> {}
            }
            r[0] = 0;
            nextPc &= PC_MASK;
            instructions++;
        }
        control.pc = pc;
        control.nextPc = nextPc;
    }

    /** Returns the address of the instruction after the next. */
    private int special(int word, int s, int t, int nextPc) {
        int[] r = gpr;
        int rd = rd(word);
        switch (function(word)) {
            case SLL -> r[rd] = t << sa(word);
            case SRL -> r[rd] = t >>> sa(word);
            case SRA -> r[rd] = t >> sa(word);
            case SLLV -> r[rd] = t << s;
            case SRLV -> r[rd] = t >>> s;
            case SRAV -> r[rd] = t >> s;
            case JR -> {
                return s & PC_MASK;
            }
            case JALR -> {
                r[rd] = nextPc & PC_MASK;
                return s & PC_MASK;
            }
            case BREAK -> control.breakpoint();
            case ADD, ADDU -> r[rd] = s + t;
            case SUB, SUBU -> r[rd] = s - t;
            case AND -> r[rd] = s & t;
            case OR -> r[rd] = s | t;
            case XOR -> r[rd] = s ^ t;
            case NOR -> r[rd] = ~(s | t);
            case SLT -> r[rd] = s < t ? 1 : 0;
            case SLTU -> r[rd] = Integer.compareUnsigned(s, t) < 0 ? 1 : 0;
            default -> {}
        }
        return nextPc;
    }

    private void moveControl(int word) {
        int register = rd(word) % FIRST_RDP_REGISTER;
        boolean ofRdp = (rd(word) & FIRST_RDP_REGISTER) != 0;
        if (rs(word) == MOVE_FROM) {
            gpr[rt(word)] = ofRdp ? rdp.readRegister(register) : control.readRegister(register);
        } else if (rs(word) == MOVE_TO && ofRdp) {
            rdp.writeRegister(register, gpr[rt(word)]);
        } else if (rs(word) == MOVE_TO) {
            control.writeRegister(register, gpr[rt(word)]);
            runsUntil = register == RspInterface.STATUS ? instructions + TICKS_AFTER_SIGNAL : runsUntil;
        }
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(gpr);
        vectors.serialize(state);
        ticksAhead = state.serialize(ticksAhead);
    }
}
