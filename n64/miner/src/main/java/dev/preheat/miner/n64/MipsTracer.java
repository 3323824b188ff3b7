package dev.preheat.miner.n64;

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
import static dev.preheat.n64.mips.Mips.COP0;
import static dev.preheat.n64.mips.Mips.COP1;
import static dev.preheat.n64.mips.Mips.COP2;
import static dev.preheat.n64.mips.Mips.COUNT_REGISTER;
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
import static dev.preheat.n64.mips.Mips.J;
import static dev.preheat.n64.mips.Mips.JAL;
import static dev.preheat.n64.mips.Mips.JALR;
import static dev.preheat.n64.mips.Mips.JR;
import static dev.preheat.n64.mips.Mips.LUI;
import static dev.preheat.n64.mips.Mips.MFHI;
import static dev.preheat.n64.mips.Mips.MFLO;
import static dev.preheat.n64.mips.Mips.MOVE_DOUBLE_FROM;
import static dev.preheat.n64.mips.Mips.MOVE_FROM;
import static dev.preheat.n64.mips.Mips.MTHI;
import static dev.preheat.n64.mips.Mips.MTLO;
import static dev.preheat.n64.mips.Mips.MULT;
import static dev.preheat.n64.mips.Mips.MULTU;
import static dev.preheat.n64.mips.Mips.NOR;
import static dev.preheat.n64.mips.Mips.OR;
import static dev.preheat.n64.mips.Mips.ORI;
import static dev.preheat.n64.mips.Mips.REGIMM;
import static dev.preheat.n64.mips.Mips.REGIMM_IF_NOT_NEGATIVE;
import static dev.preheat.n64.mips.Mips.REGIMM_TRAP;
import static dev.preheat.n64.mips.Mips.RETURN_ADDRESS;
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
import static dev.preheat.n64.mips.Mips.branchTarget;
import static dev.preheat.n64.mips.Mips.function;
import static dev.preheat.n64.mips.Mips.immediate;
import static dev.preheat.n64.mips.Mips.opcode;
import static dev.preheat.n64.mips.Mips.rd;
import static dev.preheat.n64.mips.Mips.rs;
import static dev.preheat.n64.mips.Mips.rt;
import static dev.preheat.n64.mips.Mips.sa;
import static dev.preheat.n64.mips.Mips.unsignedImmediate;

import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.n64.Inspector;
import dev.preheat.n64.Machine;
import dev.preheat.n64.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * The VR4300's integer instructions over formulas. It runs one instruction ahead of the real CPU, which supplies every
 * value that has no formula. Whatever it leaves out only makes a value concrete.
 */
final class MipsTracer implements Tracer {
    private final Inspector inspector;
    private final SymbolicTrace trace;
    private final ShadowRegisters registers;
    private final ShadowMemory memory;
    private final MipsAccessTracer accesses;
    private final MipsFloatTracer floats;
    private final MipsCallTracer calls;

    /** How far the symbolic skews of this trace would move the timer from where it really is. */
    private Expr timerOffset = Expr.constant(0, Integer.SIZE);

    private @Nullable Expr lastSkew;
    private int site;

    MipsTracer(Machine machine, SymbolicTrace trace, StateCodeFinder stateCode) {
        this.inspector = machine.inspector();
        this.trace = trace;
        this.registers = new ShadowRegisters(inspector, trace);
        this.memory = new ShadowMemory(machine, trace);
        this.accesses = new MipsAccessTracer(inspector, trace, registers, memory, stateCode);
        this.floats = new MipsFloatTracer(registers);
        this.calls = new MipsCallTracer(inspector, trace, registers);
    }

    void endFrame() {
        accesses.noteComputedStates();
        skewTimer();
        lastSkew = null;
    }

    @Override
    public void copied(int source, int destination, int length) {
        memory.copy(source, destination, length);
    }

    @Override
    public void beforeInstruction(int address, int word) {
        if (trace.isFull()) {
            return;
        }
        site = address;
        calls.beforeInstruction(address, word);
        switch (opcode(word)) {
            case SPECIAL -> special(word);
            case REGIMM, BEQ, BNE, BLEZ, BGTZ, BEQL, BNEL, BLEZL, BGTZL -> compareAndBranch(word);
            case JAL -> registers.set(RETURN_ADDRESS, null);
            case LUI -> registers.set(rt(word), null);
            case ADDI, ADDIU, SLTI, SLTIU, ANDI, ORI, XORI, DADDI, DADDIU ->
                registers.set(rt(word), registers.isSymbolic(rs(word)) ? withImmediate(word) : null);
            case COP0 -> {
                if (rs(word) == MOVE_FROM || rs(word) == MOVE_DOUBLE_FROM) {
                    registers.set(rt(word), rd(word) == COUNT_REGISTER ? timer() : null);
                }
            }
            case COP1 -> {
                if (rs(word) != BRANCH_ON_CONDITION) {
                    floats.execute(word);
                } else if (floats.condition != null) {
                    branch(word, withOptions(word, floats.condition));
                }
            }
            case J, COP2, CACHE -> {}
            default -> accesses.execute(address, word);
        }
    }

    private Expr withImmediate(int word) {
        Expr s = registers.get(rs(word));
        return switch (opcode(word)) {
            case ADDI, ADDIU -> Formulas.binary(ExprOp.ADD, registers.word(rs(word)), immediate(word));
            case SLTI -> flag(Formulas.binary(ExprOp.LESS, s, immediate(word)));
            case SLTIU -> flag(Formulas.binary(ExprOp.LESS_UNSIGNED, s, immediate(word)));
            case ANDI -> Formulas.binary(ExprOp.AND, registers.word(rs(word)), unsignedImmediate(word));
            case ORI -> bitwise(ExprOp.OR, s, Expr.constant(unsignedImmediate(word), Long.SIZE));
            case XORI -> bitwise(ExprOp.XOR, s, Expr.constant(unsignedImmediate(word), Long.SIZE));
            default -> Formulas.binary(ExprOp.ADD, s, immediate(word));
        };
    }

    private void special(int word) {
        boolean symbolic = registers.isSymbolic(rs(word)) || registers.isSymbolic(rt(word));
        switch (function(word)) {
            case JR, JALR -> {
                if (registers.isSymbolic(rs(word))) {
                    trace.use(Decision.Kind.VALUE, registers.word(rs(word)), site);
                }
                registers.set(rd(word), null);
            }
            case MFHI -> registers.set(rd(word), registers.get(ShadowRegisters.HI));
            case MFLO -> registers.set(rd(word), registers.get(ShadowRegisters.LO));
            case MTHI -> registers.set(ShadowRegisters.HI, registers.get(rs(word)));
            case MTLO -> registers.set(ShadowRegisters.LO, registers.get(rs(word)));
            case MULT, MULTU, DIV, DIVU, DMULT, DMULTU, DDIV, DDIVU -> {
                if (symbolic) {
                    multiplyOrDivide(word);
                } else {
                    setHiAndLo(null, null);
                }
            }
            case SYSCALL, BREAK, SYNC, TGE, TGEU, TLT, TLTU, TEQ, TNE -> {}
            default -> registers.set(rd(word), symbolic ? withRegisters(word) : null);
        }
    }

    private @Nullable Expr withRegisters(int word) {
        Expr s = registers.get(rs(word));
        Expr t = registers.get(rt(word));
        int function = function(word);
        return switch (function) {
            case SLL, SRL, SRA -> Formulas.binary(shift(function), low(t), sa(word));
            case SLLV, SRLV, SRAV -> Formulas.binary(shift(function), low(t), Formulas.binary(ExprOp.AND, low(s), 31));
            case DSLL, DSRL, DSRA -> Formulas.binary(shift(function), t, sa(word));
            case DSLL32, DSRL32, DSRA32 -> Formulas.binary(shift(function), t, sa(word) + 32L);
            case DSLLV, DSRLV, DSRAV -> Formulas.binary(shift(function), t, Formulas.binary(ExprOp.AND, s, 63));
            case ADD, ADDU -> Formulas.binary(ExprOp.ADD, low(s), low(t));
            case SUB, SUBU -> Formulas.binary(ExprOp.SUBTRACT, low(s), low(t));
            case DADD, DADDU -> Formulas.binary(ExprOp.ADD, s, t);
            case DSUB, DSUBU -> Formulas.binary(ExprOp.SUBTRACT, s, t);
            case AND -> bitwise(ExprOp.AND, s, t);
            case OR -> bitwise(ExprOp.OR, s, t);
            case XOR -> bitwise(ExprOp.XOR, s, t);
            case NOR -> Formulas.not(bitwise(ExprOp.OR, s, t));
            case SLT -> flag(bitwise(ExprOp.LESS, s, t));
            case SLTU -> flag(bitwise(ExprOp.LESS_UNSIGNED, s, t));
            default -> null;
        };
    }

    /** The unsigned forms are the odd ones. The upper half of a 128-bit product is left concrete. */
    private void multiplyOrDivide(int word) {
        boolean signed = function(word) % 2 == 0;
        boolean wide = function(word) >= DMULT;
        Expr s = wide ? registers.get(rs(word)) : registers.word(rs(word));
        Expr t = wide ? registers.get(rt(word)) : registers.word(rt(word));
        switch (function(word)) {
            case MULT, MULTU -> {
                Expr product = Formulas.binary(
                        ExprOp.MULTIPLY, Formulas.extend(s, Long.SIZE, signed), Formulas.extend(t, Long.SIZE, signed));
                setHiAndLo(
                        Formulas.extract(product, Integer.SIZE, Integer.SIZE), Formulas.binary(ExprOp.MULTIPLY, s, t));
            }
            case DMULT, DMULTU -> setHiAndLo(null, Formulas.binary(ExprOp.MULTIPLY, s, t));
            default ->
                setHiAndLo(
                        Formulas.binary(signed ? ExprOp.REMAINDER : ExprOp.REMAINDER_UNSIGNED, s, t),
                        Formulas.binary(signed ? ExprOp.DIVIDE : ExprOp.DIVIDE_UNSIGNED, s, t));
        }
    }

    private void setHiAndLo(@Nullable Expr hi, @Nullable Expr lo) {
        registers.set(ShadowRegisters.HI, hi);
        registers.set(ShadowRegisters.LO, lo);
    }

    private void compareAndBranch(int word) {
        boolean hasTwoOperands =
                opcode(word) == BEQ || opcode(word) == BNE || opcode(word) == BEQL || opcode(word) == BNEL;
        boolean isTrap = opcode(word) == REGIMM && (rt(word) & REGIMM_TRAP) != 0;
        if (isTrap || !(registers.isSymbolic(rs(word)) || (hasTwoOperands && registers.isSymbolic(rt(word))))) {
            return;
        }
        Expr s = registers.get(rs(word));
        Expr zero = registers.get(0);
        Expr taken =
                switch (opcode(word)) {
                    case BEQ, BEQL -> bitwise(ExprOp.EQUAL, s, registers.get(rt(word)));
                    case BNE, BNEL -> Formulas.not(bitwise(ExprOp.EQUAL, s, registers.get(rt(word))));
                    case BGTZ, BGTZL -> bitwise(ExprOp.LESS, zero, s);
                    case BLEZ, BLEZL -> Formulas.not(bitwise(ExprOp.LESS, zero, s));
                    default -> withOptions(word, Formulas.not(bitwise(ExprOp.LESS, s, zero)));
                };
        branch(word, taken);
    }

    private void branch(int word, Expr taken) {
        int other = taken.value == 1 ? site + 8 : branchTarget(site, word);
        trace.branch(taken, site, N64Guest.edge(site, word, other), other);
    }

    /** The instruction that reads the timer has counted itself by then. */
    private @Nullable Expr timer() {
        skewTimer();
        Expr now = Expr.constant(inspector.count() + 1L, Integer.SIZE);
        return timerOffset.isConstant() ? null : Formulas.binary(ExprOp.ADD, timerOffset, now);
    }

    /** Adds this frame's skew, once. */
    private void skewTimer() {
        if (lastSkew == null) {
            lastSkew = Formulas.extend(trace.control(N64Controls.TIMER_SKEW), Integer.SIZE, false);
            timerOffset =
                    Formulas.binary(ExprOp.ADD, timerOffset, Formulas.binary(ExprOp.ADD, lastSkew, -lastSkew.value));
        }
    }

    private static Expr withOptions(int word, Expr condition) {
        return (rt(word) & REGIMM_IF_NOT_NEGATIVE) != 0 ? condition : Formulas.not(condition);
    }

    /** Logic and comparisons take all 64 bits, but on two sign-extended words the low 32 give the same. */
    private static Expr bitwise(ExprOp op, Expr s, Expr t) {
        return isWord(s) && isWord(t) ? Formulas.binary(op, low(s), low(t)) : Formulas.binary(op, s, t);
    }

    private static boolean isWord(Expr value) {
        return switch (value.op) {
            case CONSTANT -> value.value == (int) value.value;
            case SIGN_EXTEND -> value.left().width <= Integer.SIZE;
            case ZERO_EXTEND -> value.left().width < Integer.SIZE;
            default -> false;
        };
    }

    private static ExprOp shift(int function) {
        return switch (function & 3) {
            case SLL -> ExprOp.SHIFT_LEFT;
            case SRL -> ExprOp.SHIFT_RIGHT;
            default -> ExprOp.SHIFT_RIGHT_SIGNED;
        };
    }

    private static Expr low(Expr value) {
        return Formulas.extract(value, 0, Integer.SIZE);
    }

    private static Expr flag(Expr condition) {
        return Formulas.extend(condition, Long.SIZE, false);
    }
}
