package dev.preheat.miner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preheat.miner.concolic.SolverHistory;
import dev.preheat.miner.n64.N64Controls;
import dev.preheat.miner.search.Findings;
import dev.preheat.n64.InputLog;
import dev.preheat.n64.Machine;
import dev.preheat.n64.Playback;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.states.StoredStates;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Home;
import dev.preheat.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MinerTest {
    private static final Path MAZE = Path.of(System.getProperty("preheat.checkout"), "examples/maze");

    @TempDir
    Path folder;

    private static N64Rom maze() throws IOException {
        return N64Rom.read(MAZE.resolve("maze-a.z64"));
    }

    private static Miner.Options budget(long frames) {
        return new Miner.Options(Duration.ofHours(1), frames, 1, 2, Strategy.FULL, false);
    }

    private MiningReport mine(N64Rom rom, String home, long frames) throws IOException {
        return new Miner(rom, new Home(folder.resolve(home)), budget(frames)).run(_ -> {});
    }

    /** The answer sheet's name for each state that was replayed, or "unknown". */
    private static List<String> replayedNames(MiningReport report) throws IOException {
        List<String> answers = Files.readAllLines(MAZE.resolve("states.tsv"));
        return report.states().stream()
                .filter(found -> found.witness() != null)
                .map(found -> answers.stream()
                        .filter(row -> row.startsWith(found.state().combineHex() + "\t"
                                + found.state().modesHex()))
                        .map(row -> row.split("[\t:]", -1)[3])
                        .findAny()
                        .orElse("unknown"))
                .toList();
    }

    @Test
    void maze_givesUpEachKindOfGate_withWitnessesThatReplay() throws IOException {
        MiningReport report = mine(maze(), "home", 400_000);

        assertThat(replayedNames(report))
                .contains("TESTCARD", "CHEAT0", "STICK1", "SAVE2", "OV1A", "LAB5", "TIME1", "SPOT0", "LUCK0")
                .doesNotContain("unknown");
        for (MiningReport.State found : report.states()) {
            MiningReport.Witness witness = found.witness();
            if (witness != null) {
                Machine machine = new Machine(maze(), SaveData.read(witness.save()));
                assertThat(Playback.run(machine, InputLog.read(witness.input()), witness.frames())
                                .states())
                        .contains(found.state());
            }
        }
        assertThat(report.unresolved()).map(MiningReport.Branch::reason).contains(SolverHistory.Reason.IMPOSSIBLE.text);
        try (Store store = Store.open(new Home(folder.resolve("home")))) {
            assertThat(StoredStates.read(store, StoredStates.titleOf(maze()))).hasSameSizeAs(report.states());
        }
    }

    @Test
    void sameSeedAndFrames_giveTheSameCheckpoint() throws IOException {
        List<Path> checkpoints = new ArrayList<>();
        for (String home : List.of("first", "second")) {
            checkpoints.add(mine(maze(), home, 25_000)
                    .states()
                    .getFirst()
                    .witness()
                    .input()
                    .resolveSibling("checkpoint"));
        }
        assertThat(checkpoints.getFirst()).hasSameBinaryContentAs(checkpoints.getLast());
    }

    @Test
    void stoppedRun_keepsItsFindings_andTheNextGoesOn() throws IOException {
        Miner miner = new Miner(maze(), new Home(folder.resolve("home")), budget(Long.MAX_VALUE));
        MiningReport stopped = miner.run(progress -> {
            if (progress.states() > 5) {
                miner.stop();
            }
        });

        MiningReport next = mine(maze(), "home", 1);

        assertThat(stopped.states()).hasSizeGreaterThan(5);
        assertThat(next.states())
                .map(MiningReport.State::state)
                .containsAll(
                        stopped.states().stream().map(MiningReport.State::state).toList());
    }

    @Test
    void counterBeyondTheBudget_isForced_andNotClaimedAsReplayed() throws IOException {
        MiningReport report = mine(maze(), "home", 40_000);
        assertThat(report.states())
                .filteredOn(found -> found.state().combineHex().equals("005656ac33adfeff"))
                .singleElement()
                .matches(found -> found.witness() == null);
    }

    @ParameterizedTest
    @ValueSource(ints = {0x8C01_0001, 0x1000_FFFF})
    void guestThatCrashesOrSpins_endsItsPathsButNotTheRun(int instruction) throws IOException {
        // The game starts with a wild load, or with a loop. Its exception handler is a loop.
        ByteBuffer image = ByteBuffer.allocate(N64Rom.BOOT_END + 0x200)
                .putInt(0, 0x8037_1240)
                .putInt(8, 0x8000_0000);
        image.putInt(N64Rom.BOOT_END, instruction).putInt(N64Rom.BOOT_END + 0x180, 0x1000_FFFF);

        MiningReport report = mine(N64Rom.of(image.array()), "home", 100_000);

        assertThat(report.states()).isEmpty();
        assertThat(report.stuckPaths()).isPositive();
    }

    @Test
    void checkpoint_version1_opens_andADamagedOneSaysWhatToDo() throws IOException {
        byte[] golden = getClass().getResourceAsStream("checkpoint-1").readAllBytes();
        Checkpoint checkpoint = Checkpoint.read(Files.write(folder.resolve("golden"), golden));
        Findings.Finding last = checkpoint.findings().stream()
                .filter(Findings.Finding::replayed)
                .toList()
                .getLast();
        Machine machine = new Machine(maze(), SaveData.BLANK.with(last.route().save));
        assertThat(Playback.run(machine, N64Controls.logOf(last.route().allInputs()), last.route().frames)
                        .states())
                .contains(RdpState.fromBytes(last.shader().bytes()).orElseThrow());

        golden[golden.length / 2] ^= 1;
        assertThatThrownBy(() -> Checkpoint.read(Files.write(folder.resolve("damaged"), golden)))
                .hasMessageContaining("--fresh");
    }
}
