package dev.preheat.rdna.trace;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.ZstdInputStream;
import dev.preheat.engine.GuestMemory;
import dev.preheat.rdna.CommandProcessor;
import dev.preheat.rdna.shader.Abi;
import dev.preheat.store.BadDataException;
import dev.preheat.store.Title;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A folder's {@code trace.json} and {@code data.bin.zst}, read and checked. docs/emulator-authors/pm4.md describes the format. */
public final class Trace {
    private static final int VERSION = 1;
    private static final int MAX_DATA_BYTES = 1 << 30;
    private static final long ADDRESS_LIMIT = Abi.ADDRESS_MASK + 1;

    private final Title title;
    private final List<Step> steps;

    private Trace(Title title, List<Step> steps) {
        this.title = title;
        this.steps = steps;
    }

    /** Throws, naming the file and the step, if either file is missing or malformed. */
    public static Trace read(Path folder) throws IOException {
        Path file = folder.resolve("trace.json");
        JsonNode document;
        try {
            document = new ObjectMapper().readTree(Files.readAllBytes(file));
        } catch (JacksonException e) {
            throw new BadDataException(file + " is not JSON: " + e.getOriginalMessage(), e);
        }
        if (document.path("version").asInt() != VERSION
                || !document.path("steps").isArray()) {
            throw new BadDataException(file + " is not a trace of version " + VERSION);
        }
        MemorySegment data = unpack(folder.resolve("data.bin.zst"));
        List<Step> steps = new ArrayList<>();
        for (JsonNode step : document.path("steps")) {
            try {
                steps.add(parse(step, data));
            } catch (IllegalArgumentException e) {
                throw new BadDataException(file + ", step " + (steps.size() + 1) + ": " + e.getMessage(), e);
            }
        }
        try {
            return new Trace(new Title("trace:" + document.path("name").asText()), steps);
        } catch (IllegalArgumentException e) {
            throw new BadDataException(file + " has an unusable name: " + e.getMessage(), e);
        }
    }

    private static MemorySegment unpack(Path file) throws IOException {
        byte[] data;
        try (InputStream packed = Files.newInputStream(file)) {
            try (InputStream in = new ZstdInputStream(packed)) {
                data = in.readNBytes(MAX_DATA_BYTES + 1);
            } catch (IOException e) {
                throw new BadDataException(file + " cannot be unpacked: " + e.getMessage(), e);
            }
        }
        if (data.length > MAX_DATA_BYTES) {
            throw new BadDataException(file + " unpacks to more than the limit of 1 GiB");
        }
        return MemorySegment.ofArray(data);
    }

    private static Step parse(JsonNode step, MemorySegment data) {
        long address = address(step);
        return switch (step.path("op").asText().toLowerCase(Locale.ROOT)) {
            case "map" -> new Step.Map(address, pages(step, address));
            case "unmap" -> new Step.Unmap(address, pages(step, address));
            case "write" -> new Step.Write(address, bytes(step, number(step, "length", 0, MAX_DATA_BYTES), data));
            case "submit" ->
                new Step.Submit(
                        address,
                        (int) number(step, "words", 0, Integer.MAX_VALUE),
                        choice(step, "queue", CommandProcessor.Queue.class),
                        number(step, "frame", 0, Long.MAX_VALUE));
            case "expect" -> expectation(step, address, data);
            default ->
                throw new IllegalArgumentException(
                        "there is no op '" + step.path("op").asText() + "'");
        };
    }

    private static Step expectation(JsonNode step, long address, MemorySegment data) {
        long length = number(step, "length", 1, MAX_DATA_BYTES);
        long rows = number(step, "rows", 1, MAX_DATA_BYTES);
        Step.Element type = choice(step, "type", Step.Element.class);
        if (length % type.bytes != 0 || !step.path("tolerance").isNumber()) {
            throw new IllegalArgumentException("an expectation needs whole elements and a tolerance");
        }
        return new Step.Expect(
                address,
                step.path("name").asText("memory"),
                bytes(step, length * rows, data),
                (int) rows,
                number(step, "pitch", 0, MAX_DATA_BYTES),
                type,
                step.path("tolerance").asDouble(),
                step.has("outliers") ? number(step, "outliers", 0, Long.MAX_VALUE) : 0);
    }

    private static long address(JsonNode step) {
        String text = step.path("address").asText().toLowerCase(Locale.ROOT);
        if (!text.matches("(0x)?[0-9a-f]{1,16}")) {
            throw new IllegalArgumentException("'address' must be a string of hex digits");
        }
        return Long.parseUnsignedLong(text.replace("0x", ""), 16) & Abi.ADDRESS_MASK;
    }

    private static long pages(JsonNode step, long address) {
        long length = number(step, "length", 1, ADDRESS_LIMIT - address);
        if ((address | length) % GuestMemory.PAGE_BYTES != 0) {
            throw new IllegalArgumentException("a mapping is whole pages of 4,096 bytes");
        }
        return length;
    }

    private static MemorySegment bytes(JsonNode step, long length, MemorySegment data) {
        long offset = number(step, "data", 0, MAX_DATA_BYTES);
        if (offset + length > data.byteSize()) {
            throw new IllegalArgumentException("its bytes run past the end of data.bin");
        }
        return data.asSlice(offset, length);
    }

    private static long number(JsonNode step, String field, long least, long most) {
        JsonNode value = step.path(field);
        if (!value.canConvertToExactIntegral()
                || !value.canConvertToLong()
                || value.asLong() < least
                || value.asLong() > most) {
            throw new IllegalArgumentException(
                    "'%s' must be a whole number from %d to %d".formatted(field, least, most));
        }
        return value.asLong();
    }

    private static <E extends Enum<E>> E choice(JsonNode step, String field, Class<E> choices) {
        String text = step.path(field).asText();
        return Arrays.stream(choices.getEnumConstants())
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no " + field + " '" + text + "'"));
    }

    /** What its pipelines are kept under. */
    public Title title() {
        return title;
    }

    /** The same frames with nothing read back between them, as an emulator would run them. */
    public Trace withoutExpectations() {
        return new Trace(
                title,
                steps.stream().filter(step -> !(step instanceof Step.Expect)).toList());
    }

    public List<Step> steps() {
        return List.copyOf(steps);
    }
}
