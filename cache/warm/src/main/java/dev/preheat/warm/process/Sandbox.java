package dev.preheat.warm.process;

import dev.preheat.layer.DriverEnvironment;
import dev.preheat.store.Home;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The command lines that confine the worker. It may read the system, the driver, Java and Preheat, and nothing else. */
final class Sandbox {
    private static final List<String> SYSTEM_FOLDERS = List.of(
            "/usr",
            "/bin",
            "/lib",
            "/lib32",
            "/lib64",
            "/opt",
            "/sys",
            "/nix/store",
            "/run/opengl-driver",
            "/etc/vulkan",
            "/etc/nvidia",
            "/etc/glvnd",
            "/etc/alternatives",
            "/etc/ld.so.cache");

    /** Variables that list files or folders which the loader or the driver reads. */
    private static final List<String> PATH_VARIABLES = List.of(
            "VK_DRIVER_FILES",
            "VK_ICD_FILENAMES",
            "VK_ADD_DRIVER_FILES",
            "VK_LAYER_PATH",
            "VK_ADD_LAYER_PATH",
            "LD_LIBRARY_PATH",
            "LD_PRELOAD",
            "DRIRC_CONFIGDIR");

    private final List<Path> readable = new ArrayList<>();

    /** @param environment the worker's */
    Sandbox(Map<String, String> environment, List<Path> ownFiles) throws IOException {
        Set<Path> wanted = new LinkedHashSet<>();
        SYSTEM_FOLDERS.forEach(folder -> wanted.add(Path.of(folder)));
        wanted.addAll(ownFiles);
        wanted.addAll(driverFiles(environment));
        // A library path may name the user's whole folder, by the game's idea of where that is or by ours.
        List<Path> userFolders = List.of(Home.userFolder(environment), Home.userFolder(System.getenv()));
        wanted.removeIf(
                path -> !Files.exists(path) || userFolders.stream().anyMatch(folder -> folder.startsWith(path)));
        for (Path path : wanted) {
            if (wanted.stream().noneMatch(other -> path.startsWith(other) && !other.equals(path))) {
                readable.add(path);
            }
        }
    }

    /** The words to put before a command. */
    List<String> withBubblewrap(Path program) throws IOException {
        List<String> words =
                new ArrayList<>(List.of(program.toString(), "--unshare-all", "--cap-drop", "ALL", "--die-with-parent"));
        words.addAll(List.of("--new-session", "--chdir", "/", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"));
        readable.forEach(path -> words.addAll(List.of("--ro-bind", path.toString(), path.toString())));
        devices("{dri,dxg,nvidia*}")
                .forEach(path -> words.addAll(List.of("--dev-bind", path.toString(), path.toString())));
        words.add("--");
        return words;
    }

    /** The same for the layer's {@code confine.c}. {@code scratch} is the one folder in which the command may write. */
    List<String> withLandlock(Path program, Path scratch) throws IOException {
        List<String> words = new ArrayList<>(List.of(program.toString(), "-r", "/proc", "-w", scratch.toString()));
        // CUDA, which NVIDIA's ray tracing needs, does not start unless it can name its threads there.
        words.addAll(List.of("-w", "/proc/self/task"));
        readable.forEach(path -> words.addAll(List.of("-r", path.toString())));
        devices("{dri,dxg,nvidia*,null,zero,random,urandom}")
                .forEach(path -> words.addAll(List.of("-w", path.toString())));
        words.add("--");
        return words;
    }

    private static List<Path> devices(String glob) throws IOException {
        List<Path> devices = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(Path.of("/dev"), glob)) {
            found.forEach(devices::add);
        }
        return devices;
    }

    private static List<Path> driverFiles(Map<String, String> environment) throws IOException {
        DriverEnvironment driver = DriverEnvironment.of("", environment);
        List<Path> paths = new ArrayList<>(DriverFiles.manifestFolders(environment));
        paths.addAll(driver.settingsFiles());
        driver.variables().forEach((name, value) -> {
            if (DriverEnvironment.namesFile(name) && Files.isRegularFile(Path.of(value))) {
                paths.add(Path.of(value).toAbsolutePath());
            }
        });
        for (String variable : PATH_VARIABLES) {
            paths.addAll(DriverFiles.paths(
                    environment.getOrDefault(variable, ""), variable.equals("LD_PRELOAD") ? "[: ]" : ":"));
        }
        paths.addAll(DriverFiles.libraryFolders(environment));
        return paths;
    }
}
