package dev.preheat.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The home's {@code preheat.conf}: lines of {@code name = value}, with {@code #} for comments. */
public final class Settings {
    private final Path file;
    private final Map<String, String> values;

    private Settings(Path file, Map<String, String> values) {
        this.file = file;
        this.values = values;
    }

    /** A home with no such file has every default. */
    public static Settings of(Home home) throws IOException {
        Path file = home.resolve("preheat.conf");
        Map<String, String> values = new HashMap<>();
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        if (text.indexOf('\0') >= 0) {
            throw new BadDataException(file + ": not UTF-8 text; it may have been saved as UTF-16");
        }
        for (String line : text.replace("\uFEFF", "").lines().map(String::strip).toList()) {
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String[] parts = line.split("=", 2);
            if (parts.length != 2) {
                throw new BadDataException(file + ": expected 'name = value', found '" + line + "'");
            }
            values.put(
                    parts[0].strip().toLowerCase(Locale.ROOT), parts[1].strip().replaceAll("^\"(.*)\"$", "$1"));
        }
        return new Settings(file, values);
    }

    /** Returns a setting as {@code parser} reads it. What the parser refuses is reported with the file's name. */
    public <T> Optional<T> get(String name, Function<String, T> parser) throws BadDataException {
        String value = values.getOrDefault(name, "");
        try {
            return value.isEmpty() ? Optional.empty() : Optional.of(parser.apply(value));
        } catch (IllegalArgumentException e) {
            throw new BadDataException(file + ": " + name + " = " + value + ": " + e.getMessage(), e);
        }
    }
}
