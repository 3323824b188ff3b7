package dev.preheat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class N64CommandsIT {
    private static final Path CHECKOUT = Path.of(System.getProperty("preheat.checkout"));
    private static final Path MAZE = CHECKOUT.resolve("examples/maze/maze-a.z64");

    @TempDir
    Path folder;

    private Process start(Object... words) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(CHECKOUT.resolve("preheat").toString()));
        Stream.of(words).map(String::valueOf).forEach(command::add);
        command.addAll(List.of("--json", "--home", folder.resolve("home").toString()));
        return new ProcessBuilder(command).start();
    }

    private JsonNode run(Object... words) throws IOException, InterruptedException {
        Process process = start(words);
        JsonNode result = new ObjectMapper().readTree(process.getInputStream());
        assertThat(process.waitFor()).isZero();
        return result;
    }

    @Test
    void interruptedMine_reportsWitnessesThatPlay_andKeysCanBeExported() throws Exception {
        Process mine = start("mine", MAZE, "--seconds", 600);
        while (!requireNonNull(mine.errorReader(UTF_8).readLine()).matches(".* (?:[6-9]|\\d\\d) states")) {
            assertThat(mine.isAlive()).isTrue();
        }
        mine.toHandle().destroy();
        JsonNode state =
                new ObjectMapper().readTree(mine.getInputStream()).get("states").get(0);
        JsonNode witness = state.get("witness");

        JsonNode played = run(
                "play",
                MAZE,
                "--headless",
                "--frames",
                witness.get("frames"),
                "--input",
                witness.get("input").asText(),
                "--save",
                witness.get("save").asText());
        run("export", "--rom", MAZE, "--format", "gliden64", "-o", folder);

        assertThat(played.get("states").findValues("combine")).contains(state.get("combine"));
        assertThat(folder).isDirectoryContaining("glob:**/GLideN64.*.OpenGL.keys");
    }

    @Test
    void fileThatIsNoRom_isNamedAsSuch() throws Exception {
        Process mine = start("mine", Files.writeString(folder.resolve("notes.z64"), "hello ".repeat(1000)));
        assertThat(mine.getErrorStream()).asString(UTF_8).contains("notes.z64: is not an N64 ROM");
        assertThat(mine.waitFor()).isOne();
    }
}
