package dev.preheat.miner;

import static dev.preheat.miner.SmallRoms.MODES;
import static dev.preheat.miner.SmallRoms.combineOf;
import static dev.preheat.miner.SmallRoms.instruction;
import static dev.preheat.miner.SmallRoms.mine;
import static dev.preheat.miner.SmallRoms.store;
import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.n64.mips.Mips;
import dev.preheat.rom.N64Rom;
import dev.preheat.rom.RdpState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Games that read no input, and have levels that only a forced variable leads to. */
class MinerSelectorsTest {
    private static final int ENTRY = 0x400;
    private static final int LEVELS = 3;
    private static final int TITLE = 9;
    private static final int SCORE = 10;
    private static final int DELAY_FRAMES = 40;

    // Addresses in RDRAM.
    private static final int FUNCTION = 0x1000;
    private static final int LEVEL = 0x2000;
    private static final int WARP_FLAG = 0x2004;
    private static final int LEVEL_TABLE = 0x2100;
    private static final int COMMANDS = 0x3000;

    // Registers. A function gets its first argument in VALUE.
    private static final int GLOBALS = 3;
    private static final int VALUE = 4;
    private static final int FRAME = 5;
    private static final int FRAME_OF_LOADING = 6;

    @TempDir
    Path home;

    private static int offsetOf(int address) {
        return N64Rom.BOOT_END + address - ENTRY;
    }

    private static RdpState stateOf(int scene) {
        return new RdpState(combineOf(scene), MODES, true);
    }

    private static void ifEqual(ByteBuffer code, int first, int second, Consumer<ByteBuffer> body) {
        int branch = code.position();
        body.accept(code.putLong(0));
        code.putInt(branch, instruction(Mips.BNE, first, second, (code.position() - branch) / Integer.BYTES - 1));
    }

    private static void branchBack(ByteBuffer code, int ifZero, int target) {
        code.putInt(instruction(Mips.BEQ, ifZero, 0, (target - code.position()) / Integer.BYTES - 1))
                .putInt(0);
    }

    private static void loadLevel(ByteBuffer code) {
        lookUpLevel(code.putInt(instruction(Mips.LW, GLOBALS, VALUE, LEVEL)));
    }

    private static void lookUpLevel(ByteBuffer code) {
        code.putInt(instruction(Mips.SPECIAL, 0, VALUE, VALUE << 11 | 2 << 6 | Mips.SLL))
                .putInt(instruction(Mips.SPECIAL, GLOBALS, VALUE, VALUE << 11 | Mips.ADDU))
                .putInt(instruction(Mips.LW, VALUE, VALUE, LEVEL_TABLE))
                .putInt(instruction(Mips.SW, GLOBALS, VALUE, COMMANDS + Integer.BYTES));
    }

    /** In each frame it runs {@code update}, and then draws the title or the last level loaded, and the score. */
    private static ByteBuffer game(Consumer<ByteBuffer> update) {
        ByteBuffer image = ByteBuffer.allocate(offsetOf(COMMANDS) + 4096).putInt(8, 0x8000_0000 | ENTRY);
        image.position(offsetOf(COMMANDS))
                .putLong(0xFCL << 56 | combineOf(TITLE))
                .putLong(0xEFL << 56 | MODES)
                .putLong(0xF6L << 56)
                .putLong(0xFCL << 56 | combineOf(SCORE))
                .putLong(0xF6L << 56);
        for (int level = 0; level < 128; level++) {
            image.putInt(offsetOf(LEVEL_TABLE) + level * Integer.BYTES, (int) combineOf(level < LEVELS ? level : 0));
        }
        image.position(offsetOf(ENTRY))
                .putInt(instruction(Mips.LUI, 0, GLOBALS, 0xA000))
                .putInt(instruction(Mips.ORI, 0, FRAME, 0))
                .putInt(instruction(Mips.ORI, 0, FRAME_OF_LOADING, 0));
        store(image, 0xA440_000C, 2); // The line of the video interrupt.
        int loop = image.position();
        image.putInt(instruction(Mips.LUI, 0, VALUE, 0xA430))
                .putInt(instruction(Mips.LW, VALUE, VALUE, 8))
                .putInt(instruction(Mips.ANDI, VALUE, VALUE, 8));
        branchBack(image, VALUE, loop);
        store(image, 0xA440_0010, 0);
        update.accept(image.putInt(instruction(Mips.ADDIU, FRAME, FRAME, 1)));
        store(image, 0xA410_0000, COMMANDS);
        store(image, 0xA410_0004, COMMANDS + 5 * Long.BYTES);
        branchBack(image, 0, loop);
        return image;
    }

    private void assertFindsEveryLevel(ByteBuffer game, RdpState... replayed) throws IOException {
        List<MiningReport.State> states = mine(game, home);

        assertThat(states)
                .map(MiningReport.State::state)
                .containsAll(IntStream.range(0, LEVELS)
                        .mapToObj(MinerSelectorsTest::stateOf)
                        .toList());
        assertThat(states)
                .filteredOn(found -> found.witness() != null)
                .map(MiningReport.State::state)
                .containsExactlyInAnyOrder(replayed);
    }

    @Test
    void levelThatIsSetAndReadInOneFrame_isForcedWhereItIsRead() throws IOException {
        ByteBuffer game = game(update -> {
            update.putInt(instruction(Mips.ORI, 0, FRAME_OF_LOADING, DELAY_FRAMES));
            ifEqual(
                    update,
                    FRAME,
                    FRAME_OF_LOADING,
                    newGame -> loadLevel(newGame.putInt(instruction(Mips.SW, GLOBALS, 0, LEVEL))));
        });

        assertFindsEveryLevel(game, stateOf(TITLE), stateOf(SCORE), stateOf(0));
    }

    @Test
    void loaderThatIsCalledWithAConstant_isCalledWithOthers() throws IOException {
        ByteBuffer game = game(update -> {
            update.putInt(instruction(Mips.ORI, 0, FRAME_OF_LOADING, DELAY_FRAMES));
            ifEqual(
                    update,
                    FRAME,
                    FRAME_OF_LOADING,
                    newGame -> newGame.putInt(instruction(Mips.JAL, 0, 0, FUNCTION / Integer.BYTES))
                            .putInt(instruction(Mips.ORI, 0, VALUE, 0)));
        });
        lookUpLevel(game.position(offsetOf(FUNCTION)));
        game.putInt(instruction(Mips.SPECIAL, Mips.RETURN_ADDRESS, 0, Mips.JR));

        assertFindsEveryLevel(game, stateOf(TITLE), stateOf(SCORE), stateOf(0));
    }

    @Test
    void warpThatNeedsAFlagAndADestination_isTakenToEachLevel() throws IOException {
        ByteBuffer game = game(update -> {
            update.putInt(instruction(Mips.LW, GLOBALS, VALUE, WARP_FLAG))
                    .putInt(instruction(Mips.XORI, VALUE, VALUE, 1));
            ifEqual(
                    update,
                    VALUE,
                    0,
                    fade -> fade.putInt(instruction(Mips.SW, GLOBALS, 0, WARP_FLAG))
                            .putInt(instruction(Mips.ADDIU, FRAME, FRAME_OF_LOADING, DELAY_FRAMES)));
            ifEqual(update, FRAME, FRAME_OF_LOADING, MinerSelectorsTest::loadLevel);
        });

        assertFindsEveryLevel(game, stateOf(TITLE), stateOf(SCORE));
    }

    @Test
    void wordThatIsOnlyCopiedIntoAState_isNotSwept() throws IOException {
        ByteBuffer game = game(update -> update.putInt(instruction(Mips.LW, GLOBALS, VALUE, LEVEL))
                .putInt(instruction(Mips.SW, GLOBALS, VALUE, COMMANDS + Integer.BYTES)));

        assertThat(mine(game, home))
                .filteredOn(found -> found.state().rectangle())
                .hasSize(2)
                .allMatch(found -> found.witness() != null);
    }
}
