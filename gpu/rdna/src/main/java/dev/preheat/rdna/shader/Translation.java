package dev.preheat.rdna.shader;

import static java.util.Objects.requireNonNull;

import dev.preheat.rdna.shader.ir.Barrier;
import dev.preheat.rdna.shader.ir.Flow;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Instruction;
import dev.preheat.rdna.shader.isa.Kind;
import dev.preheat.rdna.shader.isa.Operand;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The state of one attempt to translate a shader, which all the lifters share. */
final class Translation {
    /** As many as any stage starts with. */
    private static final int LAUNCHED_VECTORS = 24;

    final Graph graph = new Graph();
    final Flow flow = new Flow(graph);
    final ShaderKey key;
    final Stage stage;
    final Host host;
    final Assumptions assumptions;
    final Wave wave;
    final SsaRegisters registers;
    final PrivateLds privateLds;
    final Descriptors descriptors = new Descriptors();

    /** For a word of two truncated halves, the floats that they came from. */
    final Map<IrNode, List<IrNode>> untruncated = new HashMap<>();

    /** The two words of each address at which the code goes on in another part. */
    final Set<List<IrNode>> nextParts = new LinkedHashSet<>();

    private @Nullable Instruction current;

    Translation(ShaderKey key, Host host, Assumptions assumptions, int vectorCount) {
        this.key = key;
        this.stage = key.stage();
        this.host = host;
        this.assumptions = assumptions;
        wave = new Wave(graph, stage, host, assumptions.inStep());
        privateLds = new PrivateLds(
                this,
                stage instanceof Stage.Vertex vertex
                        ? vertex.ngg().map(Stage.Ngg::ldsBytes).orElse(0)
                        : 0);
        int firstShared = stage instanceof Stage.Compute group ? group.firstSharedVector() : 0;
        if (firstShared > 0 && vectorCount > firstShared) {
            assumptions.lanesInteract();
        }
        registers = new SsaRegisters(graph, wave, Math.max(vectorCount, LAUNCHED_VECTORS), firstShared);
    }

    void begin(Instruction instruction) {
        current = instruction;
    }

    /** To throw, when the current instruction is used in a way that is not supported. */
    ShaderException unsupported(String use) {
        Instruction instruction = requireNonNull(current);
        return new ShaderException(
                "unsupported instruction " + instruction.opcode().name() + " " + use,
                key.code().addressOf(instruction));
    }

    /** The current instruction's guest address, as far as the key knows it. */
    IrNode here() {
        Instruction instruction = requireNonNull(current);
        return graph.constant(
                Type.U64,
                key.code().usesAddress() ? key.code().addressOf(instruction) : (long) instruction.at() * Integer.BYTES);
    }

    /** Runs the work for each slice that may have a lane in EXEC. */
    void inActiveSlices(IntConsumer work) {
        for (int slice = 0; slice < wave.slices; slice++) {
            if (!registers.exec(slice).is(0)) {
                work.accept(slice);
            }
        }
    }

    void report(IrNode guard, FaultRing.Kind kind, IrNode address) {
        graph.effect(Op.REPORT, Type.VOID, null, guard, ringHolder(), graph.word(kind.code), address);
    }

    /** Where the fault ring's address is kept. */
    IrNode ringHolder() {
        return graph.apply(Op.ADD, graph.pushedAddress(Abi.PAGE_TABLE), PageTable.RING);
    }

    void barrier(Barrier barrier) {
        graph.effect(Op.BARRIER, Type.VOID, barrier, graph.truth(true));
    }

    /** A 32-bit operand. The kind decides only what an inline constant means. */
    IrNode word(int code, int slice, int literal, Kind kind) {
        if (code >= Operand.VGPR) {
            return registers.vector(code, slice);
        }
        if (code < Operand.SCALARS) {
            return registers.scalar(code);
        }
        IrNode flag =
                switch (code) {
                    case Operand.SCC -> registers.get(SsaRegisters.SCC);
                    case Operand.VCC_IS_ZERO -> isEmpty(Operand.VCC);
                    case Operand.EXEC_IS_ZERO -> isEmpty(Operand.EXEC);
                    default -> null;
                };
        return flag != null
                ? graph.select(flag, graph.word(1), graph.word(0))
                : graph.word(constant(code, literal, kind));
    }

    /** A 64-bit operand. */
    IrNode wide(int code, int slice, int literal, Kind kind) {
        if (code == Operand.NULL) {
            return graph.constant(Type.U64, 0);
        }
        if (code >= Operand.SCALARS && code < Operand.VGPR) {
            return graph.constant(Type.U64, constant(code, literal, kind));
        }
        return graph.apply(Op.PACK, word(code, slice, literal, kind), word(code + 1, slice, literal, kind));
    }

    IrNode word(int code, int slice) {
        return word(code, slice, 0, Kind.U32);
    }

    IrNode wide(int code, int slice) {
        return wide(code, slice, 0, Kind.U64);
    }

    /** A lane's bit of an operand that is a mask. */
    IrNode bit(int code, int slice, int literal) {
        if (code < Operand.SCALARS && code != Operand.NULL) {
            return registers.bit(code, slice);
        }
        IrNode words = wave.maskWords() == 1
                ? graph.apply(Op.PACK, word(code, 0, literal, Kind.U32), graph.word(0))
                : wide(code, 0, literal, Kind.U64);
        return wave.bit(graph.apply(Op.LOW, words), graph.apply(Op.HIGH, words), slice);
    }

    /** EXEC as 64 bits. */
    IrNode execWords() {
        return graph.apply(
                Op.PACK,
                registers.scalar(Operand.EXEC),
                wave.maskWords() == 2 ? registers.scalar(Operand.EXEC + 1) : graph.word(0));
    }

    /** Whether a mask is zero, by its words. */
    IrNode isEmpty(int register) {
        return graph.apply(
                Op.EQUAL, graph.or(registers.scalar(register), registers.scalar(register + wave.maskWords() - 1)), 0);
    }

    private long constant(int code, int literal, Kind kind) {
        return Operand.constant(code, literal, kind).orElseThrow(() -> unsupported("with operand " + code));
    }
}
