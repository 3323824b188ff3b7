package dev.preheat.cli;

import dev.preheat.demo.Demo;
import dev.preheat.launch.PlayReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show two players sharing shaders through a hub, on this machine.")
final class DemoCommand implements Callable<Integer> {
    @Mixin
    private CommonOptions options;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path launcher = Path.of(System.getProperty("preheat.install"), "bin/preheat");
        List<Demo.Comparison> comparisons = Demo.run(launcher, System.getenv(), Console::warn);
        options.print(
                Map.of("comparisons", comparisons),
                comparisons.stream().map(DemoCommand::table).collect(Collectors.joining("\n")));
        return 0;
    }

    private static String table(Demo.Comparison comparison) {
        PlayReport first = comparison.first();
        PlayReport second = comparison.second();
        return "\n" + comparison.heading()
                + row("", "first player", "second player")
                + row("pipelines", first.pipelines(), second.pipelines())
                + row("known beforehand", first.known(), second.known())
                + row("compiled beforehand", first.served(), second.served())
                + row("stalls", first.stalls(), second.stalls())
                + row("time creating them", milliseconds(first.createMs()), milliseconds(second.createMs()));
    }

    private static String row(String label, Object first, Object second) {
        return String.format(Locale.ROOT, "%n  %-22s%14s%15s", label, first, second);
    }

    private static String milliseconds(double value) {
        return String.format(Locale.ROOT, "%.2f ms", value);
    }
}
