package dev.preheat.bench;

import dev.preheat.n64.mupen.MoviePlayer;
import dev.preheat.n64.mupen.MupenSetup;
import dev.preheat.rom.N64Rom;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Usage: {@code AgainstMupen64plus FRAMES ROM… [-- MUPEN64PLUS OPTION…]}. Runs each ROM with no input and no renderer in both
 * emulators, as whole processes, and compares their speed and the states that they draw. Pin it to a core with {@code taskset}.
 */
public final class AgainstMupen64plus {
    private AgainstMupen64plus() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> words = List.of(arguments);
        int end = words.contains("--") ? words.indexOf("--") : words.size();
        MupenSetup mupen =
                new MupenSetup(words.subList(Math.min(end + 1, words.size()), words.size()), System.getenv());
        int frames = Integer.parseInt(arguments[0]);
        try (ProcessTimer timer = new ProcessTimer()) {
            for (String rom : words.subList(1, end)) {
                ProcessTimer.Timed ours =
                        timer.preheat("play", rom, "--headless", "--no-gpu", "--frames", arguments[0], "--json");
                Set<String> states = new HashSet<>();
                ours.json()
                        .get("states")
                        .forEach(state -> states.add(state.get("combine").asText()
                                + state.get("modes").asText()));
                System.out.printf(
                        "%s: Preheat %.0f fps, %d states; ",
                        Path.of(rom).getFileName(), frames / ours.seconds(), states.size());
                try (MoviePlayer player = new MoviePlayer(mupen, N64Rom.read(Path.of(rom)), timer.folder)) {
                    System.out.println(play(player, frames, states));
                }
            }
        }
    }

    private static String play(MoviePlayer player, int frames, Set<String> ours) throws InterruptedException {
        long start = System.nanoTime();
        try {
            Set<String> states = player.playWithoutInput(frames).stream()
                    .map(state -> state.combineHex() + state.modesHex())
                    .collect(Collectors.toSet());
            return "mupen64plus %.0f fps, %d states, %d of them the same"
                    .formatted(
                            frames * 1e9 / (System.nanoTime() - start),
                            states.size(),
                            states.stream().filter(ours::contains).count());
        } catch (IOException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
