package dev.preheat.n64.jit;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Size;
import dev.preheat.n64.jit.X86Operand.Address;
import dev.preheat.n64.jit.X86Operand.Register;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Executable memory, which code fills from the bottom and constants from the top. It is unmapped when it is garbage.
 *
 * <p>Compiled code works on Java's own arrays. It is called as a critical function, during which the collector cannot move
 * them, and it never calls back. Nothing checks its accesses: each must be at a constant offset, or masked to its array.
 */
public final class CodeBuffer {
    /** Whether this computer can run the code: Linux on x86-64 with AVX2. */
    public static final boolean IS_SUPPORTED = hasAvx2();

    /** Where the six arrays are, after {@link #prologue}. RAX, RCX and RDX are scratch, and the rest the caller's to assign. */
    public static final List<Register> ARRAYS =
            List.of(Register.RDI, Register.RSI, Register.R10, Register.R11, Register.R8, Register.R9);

    private static final Register BASE = Register.R15;
    private static final List<Register> CALLEE_SAVED =
            List.of(Register.RBX, Register.RBP, Register.R12, Register.R13, Register.R14, BASE);

    private static final int BYTES = 16 << 20;

    /** More than one piece of code and its constants can take. */
    private static final int RESERVE = 1 << 20;

    private static final int CONSTANT_ALIGNMENT = 64;

    /** Linked when first needed, which is never on another platform. */
    private static final class Native {
        static final int READ_WRITE_EXECUTE = 7;
        static final int PRIVATE_ANONYMOUS = 0x22;
        static final Linker LINKER = Linker.nativeLinker();
        static final MethodHandle MAP = LINKER.downcallHandle(
                LINKER.defaultLookup().findOrThrow("mmap"),
                FunctionDescriptor.of(ADDRESS, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));
        static final MethodHandle UNMAP = LINKER.downcallHandle(
                LINKER.defaultLookup().findOrThrow("munmap"), FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG));
        static final MethodHandle CALL = LINKER.downcallHandle(
                FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS),
                Linker.Option.critical(true));
    }

    public final Assembler out = new Assembler();

    private final MemorySegment memory = map();
    private int endOfCode;
    private int startOfConstants = BYTES;

    private static boolean hasAvx2() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return "amd64".equals(System.getProperty("os.arch")) && lines.anyMatch(line -> line.contains(" avx2"));
        } catch (IOException _) {
            return false;
        }
    }

    private static MemorySegment map() {
        MemorySegment mapped;
        try {
            mapped = (MemorySegment) Native.MAP.invokeExact(
                    0L, (long) BYTES, Native.READ_WRITE_EXECUTE, Native.PRIVATE_ANONYMOUS, -1, 0L);
        } catch (Throwable e) {
            throw new LinkageError("mmap", e);
        }
        if (mapped.address() == -1) {
            throw new OutOfMemoryError("no executable memory for the N64's compiled code");
        }
        return mapped.reinterpret(BYTES, Arena.ofAuto(), CodeBuffer::unmap);
    }

    private static void unmap(MemorySegment mapped) {
        try {
            Native.UNMAP.invokeExact(mapped, (long) BYTES);
        } catch (Throwable e) {
            throw new LinkageError("munmap", e);
        }
    }

    /** Whether it is time to start over in a new one. */
    public boolean isFull() {
        return startOfConstants - endOfCode < RESERVE;
    }

    /** Takes what has been assembled, and returns its offset. */
    public int commit() {
        byte[] code = out.finish();
        MemorySegment.copy(code, 0, memory, JAVA_BYTE, endOfCode, code.length);
        endOfCode += code.length;
        return endOfCode - code.length;
    }

    /** The same for code that starts with {@link #prologue}. The result is for {@link #call}. */
    public MemorySegment commitFunction() {
        return memory.asSlice(commit());
    }

    public Address constant(MemorySegment data) {
        startOfConstants = (startOfConstants - (int) data.byteSize()) & -CONSTANT_ALIGNMENT;
        memory.asSlice(startOfConstants).copyFrom(data);
        return BASE.at(startOfConstants);
    }

    public void prologue() {
        CALLEE_SAVED.forEach(out::push);
        out.move(Size.QWORD, ARRAYS.get(2), Register.RDX);
        out.move(Size.QWORD, ARRAYS.get(3), Register.RCX);
        out.moveLong(BASE, memory.address());
    }

    /** Returns what is in RAX. */
    public void epilogue() {
        CALLEE_SAVED.reversed().forEach(out::pop);
        out.ret();
    }

    /** Goes to the code whose offset is stored at an address. */
    public void jumpThrough(Address offset) {
        out.move(Size.DWORD, Register.RCX, offset);
        out.alu(Alu.ADD, Size.QWORD, Register.RCX, BASE);
        out.jump(Register.RCX);
    }

    public static int call(MemorySegment function, MemorySegment[] arrays) {
        try {
            return (int)
                    Native.CALL.invokeExact(function, arrays[0], arrays[1], arrays[2], arrays[3], arrays[4], arrays[5]);
        } catch (Throwable e) {
            throw new LinkageError("compiled guest code", e);
        }
    }
}
