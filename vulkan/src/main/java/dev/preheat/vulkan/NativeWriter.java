package dev.preheat.vulkan;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.preheat.store.BlobSource;
import dev.preheat.store.Hash;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;

/** Lays a {@link Struct} out in native memory. */
final class NativeWriter {
    /** Shader binaries need this, and nothing needs more. */
    private static final int ALIGNMENT = 16;

    private final Arena arena;
    private final NativeStruct.Handles handles;
    private final BlobSource code;

    NativeWriter(Arena arena, NativeStruct.Handles handles, BlobSource code) {
        this.arena = arena;
        this.handles = handles;
        this.code = code;
    }

    NativeStruct write(Struct struct) throws IOException {
        MemorySegment memory = arena.allocate(struct.type().size, ALIGNMENT);
        fill(struct, memory.asByteBuffer().order(LITTLE_ENDIAN), 0);
        return new NativeStruct(struct.type(), memory);
    }

    /** Returns the address of a copy that has a zero after it, as a string needs. */
    static long copy(Arena arena, byte[] bytes) {
        MemorySegment memory = arena.allocate(bytes.length + 1L, ALIGNMENT);
        memory.asByteBuffer().put(bytes);
        return memory.address();
    }

    /** Returns the address of an array of pointers to copies of the strings. */
    static long copy(Arena arena, Collection<String> strings) {
        MemorySegment memory = arena.allocate((strings.size() + 1L) * Long.BYTES, ALIGNMENT);
        ByteBuffer pointers = memory.asByteBuffer().order(LITTLE_ENDIAN);
        for (String string : strings) {
            pointers.putLong(copy(arena, string.getBytes(UTF_8)));
        }
        return memory.address();
    }

    private void fill(Struct struct, ByteBuffer target, int start) throws IOException {
        if (struct.type().sType().isPresent()) {
            target.putInt(start, struct.type().sType().getAsInt());
        }
        for (Member member : struct.type().members()) {
            List<?> elements = struct.elements(member);
            int at = start + member.offset;
            if (member.kind() == Member.Kind.CHAIN) {
                target.putLong(at, chain(struct.chain()));
            } else if (member.kind() == Member.Kind.CODE) {
                byte[] module = code.get((Hash) elements.getFirst()).bytes();
                target.putLong(at, copy(arena, module));
                target.putLong(start + struct.type().member("codeSize").offset, module.length);
            } else if (!member.isPointer()) {
                fillElements(member, elements, target, at);
            } else if (!elements.isEmpty()) {
                MemorySegment array = arena.allocate((long) elements.size() * member.elementBytes(), ALIGNMENT);
                fillElements(member, elements, array.asByteBuffer().order(LITTLE_ENDIAN), 0);
                target.putLong(at, array.address());
            }
        }
    }

    private long chain(List<Struct> links) throws IOException {
        long next = 0;
        for (Struct link : links.reversed()) {
            next = write(link).set("pNext", next).address();
        }
        return next;
    }

    private void fillElements(Member member, List<?> elements, ByteBuffer target, int start) throws IOException {
        int at = start;
        for (Object element : elements) {
            if (element instanceof Struct struct) {
                fill(struct, target, at);
            } else {
                // The memory starts as zeros, and the unselected choices of a union must not overwrite the selected.
                long value = valueOf(element);
                if (value != 0) {
                    NativeStruct.store(target, at, member.elementBytes(), value);
                }
            }
            at += member.elementBytes();
        }
    }

    private long valueOf(Object element) throws IOException {
        return switch (element) {
            case byte[] text -> copy(arena, text);
            case Hash hash -> hash.equals(Struct.NULL_HANDLE) ? 0 : handles.of(hash);
            default -> (Long) element;
        };
    }
}
