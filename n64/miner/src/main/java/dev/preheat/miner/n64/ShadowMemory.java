package dev.preheat.miner.n64;

import static java.util.Objects.requireNonNull;

import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.n64.Input;
import dev.preheat.n64.Inspector;
import dev.preheat.n64.Machine;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * The formulas of those bytes of an N64's memories that have one, by the addresses that a {@link Tracer} sees.
 *
 * <p>Not every write is traced: the RSP's are not. So a formula counts only while its value is what memory holds.
 */
final class ShadowMemory {
    private static final int PAGE_BYTES = 4096;

    /** Marks a byte that was overwritten during the trace, and so is no symbol any more. */
    private static final Expr OVERWRITTEN = Expr.constant(0, Byte.SIZE);

    /** Each byte is a part of some stored value. Keeping the value whole makes the usual load of all of it free. */
    private static final class Page {
        final @Nullable Expr[] values = new Expr[PAGE_BYTES];
        final byte[] lowestBits = new byte[PAGE_BYTES];
    }

    private final Machine machine;
    private final Inspector inspector;
    private final SymbolicTrace trace;
    private final @Nullable Page[] pages = new Page[(Tracer.SAVE + SaveData.BYTES) / PAGE_BYTES];

    ShadowMemory(Machine machine, SymbolicTrace trace) {
        this.machine = machine;
        this.inspector = machine.inspector();
        this.trace = trace;
    }

    /** Up to eight bytes of RDRAM that lie within one aligned double word, big-endian. */
    static long concrete(Inspector inspector, int address, int bytes) {
        int end = address + bytes;
        long words = Integer.toUnsignedLong(inspector.word(end - 1));
        if (bytes > Integer.BYTES || (address ^ (end - 1)) > 3) {
            words |= (long) inspector.word(address) << Integer.SIZE;
        }
        return (words >>> (Byte.SIZE * (-end & 3))) & Expr.mask(Byte.SIZE * bytes);
    }

    /** The formula of some bytes, or null if none of them has one. */
    @Nullable
    Expr load(int address, int bytes, boolean isFloat) {
        if (isUntouched(address, bytes) && !isSaved(address)) {
            boolean isVariable =
                    trace.mode() == SymbolicTrace.Mode.SURVEY && isRdram(address) && Integer.bitCount(bytes) == 1;
            return isVariable
                    ? trace.symbol(
                            new Symbol.Variable(address, bytes * Byte.SIZE, isFloat),
                            concrete(inspector, address, bytes))
                    : null;
        }
        Expr loaded = isWhole(address, bytes) ? valueAt(address) : gather(address, bytes);
        boolean valid = loaded != null
                && !loaded.isConstant()
                && (!isRdram(address) || loaded.value == concrete(inspector, address, bytes));
        return valid ? loaded : null;
    }

    /** {@code value} has {@code bytes} bytes, or is null for one with no formula. */
    void store(int address, int bytes, @Nullable Expr value) {
        boolean concrete = value == null || value.isConstant();
        for (int i = 0; i < bytes; i++) {
            set(
                    address + i,
                    concrete ? OVERWRITTEN : requireNonNull(value),
                    concrete ? 0 : Byte.SIZE * (bytes - 1 - i));
        }
    }

    void copy(int source, int destination, int length) {
        for (int i = 0; i < length; i++) {
            Expr value = byteAt(source + i);
            set(destination + i, value == null ? OVERWRITTEN : value, 0);
        }
    }

    private Expr gather(int address, int bytes) {
        Expr gathered = null;
        for (int at = address; at < address + bytes; at++) {
            Expr part = byteAt(at);
            part = part == null ? Expr.constant(concrete(inspector, at, 1), Byte.SIZE) : part;
            gathered = gathered == null ? part : Formulas.concatenate(gathered, part);
        }
        return requireNonNull(gathered);
    }

    private @Nullable Expr byteAt(int address) {
        Page page = pageOf(address);
        Expr value = valueAt(address);
        if (page != null && value != null) {
            return value.isConstant()
                    ? null
                    : Formulas.extract(value, page.lowestBits[address % PAGE_BYTES], Byte.SIZE);
        }
        if (isSaved(address)) {
            int offset = address - Tracer.SAVE;
            return trace.symbol(
                    new Symbol.SaveByte(offset), machine.saveMemory().readByte(offset));
        }
        return switch (address - Tracer.CONTROLLER) {
            case 0 -> Formulas.extract(buttons(), Byte.SIZE, Byte.SIZE);
            case 1 -> Formulas.extract(buttons(), 0, Byte.SIZE);
            case 2 -> trace.control(N64Controls.STICK_X);
            case 3 -> trace.control(N64Controls.STICK_Y);
            default -> null;
        };
    }

    private Expr buttons() {
        return Formulas.binary(ExprOp.AND, trace.control(N64Controls.BUTTONS), Input.ALL_BUTTONS);
    }

    private void set(int address, Expr value, int lowestBit) {
        Page page = pageOf(address);
        if (page == null) {
            boolean matters = !value.isConstant()
                    || isSaved(address)
                    || (trace.mode() == SymbolicTrace.Mode.SURVEY && isRdram(address));
            if (!matters || address < 0 || address / PAGE_BYTES >= pages.length) {
                return;
            }
            page = new Page();
            pages[address / PAGE_BYTES] = page;
        }
        page.values[address % PAGE_BYTES] = value;
        page.lowestBits[address % PAGE_BYTES] = (byte) lowestBit;
    }

    private boolean isUntouched(int address, int bytes) {
        for (int i = 0; i < bytes; i++) {
            if (valueAt(address + i) != null) {
                return false;
            }
        }
        return true;
    }

    /** Whether the bytes are all of one stored value, in order, or all overwritten. */
    private boolean isWhole(int address, int bytes) {
        Page page = pageOf(address);
        Expr value = valueAt(address);
        if (page == null || value == null) {
            return false;
        }
        for (int i = 0; i < bytes; i++) {
            boolean inOrder = value.width == Byte.SIZE * bytes
                    && page.lowestBits[(address + i) % PAGE_BYTES] == Byte.SIZE * (bytes - 1 - i);
            if (valueAt(address + i) != value || !(inOrder || value.isConstant())) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Expr valueAt(int address) {
        Page page = pageOf(address);
        return page == null ? null : page.values[address % PAGE_BYTES];
    }

    private @Nullable Page pageOf(int address) {
        return address < 0 || address / PAGE_BYTES >= pages.length ? null : pages[address / PAGE_BYTES];
    }

    private boolean isSaved(int address) {
        return trace.mode() == SymbolicTrace.Mode.SAVE
                && address >= Tracer.SAVE
                && address < Tracer.SAVE + SaveData.BYTES;
    }

    boolean isRdram(int address) {
        return address >= 0 && address < machine.rdram().size();
    }
}
