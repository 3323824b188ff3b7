package dev.preheat.miner.symbolic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a formula, with the value that it had in the traced run. Nodes are immutable and shared, so a formula is a
 * graph that may be far deeper than the call stack: walk it with {@link ExprSlice}. {@link Formulas} builds them.
 */
public final class Expr {
    private static final long[] NO_TABLE = {};

    public final ExprOp op;
    public final int width;
    public final List<Expr> operands;
    public final int parameter;
    public final long[] table;
    public final @Nullable Symbol symbol;

    /** Zero-extended from the width. */
    public final long value;

    /** Each symbol has one of these 64 bits, so formulas with no bit in common have no symbol in common. */
    public final long support;

    /** A hash of the structure that leaves out in which step a control was read. */
    public final long shape;

    public final boolean hasFloats;

    private Expr(int width, long value, @Nullable Symbol symbol, long support, long shape) {
        this.op = symbol == null ? ExprOp.CONSTANT : ExprOp.SYMBOL;
        this.width = width;
        this.operands = List.of();
        this.parameter = 0;
        this.table = NO_TABLE;
        this.symbol = symbol;
        this.value = value & mask(width);
        this.support = support;
        this.shape = shape;
        this.hasFloats = false;
    }

    private Expr(ExprOp op, int width, List<Expr> operands, int parameter, long[] table) {
        this.op = op;
        this.width = width;
        this.operands = operands;
        this.parameter = parameter;
        this.table = table;
        this.symbol = null;
        this.support = left().support | right().support;
        this.shape = StableHash.mix(op.name().hashCode() + 64L * parameter + width, left().shape, right().shape);
        this.hasFloats = op.isFloat() || left().hasFloats || right().hasFloats;
        this.value = ExprEvaluator.apply(this, left().value, right().value);
    }

    public static Expr constant(long value, int width) {
        return new Expr(width, value, null, 0, value & mask(width));
    }

    /** {@code serial} tells the symbols of one trace apart. */
    public static Expr symbol(Symbol symbol, long value, int serial) {
        int identity =
                switch (symbol) {
                    case Symbol.Control control -> control.field().shift();
                    case Symbol.SaveByte saved -> saved.offset();
                    case Symbol.Variable variable -> variable.address();
                    case Symbol.Argument argument -> argument.function() + argument.index();
                    case Symbol.Assigned assigned -> assigned.site();
                };
        return new Expr(symbol.width(), value, symbol, 1L << serial, StableHash.mix(identity, symbol.width()));
    }

    /** An operation on constants is folded. */
    public static Expr of(ExprOp op, int width, int parameter, Expr... operands) {
        Expr node = new Expr(op, width, List.of(operands), parameter, NO_TABLE);
        return node.isConstant() ? constant(node.value, width) : node;
    }

    public static Expr lookUp(long[] table, int width, Expr index) {
        return new Expr(ExprOp.LOOK_UP, width, List.of(index), 0, table);
    }

    public static long mask(int width) {
        return -1L >>> (Long.SIZE - width);
    }

    public boolean isConstant() {
        return support == 0;
    }

    public Expr left() {
        return operands.getFirst();
    }

    /** With one operand, this is the same as {@link #left}. */
    public Expr right() {
        return operands.getLast();
    }
}
