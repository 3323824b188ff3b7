package dev.preheat.n64.cpu;

import static dev.preheat.n64.mips.Mips.CEILING_LONG;
import static dev.preheat.n64.mips.Mips.CEILING_WORD;
import static dev.preheat.n64.mips.Mips.CONTROL_FROM;
import static dev.preheat.n64.mips.Mips.CONTROL_TO;
import static dev.preheat.n64.mips.Mips.CONVERT_TO_DOUBLE;
import static dev.preheat.n64.mips.Mips.CONVERT_TO_LONG;
import static dev.preheat.n64.mips.Mips.CONVERT_TO_SINGLE;
import static dev.preheat.n64.mips.Mips.CONVERT_TO_WORD;
import static dev.preheat.n64.mips.Mips.FLOAT_ABSOLUTE;
import static dev.preheat.n64.mips.Mips.FLOAT_ADD;
import static dev.preheat.n64.mips.Mips.FLOAT_COMPARE;
import static dev.preheat.n64.mips.Mips.FLOAT_DIVIDE;
import static dev.preheat.n64.mips.Mips.FLOAT_MOVE;
import static dev.preheat.n64.mips.Mips.FLOAT_MULTIPLY;
import static dev.preheat.n64.mips.Mips.FLOAT_NEGATE;
import static dev.preheat.n64.mips.Mips.FLOAT_SQUARE_ROOT;
import static dev.preheat.n64.mips.Mips.FLOAT_SUBTRACT;
import static dev.preheat.n64.mips.Mips.FLOOR_LONG;
import static dev.preheat.n64.mips.Mips.FLOOR_WORD;
import static dev.preheat.n64.mips.Mips.FORMAT_DOUBLE;
import static dev.preheat.n64.mips.Mips.FORMAT_LONG;
import static dev.preheat.n64.mips.Mips.FORMAT_SINGLE;
import static dev.preheat.n64.mips.Mips.FORMAT_WORD;
import static dev.preheat.n64.mips.Mips.MOVE_DOUBLE_FROM;
import static dev.preheat.n64.mips.Mips.MOVE_DOUBLE_TO;
import static dev.preheat.n64.mips.Mips.MOVE_FROM;
import static dev.preheat.n64.mips.Mips.MOVE_TO;
import static dev.preheat.n64.mips.Mips.ROUND_LONG;
import static dev.preheat.n64.mips.Mips.ROUND_WORD;
import static dev.preheat.n64.mips.Mips.TRUNCATE_LONG;
import static dev.preheat.n64.mips.Mips.TRUNCATE_WORD;
import static dev.preheat.n64.mips.Mips.function;
import static dev.preheat.n64.mips.Mips.rd;
import static dev.preheat.n64.mips.Mips.rs;
import static dev.preheat.n64.mips.Mips.rt;
import static dev.preheat.n64.mips.Mips.sa;

import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.mips.Mips;

/**
 * The CPU's floating-point registers and the decoding of its instructions.
 *
 * <p>In the narrow mode that libultra uses, an odd register is the upper word of the even one before it. That holds
 * for arithmetic too, as in MIPS II, which compilers rely on. A real VR4300 leaves arithmetic on odd registers undefined.
 */
public final class Fpu implements StateSerializer.Stateful {
    private static final int REVISION_REGISTER = 0;
    private static final int STATUS_REGISTER = 31;
    private static final int REVISION = 0x0A00;

    public final long[] registers = new long[32];

    private final Cop0 cop0;
    final FloatStatus status = new FloatStatus();
    private final FloatArithmetic arithmetic = new FloatArithmetic(status);

    Fpu(Cop0 cop0) {
        this.cop0 = cop0;
    }

    int word(int number) {
        return (int) (registers[paired(number)] >>> wordShift(number));
    }

    void setWord(int number, int value) {
        int shift = wordShift(number);
        long kept = registers[paired(number)] & ~(0xFFFF_FFFFL << shift);
        registers[paired(number)] = kept | (Integer.toUnsignedLong(value) << shift);
    }

    long doubleWord(int number) {
        return registers[paired(number)];
    }

    void setDouble(int number, long value) {
        registers[paired(number)] = value;
    }

    boolean conditionForBranch() {
        status.begin();
        return status.condition();
    }

    void execute(int word, long[] gpr) {
        int fs = rd(word);
        int rt = rt(word);
        switch (rs(word)) {
            case MOVE_FROM -> gpr[rt] = word(fs);
            case MOVE_DOUBLE_FROM -> gpr[rt] = doubleWord(fs);
            case MOVE_TO -> setWord(fs, (int) gpr[rt]);
            case MOVE_DOUBLE_TO -> setDouble(fs, gpr[rt]);
            case CONTROL_FROM -> gpr[rt] = fs == STATUS_REGISTER ? status.bits : fs == REVISION_REGISTER ? REVISION : 0;
            case CONTROL_TO -> {
                if (fs == STATUS_REGISTER) {
                    status.write((int) gpr[rt]);
                }
            }
            case FORMAT_SINGLE, FORMAT_DOUBLE -> operate(word, operand(fs, word), operand(rt, word));
            case FORMAT_WORD -> setResult(word, compute(word, word(fs), 0));
            case FORMAT_LONG -> setResult(word, compute(word, doubleWord(fs), 0));
            default -> throw status.unimplemented();
        }
    }

    private void operate(int word, long s, long t) {
        if (function(word) >= FLOAT_COMPARE) {
            status.begin();
            status.setCondition(arithmetic.compare(formatOf(word), function(word), s, t));
        } else {
            setResult(word, function(word) == FLOAT_MOVE ? s : compute(word, s, t));
        }
    }

    /** Sets the status for an arithmetic instruction with these operands, and returns its result. */
    long compute(int word, long s, long t) {
        status.begin();
        if (rs(word) >= FORMAT_WORD) {
            return fromInteger(word, s);
        }
        int function = function(word);
        FloatFormat format = formatOf(word);
        // The four rounding instructions are in the order of the rounding modes.
        return switch (function) {
            case FLOAT_ADD, FLOAT_SUBTRACT, FLOAT_MULTIPLY, FLOAT_DIVIDE -> arithmetic.binary(format, function, s, t);
            case FLOAT_SQUARE_ROOT, FLOAT_ABSOLUTE, FLOAT_NEGATE -> arithmetic.unary(format, function, s);
            case ROUND_LONG, TRUNCATE_LONG, CEILING_LONG, FLOOR_LONG -> arithmetic.toLong(format, s, function & 3);
            case ROUND_WORD, TRUNCATE_WORD, CEILING_WORD, FLOOR_WORD -> arithmetic.toWord(format, s, function & 3);
            case CONVERT_TO_SINGLE -> arithmetic.convert(format, FloatFormat.SINGLE, s);
            case CONVERT_TO_DOUBLE -> arithmetic.convert(format, FloatFormat.DOUBLE, s);
            case CONVERT_TO_WORD -> arithmetic.toWord(format, s, status.rounding());
            case CONVERT_TO_LONG -> arithmetic.toLong(format, s, status.rounding());
            default -> throw status.unimplemented();
        };
    }

    private static FloatFormat formatOf(int word) {
        return rs(word) == FORMAT_SINGLE ? FloatFormat.SINGLE : FloatFormat.DOUBLE;
    }

    private long operand(int number, int word) {
        return doubleWord(number) >>> (rs(word) == FORMAT_SINGLE ? wordShift(number) : 0);
    }

    /** In the wide mode even a 32-bit result replaces the whole register. */
    private void setResult(int word, long result) {
        if (cop0.hasWideFloatRegisters() || Mips.hasDoubleWordResult(word)) {
            setDouble(sa(word), result);
        } else {
            setWord(sa(word), (int) result);
        }
    }

    private long fromInteger(int word, long value) {
        return switch (function(word)) {
            case CONVERT_TO_SINGLE -> arithmetic.fromInteger(FloatFormat.SINGLE, value);
            case CONVERT_TO_DOUBLE -> arithmetic.fromInteger(FloatFormat.DOUBLE, value);
            default -> throw status.unimplemented();
        };
    }

    private int paired(int number) {
        return cop0.hasWideFloatRegisters() ? number : number & ~1;
    }

    private int wordShift(int number) {
        return (number - paired(number)) * Integer.SIZE;
    }

    @Override
    public void serialize(StateSerializer state) {
        state.serialize(registers);
        status.bits = state.serialize(status.bits);
    }
}
