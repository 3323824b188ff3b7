package dev.preheat.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preheat.formats.TitleSummary;
import dev.preheat.store.Store;
import dev.preheat.store.Title;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show what is stored for a title.")
final class StatusCommand implements Callable<Integer> {
    record Result(@JsonUnwrapped TitleSummary summary, List<TitleSummary.Sizes> kinds) {}

    private static final String ROW = "%-8s %9s %10s %10s %10s";

    @Mixin
    private CommonOptions options;

    @Mixin
    private TitleOptions title;

    @Override
    public Integer call() throws IOException {
        Title game = title.get();
        try (Store store = Store.open(options.home())) {
            Result result = new Result(TitleSummary.of(store, game), TitleSummary.sizes(store, game));
            options.print(result, result.kinds().isEmpty() ? "Nothing is stored for " + game + "." : describe(result));
        }
        return 0;
    }

    private static String describe(Result result) {
        TitleSummary summary = result.summary();
        StringJoiner text = new StringJoiner("\n");
        text.add("%s: %s pipelines, %s modules, %s\n"
                .formatted(summary.title(), summary.pipelines(), summary.modules(), Console.bytes(summary.bytes())));
        text.add(ROW.formatted("kind", "blobs", "raw", "distinct", "stored"));
        for (TitleSummary.Sizes sizes : result.kinds()) {
            text.add(ROW.formatted(
                    sizes.kind(),
                    sizes.blobs(),
                    Console.bytes(sizes.rawBytes()),
                    Console.bytes(sizes.distinctBytes()),
                    Console.bytes(sizes.storedBytes())));
        }
        text.add("\n  entries  target");
        summary.entries().forEach((target, count) -> text.add("%9s  %s".formatted(count, target)));
        return text.toString();
    }
}
