package dev.preheat.vulkan;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls the Vulkan functions of one instance or device by name. Thread-safe.
 *
 * <p>Every function that Preheat calls takes only integers and pointers, and on x86-64 a callee ignores arguments past
 * its own. So one downcall serves all, and a worker starts without linking or loading a binding for each.
 */
final class Functions {
    private static final int MAX_ARGUMENTS = 7;
    private static final MethodHandle DOWNCALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    ValueLayout.JAVA_LONG,
                    Collections.nCopies(MAX_ARGUMENTS, ValueLayout.JAVA_LONG).toArray(new MemoryLayout[0])));

    private final long lookup;
    private final long owner;
    private final Map<String, Long> addresses = new ConcurrentHashMap<>();

    private Functions(long lookup, long owner) {
        this.lookup = lookup;
        this.owner = owner;
    }

    /** The functions that need no instance. */
    static Functions ofLoader() throws VulkanException {
        try {
            return new Functions(
                    SymbolLookup.libraryLookup("libvulkan.so.1", Arena.global())
                            .findOrThrow("vkGetInstanceProcAddr")
                            .address(),
                    0);
        } catch (IllegalArgumentException _) {
            throw new VulkanException("the Vulkan loader, libvulkan.so.1, is not installed");
        }
    }

    Functions ofInstance(long instance) {
        return new Functions(lookup, instance);
    }

    Functions ofDevice(long device) throws VulkanException {
        return new Functions(addressOf("vkGetDeviceProcAddr"), device);
    }

    /** Calls a function whose result is of no interest. */
    void call(String function, long... arguments) throws VulkanException {
        invoke(addressOf(function), arguments);
    }

    /** Calls a function that must return {@code VK_SUCCESS}. */
    void require(String function, long... arguments) throws VulkanException {
        int result = (int) invoke(addressOf(function), arguments);
        if (result != 0) {
            throw new VulkanException(function, result);
        }
    }

    /** Calls a function whose last argument, which is left out here, points to a handle or count that it writes. */
    long produce(String function, long... arguments) throws VulkanException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment output = arena.allocate(Long.BYTES, Long.BYTES);
            require(function, append(arguments, output.address()));
            return output.asByteBuffer().order(LITTLE_ENDIAN).getLong();
        }
    }

    /** Calls a function that ends in a count and an array, both left out here: once for the count, then for the data. */
    byte[] enumerate(String function, int elementBytes, long... arguments) throws VulkanException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(Long.BYTES, Long.BYTES);
            ByteBuffer countValue = count.asByteBuffer().order(LITTLE_ENDIAN);
            require(function, append(arguments, count.address(), 0));
            MemorySegment data = arena.allocate(countValue.getLong(0) * elementBytes + 1, 16);
            require(function, append(arguments, count.address(), data.address()));
            byte[] elements = new byte[Math.toIntExact(countValue.getLong(0) * elementBytes)];
            data.asByteBuffer().get(elements);
            return elements;
        }
    }

    /** The names of the extensions that one of the two enumerating functions lists. */
    Set<String> extensions(String function, long... arguments) throws VulkanException {
        int size = StructType.named("VkExtensionProperties").size;
        String all = new String(enumerate(function, size, arguments), StandardCharsets.ISO_8859_1);
        Set<String> names = new LinkedHashSet<>();
        for (int at = 0; at < all.length(); at += size) {
            names.add(all.substring(at, all.indexOf('\0', at)));
        }
        return names;
    }

    /** A function that was promoted from an extension is found under either name. */
    private long addressOf(String function) throws VulkanException {
        long address = addresses.computeIfAbsent(function, name -> {
            long extension = find(name + "KHR");
            return extension != 0 ? extension : find(name);
        });
        if (address == 0) {
            throw new VulkanException("the driver has no " + function);
        }
        return address;
    }

    private long find(String function) {
        try (Arena arena = Arena.ofConfined()) {
            return invoke(lookup, owner, NativeWriter.copy(arena, function.getBytes(US_ASCII)));
        }
    }

    private static long[] append(long[] arguments, long... more) {
        long[] all = Arrays.copyOf(arguments, arguments.length + more.length);
        System.arraycopy(more, 0, all, arguments.length, more.length);
        return all;
    }

    private static long invoke(long function, long... arguments) {
        long[] all = Arrays.copyOf(arguments, MAX_ARGUMENTS);
        try {
            return (long) DOWNCALL.invokeExact(
                    MemorySegment.ofAddress(function), all[0], all[1], all[2], all[3], all[4], all[5], all[6]);
        } catch (Throwable e) {
            throw new AssertionError("native code throws nothing", e);
        }
    }
}
