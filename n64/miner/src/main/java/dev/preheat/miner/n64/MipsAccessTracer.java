package dev.preheat.miner.n64;

import static dev.preheat.n64.mips.Mips.LB;
import static dev.preheat.n64.mips.Mips.LBU;
import static dev.preheat.n64.mips.Mips.LD;
import static dev.preheat.n64.mips.Mips.LDC1;
import static dev.preheat.n64.mips.Mips.LDL;
import static dev.preheat.n64.mips.Mips.LDR;
import static dev.preheat.n64.mips.Mips.LH;
import static dev.preheat.n64.mips.Mips.LHU;
import static dev.preheat.n64.mips.Mips.LL;
import static dev.preheat.n64.mips.Mips.LLD;
import static dev.preheat.n64.mips.Mips.LW;
import static dev.preheat.n64.mips.Mips.LWC1;
import static dev.preheat.n64.mips.Mips.LWL;
import static dev.preheat.n64.mips.Mips.LWR;
import static dev.preheat.n64.mips.Mips.LWU;
import static dev.preheat.n64.mips.Mips.SB;
import static dev.preheat.n64.mips.Mips.SC;
import static dev.preheat.n64.mips.Mips.SCD;
import static dev.preheat.n64.mips.Mips.SD;
import static dev.preheat.n64.mips.Mips.SDC1;
import static dev.preheat.n64.mips.Mips.SDL;
import static dev.preheat.n64.mips.Mips.SDR;
import static dev.preheat.n64.mips.Mips.SH;
import static dev.preheat.n64.mips.Mips.SW;
import static dev.preheat.n64.mips.Mips.SWC1;
import static dev.preheat.n64.mips.Mips.SWL;
import static dev.preheat.n64.mips.Mips.SWR;
import static dev.preheat.n64.mips.Mips.immediate;
import static dev.preheat.n64.mips.Mips.isStore;
import static dev.preheat.n64.mips.Mips.opcode;
import static dev.preheat.n64.mips.Mips.rs;
import static dev.preheat.n64.mips.Mips.rt;

import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.n64.Inspector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The VR4300's loads and stores over formulas. */
final class MipsAccessTracer {
    /** A symbolic word that was stored during this frame, and may be part of a display list. */
    private record Stored(int address, Expr value, int site) {}

    /** How many entries of a table are modelled on each side of the one that was read. */
    private static final int TABLE_REACH = 255;

    private static final int STACK_POINTER = 29;

    private final Inspector inspector;
    private final SymbolicTrace trace;
    private final ShadowRegisters registers;
    private final ShadowMemory memory;
    private final StateCodeFinder stateCode;
    private final List<Stored> storedWords = new ArrayList<>();

    // The instruction at hand.
    private int site;
    private int word;
    private int physical;

    MipsAccessTracer(
            Inspector inspector,
            SymbolicTrace trace,
            ShadowRegisters registers,
            ShadowMemory memory,
            StateCodeFinder stateCode) {
        this.inspector = inspector;
        this.trace = trace;
        this.registers = registers;
        this.memory = memory;
        this.stateCode = stateCode;
    }

    void execute(int address, int instruction) {
        site = address;
        word = instruction;
        physical = inspector.physicalAddress((int) inspector.register(rs(word)) + immediate(word));
        int rt = rt(word);
        switch (opcode(word)) {
            case LB, LBU -> loadRegister(Byte.BYTES, opcode(word) == LB);
            case LH, LHU -> loadRegister(Short.BYTES, opcode(word) == LH);
            case LW, LWU, LL -> loadRegister(Integer.BYTES, opcode(word) != LWU);
            case LD, LLD -> loadRegister(Long.BYTES, true);
            case LWC1 -> loadFloat(Integer.BYTES);
            case LDC1 -> loadFloat(Long.BYTES);
            case SB -> storeRegister(Byte.BYTES);
            case SH -> storeRegister(Short.BYTES);
            case SW, SC -> storeRegister(Integer.BYTES);
            case SD, SCD -> storeRegister(Long.BYTES);
            case SWC1 ->
                store(
                        physical,
                        Integer.BYTES,
                        registers.isFloatSymbolic(rt) ? registers.getFloat(rt, Integer.SIZE) : null);
            case SDC1 ->
                store(physical, Long.BYTES, registers.isFloatSymbolic(rt) ? registers.getFloat(rt, Long.SIZE) : null);
            case LWL, LWR, SWL, SWR -> unaligned(Integer.BYTES, opcode(word) == LWL || opcode(word) == SWL);
            case LDL, LDR, SDL, SDR -> unaligned(Long.BYTES, opcode(word) == LDL || opcode(word) == SDL);
            default -> {}
        }
    }

    /** At the end of a frame, makes a decision of each symbolic word that now lies in a command that sets state. */
    void noteComputedStates() {
        for (Stored stored : storedWords) {
            if (StateCodeFinder.startsStateCommand(inspector.word(stored.address() & -Long.BYTES))) {
                trace.use(Decision.Kind.VALUE, stored.value(), stored.site());
            }
        }
        storedWords.clear();
    }

    private void loadRegister(int bytes, boolean signed) {
        Expr value = load(bytes, false);
        if (value == null && isOfGlobal() && memory.isRdram(physical) && trace.visit(site)) {
            value = reload(bytes);
        }
        registers.set(rt(word), value == null ? null : Formulas.extend(value, Long.SIZE, signed));
    }

    /** What is reached through the stack or a pointer in memory is seldom the number of a level. */
    private boolean isOfGlobal() {
        return rs(word) != STACK_POINTER && !registers.isSymbolic(rs(word));
    }

    /** Later reads of the variable get the same symbol. */
    private @Nullable Expr reload(int bytes) {
        if (physical % bytes != 0) {
            return null;
        }
        Symbol.Variable variable = new Symbol.Variable(physical, bytes * Byte.SIZE, false);
        Expr value = trace.assigned(variable, site, ShadowMemory.concrete(inspector, physical, bytes));
        memory.store(physical, bytes, value);
        return value;
    }

    private void loadFloat(int bytes) {
        Expr value = load(bytes, true);
        if (value != null || registers.isFloatSymbolic(rt(word))) {
            registers.setFloat(rt(word), value == null ? constantAt(physical, bytes) : value, false);
        } else {
            registers.clearFloat(rt(word));
        }
    }

    /** A symbolic address reads from a table, if what lies there is constant. */
    private @Nullable Expr load(int bytes, boolean isFloat) {
        if (physical % bytes != 0) {
            return null;
        }
        Expr value = memory.load(physical, bytes, isFloat);
        if (value == null && registers.isSymbolic(rs(word)) && trace.mode() != SymbolicTrace.Mode.SURVEY) {
            return lookUp(registers.word(rs(word)), bytes);
        }
        assumeAddress();
        return value;
    }

    private Expr lookUp(Expr base, int bytes) {
        int reach = (int) Math.min(Formulas.span(base) / bytes, TABLE_REACH);
        long[] table = new long[2 * reach + 1];
        Arrays.setAll(table, i -> ShadowMemory.concrete(inspector, physical + (i - reach) * bytes, bytes));
        trace.spend(reach / 4);
        Expr offset = Formulas.binary(ExprOp.ADD, base, (long) reach * bytes - base.value);
        Expr index = Formulas.binary(ExprOp.SHIFT_RIGHT, offset, Integer.numberOfTrailingZeros(bytes));
        trace.use(Decision.Kind.ASSUMPTION, Formulas.binary(ExprOp.LESS_UNSIGNED, index, table.length), site);
        return Expr.lookUp(table, bytes * Byte.SIZE, index);
    }

    private void storeRegister(int bytes) {
        int rt = rt(word);
        Expr value = registers.isSymbolic(rt) ? Formulas.extract(registers.get(rt), 0, bytes * Byte.SIZE) : null;
        if (bytes >= Integer.BYTES && physical % Long.BYTES == 0) {
            stateCode.noteStore(site, (int) (inspector.register(rt) >>> (Byte.SIZE * (bytes - Integer.BYTES))));
        }
        if (bytes >= Integer.BYTES && value != null) {
            storedWords.add(new Stored(physical, value, site));
        }
        store(physical, bytes, value);
    }

    private void store(int address, int bytes, @Nullable Expr value) {
        assumeAddress();
        memory.store(address, bytes, value);
    }

    /** The "left" forms move the register's top bytes from the address on; the "right" forms, its low bytes up to it. */
    private void unaligned(int size, boolean left) {
        int before = physical & (size - 1);
        int bytes = left ? size - before : before + 1;
        int address = left ? physical : physical - before;
        int lowestBit = left ? before * Byte.SIZE : 0;
        Expr register = Formulas.extract(registers.get(rt(word)), 0, size * Byte.SIZE);
        if (isStore(word)) {
            store(address, bytes, Formulas.extract(register, lowestBit, bytes * Byte.SIZE));
        } else {
            Expr loaded = memory.load(address, bytes, false);
            assumeAddress();
            registers.set(
                    rt(word),
                    Formulas.replace(register, lowestBit, loaded == null ? constantAt(address, bytes) : loaded));
        }
    }

    private void assumeAddress() {
        if (registers.isSymbolic(rs(word))) {
            trace.use(Decision.Kind.ASSUMPTION, registers.word(rs(word)), site);
        }
    }

    private Expr constantAt(int address, int bytes) {
        return Expr.constant(ShadowMemory.concrete(inspector, address, bytes), bytes * Byte.SIZE);
    }
}
