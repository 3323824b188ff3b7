package dev.preheat.rdna.shader.ir;

import org.jspecify.annotations.Nullable;

/** The algebraic rules. Each returns a simpler node with the same value, or null. A constant operand is on the right. */
final class Simplifier {
    private Simplifier() {}

    static @Nullable IrNode fold(Graph graph, Op op, Type type, IrNode[] arguments) {
        IrNode first = arguments[0];
        IrNode second = arguments[Math.min(1, arguments.length - 1)];
        IrNode third = arguments[arguments.length - 1];
        if (first.isConstant()
                && second.isConstant()
                && third.isConstant()
                && ConstantEvaluator.knows(op, first.type)) {
            return graph.constant(
                    type,
                    ConstantEvaluator.evaluate(op, first.type, type, first.constant, second.constant, third.constant));
        }
        return switch (op) {
            case SELECT -> select(graph, first, second, third);
            case BITCAST -> bitcast(graph, type, first);
            case LOW -> first.op == Op.PACK ? first.arguments[0] : null;
            case HIGH -> first.op == Op.PACK ? first.arguments[1] : null;
            case PACK ->
                first.op == Op.LOW && second.op == Op.HIGH && first.arguments[0] == second.arguments[0]
                        ? first.arguments[0]
                        : null;
            case COMPOSE -> type == Type.F16_PAIR ? pair(graph, first, second) : null;
            case NOT -> first.op == Op.NOT ? first.arguments[0] : null;
            case SHUFFLE, QUAD_BROADCAST -> first.invariant ? first : null;
            case BALLOT -> first.is(0) ? graph.word(0) : null;
            default ->
                switch (first.type) {
                    case BOOL -> logic(graph, op, first, second);
                    case U32, U64 -> integer(graph, op, first, second);
                    default -> real(graph, op, type, first, second);
                };
        };
    }

    private static @Nullable IrNode select(Graph graph, IrNode condition, IrNode ifTrue, IrNode ifFalse) {
        if (condition.isConstant() || ifTrue == ifFalse) {
            return condition.is(0) ? ifFalse : ifTrue;
        }
        if (ifFalse.op == Op.SELECT && ifFalse.arguments[0] == condition) {
            return graph.select(condition, ifTrue, ifFalse.arguments[2]);
        }
        if (ifTrue.type == Type.BOOL && ifFalse.isConstant()) {
            return ifFalse.is(0) ? graph.and(condition, ifTrue) : graph.or(graph.not(condition), ifTrue);
        }
        return null;
    }

    private static @Nullable IrNode bitcast(Graph graph, Type type, IrNode value) {
        if (value.type == type) {
            return value;
        }
        if (value.isConstant()) {
            return graph.constant(type, value.constant);
        }
        return value.op == Op.BITCAST ? graph.bitcast(type, value.arguments[0]) : null;
    }

    private static @Nullable IrNode pair(Graph graph, IrNode low, IrNode high) {
        if (low.isConstant() && high.isConstant()) {
            return graph.constant(Type.F16_PAIR, high.constant << Short.SIZE | low.constant);
        }
        boolean whole = low.op == Op.EXTRACT
                && high.op == Op.EXTRACT
                && low.arguments[0] == high.arguments[0]
                && low.constant == 0
                && high.constant == 1;
        return whole ? low.arguments[0] : null;
    }

    private static @Nullable IrNode logic(Graph graph, Op op, IrNode left, IrNode right) {
        if (op == Op.XOR) {
            return left == right ? graph.truth(false) : right.is(0) ? left : right.is(1) ? graph.not(left) : null;
        }
        if (op != Op.AND && op != Op.OR) {
            return null;
        }
        IrNode decisive = graph.truth(op == Op.OR);
        if (right == decisive || negates(left, right) || negates(right, left)) {
            return decisive;
        }
        if (right.isConstant() || left == right || contains(op, left, right)) {
            return left;
        }
        if (contains(op, right, left)) {
            return right;
        }
        // The else of a branch under a mask: saved & ~(saved & condition).
        if (op == Op.AND && right.op == Op.NOT && contains(Op.AND, right.arguments[0], left)) {
            IrNode[] parts = right.arguments[0].arguments;
            return graph.and(left, graph.not(parts[parts[0] == left ? 1 : 0]));
        }
        return null;
    }

    private static boolean negates(IrNode one, IrNode other) {
        return one.op == Op.NOT && one.arguments[0] == other;
    }

    private static boolean contains(Op op, IrNode whole, IrNode part) {
        return whole.op == op && (whole.arguments[0] == part || whole.arguments[1] == part);
    }

    private static @Nullable IrNode integer(Graph graph, Op op, IrNode left, IrNode right) {
        if (left == right) {
            return switch (op) {
                case AND, OR, MIN, MAX, MIN_SIGNED, MAX_SIGNED -> left;
                case XOR, SUBTRACT -> graph.constant(left.type, 0);
                case EQUAL, LESS, LESS_SIGNED -> graph.truth(op == Op.EQUAL);
                default -> null;
            };
        }
        if (!right.isConstant()) {
            return op == Op.LESS && left.isConstant() && left.type == Type.U32 && right.bound() <= left.constant
                    ? graph.truth(false)
                    : null;
        }
        if (left.op == op && (op == Op.ADD || op == Op.AND) && left.arguments[1].isConstant()) {
            return graph.apply(op, left.arguments[0], graph.apply(op, left.arguments[1], right));
        }
        IrNode simple =
                switch (op) {
                    case ADD, SUBTRACT, XOR, MAX, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED ->
                        right.is(0) ? left : null;
                    case MULTIPLY -> right.is(1) ? left : right.is(0) ? right : null;
                    case DIVIDE -> right.is(1) ? left : null;
                    case MIN -> right.is(0) ? right : null;
                    case AND -> right.is(-1) ? left : right.is(0) ? right : null;
                    case OR -> right.is(0) ? left : right.is(-1) ? right : null;
                    case LESS -> right.is(0) ? graph.truth(false) : null;
                    case EQUAL -> choiceEquals(graph, left, right);
                    default -> null;
                };
        return simple != null || left.type != Type.U32 ? simple : bounded(graph, op, left, right.constant);
    }

    private static @Nullable IrNode choiceEquals(Graph graph, IrNode choice, IrNode constant) {
        if (choice.op != Op.SELECT || !choice.arguments[1].isConstant() || !choice.arguments[2].isConstant()) {
            return null;
        }
        return graph.select(
                choice.arguments[0],
                graph.truth(choice.arguments[1] == constant),
                graph.truth(choice.arguments[2] == constant));
    }

    private static @Nullable IrNode bounded(Graph graph, Op op, IrNode left, long right) {
        long bound = left.bound();
        return switch (op) {
            case AND -> (Bounds.filled(bound) & ~right) == 0 ? left : null;
            case MIN -> bound <= right ? left : null;
            case LESS -> bound < right ? graph.truth(true) : null;
            case EQUAL -> bound < right ? graph.truth(false) : null;
            case SHIFT_RIGHT -> bound >>> right == 0 ? graph.word(0) : shiftBack(graph, left, right);
            case SHIFT_RIGHT_SIGNED -> bound <= Integer.MAX_VALUE ? graph.apply(Op.SHIFT_RIGHT, left, right) : null;
            default -> null;
        };
    }

    /** Undoes the scaling of an index to bytes, so that the host sees the index again. */
    private static @Nullable IrNode shiftBack(Graph graph, IrNode value, long places) {
        if (!isScaled(value, places, 2)) {
            return null;
        }
        IrNode[] parts = value.arguments;
        if (value.op == Op.SHIFT_LEFT) {
            return graph.apply(Op.SHIFT_LEFT, parts[0], parts[1].constant - places);
        }
        return graph.add(graph.apply(Op.SHIFT_RIGHT, parts[0], places), graph.apply(Op.SHIFT_RIGHT, parts[1], places));
    }

    private static boolean isScaled(IrNode value, long places, int depth) {
        if (value.bound == -1) {
            return false;
        }
        return switch (value.op) {
            case CONSTANT -> Long.numberOfTrailingZeros(value.constant) >= places;
            case SHIFT_LEFT -> value.arguments[1].isConstant() && value.arguments[1].constant >= places;
            case ADD ->
                depth > 0
                        && isScaled(value.arguments[0], places, depth - 1)
                        && isScaled(value.arguments[1], places, depth - 1);
            default -> false;
        };
    }

    private static @Nullable IrNode real(Graph graph, Op op, Type type, IrNode first, IrNode second) {
        if (op == Op.RESIZE) {
            boolean widened =
                    first.op == Op.RESIZE && first.arguments[0].type == type && first.type.bits() > type.bits();
            return first.type == type ? first : widened ? first.arguments[0] : null;
        }
        if (op == Op.NEGATE && first.op == Op.NEGATE) {
            return first.arguments[0];
        }
        if (!op.compares() && op != Op.MAX && op != Op.MIN) {
            return null;
        }
        Bounds.Interval right = Bounds.interval(second);
        Bounds.Interval left = right == null ? null : Bounds.interval(first);
        if (left == null || right == null) {
            return null;
        }
        boolean below = left.most() < right.least();
        boolean above = left.least() > right.most();
        return switch (op) {
            case IS_NAN -> graph.truth(false);
            case LESS, LESS_OR_EQUAL -> below || above ? graph.truth(below) : null;
            case EQUAL, LESS_OR_GREATER -> below || above ? graph.truth(op != Op.EQUAL) : null;
            case MIN -> below ? first : above ? second : null;
            default -> below ? second : above ? first : null;
        };
    }
}
