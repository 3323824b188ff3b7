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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game that only ever loads the first of its files, unpacks it and draws it. */
class MinerFilesTest {
    private static final int FILES = 0x11_0000;
    private static final int TABLE = 0x2000;
    private static final int FILE_BYTES = 32;
    private static final int SIGNATURE = 0x50414B31;
    private static final int KEY = 0x5A5A;

    @TempDir
    Path home;

    private static ByteBuffer game() {
        ByteBuffer image = ByteBuffer.allocate(FILES + 4096).putInt(8, 0x8000_0400);
        image.position(N64Rom.BOOT_END);
        store(image, 0xA460_0000, 0x20_0000);
        store(image, 0xA460_0004, 0x1000_0000 + FILES);
        store(image, 0xA460_000C, FILE_BYTES - 1);
        image.putInt(instruction(Mips.LUI, 0, 1, 0xA020));
        for (int at = Long.BYTES; at < FILE_BYTES; at += Short.BYTES) {
            image.putInt(instruction(Mips.LHU, 1, 2, at))
                    .putInt(instruction(Mips.XORI, 2, 2, KEY))
                    .putInt(instruction(Mips.SH, 1, 2, at));
        }
        store(image, 0xA410_0000, 0x20_0000 + Long.BYTES);
        store(image, 0xA410_0004, 0x20_0000 + FILE_BYTES);
        image.putInt(instruction(Mips.BEQ, 0, 0, -1)).position(FILES);
        for (int file = 0; file < 3; file++) {
            image.putInt(SIGNATURE).putInt(0);
            putDraw(image, file);
        }
        return image;
    }

    /** This one's files have no signature, and each is longer than the last. It loads the first in its table. */
    private static ByteBuffer gameWithTable() {
        ByteBuffer image = ByteBuffer.allocate(FILES + 4096).putInt(8, 0x8000_0400);
        image.position(N64Rom.BOOT_END);
        store(image, 0xA460_0000, 0x20_0000);
        image.putInt(instruction(Mips.LUI, 0, 3, 0x8000))
                .putInt(instruction(Mips.LW, 3, 4, TABLE - N64Rom.BOOT_END + 0x400))
                .putInt(instruction(Mips.LW, 3, 5, TABLE - N64Rom.BOOT_END + 0x404))
                .putInt(instruction(Mips.SPECIAL, 5, 4, 5 << 11 | Mips.SUBU))
                .putInt(instruction(Mips.LUI, 0, 3, 0x1000))
                .putInt(instruction(Mips.SPECIAL, 4, 3, 4 << 11 | Mips.ADDU))
                .putInt(instruction(Mips.SW, 1, 4, 4))
                .putInt(instruction(Mips.ADDIU, 5, 5, -1))
                .putInt(instruction(Mips.SW, 1, 5, 12))
                .putInt(instruction(Mips.LUI, 0, 1, 0xA020));
        for (int at = 0; at < 3 * FILE_BYTES; at += Short.BYTES) {
            image.putInt(instruction(Mips.LHU, 1, 2, at))
                    .putInt(instruction(Mips.XORI, 2, 2, KEY))
                    .putInt(instruction(Mips.SH, 1, 2, at));
        }
        store(image, 0xA410_0000, 0x20_0000);
        image.putInt(instruction(Mips.SPECIAL, 2, 5, 2 << 11 | Mips.ADDU))
                .putInt(instruction(Mips.ADDIU, 2, 2, 1))
                .putInt(instruction(Mips.SW, 1, 2, 4))
                .putInt(instruction(Mips.BEQ, 0, 0, -1))
                .position(FILES);
        for (int file = 0; file < 3; file++) {
            image.putInt(TABLE + file * Long.BYTES, image.position());
            for (int padding = 0; padding <= file * FILE_BYTES / Long.BYTES; padding++) {
                putPacked(image, 0);
            }
            putDraw(image, file);
            image.putInt(TABLE + file * Long.BYTES + Integer.BYTES, image.position());
        }
        return image;
    }

    private static void putDraw(ByteBuffer image, int file) {
        putPacked(image, 0xFCL << 56 | combineOf(file));
        putPacked(image, 0xEFL << 56 | MODES);
        putPacked(image, 0xF6L << 56);
    }

    private static void putPacked(ByteBuffer image, long command) {
        image.putLong(command ^ (KEY * 0x0001_0001_0001_0001L));
    }

    @Test
    void filesThatTheGameNeverLoads_areUnpackedByItsOwnLoader_andMarkedAsNotReplayed() throws IOException {
        List<MiningReport.State> states = mine(game(), home);

        assertThat(states)
                .map(MiningReport.State::state)
                .contains(new RdpState(combineOf(1), MODES, true), new RdpState(combineOf(2), MODES, true));
        assertThat(states)
                .filteredOn(found -> found.witness() != null)
                .map(MiningReport.State::state)
                .containsExactly(new RdpState(combineOf(0), MODES, true));
    }

    @Test
    void filesOfATable_areLoadedWhole_althoughTheGamesOwnIsShorter() throws IOException {
        List<MiningReport.State> states = mine(gameWithTable(), home);

        assertThat(states)
                .map(MiningReport.State::state)
                .contains(new RdpState(combineOf(1), MODES, true), new RdpState(combineOf(2), MODES, true));
        assertThat(states).filteredOn(found -> found.witness() != null).hasSize(1);
    }

    @Test
    void displayListThatLiesUnpackedInTheRom_isFound() throws IOException {
        ByteBuffer image = game().putInt(FILES + FILE_BYTES, 0).putInt(FILES + 2 * FILE_BYTES, 0);
        image.position(FILES + 1024)
                .putLong(0xFCL << 56 | combineOf(7))
                .putLong(0xF6L << 56)
                .putLong(0xDFL << 56);

        assertThat(mine(image, home)).map(MiningReport.State::state).contains(new RdpState(combineOf(7), MODES, true));
    }
}
