package dev.preheat.miner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preheat.miner.n64.N64Controls;
import dev.preheat.miner.n64.SaveImages;
import dev.preheat.n64.Input;
import dev.preheat.n64.InputLog;
import dev.preheat.n64.SaveData;
import dev.preheat.n64.devices.SaveChip;
import dev.preheat.n64.states.StoredStates;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Home;
import dev.preheat.store.Store;
import dev.preheat.store.Title;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starting from logs, saves and other miners' routes. Every budget here is far too small to find the states without them. */
class PeoplesPlayTest {
    private static final Path MAZE = Path.of(System.getProperty("preheat.checkout"), "examples/maze");
    private static final String ROUTE_VERSION_1 = "4e36345201"
            + "00000001" + "52445001" + "0000000000000001" + "0000000000000002" + "01"
            + "00000001" + "00000007" + "2a"
            + "00000001" + "00000003" + "00000009" + "fb" + "50" + "8010";

    @TempDir
    Path folder;

    private static List<String> row(String file, String name) throws IOException {
        return Files.readAllLines(MAZE.resolve(file)).stream()
                .filter(row -> row.startsWith(name + "\t") || row.contains("\t" + name + ":"))
                .map(row -> List.of(row.split("\t", -1)))
                .findAny()
                .orElseThrow();
    }

    private static N64Rom maze() throws IOException {
        return N64Rom.read(MAZE.resolve("maze-a.z64"));
    }

    private Miner miner(Strategy strategy, boolean fresh) throws IOException {
        return new Miner(maze(), new Home(folder), new Miner.Options(Duration.ofHours(1), 3000, 1, 1, strategy, fresh));
    }

    private static boolean replays(Miner miner, String name) throws IOException {
        String combine = row("states.tsv", name).getFirst();
        return miner.run(_ -> {}).states().stream()
                .anyMatch(found -> found.state().combineHex().equals(combine) && found.witness() != null);
    }

    private Path logOf(String name) throws IOException {
        return Files.writeString(
                folder.resolve("my play.txt"), row("solutions.tsv", name).get(3));
    }

    private static byte[] eepromOf(String name) throws IOException {
        return HexFormat.of().parseHex(row("solutions.tsv", name).get(2));
    }

    @Test
    void routeFromALog_isStoredOnce_andLeadsARunWithNoCheckpointToItsState() throws IOException {
        Miner first = miner(Strategy.SEARCH, false);
        first.startFrom(List.of(logOf("SPOT3")), List.of());
        assertThat(replays(first, "SPOT3")).isTrue();

        Title title = StoredStates.titleOf(maze());
        try (Store store = Store.open(new Home(folder))) {
            first.storeRoutes(store);
            int stored = store.entries(StoredRoutes.channelOf(title)).size();
            first.storeRoutes(store);
            assertThat(store.entries(StoredRoutes.channelOf(title))).hasSize(stored);
        }

        assertThat(replays(miner(Strategy.FULL, true), "SPOT3")).isFalse();
        assertThat(replays(miner(Strategy.FULL, false), "SPOT3")).isTrue();
    }

    @Test
    void recordedLog_startsFromTheSaveBesideIt() throws IOException {
        Path log = logOf("SAVE4");
        SaveData.read(Files.write(folder.resolve("a.eep"), eepromOf("SAVE4"))).write(InputLog.saveBeside(log));
        Miner miner = miner(Strategy.SEARCH, false);

        miner.startFrom(List.of(log), List.of());

        assertThat(replays(miner, "SAVE4")).isTrue();
    }

    @Test
    void retroArchsSave_isExploredFrom() throws IOException {
        Path save = Files.write(folder.resolve("Maze (U).SRM"), Arrays.copyOf(eepromOf("SAVE4"), 296_960));
        Miner miner = miner(Strategy.SEARCH, false);

        miner.startFrom(List.of(), List.of(save));

        assertThat(replays(miner, "SAVE4")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "a.sra, 32768, 0, SRAM",
        "a.SRA, 8, 0, SRAM",
        "a.fla, 131072, 0, FLASH",
        "a.srm, 296960, 133120, SRAM",
        "a.srm, 296960, 165888, FLASH"
    })
    void sramAndFlash_areReadInBothByteOrders(String name, int size, int at, SaveChip chip) throws IOException {
        byte[] image = new byte[size];
        Arrays.fill(image, (byte) 0xFF);
        image[at] = 7;

        assertThat(SaveImages.read(Files.write(folder.resolve(name), image)))
                .map(save -> new TreeMap<>(save).tailMap(SaveChip.SRAM.offset))
                .containsExactly(new TreeMap<>(Map.of(chip.offset, 7)), new TreeMap<>(Map.of(chip.offset + 3, 7)));
    }

    @Test
    void logOfDays_andAFileThatIsNoSave_areRefusedByName() throws IOException {
        Path log = Files.writeString(folder.resolve("long"), "2000000000:0000:0:0");
        Path save = Files.write(folder.resolve("state.st0"), new byte[5000]);

        assertThatThrownBy(() -> StartingPoints.read(List.of(log), List.of())).hasMessageContaining("long: is longer");
        assertThatThrownBy(() -> StartingPoints.read(List.of(), List.of(save))).hasMessageContaining("st0: is not");
        assertThatThrownBy(() -> StartingPoints.read(List.of(), List.of(log))).hasMessageContaining("long: is text");
    }

    @Test
    void route_version1_opens_andNoChangeToItThrows() {
        byte[] golden = HexFormat.of().parseHex(ROUTE_VERSION_1);

        SharedRoute route = SharedRoute.fromBytes(golden).orElseThrow();

        assertThat(route.states()).containsExactly(new RdpState(1, 2, true));
        assertThat(route.save()).isEqualTo(Map.of(7, 42));
        assertThat(N64Controls.logOf(route.toRoute().allInputs()).steps())
                .containsExactly(new InputLog.Step(3, new Input(Input.A | Input.R, 80, -5, 9)));
        assertThat(route.toBytes()).isEqualTo(golden);
        for (int at = 0; at < golden.length; at++) {
            assertThat(SharedRoute.fromBytes(Arrays.copyOf(golden, at))).isEmpty();
            byte[] changed = golden.clone();
            changed[at] = 0x7F;
            SharedRoute.fromBytes(changed).ifPresent(read -> SaveData.BLANK.with(read.toRoute().save));
        }
    }
}
