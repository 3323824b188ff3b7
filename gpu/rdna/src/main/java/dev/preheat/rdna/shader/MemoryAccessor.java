package dev.preheat.rdna.shader;

import dev.preheat.rdna.shader.Addressing.Location;
import dev.preheat.rdna.shader.formula.SubDword;
import dev.preheat.rdna.shader.ir.Graph;
import dev.preheat.rdna.shader.ir.IrNode;
import dev.preheat.rdna.shader.ir.MemoryAccess;
import dev.preheat.rdna.shader.ir.Op;
import dev.preheat.rdna.shader.ir.Type;
import dev.preheat.rdna.shader.isa.Instruction;
import dev.preheat.rdna.shader.isa.Opcode;
import dev.preheat.rdna.shader.isa.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Moves one instruction's data between registers and any kind of memory, for one slice, and gathers its faults. */
final class MemoryAccessor {
    private final Translation translation;
    private final Graph graph;
    private final SsaRegisters registers;
    private final Addressing addressing;
    private final IrNode active;
    private final boolean coherent;
    private final List<IrNode> results = new ArrayList<>();
    private IrNode missing;
    private IrNode missingAt;

    MemoryAccessor(Translation translation, Addressing addressing, IrNode active, boolean coherent) {
        this.translation = translation;
        this.addressing = addressing;
        this.active = active;
        this.coherent = coherent;
        graph = translation.graph;
        registers = translation.registers;
        missing = graph.truth(false);
        missingAt = graph.constant(Type.U64, 0);
    }

    /** The scalar cache does not see the shader's own stores, so unless it is bypassed, what it reads is constant. */
    IrNode loadScalar(int distance) {
        if (coherent) {
            return loadBits(graph.word(distance), Integer.BYTES, graph.truth(true));
        }
        Location location = location(graph.word(distance), Integer.BYTES, graph.truth(true));
        return result(graph.loadConstant(Type.U32, graph.truth(true), orZeros(location.inside(), location.address())));
    }

    void load(Transfer transfer, int register, int slice) {
        for (int distance = 0; distance < transfer.bytes(); distance += Integer.BYTES) {
            int bytes = Math.min(transfer.bytes(), Integer.BYTES);
            int destination = register + distance / Integer.BYTES;
            IrNode value = new SubDword(0, bytes * Byte.SIZE)
                    .extract(graph, loadBits(graph.word(distance), bytes, graph.truth(true)), transfer.signed());
            registers.setVector(
                    destination,
                    slice,
                    transfer.halves()
                            ? SubDword.half(transfer.high()).insert(graph, registers.vector(destination, slice), value)
                            : value);
        }
    }

    void store(Transfer transfer, int register, int slice) {
        for (int distance = 0; distance < transfer.bytes(); distance += Integer.BYTES) {
            IrNode word = registers.vector(register + distance / Integer.BYTES, slice);
            storeBits(
                    distance,
                    Math.min(transfer.bytes(), Integer.BYTES),
                    graph.apply(Op.SHIFT_RIGHT, word, transfer.high() ? Short.SIZE : 0),
                    graph.truth(true));
        }
    }

    /** A word whose low bits are the bytes asked for. */
    IrNode loadBits(IrNode distance, int bytes, IrNode wanted) {
        Location location = location(distance, bytes, wanted);
        // Without EXEC in its guard, a load from one address is known to give all lanes one value.
        boolean harmless = location.space() != MemoryAccess.Space.DEVICE
                || location.address().isUniform();
        IrNode guard = graph.and(graph.and(wanted, location.inside()), harmless ? graph.truth(true) : active);
        MemoryAccess access = new MemoryAccess(location.space(), Integer.BYTES, coherent, 0);
        IrNode word = result(
                location.space() == MemoryAccess.Space.DEVICE && !guard.is(0)
                        ? graph.read(
                                Op.LOAD,
                                Type.U32,
                                access,
                                graph.truth(true),
                                orZeros(guard, bytes == Integer.BYTES ? location.address() : location.word(graph)))
                        : graph.read(Op.LOAD, Type.U32, access, guard, location.word(graph)));
        return bytes == Integer.BYTES ? word : graph.apply(Op.SHIFT_RIGHT, word, location.shift(graph));
    }

    void storeBits(int distance, int bytes, IrNode value, IrNode wanted) {
        Location location = location(graph.word(distance), bytes, wanted);
        IrNode guard = graph.and(graph.and(wanted, location.inside()), active);
        if (location.space() == MemoryAccess.Space.DEVICE || bytes == Integer.BYTES) {
            graph.effect(
                    Op.STORE,
                    Type.VOID,
                    new MemoryAccess(location.space(), bytes, coherent, 0),
                    guard,
                    location.address(),
                    value);
            return;
        }
        // The host's shared and private memories are arrays of words.
        IrNode ones = graph.word((1L << (bytes * Byte.SIZE)) - 1);
        IrNode kept = graph.not(graph.apply(Op.SHIFT_LEFT, ones, location.shift(graph)));
        IrNode placed = graph.apply(Op.SHIFT_LEFT, graph.and(value, ones), location.shift(graph));
        if (location.space() == MemoryAccess.Space.SHARED) {
            hostAtomic(location, MemoryAccess.AND, guard, kept);
            hostAtomic(location, MemoryAccess.OR, guard, placed);
        } else {
            MemoryAccess word = new MemoryAccess(location.space(), Integer.BYTES, false, 0);
            IrNode old = graph.read(Op.LOAD, Type.U32, word, guard, location.address());
            graph.effect(Op.STORE, Type.VOID, word, guard, location.address(), graph.or(graph.and(old, kept), placed));
        }
    }

    void atomic(Instruction instruction, int slice, int firstData, int secondData) {
        Opcode opcode = instruction.opcode();
        boolean wide = opcode.result().registers() == 2;
        IrNode first = wide ? translation.wide(firstData, slice) : registers.vector(firstData, slice);
        IrNode second = wide ? translation.wide(secondData, slice) : registers.vector(secondData, slice);
        Location location = location(graph.word(0), first.type().bits() / Byte.SIZE, graph.truth(true));
        IrNode guard = graph.and(location.inside(), active);
        IrNode old = Atomics.apply(
                translation,
                opcode,
                first,
                second,
                (atomic, operands) -> hostAtomic(location, atomic, guard, operands));
        if (instruction.written() > 0) {
            registers.setVector(instruction.destination(), slice, wide ? graph.apply(Op.LOW, old) : old);
        }
        if (instruction.written() > 1) {
            registers.setVector(instruction.destination() + 1, slice, graph.apply(Op.HIGH, old));
        }
    }

    /** Reports the first address that was not mapped. A load that is dead code reports nothing. */
    void finish(IrNode swizzled) {
        IrNode guard = graph.and(missing, active);
        if (guard.is(0)) {
            return;
        }
        IrNode kind = graph.select(
                swizzled, graph.word(FaultRing.Kind.SWIZZLED_BUFFER.code), graph.word(FaultRing.Kind.UNMAPPED.code));
        if (results.isEmpty()) {
            graph.effect(Op.REPORT, Type.VOID, null, guard, translation.ringHolder(), kind, missingAt);
        } else {
            graph.reportIfUsed(results, guard, translation.ringHolder(), kind, missingAt);
        }
    }

    private IrNode hostAtomic(Location location, int atomic, IrNode guard, IrNode... operands) {
        if (location.space() == MemoryAccess.Space.PRIVATE) {
            return privateAtomic(location, atomic, guard, operands);
        }
        Type type = operands[0].type();
        IrNode[] arguments = Stream.concat(Stream.of(guard, location.address()), Stream.of(operands))
                .toArray(IrNode[]::new);
        return graph.effect(
                Op.ATOMIC, type, new MemoryAccess(location.space(), type.bits() / Byte.SIZE, true, atomic), arguments);
    }

    /** One invocation runs all the lanes that share this memory, one after another. */
    private IrNode privateAtomic(Location location, int atomic, IrNode guard, IrNode... operands) {
        MemoryAccess word = new MemoryAccess(location.space(), Integer.BYTES, false, 0);
        IrNode old = graph.read(Op.LOAD, Type.U32, word, guard, location.address());
        graph.effect(
                Op.STORE, Type.VOID, word, guard, location.address(), Atomics.result(graph, atomic, old, operands));
        return old;
    }

    /** A load that must not happen reads the zeros that start the page table, so loads need no branch and can overlap. */
    private IrNode orZeros(IrNode guard, IrNode address) {
        IrNode zeros = graph.pushedAddress(Abi.PAGE_TABLE);
        // A small offset stays outside, where the host's load can take it as an immediate.
        return address.op() == Op.ADD
                        && address.argument(1).isConstant()
                        && Long.compareUnsigned(address.argument(1).constant(), PageTable.PAGE_BYTES) < 0
                ? graph.add(graph.select(guard, address.argument(0), zeros), address.argument(1))
                : graph.select(guard, address, zeros);
    }

    private IrNode result(IrNode loaded) {
        results.add(loaded);
        return loaded;
    }

    private Location location(IrNode distance, int bytes, IrNode wanted) {
        Location location = addressing.at(distance, bytes);
        if (missing.is(0)) {
            missingAt = location.guestAddress();
        }
        missing = graph.or(missing, graph.and(wanted, location.missing()));
        return location;
    }
}
