package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.formula.Formula;
import dev.preheat.rdna.shader.formula.Intrinsics;
import dev.preheat.rdna.shader.formula.SubDword;
import dev.preheat.rdna.shader.ir.Flow;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Action;
import dev.preheat.rdna.shader.isa.Family;
import dev.preheat.rdna.shader.isa.Field;
import dev.preheat.rdna.shader.isa.Instruction;
import dev.preheat.rdna.shader.isa.Transfer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Loads and stores that convert a buffer's format. The format is a value like any other: one in the instruction folds to
 * the few operations that it needs, and one in a V# is decoded as the shader runs, so it is no part of the key.
 */
final class FormatConverter {
    private static final int CHANNELS = 4;
    private static final int SELECT_ONE = 1;
    private static final int SELECT_X = 4;

    /** A V#'s selectors and format, for one to four floats that are read as they lie. */
    private static final int[] PLAIN_FLOATS = {22 << 12 | 0x204, 64 << 12 | 0x22C, 74 << 12 | 0x3AC, 77 << 12 | 0xFAC};

    /** The same for four normalised bytes. */
    private static final int PLAIN_COLOUR = 56 << 12 | 0xFAC;

    /** One of {@link DataFormat#bufferLayouts}. */
    private record Layout(Graph graph, IrNode word) {
        IrNode width(int channel) {
            return graph.field(word, channel * DataFormat.WIDTH_BITS, DataFormat.WIDTH_BITS);
        }

        IrNode numbers() {
            return graph.apply(Op.SHIFT_RIGHT, word, DataFormat.NUMBERS_AT);
        }

        IrNode holdsIntegers() {
            return graph.apply(Op.EQUAL, graph.apply(Op.OR, numbers(), 1), DataFormat.Numbers.SINT.code);
        }
    }

    private final Translation translation;
    private final Graph graph;
    private final SsaRegisters registers;
    private final Supplier<MemoryAccessor> accessors;
    private final Instruction instruction;
    private final Transfer transfer;
    private final GuestAddresses.Buffer buffer;
    private final boolean typed;

    FormatConverter(
            Translation translation,
            Supplier<MemoryAccessor> accessors,
            Instruction instruction,
            GuestAddresses.Buffer buffer) {
        this.translation = translation;
        this.accessors = accessors;
        this.instruction = instruction;
        this.buffer = buffer;
        graph = translation.graph;
        registers = translation.registers;
        transfer = Transfer.of(instruction.opcode());
        typed = instruction.opcode().family() == Family.MTBUF;
    }

    void move(int slice) {
        if (instruction.action() != Action.LOAD) {
            store(slice);
            return;
        }
        boolean branches = !typed
                && !transfer.halves()
                && !translation.wave.inStep
                && !buffer.format().isConstant();
        IrNode[] values = branches ? loadByFormat() : load(buffer);
        for (int i = 0; i < values.length; i++) {
            int register = instruction.destination() + (transfer.halves() ? i / 2 : i);
            registers.setVector(
                    register,
                    slice,
                    transfer.halves()
                            ? half(i).insert(graph, registers.vector(register, slice), values[i])
                            : values[i]);
        }
    }

    /** Decoding any format takes some 400 operations, so the formats that most vertices have take a branch of their own. */
    private IrNode[] loadByFormat() {
        IrNode count = graph.word(0);
        for (int i = 0; i < PLAIN_FLOATS.length; i++) {
            count = graph.select(buffer.hasForm(PLAIN_FLOATS[i]), graph.word(i + 1), count);
        }
        IrNode floats = count;
        return choose(
                graph.apply(Op.LESS, graph.word(0), floats),
                () -> loadFloats(floats),
                () -> choose(
                        buffer.hasForm(PLAIN_COLOUR), () -> load(buffer.withForm(PLAIN_COLOUR)), () -> load(buffer)));
    }

    private IrNode[] choose(IrNode condition, Supplier<IrNode[]> ifTrue, Supplier<IrNode[]> ifFalse) {
        Flow.Branch branch = translation.flow.branch(condition);
        IrNode[] first = ifTrue.get();
        branch.otherwise();
        IrNode[] second = ifFalse.get();
        branch.close();
        return IntStream.range(0, first.length)
                .mapToObj(i -> translation.flow.phi(
                        new IrNode[] {first[i], second[i]}, first[i].isUniform() && second[i].isUniform()))
                .toArray(IrNode[]::new);
    }

    private IrNode[] loadFloats(IrNode count) {
        MemoryAccessor accessor = accessors.get();
        IrNode[] values = new IrNode[transfer.channels()];
        for (int channel = 0; channel < values.length; channel++) {
            IrNode present = graph.apply(Op.LESS, graph.word(channel), count);
            IrNode word = accessor.loadBits(graph.word((long) channel * Integer.BYTES), Integer.BYTES, present);
            values[channel] = channel == CHANNELS - 1
                    ? graph.select(present, word, graph.word(Float.floatToRawIntBits(1)))
                    : word;
        }
        accessor.finish(buffer.isSwizzled());
        return values;
    }

    /** {@code form} gives the format and the selectors, unless the instruction does. */
    private IrNode[] load(GuestAddresses.Buffer form) {
        MemoryAccessor accessor = accessors.get();
        Layout layout = layout(form);
        IrNode one = graph.select(layout.holdsIntegers(), graph.word(1), graph.word(Float.floatToRawIntBits(1)));
        IrNode[] channels = new IrNode[CHANNELS];
        IrNode position = graph.word(0);
        for (int channel = 0; channel < CHANNELS; channel++) {
            IrNode present = graph.not(graph.apply(Op.EQUAL, layout.width(channel), 0));
            IrNode bytes = accessor.loadBits(graph.apply(Op.SHIFT_RIGHT, position, 3), 1, present);
            IrNode bits = graph.apply(Op.SHIFT_RIGHT, bytes, graph.apply(Op.AND, position, Byte.SIZE - 1));
            channels[channel] = graph.select(
                    present,
                    Formula.call(graph, "decode", bits, layout.width(channel), layout.numbers()),
                    channel == CHANNELS - 1 ? one : graph.word(0));
            position = graph.add(position, layout.width(channel));
        }
        IrNode[] values = new IrNode[transfer.channels()];
        for (int i = 0; i < values.length; i++) {
            IrNode selector = typed ? graph.word(SELECT_X + i) : form.selector(i);
            values[i] = graph.select(graph.apply(Op.EQUAL, selector, SELECT_ONE), one, graph.word(0));
            for (int channel = 0; channel < CHANNELS; channel++) {
                values[i] =
                        graph.select(graph.apply(Op.EQUAL, selector, SELECT_X + channel), channels[channel], values[i]);
            }
            if (transfer.halves()) {
                IrNode half =
                        Intrinsics.bits(graph, graph.apply(Op.RESIZE, Type.F16, graph.bitcast(Type.F32, values[i])));
                values[i] = graph.select(layout.holdsIntegers(), values[i], half);
            }
        }
        accessor.finish(buffer.isSwizzled());
        return values;
    }

    private void store(int slice) {
        MemoryAccessor accessor = accessors.get();
        Layout layout = layout(buffer);
        IrNode[] words = new IrNode[CHANNELS];
        Arrays.fill(words, graph.word(0));
        IrNode position = graph.word(0);
        for (int channel = 0; channel < CHANNELS; channel++) {
            IrNode bits = Formula.call(
                    graph, "encode", data(layout, channel, slice), layout.width(channel), layout.numbers());
            IrNode placed = graph.apply(Op.SHIFT_LEFT, bits, graph.apply(Op.AND, position, Integer.SIZE - 1));
            for (int word = 0; word <= channel; word++) {
                IrNode here = graph.apply(Op.EQUAL, graph.apply(Op.SHIFT_RIGHT, position, 5), word);
                words[word] = graph.or(words[word], graph.select(here, placed, graph.word(0)));
            }
            position = graph.add(position, layout.width(channel));
        }
        accessor.storeBits(0, Byte.BYTES, words[0], graph.apply(Op.EQUAL, position, Byte.SIZE));
        accessor.storeBits(0, Short.BYTES, words[0], graph.apply(Op.EQUAL, position, Short.SIZE));
        for (int word = 0; word < CHANNELS; word++) {
            accessor.storeBits(
                    word * Integer.BYTES,
                    Integer.BYTES,
                    words[word],
                    graph.not(graph.apply(Op.LESS, position, (word + 1L) * Integer.SIZE)));
        }
        accessor.finish(buffer.isSwizzled());
    }

    private IrNode data(Layout layout, int channel, int slice) {
        int register = instruction.vector(Field.MEMORY_DATA);
        if (channel >= transfer.channels()) {
            return graph.word(0);
        }
        if (!transfer.halves()) {
            return registers.vector(register + channel, slice);
        }
        IrNode word = registers.vector(register + channel / 2, slice);
        IrNode isSigned = graph.apply(Op.EQUAL, layout.numbers(), DataFormat.Numbers.SINT.code);
        IrNode integer = graph.select(
                isSigned,
                half(channel).extract(graph, word, true),
                half(channel).extract(graph, word, false));
        IrNode real =
                graph.apply(Op.RESIZE, Type.F32, graph.half(word, half(channel).lowest() / Short.SIZE));
        return graph.select(layout.holdsIntegers(), integer, graph.bitcast(Type.U32, real));
    }

    private SubDword half(int channel) {
        return SubDword.half(transfer.high() || channel % 2 == 1);
    }

    /** Formats come in runs that differ only in their kind of number, so a few comparisons replace a table. */
    private Layout layout(GuestAddresses.Buffer form) {
        IrNode format = typed ? graph.word(instruction.get(Field.MTBUF_FORMAT)) : form.format();
        List<Integer> layouts = DataFormat.bufferLayouts();
        int last = layouts.subList(1, layouts.size()).indexOf(0);
        IrNode base = graph.word(0);
        int previous = 0;
        for (int number = 1; number <= last; number++) {
            int runBase = layouts.get(number) - (number << DataFormat.NUMBERS_AT);
            if (runBase != previous) {
                base = graph.select(graph.apply(Op.LESS, format, number), base, graph.word(runBase));
                previous = runBase;
            }
        }
        return new Layout(
                graph,
                graph.select(
                        graph.apply(Op.LESS, format, last + 1),
                        graph.add(base, graph.apply(Op.SHIFT_LEFT, format, DataFormat.NUMBERS_AT)),
                        graph.word(0)));
    }
}
