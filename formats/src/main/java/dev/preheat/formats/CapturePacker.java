package dev.preheat.formats;

import dev.preheat.formats.PackedCapture.Section;
import dev.preheat.spirv.DenseSpirv;
import dev.preheat.spirv.FastSpirv;
import dev.preheat.store.BadDataException;
import dev.preheat.store.Hash;
import dev.preheat.store.Leb128;
import dev.preheat.store.OrderedWork;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a {@link PackedCapture}: blocks are opened on all cores, their modules lifted out in order, and chunks coded on all cores. */
final class CapturePacker {
    /** The dense tier is too slow for gigabytes, so it gets this much, and the fast tier the rest. */
    private static final int DENSE_BYTES = 2 * DenseSpirv.MAX_BYTES;

    private static final long DENSE_MEMORY = 110 << 20;

    /** Likewise zstd's best level. */
    private static final int THOROUGH_BYTES = 2 * PackedCapture.SCRIPT_BYTES;

    private static final int THOROUGH_LEVEL = 19;
    private static final int QUICK_LEVEL = 6;

    private record Lifted(OpenBlock.Span span, Hash hash) {}

    /** A piece and, if it can be made again exactly, its open form. */
    private record Opened(CapturePiece piece, Optional<OpenBlock> block, List<Lifted> modules) {}

    private record Chunk(int method, Section modules, Section script) {}

    private final OrderedWork<Chunk> chunks;
    private final Map<Hash, Integer> numbers = new HashMap<>();
    private final ByteArrayOutputStream script = new ByteArrayOutputStream();
    private final List<byte[]> newModules = new ArrayList<>();
    private int newModuleBytes;
    private long allModuleBytes;
    private long allScriptBytes;

    private CapturePacker(OrderedWork<Chunk> chunks) {
        this.chunks = chunks;
    }

    static void pack(CaptureReader capture, long size, DataOutputStream sink) throws IOException {
        new PackedCapture.Header(capture.codec, size).write(sink);
        MessageDigest digest = Hash.newDigest();
        long[] read = {0};
        try (OrderedWork<Chunk> chunks = new OrderedWork<>(chunk -> write(chunk, sink))) {
            CapturePacker packer = new CapturePacker(chunks);
            try (Batches<CapturePiece, Opened> opener =
                    new Batches<>(piece -> open(piece, capture.codec), packer::append)) {
                capture.forEach(piece -> {
                    digest.update(piece.bytes);
                    read[0] += piece.bytes.length;
                    opener.add(piece, piece.openedSize());
                });
                opener.finish();
            }
            packer.endChunk();
            chunks.finish();
        }
        if (read[0] != size) {
            throw new BadDataException("it changed while it was being read");
        }
        sink.write(PackedCapture.END);
        sink.write(digest.digest());
    }

    private static Opened open(CapturePiece piece, CaptureCodec codec) throws IOException {
        Optional<OpenBlock> block = piece.open(codec);
        if (block.isEmpty() || !Arrays.equals(block.get().close(codec), piece.bytes)) {
            return new Opened(piece, Optional.empty(), List.of());
        }
        List<Lifted> modules = new ArrayList<>();
        for (OpenBlock.Span span : block.get().modules()) {
            byte[] module = block.get().bytesOf(span);
            if (FastSpirv.accepts(module)) {
                modules.add(new Lifted(span, Hash.of(module)));
            }
        }
        return new Opened(piece, block, modules);
    }

    private void append(Opened opened) throws IOException {
        int incoming = opened.modules().stream()
                .filter(module -> !numbers.containsKey(module.hash()))
                .mapToInt(module -> module.span().size())
                .sum();
        if (script.size() >= PackedCapture.SCRIPT_BYTES || newModuleBytes + incoming > DenseSpirv.MAX_BYTES) {
            endChunk();
        }
        if (opened.block().isEmpty()) {
            script.write(PackedCapture.COPY);
            Leb128.writeBytes(script, opened.piece().bytes);
            return;
        }
        OpenBlock block = opened.block().get();
        script.write(PackedCapture.BLOCK);
        Leb128.write(script, Integer.toUnsignedLong(Integer.rotateLeft(block.type, 1)));
        Leb128.writeBytes(script, block.fixed);
        Leb128.write(script, opened.modules().size());
        int at = 0;
        for (Lifted module : opened.modules()) {
            Leb128.writeBytes(
                    script, Arrays.copyOfRange(block.payload, at, module.span().offset()));
            Integer number = numbers.putIfAbsent(module.hash(), numbers.size() + 1);
            Leb128.write(script, number == null ? 0 : number);
            if (number == null) {
                newModules.add(block.bytesOf(module.span()));
                newModuleBytes += module.span().size();
            }
            at = module.span().offset() + module.span().size();
        }
        Leb128.writeBytes(script, Arrays.copyOfRange(block.payload, at, block.payload.length));
    }

    private void endChunk() throws IOException {
        List<byte[]> modules = List.copyOf(newModules);
        int size = newModuleBytes;
        byte[] steps = script.toByteArray();
        allModuleBytes += size;
        allScriptBytes += steps.length;
        boolean dense = size > 0
                && size <= DenseSpirv.MAX_BYTES
                && allModuleBytes <= DENSE_BYTES
                && modules.stream().allMatch(DenseSpirv::accepts);
        int level = allScriptBytes <= THOROUGH_BYTES ? THOROUGH_LEVEL : QUICK_LEVEL;
        chunks.submit(
                (dense ? DENSE_MEMORY : 0) + 4L * (size + steps.length),
                () -> dense
                        ? new Chunk(
                                PackedCapture.DENSE,
                                new Section(size, DenseSpirv.encode(modules)),
                                Section.compress(steps, level))
                        : new Chunk(PackedCapture.FAST, fast(modules), Section.compress(steps, level)));
        script.reset();
        newModules.clear();
        newModuleBytes = 0;
    }

    private static Section fast(List<byte[]> modules) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (byte[] module : modules) {
            Leb128.write(joined, module.length);
            Leb128.writeBytes(joined, FastSpirv.encode(module).orElseThrow());
        }
        return Section.compress(joined.toByteArray(), QUICK_LEVEL);
    }

    private static void write(Chunk chunk, DataOutputStream sink) throws IOException {
        sink.write(chunk.method());
        chunk.modules().write(sink);
        chunk.script().write(sink);
    }
}
