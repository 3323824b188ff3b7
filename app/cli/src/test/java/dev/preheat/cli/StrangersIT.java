package dev.preheat.cli;

import static dev.preheat.cli.Fixtures.RADV;
import static dev.preheat.cli.Fixtures.computes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.preheat.hub.Hub;
import dev.preheat.layer.Layer;
import dev.preheat.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a stranger's entries can cost a player, and how the worker that compiles them is confined. */
class StrangersIT {
    /** Perl that listens on an abstract socket of sequenced packets. */
    private static final String LISTEN =
            "$name = pack(q(Sxa*), 1, qq(test-$$)); socket(S, 1, 5, 0) && bind(S, $name) && listen(S, 1) or die;";

    @TempDir
    Path folder;

    private Hub hub;

    @BeforeEach
    void startHub() throws IOException {
        hub = Hub.start(new Home(folder.resolve("hub")));
    }

    @AfterEach
    void stopHub() throws IOException {
        hub.close();
    }

    private Computer player() throws IOException {
        return new Computer(folder, RADV).with(hub);
    }

    /** As where user namespaces are restricted. */
    private Computer withBrokenBubblewrap(Computer computer) throws IOException {
        Path programs = Files.createTempDirectory(folder, "bin");
        Files.createSymbolicLink(programs.resolve("bwrap"), Path.of("/bin/false"));
        return computer.with(Map.of("PATH", programs + ":" + System.getenv("PATH")));
    }

    @Test
    void keyWhosePipelinesNeverEnd_costsANewcomerNoneOfAnHonestKeys() throws Exception {
        player().play("compute:0xBAD0002");
        player().play(computes(5));
        Computer newcomer = player().configured("wait = 10 min", "timeout = 10 min", "threads = 1")
                .with(Fixtures.faultLayer());

        assertThat(newcomer.play(computes(5)).count("hits")).isEqualTo(5);
    }

    @Test
    void withoutBubblewrap_landlockConfines_andStrangersEntriesHit() throws Exception {
        Computer newcomer = withBrokenBubblewrap(player());
        assumeTrue(newcomer.json("doctor").get("confined").asBoolean(), "this kernel has no Landlock");
        player().play("compute:1", "pass");

        assertThat(newcomer.json("doctor").get("confinement").asText()).contains("Landlock");
        assertThat(newcomer.play("compute:1", "pass").count("hits")).isEqualTo(2);
    }

    @Test
    void landlock_keepsAProgramFromTheUsersFilesAndTheNetwork() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "mine");
        List<String> confine =
                List.of(Layer.confineProgram(new Home(folder)).toString(), "-r", "/usr", "-r", "/dev/null", "--");
        assumeTrue(confined(confine, "true").status() == 0, "this kernel has no Landlock");

        for (String script : List.of(
                "cat '" + secret + "'",
                "echo > '" + folder + "/new'",
                "exec 3<>/dev/tcp/127.0.0.1/" + hub.url().getPort(),
                "perl -e '" + LISTEN + "socket(C, 1, 5, 0) && connect(C, $name) or die'")) {
            assertThat(confined(List.of(), script).status()).as(script).isZero();
            assertThat(confined(confine, script).status()).as(script).isNotZero();
        }
    }

    @Test
    void landlock_allowsWhatCudaNeedsToStart() throws Exception {
        List<String> confine = List.of(
                Layer.confineProgram(new Home(folder)).toString(),
                "-r",
                "/usr",
                "-r",
                "/dev/null",
                "-w",
                "/proc/self/task",
                "--");
        assumeTrue(confined(confine, "true").status() == 0, "this kernel has no Landlock");

        assertThat(confined(confine, "echo named > /proc/self/task/$$/comm").status())
                .isZero();
        assertThat(confined(confine, "perl -e '" + LISTEN + "'").status()).isZero();
    }

    private static Outcome confined(List<String> confine, String script) throws Exception {
        return Outcome.of(new ProcessBuilder(Stream.concat(confine.stream(), Stream.of("/usr/bin/bash", "-c", script))
                .toList()));
    }

    @Test
    void withNoConfinement_onlyOwnEntriesAreCompiled_andThePlayerIsTold() throws Exception {
        player().play("compute:1");
        Computer newcomer = withBrokenBubblewrap(player());
        Path layer = Layer.confineProgram(new Home(newcomer.home));
        Files.writeString(layer, "#!/bin/sh\nexit 1\n"); // As on a kernel without Landlock.
        newcomer.record("compute:2");

        Computer.Play play = newcomer.play("compute:1", "compute:2");

        assertThat(play.outcome().lines()).containsExactly("miss", "hit");
        assertThat(play.outcome().stderr()).contains("only your own and trusted pipelines");
    }
}
