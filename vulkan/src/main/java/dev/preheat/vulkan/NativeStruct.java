package dev.preheat.vulkan;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.preheat.store.BlobSource;
import dev.preheat.store.Hash;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A Vulkan struct in native memory, laid out by the table. It lives as long as its arena. */
public final class NativeStruct {
    private final StructType type;
    private final MemorySegment memory;
    private final ByteBuffer bytes;

    NativeStruct(StructType type, MemorySegment memory) {
        this.type = type;
        this.memory = memory;
        this.bytes = memory.asByteBuffer().order(LITTLE_ENDIAN);
        if (type.sType().isPresent()) {
            bytes.putInt(0, type.sType().getAsInt());
        }
    }

    /** All zeros, but for its sType. */
    static NativeStruct of(Arena arena, String typeName) {
        return array(arena, typeName, 1).getFirst();
    }

    /** Structs that lie one after another. */
    static List<NativeStruct> array(Arena arena, String typeName, int count) {
        StructType type = StructType.named(typeName);
        MemorySegment memory = arena.allocate((long) type.size * count, Long.BYTES);
        List<NativeStruct> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(new NativeStruct(type, memory.asSlice((long) i * type.size, type.size)));
        }
        return elements;
    }

    /** Writes a whole tree. {@code handles} gives the live object for each hash in it but a shader object's code. */
    public static NativeStruct from(Struct root, Arena arena, Handles handles, BlobSource code) throws IOException {
        return new NativeWriter(arena, handles, code).write(root);
    }

    /** Turns the hash of an object into its handle. */
    @FunctionalInterface
    public interface Handles {
        long of(Hash object) throws IOException;
    }

    StructType type() {
        return type;
    }

    public long address() {
        return memory.address();
    }

    long get(String name) {
        return get(type.member(name));
    }

    long get(Member member) {
        return member.isPointer() || member.kind().bytes == Long.BYTES
                ? bytes.getLong(member.offset)
                : Integer.toUnsignedLong(bytes.getInt(member.offset));
    }

    /** Sets a number, a handle or a pointer. */
    public NativeStruct set(String name, long value) {
        Member member = type.member(name);
        store(bytes, member.offset, member.isPointer() ? Long.BYTES : member.kind().bytes, value);
        return this;
    }

    /** Puts {@code link} at the front of this struct's pNext chain. */
    NativeStruct prepend(NativeStruct link) {
        link.set("pNext", get("pNext"));
        return set("pNext", link.address());
    }

    NativeStruct nested(String name) {
        Member member = type.member(name);
        return new NativeStruct(member.structType(), memory.asSlice(member.offset, member.elementBytes()));
    }

    /** The whole of a fixed array of bytes. */
    byte[] bytes(String name) {
        Member member = type.member(name);
        byte[] copy = new byte[member.fixedLength()];
        bytes.get(member.offset, copy);
        return copy;
    }

    String text(String name) {
        String padded = new String(bytes(name), UTF_8) + '\0';
        return padded.substring(0, padded.indexOf('\0'));
    }

    static void store(ByteBuffer target, int offset, int size, long value) {
        switch (size) {
            case Byte.BYTES -> target.put(offset, (byte) value);
            case Short.BYTES -> target.putShort(offset, (short) value);
            case Integer.BYTES -> target.putInt(offset, (int) value);
            default -> target.putLong(offset, value);
        }
    }
}
