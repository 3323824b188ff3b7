package dev.preheat.miner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.execution.Guest;
import dev.preheat.miner.search.Findings;
import dev.preheat.store.Blob;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CampaignTest {
    private static List<Findings.Finding> mine(Supplier<Guest> game, Strategy strategy) {
        Miner.Options options = new Miner.Options(Duration.ofHours(1), Long.MAX_VALUE, 1, 2, strategy, true);
        try (Campaign campaign = new Campaign(game, LockGuest.CONTROLS, options, 1, () -> false)) {
            for (int step = 0; step < 2000; step++) {
                campaign.step(() -> false);
            }
            campaign.finish(() -> false);
            return campaign.searchState.findings.all();
        }
    }

    private static List<Blob> garbage() {
        return IntStream.range(10, 90)
                .mapToObj(junk -> Blob.of(new byte[] {(byte) junk}))
                .toList();
    }

    @Test
    void codeThatPlayCannotEnter_isSolved_onAConsoleOtherThanTheN64() {
        assertThat(mine(LockGuest::new, Strategy.SEARCH))
                .map(Findings.Finding::shader)
                .containsExactly(LockGuest.LOCKED);

        Findings.Finding last = mine(LockGuest::new, Strategy.FULL).getLast();
        assertThat(last.shader()).isEqualTo(LockGuest.OPEN);
        assertThat(last.replayed()).isTrue();
        assertThat(last.route().allInputs()).endsWith(LockGuest.KEY);
    }

    @ParameterizedTest
    @EnumSource(Strategy.class)
    void runCutBeforeAnyJobHasEnded_keepsAndReplaysWhatWasDrawn(Strategy strategy) {
        CompletableFuture<Void> stalled = new CompletableFuture<>();
        CompletableFuture<Void> cut = new CompletableFuture<>();
        Supplier<Guest> slowGame = () -> new LockGuest() {
            private int frames;

            @Override
            public boolean runFrame(long input) {
                if (++frames == 3) {
                    stalled.complete(null);
                    cut.join();
                }
                return super.runFrame(input);
            }
        };
        Miner.Options options = new Miner.Options(Duration.ofHours(1), Long.MAX_VALUE, 1, 1, strategy, true);
        try (Campaign campaign = new Campaign(slowGame, LockGuest.CONTROLS, options, 1, () -> false)) {
            campaign.step(stalled::isDone);
            assertThat(campaign.frames()).isZero();

            campaign.takeSightings();
            cut.complete(null);
            campaign.finish(() -> false);

            assertThat(campaign.searchState.findings.all())
                    .singleElement()
                    .matches(found -> found.shader().equals(LockGuest.LOCKED) && found.replayed());
        }
    }

    @Test
    void levelsThatNoInputReaches_areForcedAndWalkedThrough_andWhatPrecedesACrashIsDropped() {
        List<Findings.Finding> findings = mine(LevelGuest::new, Strategy.FULL);

        assertThat(findings)
                .map(found -> (int) found.shader().bytes()[0])
                .containsExactly(LevelGuest.SCORE_SHADER, 0, 1, 2, 3, LevelGuest.LATE_SHADER);
        assertThat(findings).map(Findings.Finding::replayed).containsExactly(true, true, false, false, false, false);
        assertThat(mine(LevelGuest::new, Strategy.SEARCH)).hasSize(2);
    }

    @Test
    void guesses_stopAtFiveTimesWhatRealInputDrew() {
        Supplier<Guest> fullOfGarbage = () -> new LockGuest() {
            @Override
            public List<Blob> shadersInMemory(List<Blob> known) {
                return garbage();
            }
        };

        List<Findings.Finding> findings = mine(fullOfGarbage, Strategy.FULL);

        assertThat(findings).filteredOn(Findings.Finding::replayed).hasSize(2);
        assertThat(findings).hasSize(10);
    }

    @Test
    void shadersThatForcedRunsDraw_takeThePlacesOfThoseThatWereOnlyRead() {
        Supplier<Guest> fullOfGarbage = () -> new LevelGuest() {
            @Override
            public List<Blob> shadersInMemory(List<Blob> known) {
                return garbage();
            }
        };

        assertThat(mine(fullOfGarbage, Strategy.FULL))
                .map(found -> (int) found.shader().bytes()[0])
                .contains(1, 2, 3, LevelGuest.LATE_SHADER)
                .hasSize(10);
    }
}
