package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.formula.Formula;
import dev.preheat.rdna.shader.formula.Formula.Typed;
import dev.preheat.rdna.shader.formula.Intrinsics;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Action;
import dev.preheat.rdna.shader.isa.Field;
import dev.preheat.rdna.shader.isa.Instruction;
import dev.preheat.rdna.shader.isa.Kind;
import dev.preheat.rdna.shader.isa.Opcode;
import dev.preheat.rdna.shader.isa.Operand;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Translates scalar arithmetic, on numbers and on masks. */
final class ScalarLifter {
    /** MODE, and the base of scratch memory, which the host keeps elsewhere. */
    private static final Set<Integer> IGNORED_REGISTERS = Set.of(1, 20, 21);

    private static final int REGISTER_NUMBER = 0x3F;

    private final Translation translation;
    private final Graph graph;
    private final SsaRegisters registers;
    private final Wave wave;
    private boolean keepsHelpers;

    ScalarLifter(Translation translation) {
        this.translation = translation;
        graph = translation.graph;
        registers = translation.registers;
        wave = translation.wave;
    }

    void lift(Instruction instruction) {
        switch (instruction.action()) {
            case PROGRAM_COUNTER ->
                write(instruction.destination(), graph.apply(Op.ADD, translation.here(), Integer.BYTES));
            case RELATIVE_SOURCE, RELATIVE_DESTINATION -> moveRelative(instruction);
            case SET_REGISTER -> {
                if (!IGNORED_REGISTERS.contains(instruction.get(Field.IMMEDIATE) & REGISTER_NUMBER)) {
                    throw translation.unsupported("of this hardware register");
                }
            }
            default -> compute(instruction);
        }
    }

    IrNode condition(Instruction branch) {
        return Formula.of(branch.opcode().formula())
                .evaluate(
                        graph,
                        Type.BOOL,
                        name -> new Typed(
                                switch (name) {
                                    case "a" ->
                                        isUniformTest(registers.mask(Operand.VCC))
                                                ? registers.bit(Operand.VCC, 0)
                                                : graph.not(translation.isEmpty(Operand.VCC));
                                    case "b" -> wave.any(registers.mask(Operand.EXEC));
                                    default -> registers.get(SsaRegisters.SCC);
                                },
                                false));
    }

    private void compute(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        Kind kind = opcode.result();
        boolean saves = instruction.action() == Action.SAVE_EXEC;
        boolean toExec = saves || instruction.action() == Action.WRITE_EXEC;
        Function<String, Formula.Value> operands = name -> number(instruction, name);
        IrNode result = kind == Kind.NONE
                ? graph.word(0)
                : Formula.of(opcode.formula()).evaluate(graph, Intrinsics.type(kind), operands);
        IrNode[] bits = kind.bits() == wave.size ? bits(instruction) : null;
        if (toExec || !opcode.flagFormula().isEmpty()) {
            IrNode flag = bits == null ? null : anyLane(instruction, bits, toExec);
            registers.set(
                    SsaRegisters.SCC,
                    flag != null
                            ? flag
                            : Formula.of(toExec ? "r != 0" : opcode.flagFormula())
                                    .evaluate(
                                            graph,
                                            Type.BOOL,
                                            name -> name.equals("r")
                                                    ? new Typed(result, kind.isSigned())
                                                    : operands.apply(name)));
        }
        if (saves) {
            write(
                    instruction.destination(),
                    read(Operand.EXEC, kind, 0),
                    bits == null ? null : registers.mask(Operand.EXEC));
        } else if (kind != Kind.NONE) {
            write(instruction.destination(), result, bits);
        }
        if (toExec) {
            write(Operand.EXEC, result, bits);
        }
    }

    /** The result as a mask, or null if that must be read from its words. */
    private IrNode @Nullable [] bits(Instruction instruction) {
        return switch (instruction.action()) {
            case BITWISE, SAVE_EXEC, WRITE_EXEC ->
                wave.each(slice -> Formula.of(instruction.opcode().formula())
                        .evaluate(
                                graph,
                                Type.BOOL,
                                name -> new Typed(
                                        name.equals("scc")
                                                ? registers.get(SsaRegisters.SCC)
                                                : translation.bit(
                                                        code(instruction, name), slice, instruction.literal()),
                                        false)));
            case WHOLE_QUADS -> {
                keepsHelpers = translation.stage instanceof Stage.Pixel;
                yield keepsHelpers
                        ? wave.each(slice ->
                                anyInQuad(translation.bit(instruction.source(0), slice, instruction.literal())))
                        : null;
            }
            default -> null;
        };
    }

    /**
     * SCC of an operation on masks, where the bits can give it: when it asks whether any lane has work left, which each
     * lane may answer for itself, or when all lanes agree. Otherwise null: it may be a vote, or about numbers.
     */
    private @Nullable IrNode anyLane(Instruction instruction, IrNode[] bits, boolean toExec) {
        boolean drops = instruction.opcode().name().startsWith("s_andn2");
        if (toExec || instruction.destination() == Operand.EXEC || (drops && instruction.source(1) == Operand.EXEC)) {
            return wave.any(bits);
        }
        // A loop whose lanes may all have been discarded tests its mask by adding nothing to it.
        if (instruction.opcode().name().startsWith("s_or_")
                && instruction.sources().equals(List.of(instruction.destination(), Operand.ZERO))) {
            return wave.any(bits);
        }
        if (drops && keepsHelpers && !wave.inStep && !isNumber(instruction.source(1))) {
            // A discard: the lane must stay for as long as its neighbours take derivatives.
            return anyInQuad(bits[0]);
        }
        return instruction.sources().contains(Operand.EXEC) && isUniformTest(bits) ? bits[0] : null;
    }

    private IrNode anyInQuad(IrNode bit) {
        return wave.anyInQuad(bit, translation.flow.keepsQuadsWhole());
    }

    private boolean isNumber(int code) {
        return code >= Operand.SCALARS || registers.scalar(code).isUniform();
    }

    /** Whether these bits are a comparison of scalars that vector hardware made, since scalar hardware has no floats. */
    private boolean isUniformTest(IrNode[] bits) {
        // A constant may be no more than what this lane knows of itself in a branch.
        return !wave.inStep
                && bits[0].isUniform()
                && !bits[0].isConstant()
                && registers.exec(0).is(1);
    }

    private Typed number(Instruction instruction, String name) {
        if (name.equals("scc")) {
            return new Typed(registers.get(SsaRegisters.SCC), false);
        }
        List<Kind> sources = instruction.opcode().sources();
        Kind kind = name.equals("d")
                ? instruction.opcode().result()
                : name.equals("a") ? sources.getFirst() : sources.getLast();
        return new Typed(read(code(instruction, name), kind, instruction.literal()), kind.isSigned());
    }

    /** In the instructions with one source that change EXEC, b is EXEC. */
    private static int code(Instruction instruction, String name) {
        return switch (name) {
            case "a" -> instruction.source(0);
            case "b" -> instruction.sources().size() > 1 ? instruction.source(1) : Operand.EXEC;
            default -> instruction.destination();
        };
    }

    private IrNode read(int code, Kind kind, int literal) {
        return kind.registers() == 2
                ? translation.wide(code, 0, literal, kind)
                : translation.word(code, 0, literal, kind);
    }

    private void write(int register, IrNode value, IrNode @Nullable [] bits) {
        write(register, value);
        if (bits != null) {
            registers.setBits(register, bits);
        }
    }

    private void write(int register, IrNode value) {
        if (value.type() == Type.U32) {
            registers.setScalar(register, value);
        } else if (register != Operand.NULL) {
            registers.setScalar(register, graph.apply(Op.LOW, value));
            registers.setScalar(register + 1, graph.apply(Op.HIGH, value));
        }
    }

    private void moveRelative(Instruction instruction) {
        Kind kind = instruction.opcode().result();
        IrNode index = registers.scalar(Operand.M0);
        IrNode value = read(instruction.source(0), kind, instruction.literal());
        boolean reads = instruction.action() == Action.RELATIVE_SOURCE;
        int first = reads ? instruction.source(0) : instruction.destination();
        for (int register = first; register + kind.registers() <= Operand.VCC; register += kind.registers()) {
            IrNode named = graph.apply(Op.EQUAL, index, register - first);
            if (reads) {
                value = graph.select(named, read(register, kind, 0), value);
            } else {
                write(register, graph.select(named, value, read(register, kind, 0)));
            }
        }
        if (reads) {
            write(instruction.destination(), value);
        }
    }
}
