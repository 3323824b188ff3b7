package dev.preheat.rdna.shader.ir;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** Builds a graph's branches and loops. They nest, as SPIR-V requires, and inside an arm its condition is a constant. */
public final class Flow {
    private static final int MAX_FACT_DEPTH = 4;

    /** Enough for a test of the four lanes' votes. */
    private static final int MAX_VOTE_DEPTH = 8;

    private static final Set<Op> LOGIC = EnumSet.of(Op.NOT, Op.AND, Op.OR, Op.EQUAL);

    private final Graph graph;
    private boolean reachable = true;

    /** The open loops, and the open branches that may part the invocations of a quad. */
    private int divergentConstructs;

    public Flow(Graph graph) {
        this.graph = graph;
    }

    /** False after a return or a break. Nothing may be built until the construct around it is closed. */
    public boolean isReachable() {
        return reachable;
    }

    /** Whether the invocations of a quad are sure to be here together. */
    public boolean keepsQuadsWhole() {
        return divergentConstructs == 0;
    }

    public void returnHere() {
        reachable = false;
    }

    /** Starts the arm for a true condition. */
    public Branch branch(IrNode condition) {
        return new Branch(condition);
    }

    /** Starts a loop's body. */
    public Loop loop() {
        return new Loop();
    }

    /** A phi in the block that a construct has just closed into, with one value for each way there. */
    public IrNode phi(IrNode[] values, boolean uniform) {
        IrNode phi = graph.create(Op.PHI, values[0].type, values, 0, null);
        phi.uniform = uniform;
        phi.bound = 0;
        for (IrNode value : values) {
            phi.bound = (int) Math.max(phi.bound(), value.bound());
        }
        graph.block.phis.add(phi);
        return phi;
    }

    public final class Branch {
        private final IrNode condition;
        private final BasicBlock header = graph.block;
        private final BasicBlock merge = new BasicBlock();
        private final int divergence;
        private boolean firstArmReturns;

        private Branch(IrNode condition) {
            this.condition = condition;
            divergence = isSameInQuad(condition, MAX_VOTE_DEPTH) ? 0 : 1;
            divergentConstructs += divergence;
            header.condition = condition;
            header.merge = merge;
            graph.roots.add(condition);
            openArm(true);
        }

        /** Ends the first arm and starts the other. */
        public void otherwise() {
            firstArmReturns = !reachable;
            closeArm();
            openArm(false);
        }

        public void close() {
            divergentConstructs -= divergence;
            closeArm();
            enter(merge);
            if (merge.predecessors.size() == 1) {
                assume(condition, !firstArmReturns, MAX_FACT_DEPTH);
            }
        }

        private void openArm(boolean value) {
            BasicBlock arm = new BasicBlock();
            header.leadTo(arm);
            graph.scope = new ControlScope(graph.scope);
            enter(arm);
            assume(condition, value, MAX_FACT_DEPTH);
        }

        private void closeArm() {
            if (reachable) {
                graph.block.leadTo(merge);
            }
            closeScope();
        }
    }

    public final class Loop {
        private final BasicBlock header = new BasicBlock();
        private final BasicBlock latch = new BasicBlock();
        private final BasicBlock merge = new BasicBlock();
        private final boolean outermost = graph.preheader == null;

        private Loop() {
            divergentConstructs++;
            if (outermost) {
                graph.preheader = graph.block;
                graph.preheaderScope = graph.scope;
            }
            header.merge = merge;
            header.latch = latch;
            graph.block.leadTo(header);
            enter(header);
            BasicBlock body = new BasicBlock();
            header.leadTo(body);
            graph.scope = new ControlScope(graph.scope);
            enter(body);
        }

        /** A value that starts as {@code first}, and stays so unless {@link #carry} says otherwise. */
        public IrNode variable(IrNode first, boolean uniform) {
            IrNode phi = graph.create(Op.PHI, first.type, new IrNode[] {first, first}, 0, null);
            phi.uniform = uniform;
            header.phis.add(phi);
            return phi;
        }

        /** Gives a variable its value for the next round. */
        public void carry(IrNode variable, IrNode next) {
            variable.arguments[1] = next;
        }

        public void leave() {
            graph.block.leadTo(merge);
            reachable = false;
        }

        /** If the end of the body is reachable, it repeats. */
        public void close() {
            divergentConstructs--;
            if (reachable) {
                graph.block.leadTo(latch);
            }
            closeScope();
            enter(latch);
            latch.leadTo(header);
            if (outermost) {
                graph.preheader = null;
            }
            enter(merge);
        }
    }

    private static boolean isSameInQuad(IrNode node, int depth) {
        return node.uniform
                || node.op == Op.QUAD_BROADCAST
                || (depth > 0
                        && LOGIC.contains(node.op)
                        && Stream.of(node.arguments).allMatch(argument -> isSameInQuad(argument, depth - 1)));
    }

    private void enter(BasicBlock block) {
        graph.blocks.add(block);
        graph.block = block;
        reachable = !block.predecessors.isEmpty();
    }

    private void closeScope() {
        graph.scope.facts.forEach(fact -> fact.known = null);
        graph.scope.open = false;
        graph.scope = requireNonNull(graph.scope.parent);
    }

    private void assume(IrNode condition, boolean value, int depth) {
        if (condition.isConstant() || condition.known != null || depth == 0) {
            return;
        }
        condition.known = graph.truth(value);
        graph.scope.facts.add(condition);
        if (condition.op == Op.NOT) {
            assume(condition.arguments[0], !value, depth);
        } else if (condition.op == (value ? Op.AND : Op.OR)) {
            assume(condition.arguments[0], value, depth - 1);
            assume(condition.arguments[1], value, depth - 1);
        }
    }
}
