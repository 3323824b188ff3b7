package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Guest.GameFile;
import dev.preheat.miner.execution.Intervention;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.n64.Input;
import dev.preheat.n64.InputLog;
import java.util.ArrayList;
import java.util.List;

/** A route in words, such as "wait 30 frames, Start, Down ×2, A". */
public final class RouteDescription {
    /** By bit, from the highest. */
    private static final List<String> BUTTONS = List.of(
            "A", "B", "Z", "Start", "Up", "Down", "Left", "Right", "", "", "L", "R", "C-up", "C-down", "C-left",
            "C-right");

    /** A shorter press is a tap, and a shorter rest is the gap between two. */
    private static final int LONG_FRAMES = 20;

    private static final int MAX_STEPS = 24;

    private RouteDescription() {}

    public static String of(Route route) {
        List<String> parts = new ArrayList<>();
        if (!route.save.isEmpty()) {
            parts.add("Starts from a save in which " + route.save.size() + " bytes are not blank.");
        }
        List<String> steps = steps(route);
        parts.add(steps.size() > MAX_STEPS ? "After " + (steps.size() - MAX_STEPS) + " other steps:" : "Input:");
        List<String> shown = steps.subList(Math.max(0, steps.size() - MAX_STEPS), steps.size());
        parts.add(shown.isEmpty() ? "none." : String.join(", ", shown) + ".");
        for (Route segment : route.segments()) {
            if (segment.intervention != null) {
                parts.add("After frame %d, %s.".formatted(segment.frames, describe(segment.intervention)));
            }
        }
        return String.join(" ", parts);
    }

    private static String describe(Intervention intervention) {
        return switch (intervention) {
            case Intervention.Overwrite(Symbol.Variable variable, long bits) ->
                "the variable at %06x is set to %d".formatted(variable.address(), bits);
            case Intervention.OverwriteAtSite(int site, Symbol.Argument argument, long bits) ->
                "the function at %08x is called with %d as argument %d".formatted(site, bits, argument.index() + 1);
            case Intervention.OverwriteAtSite(int site, Symbol variable, long bits) ->
                "the variable at %06x is set to %d as the code at %08x reads it"
                        .formatted(((Symbol.Variable) variable).address(), bits, site);
            case Intervention.Substitution(GameFile asked, GameFile given) ->
                "the game is given the file at %x for the one at %x".formatted(given.start(), asked.start());
        };
    }

    private static List<String> steps(Route route) {
        List<String> steps = new ArrayList<>();
        String last = "";
        int times = 0;
        for (InputLog.Step step : N64Controls.logOf(route.allInputs()).steps()) {
            String words = describe(step);
            if (words.equals(last) && !words.isEmpty()) {
                steps.set(steps.size() - 1, words + " ×" + ++times);
            } else if (!words.isEmpty()) {
                steps.add(words);
                last = words;
                times = 1;
            }
        }
        return steps;
    }

    private static String describe(InputLog.Step step) {
        Input input = step.input();
        List<String> held = new ArrayList<>();
        for (int i = 0; i < BUTTONS.size(); i++) {
            if ((input.buttons() & (Input.A >> i)) != 0) {
                held.add(BUTTONS.get(i));
            }
        }
        if (input.x() != 0 || input.y() != 0) {
            held.add("stick (" + input.x() + " " + input.y() + ")");
        }
        if (step.frames() < LONG_FRAMES) {
            return String.join("+", held);
        }
        return (held.isEmpty() ? "wait" : String.join("+", held) + " for") + " " + step.frames() + " frames";
    }
}
