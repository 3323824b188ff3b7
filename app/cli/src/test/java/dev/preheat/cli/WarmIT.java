package dev.preheat.cli;

import static dev.preheat.cli.Fixtures.LAVAPIPE;
import static dev.preheat.cli.Fixtures.RADV;
import static dev.preheat.cli.Fixtures.computes;
import static dev.preheat.cli.Fixtures.game;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.preheat.hub.Hub;
import dev.preheat.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmIT {
    @TempDir
    Path folder;

    private static List<Integer> counts(JsonNode result) {
        return Stream.of("pipelines", "compiled", "cached", "skipped", "failed")
                .map(name -> result.required(name).asInt())
                .toList();
    }

    /** What the fault layer saw the last worker compile. */
    private static List<String> attempts(Computer computer) throws IOException {
        return Files.readAllLines(computer.home.resolve("worker.log")).stream()
                .filter(line -> line.startsWith("compiling"))
                .toList();
    }

    @Test
    void secondWarm_compilesNothing_andAnotherDriverCompilesAll() throws Exception {
        Computer computer = new Computer(folder, RADV);
        computer.record(computes(5));

        assertThat(computer.json("status", "--title", "game").get("warm").asBoolean())
                .isFalse();
        assertThat(counts(computer.warm())).containsExactly(5, 5, 0, 0, 0);
        assertThat(computer.json("status", "--title", "game").get("warm").asBoolean())
                .isTrue();
        assertThat(counts(computer.warm())).containsExactly(5, 0, 5, 0, 0);
        assertThat(counts(computer.with(Map.of("RADV_FORCE_FAMILY", "navi10")).warm()))
                .containsExactly(5, 5, 0, 0, 0);
        assertThat(counts(computer.with(RADV).warm())).containsExactly(5, 0, 5, 0, 0);
    }

    @Test
    void stamp_sparesTheWorkerUntilALibraryOfTheDriverChanges() throws Exception {
        Computer computer = new Computer(folder, RADV).with(Fixtures.faultLayer());
        computer.record("compute:1");
        computer.warm();
        Path log = computer.home.resolve("worker.log");
        Files.delete(log);

        computer.warm();
        assertThat(log).doesNotExist();

        Files.setLastModifiedTime(Fixtures.FOLDER.resolve("faults/fault.so"), FileTime.from(Instant.now()));
        computer.warm();
        assertThat(log).exists();
    }

    @Test
    void driverThatCrashesHangsAndLeaks_losesExactlyThosePipelines() throws Exception {
        Computer computer = new Computer(folder, RADV).configured("patience = 4 s", "memory = 400 MB", "threads = 4");
        computer.record(
                "compute:1",
                "compute:0xBAD0001",
                "compute:2",
                "compute:0xBAD0002",
                "compute:3",
                "compute:0xBAD0003",
                "compute:0xBAD0004",
                "compute:4",
                "pass");
        computer.with(Fixtures.faultLayer());

        JsonNode first = computer.warm();

        assertThat(counts(first)).containsExactly(9, 5, 0, 0, 4);
        assertThat(first.get("failedBecause").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "the driver crashed",
                        "the driver hung",
                        "the driver ran out of memory",
                        "vkCreateComputePipelines failed: VkResult -13");
        assertThat(computer.play("compute:1", "compute:2", "compute:3", "compute:4", "compute:5")
                        .outcome()
                        .lines())
                .containsExactly("hit", "hit", "hit", "hit", "miss");
        assertThat(counts(computer.warm())).containsExactly(10, 0, 6, 0, 4);
    }

    @Test
    void driverThatRefusesAnExtensionWhichItOffers_compilesWithoutIt() throws Exception {
        Computer recorder = new Computer(folder, RADV);
        recorder.record(computes(3));
        Path archive = folder.resolve("game.foz");
        recorder.json("export", "--title", "game", "--format", "foz", "-o", archive);
        Computer computer =
                new Computer(folder, RADV).with(Fixtures.faultLayer()).with(Map.of("FAULT_REFUSE", "VK_KHR_swapchain"));
        computer.json("import", "--title", "game", archive);

        assertThat(counts(computer.warm())).containsExactly(3, 3, 0, 0, 0);
        assertThat(computer.home.resolve("worker.log")).content().contains("trying without VK_KHR_swapchain");
    }

    @Test
    void interrupt_keepsWhatIsDone() throws Exception {
        Computer computer = new Computer(folder, RADV);
        computer.record(computes(40));
        computer.with(Fixtures.faultLayer()).with(Map.of("FAULT_DELAY", "300"));
        Process warm =
                computer.command("warm", "--title", "game", "--threads", 1).start();
        Computer.await(() -> Files.exists(computer.home.resolve("worker.log"))
                && attempts(computer).size() >= 3);

        warm.toHandle().destroy();
        warm.waitFor();

        int attempted = attempts(computer).size();
        assertThat(computer.with(Map.of("FAULT_DELAY", "0"))
                        .warm()
                        .get("cached")
                        .asInt())
                .isBetween(attempted - 2, 39)
                .isPositive();
    }

    @Test
    void worker_seesNoUserFileAndNoNetwork_andIsIdleBehindAGame() throws Exception {
        Computer computer = new Computer(folder, RADV);
        assumeTrue(computer.json("doctor").get("confined").asBoolean(), "bubblewrap does not work here");
        computer.record("compute:0xBAD0002");
        Process run = computer.with(Fixtures.faultLayer()).start(List.of("cat"), "--no-wait");
        Computer.await(() -> Files.exists(computer.home.resolve("worker.log"))
                && !attempts(computer).isEmpty());

        Path worker = run.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .filter(process -> process.parent()
                        .flatMap(parent -> parent.info().command())
                        .orElse("")
                        .endsWith("/bwrap"))
                .map(process -> Path.of("/proc/" + process.pid()))
                .findFirst()
                .orElseThrow();

        assertThat(worker.resolve("root/usr")).exists();
        assertThat(worker.resolve("root" + computer.home)).doesNotExist();
        assertThat(Files.readAllLines(worker.resolve("net/dev")).stream().filter(line -> line.contains(":")))
                .isNotEmpty()
                .noneMatch(line -> line.matches("\\s*(eth|en|wl).*"));
        assertThat(Files.readSymbolicLink(worker.resolve("ns/net")))
                .isNotEqualTo(Files.readSymbolicLink(Path.of("/proc/self/ns/net")));
        assertThat(Outcome.of(new ProcessBuilder(
                                "chrt", "-p", worker.getFileName().toString()))
                        .stdout())
                .contains("SCHED_IDLE");
        computer.finish(run);
        Computer.await(() -> !Files.exists(worker.resolve("root")));
    }

    @Test
    void noWait_startsAtOnce_andWhatIsCompiledReachesTheRunningGame() throws Exception {
        Computer computer = new Computer(folder, RADV);
        computer.record(computes(4));
        computer.with(Fixtures.faultLayer()).with(Map.of("FAULT_DELAY", "500"));

        Process run = computer.start(game("wait", "compute:3"), "--no-wait");
        assertThat(run.inputReader(UTF_8).readLine()).isEqualTo("waiting");
        assertThat(computer.compiledRows()).isLessThan(5);
        Computer.await(() -> computer.compiledRows() == 5); // The module's identifier has a row too.

        assertThat(computer.finish(run).outcome().lines()).containsExactly("hit");
    }

    @Test
    void waitLimit_startsTheGameWhileAWarmIsStuck() throws Exception {
        Computer computer = new Computer(folder, RADV).configured("wait = 1 s");
        computer.record("compute:0xBAD0002");

        assertThat(computer.with(Fixtures.faultLayer())
                        .play(List.of("echo", "started"))
                        .outcome()
                        .lines())
                .containsExactly("started");
    }

    @Test
    void pipelinesFoundUnderAnotherProfile_areCompiledUnderThisMachines() throws Exception {
        try (Hub hub = Hub.start(new Home(folder.resolve("hub")))) {
            Computer robust = new Computer(folder, RADV).with(hub).with(Map.of("GAME_ROBUST", "1"));
            robust.play("compute:1");
            new Computer(folder, RADV).with(hub).play("compute:2", "compute:3");

            assertThat(robust.play("compute:2", "compute:3").outcome().lines()).containsExactly("hit", "hit");
        }
    }

    @Test
    void whatTheDeviceLacks_isSkippedByReason_andSkippingAllIsAnError() throws Exception {
        Computer computer = new Computer(folder, RADV);
        computer.record("rays");

        Outcome warm = computer.with(LAVAPIPE).attempt("warm", "--title", "game", "--json");

        assertThat(warm.status()).isEqualTo(1);
        assertThat(warm.json().get("skippedBecause").toString()).contains("needs VK_KHR_ray_tracing_pipeline");
    }

    @Test
    void rayTracingFromAFossilizeArchive_isCompiled_thoughItsProfileListsNoExtension() throws Exception {
        Computer computer = new Computer(folder, RADV);
        computer.record("rays", "compute:1");
        Path archive = folder.resolve("game.foz");
        computer.json("export", "--title", "game", "--format", "foz", "-o", archive);
        computer.json("import", "--title", "imported", archive);

        assertThat(counts(computer.json("warm", "--title", "imported"))).containsExactly(2, 2, 0, 0, 0);
    }

    @Test
    void sampleArchives_warmInFullOnRadv_butForAFeatureThatZinkNeeds() throws Exception {
        Computer computer = new Computer(folder, RADV);
        computer.json("import", "--title", "game", Fixtures.shared("data/foz/sascha"));
        computer.json("import", "--title", "zink", Fixtures.shared("data/foz/glmark2.foz"));

        assertThat(counts(computer.warm())).containsExactly(153, 153, 0, 0, 0);
        Outcome zink = computer.attempt("warm", "--title", "zink");
        assertThat(zink.status()).isEqualTo(1);
        assertThat(zink.stdout()).contains("needs extendedDynamicState3DepthClampEnable");
    }

    @Test
    void worker_givesTheValidationLayerNothingToReport() throws Exception {
        Computer computer = new Computer(folder, LAVAPIPE);
        computer.record("compute:1", "pass", "rendering", "discard");

        assertThat(counts(computer.with(
                                Map.of("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG", "layer"))
                        .warm()))
                .containsExactly(4, 4, 0, 0, 0);
        assertThat(computer.home.resolve("worker.log"))
                .content()
                .contains("VK_LAYER_KHRONOS_validation")
                .doesNotContain("VUID");
    }

    @Test
    void doctor_saysWhetherWarmingHelps() throws Exception {
        JsonNode radv = new Computer(folder, RADV).json("doctor");
        JsonNode lavapipe = new Computer(folder, LAVAPIPE).json("doctor");
        Outcome none = new Computer(folder, Map.of("VK_DRIVER_FILES", "/nowhere.json")).attempt("doctor");

        assertThat(radv.get("driver").asText()).contains("RADV");
        assertThat(List.of(
                        radv.get("layerLoads"),
                        radv.get("warmingHelps"),
                        lavapipe.get("layerLoads"),
                        lavapipe.get("warmingHelps")))
                .extracting(JsonNode::asBoolean)
                .containsExactly(true, true, true, false);
        assertThat(none.status()).isEqualTo(1);
        assertThat(none.stdout()).contains("no Vulkan driver");
    }
}
