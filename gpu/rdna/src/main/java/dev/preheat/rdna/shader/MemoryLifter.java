package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.formula.Formula;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.MemoryAccess;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Action;
import dev.preheat.rdna.shader.isa.Family;
import dev.preheat.rdna.shader.isa.Field;
import dev.preheat.rdna.shader.isa.Instruction;
import dev.preheat.rdna.shader.isa.Operand;
import dev.preheat.rdna.shader.isa.Transfer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Works out the addresses of loads, stores and atomics: scalar, buffer, global, LDS and scratch. */
final class MemoryLifter {
    private static final int BUFFER_WORDS = 4;
    private static final int FAR_APART = 64;

    /** In a scratch instruction's base field: neither a VGPR nor an SGPR gives the address. */
    private static final int NO_ADDRESS = 127;

    private final Translation translation;
    private final Graph graph;
    private final SsaRegisters registers;
    private final GuestAddresses addresses;
    private final MemoryOrdering ordering;

    MemoryLifter(Translation translation) {
        this.translation = translation;
        graph = translation.graph;
        registers = translation.registers;
        addresses = new GuestAddresses(translation);
        ordering = new MemoryOrdering(translation);
    }

    void barrier() {
        ordering.barrier();
    }

    void lift(Instruction instruction) {
        switch (instruction.opcode().family()) {
            case SMEM -> scalar(instruction);
            case DS -> shared(instruction);
            case MUBUF, MTBUF -> buffer(instruction);
            default -> flat(instruction);
        }
    }

    private void scalar(Instruction instruction) {
        int base = 2 * instruction.get(Field.SMEM_BASE);
        int immediate = instruction.getSigned(Field.SMEM_OFFSET);
        IrNode offset = graph.apply(
                Op.ADD, registers.scalar(instruction.get(Field.SMEM_OFFSET_REGISTER)), Math.max(immediate, 0));
        IrNode address;
        Addressing addressing;
        if (instruction.opcode().has("buffer")) {
            GuestAddresses.Buffer buffer = descriptor(base, instruction);
            address = buffer.base();
            addressing = addresses.scalarBuffer(buffer, offset);
        } else {
            address = graph.apply(Op.ADD, translation.wide(base, 0), Math.min(immediate, 0));
            addressing = addresses.pointer(graph.offset(address, offset));
        }
        // A lane on its own may come here with no work, and with scalars that mean nothing.
        IrNode working = translation.wave.inStep ? graph.truth(true) : registers.exec(0);
        MemoryAccessor accessor =
                new MemoryAccessor(translation, addressing, working, instruction.has(Field.SMEM_COHERENT));
        for (int i = 0; i < instruction.written(); i++) {
            IrNode word = accessor.loadScalar(i * Integer.BYTES);
            translation.descriptors.loaded(word, address, offset, i * Integer.BYTES);
            registers.setScalar(instruction.destination() + i, word);
        }
        accessor.finish(graph.truth(false));
    }

    private GuestAddresses.Buffer descriptor(int register, Instruction instruction) {
        List<IrNode> words = IntStream.range(register, register + BUFFER_WORDS)
                .mapToObj(registers::scalar)
                .toList();
        translation.descriptors.useBuffer(
                words, instruction.action() != Action.STORE, instruction.action() != Action.LOAD);
        return new GuestAddresses.Buffer(graph, words);
    }

    private void buffer(Instruction instruction) {
        boolean typed = instruction.opcode().family() == Family.MTBUF;
        if (instruction.has(Field.BUFFER_STATUS) || (!typed && instruction.has(Field.BUFFER_TO_LDS))) {
            throw translation.unsupported("with tfe or lds");
        }
        GuestAddresses.Buffer buffer = descriptor(BUFFER_WORDS * instruction.get(Field.RESOURCE), instruction);
        boolean coherent = instruction.has(Field.BUFFER_COHERENT);
        ordering.device(instruction.action(), coherent);
        translation.inActiveSlices(slice -> {
            int register = instruction.vector(Field.MEMORY_ADDRESS);
            IrNode index =
                    instruction.has(Field.BUFFER_HAS_INDEX) ? registers.vector(register++, slice) : graph.word(0);
            IrNode offset =
                    instruction.has(Field.BUFFER_HAS_OFFSET) ? registers.vector(register, slice) : graph.word(0);
            Addressing addressing = addresses.buffer(
                    buffer,
                    index,
                    graph.apply(Op.ADD, offset, instruction.get(Field.BUFFER_OFFSET)),
                    translation.word(instruction.get(Field.BUFFER_OFFSET_REGISTER), 0));
            Supplier<MemoryAccessor> accessors =
                    () -> new MemoryAccessor(translation, addressing, registers.exec(slice), coherent);
            if (instruction.opcode().has("format")) {
                new FormatConverter(translation, accessors, instruction, buffer).move(slice);
            } else {
                MemoryAccessor accessor = accessors.get();
                move(instruction, accessor, slice);
                accessor.finish(buffer.isSwizzled());
            }
        });
    }

    private void flat(Instruction instruction) {
        if (instruction.has(Field.FLAT_TO_LDS)) {
            throw translation.unsupported("with lds");
        }
        boolean scratch = instruction.opcode().family() == Family.SCRATCH;
        boolean coherent = instruction.has(Field.FLAT_COHERENT);
        if (!scratch) {
            ordering.device(instruction.action(), coherent);
        }
        translation.inActiveSlices(slice -> {
            MemoryAccessor accessor = new MemoryAccessor(
                    translation,
                    scratch ? scratch(instruction, slice) : global(instruction, slice),
                    registers.exec(slice),
                    coherent);
            move(instruction, accessor, slice);
            accessor.finish(graph.truth(false));
        });
    }

    private Addressing global(Instruction instruction, int slice) {
        int base = instruction.get(Field.FLAT_BASE);
        int register = instruction.vector(Field.MEMORY_ADDRESS);
        int immediate = instruction.getSigned(Field.FLAT_OFFSET);
        boolean reads = instruction.action() != Action.STORE;
        boolean writes = instruction.action() != Action.LOAD;
        boolean byLane = instruction.opcode().has("addtid");
        if (!byLane && (base == Operand.NULL || instruction.opcode().family() == Family.FLAT)) {
            translation.descriptors.useAnywhere(reads, writes);
            return addresses.pointer(graph.apply(Op.ADD, translation.wide(register, slice), immediate));
        }
        IrNode start = graph.apply(Op.ADD, translation.wide(base, 0), immediate);
        IrNode offset = byLane ? laneBytes(slice) : registers.vector(register, slice);
        int bytes =
                reads && writes ? Long.BYTES : Transfer.of(instruction.opcode()).bytes();
        translation.descriptors.usePointer(new Descriptors.Pointer(start, offset, bytes), reads, writes);
        return addresses.pointer(graph.offset(start, offset));
    }

    private Addressing scratch(Instruction instruction, int slice) {
        int words = compute().scratchBytes() / Integer.BYTES;
        if (words == 0) {
            throw translation.unsupported("with no scratch memory");
        }
        int base = instruction.get(Field.FLAT_BASE);
        IrNode address = base == NO_ADDRESS
                ? graph.word(0)
                : translation.word(base == Operand.NULL ? instruction.vector(Field.MEMORY_ADDRESS) : base, slice);
        return local(
                MemoryAccess.Space.PRIVATE,
                graph.apply(Op.ADD, address, instruction.getSigned(Field.FLAT_OFFSET)),
                words,
                slice * words);
    }

    private void shared(Instruction instruction) {
        if (instruction.has(Field.DS_GLOBAL)) {
            // Drivers count primitives there, in a branch that is taken only during a query.
            translation.report(
                    translation.wave.any(registers.mask(Operand.EXEC)), FaultRing.Kind.GDS, translation.here());
            return;
        }
        if (instruction.action() == Action.COUNT_LANES) {
            countLanes(instruction);
            return;
        }
        boolean atomic = instruction.action() == Action.ATOMIC;
        if (atomic && instruction.opcode().result().registers() == 2) {
            throw translation.unsupported("of 64 bits");
        }
        Transfer transfer = atomic ? Transfer.WORD : Transfer.of(instruction.opcode());
        int unit = transfer.bytes() * (instruction.opcode().name().contains("st64") ? FAR_APART : 1);
        int[] offsets = transfer.pieces() == 1
                ? new int[] {instruction.get(Field.DS_OFFSET)}
                : new int[] {unit * instruction.get(Field.DS_OFFSET_0), unit * instruction.get(Field.DS_OFFSET_1)};
        int[] data = {instruction.vector(Field.MEMORY_DATA), instruction.vector(Field.DS_DATA_1)};
        ordering.beforeShared();
        translation.inActiveSlices(slice -> {
            IrNode base = instruction.opcode().has("addtid")
                    ? graph.add(graph.field(registers.scalar(Operand.M0), 0, Short.SIZE), laneBytes(slice))
                    : registers.vector(instruction.vector(Field.MEMORY_ADDRESS), slice);
            for (int piece = 0; piece < offsets.length; piece++) {
                IrNode address = graph.apply(Op.ADD, base, offsets[piece]);
                ordering.shared(instruction.action(), address);
                IrNode stores = instruction.action() == Action.LOAD ? graph.truth(false) : registers.exec(slice);
                MemoryAccessor accessor =
                        new MemoryAccessor(translation, lds(address, stores), registers.exec(slice), false);
                if (atomic) {
                    // LDS takes the value to compare first, and the other memories take it second.
                    boolean swapped = instruction.opcode().formula().equals("compare");
                    accessor.atomic(instruction, slice, data[swapped ? 1 : 0], data[swapped ? 0 : 1]);
                } else if (instruction.action() == Action.STORE) {
                    accessor.store(transfer, data[piece], slice);
                } else {
                    accessor.load(
                            transfer, instruction.destination() + piece * transfer.bytes() / Integer.BYTES, slice);
                }
            }
        });
    }

    /** Lane 0 moves the counter for the whole wave, and every lane gets what it held. */
    private void countLanes(Instruction instruction) {
        Wave wave = translation.wave;
        translation.assumptions.lanesInteract();
        ordering.beforeShared();
        IrNode address = graph.apply(
                Op.ADD, graph.field(registers.scalar(Operand.M0), 0, Short.SIZE), instruction.get(Field.DS_OFFSET));
        Addressing.Location location = local(
                        MemoryAccess.Space.SHARED, address, compute().ldsBytes() / Integer.BYTES, 0)
                .at(graph.word(0), Integer.BYTES);
        MemoryAccess access = new MemoryAccess(
                location.space(),
                Integer.BYTES,
                true,
                instruction.opcode().has("append") ? MemoryAccess.ADD : MemoryAccess.SUBTRACT);
        IrNode guard = graph.and(location.inside(), graph.apply(Op.EQUAL, wave.lane(0), 0));
        IrNode old = graph.effect(
                Op.ATOMIC,
                Type.U32,
                access,
                guard,
                location.address(),
                Formula.call(graph, "count64", translation.execWords()));
        IrNode known = wave.read(wave.each(_ -> old), 0, _ -> graph.word(0));
        translation.inActiveSlices(slice -> registers.setVector(instruction.destination(), slice, known));
    }

    private void move(Instruction instruction, MemoryAccessor accessor, int slice) {
        int data = instruction.vector(Field.MEMORY_DATA);
        switch (instruction.action()) {
            case LOAD -> accessor.load(Transfer.of(instruction.opcode()), instruction.destination(), slice);
            case STORE -> accessor.store(Transfer.of(instruction.opcode()), data, slice);
            default ->
                accessor.atomic(
                        instruction,
                        slice,
                        data,
                        data + instruction.opcode().result().registers());
        }
    }

    private Addressing lds(IrNode address, IrNode stores) {
        if (translation.stage instanceof Stage.Vertex vertex && vertex.ngg().isPresent()) {
            translation.assumptions.needsGroup();
            return translation.privateLds.addressing(address, stores);
        }
        return local(MemoryAccess.Space.SHARED, address, compute().ldsBytes() / Integer.BYTES, 0);
    }

    /** Out of range, LDS and scratch read zeros and drop stores. The check folds away where the address is bounded. */
    private Addressing local(MemoryAccess.Space space, IrNode address, int words, int firstWord) {
        return (distance, _) -> {
            IrNode bytes = graph.add(address, distance);
            IrNode index = graph.apply(Op.SHIFT_RIGHT, bytes, 2);
            return new Addressing.Location(
                    space,
                    graph.apply(Op.LESS, index, words),
                    graph.truth(false),
                    graph.apply(Op.ADD, index, firstWord),
                    bytes,
                    graph.constant(Type.U64, 0));
        };
    }

    private IrNode laneBytes(int slice) {
        return graph.apply(Op.SHIFT_LEFT, translation.wave.lane(slice), 2);
    }

    private Stage.Compute compute() {
        if (translation.stage instanceof Stage.Compute compute) {
            return compute;
        }
        throw translation.unsupported("outside a compute shader");
    }
}
