package dev.preheat.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.preheat.spirv.ShaderCompiler;
import dev.preheat.spirv.ShaderStage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The programs, shaders and drivers that the tests of the whole product use. Each is built once. */
final class Fixtures {
    static final Path CHECKOUT = Path.of(System.getProperty("preheat.checkout"));

    /** One for each JVM of the tests, so that none runs a file that another is still writing. */
    static final Path FOLDER = CHECKOUT.resolve(
            "app/cli/target/fixtures/" + ProcessHandle.current().pid());

    static final Path DRIVERS = Path.of("/usr/share/vulkan/icd.d");

    /** Draws, and keeps no pipeline cache. */
    static final Map<String, String> LAVAPIPE = Map.of("VK_DRIVER_FILES", DRIVERS + "/lvp_icd.x86_64.json");

    /** AMD's real compiler with no GPU. It cannot draw. */
    static final Map<String, String> RADV = Map.of(
            "VK_DRIVER_FILES",
            DRIVERS + "/radeon_icd.x86_64.json:" + DRIVERS + "/radeon_icd.i686.json",
            "RADV_FORCE_FAMILY",
            "navi21",
            "RADV_PERFTEST",
            "rt",
            "MESA_SHADER_CACHE_DISABLE",
            "true");

    private static final Map<String, Path> BUILT = new HashMap<>();

    private Fixtures() {}

    /** A file in the folder that PREHEAT_TEST_DATA names. Without it the test is skipped. */
    static Path shared(String name) {
        String folder = System.getenv("PREHEAT_TEST_DATA");
        assumeTrue(folder != null && Files.exists(Path.of(folder, name)), "needs " + name + " under PREHEAT_TEST_DATA");
        return Path.of(folder, name);
    }

    /** The command line of game.c. */
    static List<String> game(String... steps) throws Exception {
        return gameOf(64, steps);
    }

    /** The steps that make so many different compute pipelines. */
    static String[] computes(int count) {
        return IntStream.range(0, count)
                .mapToObj(constant -> "compute:" + constant)
                .toArray(String[]::new);
    }

    static List<String> gameOf(int bits, String... steps) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                compile("game" + bits, "game.c", "-m" + bits, "-l:libvulkan.so.1")
                        .toString(),
                shaders().toString()));
        command.addAll(List.of(steps));
        return command;
    }

    /** The variables that put fault_layer.c above the driver. */
    static Map<String, String> faultLayer() throws Exception {
        Path library = compile("faults/fault.so", "fault_layer.c", "-shared", "-fPIC");
        Files.writeString(library.resolveSibling("fault.json"), """
                {"file_format_version": "1.2.0", "layer": {"name": "VK_LAYER_fault", "type": "GLOBAL",
                 "library_path": "./fault.so", "api_version": "1.4.0", "implementation_version": "1", "description": "-"}}
                """);
        return Map.of("VK_ADD_LAYER_PATH", library.getParent().toString(), "VK_INSTANCE_LAYERS", "VK_LAYER_fault");
    }

    static Path compile(String output, String source, String... flags) throws Exception {
        if (!BUILT.containsKey(output)) {
            Path built = FOLDER.resolve(output);
            Files.createDirectories(built.getParent());
            List<String> command = new ArrayList<>(List.of(
                    "cc",
                    "-Wall",
                    "-Wextra",
                    "-Werror",
                    "-Wno-missing-field-initializers",
                    "-D_GNU_SOURCE",
                    "-idirafter",
                    "/usr/include/x86_64-linux-gnu",
                    "-I" + CHECKOUT.resolve("cache/layer/src/main/c"),
                    "-o",
                    built.toString(),
                    CHECKOUT.resolve("app/cli/src/test/c").resolve(source).toString()));
            command.addAll(List.of(flags));
            Outcome.of(new ProcessBuilder(command)).expectSuccess();
            BUILT.put(output, built);
        }
        return BUILT.get(output);
    }

    static Path shaders() throws Exception {
        Path folder = FOLDER.resolve("shaders");
        if (BUILT.put("shaders", folder) == null) {
            Files.createDirectories(folder);
            shader(
                    "comp",
                    ShaderStage.COMPUTE,
                    "layout(constant_id = 0) const uint k = 0; layout(binding = 0) buffer B { uint b[]; }; void main() { b[gl_GlobalInvocationID.x] *= k; }");
            shader("vert", ShaderStage.VERTEX, "void main() { gl_Position = vec4(gl_VertexIndex, 0, 0, 1); }");
            shader(
                    "frag",
                    ShaderStage.FRAGMENT,
                    "layout(location = 0) out vec4 c; void main() { c = sin(gl_FragCoord); }");
            shader(
                    "rgen",
                    ShaderStage.ofSuffix("rgen").orElseThrow(),
                    "#extension GL_EXT_ray_tracing : require\nlayout(binding = 0) buffer B { uint b[]; }; void main() { b[gl_LaunchIDEXT.x] = 1; }");
        }
        return folder;
    }

    private static void shader(String name, ShaderStage stage, String source) throws Exception {
        Files.write(
                FOLDER.resolve("shaders/" + name + ".spv"), ShaderCompiler.compile(stage, "#version 460\n" + source));
    }
}
