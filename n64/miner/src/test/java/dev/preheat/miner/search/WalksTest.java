package dev.preheat.miner.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.execution.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WalksTest {
    private final Walks walks = new Walks(_ -> 2);
    private final Route poor = Route.powerOn(Map.of());
    private final Route rich = Route.powerOn(Map.of());

    @Test
    void richSceneGoesFirst_butDoesNotStarveAPoorOne() {
        walks.start(poor, 20);
        walks.start(rich, 400);
        List<Route> order = new ArrayList<>();

        for (int job = 0; job < 3; job++) {
            Walks.Walk walk = walks.take().orElseThrow();
            order.add(walk.end());
            walks.resume(walk, walk.end(), 1);
        }

        assertThat(order).containsExactly(rich, poor, rich);
    }

    @Test
    void walkEnds_onlyAfterSoManyDryJobsInARow() {
        walks.start(poor, 1);

        for (int gained : new int[] {0, 1, 0, 0}) {
            walks.resume(walks.take().orElseThrow(), poor, gained);
        }

        assertThat(walks.take()).isEmpty();
    }

    @Test
    void walkThatGainedMore_isGivenUpLater() {
        Walks patient = new Walks(gain -> gain);
        patient.start(Route.powerOn(Map.of()), 1);
        patient.start(Route.powerOn(Map.of()), 4);
        List<Integer> gains = new ArrayList<>();

        for (Optional<Walks.Walk> walk = patient.take(); walk.isPresent(); walk = patient.take()) {
            gains.add(walk.get().gain());
            patient.resume(walk.get(), walk.get().end(), 0);
        }

        assertThat(gains).containsExactlyInAnyOrder(1, 4, 4, 4, 4);
    }
}
