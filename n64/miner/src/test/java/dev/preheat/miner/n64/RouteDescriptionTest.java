package dev.preheat.miner.n64;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.execution.Intervention;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.n64.InputLog;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RouteDescriptionTest {
    @Test
    void tapsAreCounted_gapsLeftOut_andAnOverwriteIsTold() throws IOException {
        long[] inputs = N64Controls.inputsOf(
                InputLog.parse("30:0:0:0 2:0400:0:0 2:0:0:0 2:0400:0:0 2:0:0:0 1:8020:0:0 40:0:80:-3", "test"));
        Route route = Route.powerOn(Map.of(0, 1, 1, 2))
                .then(inputs, inputs.length)
                .overwriting(new Symbol.Variable(0x1234, 8, false), 5)
                .then(inputs, 1)
                .then(new Intervention.OverwriteAtSite(0x8000_0400, new Symbol.Variable(0x40, 32, false), 2))
                .then(new Intervention.OverwriteAtSite(0x8000_0800, new Symbol.Argument(0x8000_0800, 0), 3));

        assertThat(RouteDescription.of(route))
                .isEqualTo("Starts from a save in which 2 bytes are not blank."
                        + " Input: wait 30 frames, Down ×2, A+L, stick (80 -3) for 40 frames."
                        + " After frame 79, the variable at 001234 is set to 5."
                        + " After frame 80, the variable at 000040 is set to 2 as the code at 80000400 reads it."
                        + " After frame 80, the function at 80000800 is called with 3 as argument 1.");
    }
}
