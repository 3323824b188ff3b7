package dev.preheat.miner.concolic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.execution.GuestWorker;
import dev.preheat.miner.execution.Route;
import dev.preheat.miner.execution.Sightings;
import dev.preheat.miner.n64.N64Guest;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.rom.N64Rom;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TraceWindowTest {
    private static final Path MAZE = Path.of(System.getProperty("preheat.checkout"), "examples/maze/maze-a.z64");
    private static final String VALID_SAVE = "4d5a41310100000000000000000005ec";
    private static final String SAVE_WITH_WRONG_SUM = "4d5a41310700000000000000000005ec";
    private static final long[] INPUTS = new long[400];

    private GuestWorker worker;

    @BeforeEach
    void start() throws IOException {
        worker = new GuestWorker(N64Guest.factory(N64Rom.read(MAZE), _ -> {}).get(), new Coverage(), new Sightings());
    }

    private TraceWindow powerOn(String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        Map<Integer, Integer> save = new HashMap<>();
        for (int at = 0; at < bytes.length; at++) {
            save.put(at, Byte.toUnsignedInt(bytes[at]));
        }
        worker.guest.powerOn(save);
        return TraceWindow.of(SymbolicTrace.Mode.SAVE, Route.powerOn(save), INPUTS, 1);
    }

    @Test
    void saveWindow_meetsEveryBranchThatAWholeTraceDoes_forLessWork() {
        powerOn(VALID_SAVE);
        SymbolicTrace whole = new SymbolicTrace(SymbolicTrace.Mode.SAVE, 1);
        worker.trace(whole, INPUTS);
        long workOfWhole = worker.guest.work();

        List<Decision> decisions = powerOn(VALID_SAVE).trace(worker);

        assertThat(decisions)
                .hasSizeGreaterThan(4)
                .map(Decision::otherEdge)
                .hasSameElementsAs(
                        whole.decisions().stream().map(Decision::otherEdge).toList());
        assertThat(worker.guest.work() - workOfWhole).isLessThan(workOfWhole);
    }

    @Test
    void saveThatBreaksItsChecksum_isTracedOnlyAsFarAsTheCheck() {
        ExpectedPath expected = ExpectedPath.of(powerOn(VALID_SAVE).trace(worker));
        long before = worker.guest.work();
        powerOn(SAVE_WITH_WRONG_SUM).trace(worker);
        long workToTheEnd = worker.guest.work() - before;

        List<Decision> decisions =
                powerOn(SAVE_WITH_WRONG_SUM).expecting(expected).trace(worker);

        assertThat(decisions.getLast()).matches(expected::isLeftBy);
        assertThat(worker.guest.work() - before - workToTheEnd).isLessThan(workToTheEnd);
    }
}
