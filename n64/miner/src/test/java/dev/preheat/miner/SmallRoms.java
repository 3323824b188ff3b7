package dev.preheat.miner;

import dev.preheat.n64.mips.Mips;
import dev.preheat.rom.N64Rom;
import dev.preheat.store.Home;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** For the tests that assemble a game of their own, and mine it. */
final class SmallRoms {
    static final long MODES = 0x0000_0C00_0F0A_4000L;

    private SmallRoms() {}

    static long combineOf(int scene) {
        return 0x0012_1824_FF33_FF00L + scene;
    }

    static int instruction(int opcode, int rs, int rt, int immediate) {
        return (opcode << 26) | (rs << 21) | (rt << 16) | (immediate & 0xFFFF);
    }

    /** Uses registers 1 and 2. */
    static void store(ByteBuffer code, int address, int value) {
        code.putInt(instruction(Mips.LUI, 0, 1, address >>> 16))
                .putInt(instruction(Mips.LUI, 0, 2, value >>> 16))
                .putInt(instruction(Mips.ORI, 2, 2, value))
                .putInt(instruction(Mips.SW, 1, 2, address));
    }

    static List<MiningReport.State> mine(ByteBuffer image, Path home) throws IOException {
        byte[] bytes = new byte[image.capacity()];
        image.get(0, bytes);
        Miner.Options options = new Miner.Options(Duration.ofMinutes(1), 300_000, 0, 1, Strategy.FULL, true);
        return new Miner(N64Rom.of(bytes), new Home(home), options).run(_ -> {}).states();
    }
}
