package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.ir.EntryPoint;
import dev.preheat.rdna.shader.ir.Flow;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IoVariable;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.MemoryAccess;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Keeps what the lanes of an NGG group export, and emits it as a geometry shader's primitives when the group ends.
 *
 * <p>Private memory holds the group's LDS, then a word for each lane's primitive, then a word for each lane and output.
 */
final class NggOutput {
    private static final int DROPPED_BIT = 31;
    private static final MemoryAccess WORD = new MemoryAccess(MemoryAccess.Space.PRIVATE, Integer.BYTES, false, 0);

    private record Output(IoVariable port, int component) {}

    private final Translation translation;
    private final Graph graph;
    private final Stage.Ngg ngg;
    private final Runnable writeDefaults;
    private final int primitives;
    private final Map<Output, Integer> outputs = new LinkedHashMap<>();

    NggOutput(Translation translation, Stage.Ngg ngg, Runnable writeDefaults) {
        this.translation = translation;
        this.ngg = ngg;
        this.writeDefaults = writeDefaults;
        graph = translation.graph;
        primitives = translation.privateLds.words();
    }

    /** How many can export. */
    int lanes() {
        return ngg.outputVertices();
    }

    void begin() {
        for (int lane = 0; lane < lanes(); lane++) {
            store(graph.truth(true), primitives + lane, graph.word(1L << DROPPED_BIT));
        }
    }

    void primitive(int lane, IrNode corners) {
        store(translation.registers.exec(lane), primitives + lane, corners);
    }

    void vertex(int lane, IoVariable port, int component, IrNode value) {
        int first = outputs.computeIfAbsent(new Output(port, component), _ -> words());
        store(translation.registers.exec(lane), first + lane, graph.bitcast(Type.U32, value));
    }

    private int words() {
        return primitives + (1 + outputs.size()) * lanes();
    }

    /** As many as one strip of all the vertices has. */
    private int maxPrimitives() {
        return Math.max(1, lanes() + 1 - ngg.outputCorners());
    }

    EntryPoint entryPoint() {
        return new EntryPoint.Geometry(
                ngg.inputVertices(),
                ngg.invocations(),
                ngg.outputCorners(),
                maxPrimitives() * ngg.outputCorners(),
                words());
    }

    void emit() {
        Flow flow = translation.flow;
        Flow.Loop loop = flow.loop();
        IrNode lane = loop.variable(graph.word(0), false);
        IrNode emitted = loop.variable(graph.word(0), false);
        Flow.Branch last = flow.branch(
                graph.or(graph.apply(Op.EQUAL, lane, lanes()), graph.apply(Op.EQUAL, emitted, maxPrimitives())));
        loop.leave();
        last.otherwise();
        last.close();

        IrNode corners = load(primitives, lane);
        IrNode isKept = graph.apply(Op.EQUAL, graph.field(corners, DROPPED_BIT, 1), 0);
        Flow.Branch kept = flow.branch(isKept);
        for (int corner = 0; corner < ngg.outputCorners(); corner++) {
            IrNode vertex = graph.field(corners, corner * NggLaunch.CORNER_STRIDE, NggLaunch.CORNER_BITS);
            emitVertex(graph.apply(Op.MIN, vertex, lanes() - 1));
        }
        graph.effect(Op.END_PRIMITIVE, Type.VOID, null, graph.truth(true));
        kept.otherwise();
        kept.close();

        loop.carry(lane, graph.apply(Op.ADD, lane, 1));
        loop.carry(emitted, graph.add(emitted, graph.select(isKept, graph.word(1), graph.word(0))));
        loop.close();
    }

    private void emitVertex(IrNode lane) {
        writeDefaults.run();
        outputs.forEach((output, first) -> graph.output(
                output.port(),
                output.component(),
                graph.truth(true),
                graph.bitcast(output.port().element(), load(first, lane))));
        graph.effect(Op.EMIT_VERTEX, Type.VOID, null, graph.truth(true));
    }

    private IrNode load(int first, IrNode lane) {
        return graph.read(Op.LOAD, Type.U32, WORD, graph.truth(true), graph.apply(Op.ADD, lane, first));
    }

    private void store(IrNode guard, int index, IrNode value) {
        graph.effect(Op.STORE, Type.VOID, WORD, guard, graph.word(index), value);
    }
}
