package dev.preheat.rdna;

import static dev.preheat.rdna.Guest.*;
import static dev.preheat.rdna.Scene.*;
import static dev.preheat.rdna.pm4.Register.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.engine.Pipelines;
import dev.preheat.engine.ShaderLibrary;
import dev.preheat.rdna.pm4.Packet;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.store.Channel;
import dev.preheat.store.Home;
import dev.preheat.store.Title;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Depth, stencil, samples and metadata. Each result is read from the tiled bytes in guest memory. */
class TargetsTest {
    private static final int Z_16 = 1;
    private static final int Z_32 = 3;
    private static final int HTILE = 1 << 29;
    private static final int FOUR_SAMPLES = 2;
    private static final int WRITES_IF_LESS = 2 | 4 | 1 << 4;

    private final Scene scene = new Scene();
    private final Guest guest = scene.guest;
    private final Packets packets = scene.packets;

    @AfterEach
    void close() {
        scene.close();
    }

    @Test
    void theFirstExportGoesToTheFirstTargetThatTheShaderWrites() {
        scene.target(1, SECOND_COLOUR);
        packets.setContext(CB_TARGET_MASK, 0xFF, 0xF0);
        scene.draw(WHOLE, RED);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(0, 0);
        assertThat(scene.colours(SECOND_COLOUR)).containsExactly(RED, RED);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, FOUR_SAMPLES})
    void stencilThatTheCpuWroteIsTestedAndCounted(int samples) {
        tiles(STENCIL, 24, 1, 1 << samples)
                .forEach((_, x, _, _, _, offset) -> guest.space.write(
                        STENCIL + offset, MemorySegment.ofArray(new byte[] {(byte) (x < SIDE / 2 ? 0xA5 : 7)})));
        scene.depthAndStencil(Z_16 | samples << 2, true);
        packets.setContext(PA_SC_AA_CONFIG, samples)
                .setContext(CB_COLOR0_ATTRIB, samples << 15)
                .setContext(DB_DEPTH_CONTROL, 1 | 2 | 4 | 7 << 4 | 2 << 8)
                .setContext(DB_STENCIL_CONTROL, 5 << 4, 0x01FF_FFA5);
        scene.draw(WHOLE, RED);
        scene.run();
        assertThat(scene.halves(COLOUR, 27, 4, 1 << samples)).containsExactly(RED, 0);
        assertThat(scene.halves(STENCIL, 24, 1, 1 << samples)).containsExactly(0xA6, 7);
        assertThat(scene.halves(DEPTH, 24, 2, 1 << samples)).containsExactly(0x8000, 0);
    }

    @Test
    void aResolveAveragesTheSamplesThatWereDrawnWithThoseThatWereThere() {
        packets.fill(COLOUR, 0x1_0000, 0xFF00_0004);
        packets.setContext(PA_SC_AA_CONFIG, FOUR_SAMPLES)
                .setContext(CB_COLOR0_ATTRIB, FOUR_SAMPLES << 15)
                .setContext(PA_SC_AA_MASK_X0Y0_X1Y0, 1);
        scene.draw(LEFT_HALF, 0xFF00_8004);
        scene.target(1, SECOND_COLOUR);
        packets.setContext(CB_COLOR_CONTROL, 0xCC_0030);
        scene.draw(WHOLE, 0);
        scene.run();
        assertThat(scene.colours(SECOND_COLOUR)).containsExactly(0xFF00_2004, 0xFF00_0004);
    }

    /** The clear registers hold 0x12345678, and the first texel 0x0a0b0c0d. */
    @ParameterizedTest
    @CsvSource({
        "28, 00, 0",
        "28, 40, ff000000",
        "28, 80, ffffff",
        "28, c0, ffffffff",
        "28, 20, 12345678",
        "28, 10, a0b0c0d",
        "28, ff, 55",
        "13, 00, 12345678",
        "13, ff, 55"
    })
    void aFillOfDccOrCmaskIsAClear_onlyOnce(int infoBit, String code, String cleared) {
        packets.fill(COLOUR, 0x1_0000, 0x55)
                .writeData(COLOUR, 0x0A0B_0C0D)
                .fill(METADATA, 0x2000, Integer.parseInt(code, 16) * 0x0101_0101);
        colourMetadata(infoBit);
        scene.draw(LEFT_HALF, RED);
        packets.barrier().setContext(CB_COLOR_CONTROL, 0xCC_0020);
        scene.draw(WHOLE, GREEN);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(RED, Integer.parseUnsignedInt(cleared, 16));
        assertThat(guest.read(METADATA, 0x800)).containsOnly(-1);
    }

    @Test
    void anEliminatePassWritesTheClearAndNothingElse() {
        packets.fill(METADATA, 0x2000, 0x2020_2020).setContext(CB_COLOR_CONTROL, 0xCC_0020);
        colourMetadata(28);
        scene.draw(WHOLE, RED);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(0x1234_5678, 0x1234_5678);
    }

    @Test
    void aFillOfHtileClearsToValuesThatComeFromMemory_inEachFrame() {
        scene.depthAndStencil(Z_32 | HTILE, true);
        packets.setContext(DB_DEPTH_CONTROL, WRITES_IF_LESS)
                .fill(METADATA, 0x8000, 0xF0)
                .add(
                        Packet.LOAD_CONTEXT_REG_INDEX,
                        Packets.low(DATA),
                        Packets.high(DATA),
                        (DB_STENCIL_CLEAR - RegisterFile.CONTEXT) / 4,
                        2);
        scene.draw(LEFT_HALF, GREEN);
        packets.barrier();
        scene.draw(WHOLE, RED);
        for (float depth : new float[] {0.375f, 1, 0.375f}) {
            guest.write(DATA, 9, Float.floatToIntBits(depth));
            scene.run();
            assertThat(scene.halves(DEPTH, 24, 4, 1))
                    .containsExactly(Float.floatToIntBits(0.25f), Float.floatToIntBits(Math.min(0.5f, depth)));
            assertThat(scene.halves(STENCIL, 24, 1, 1)).containsExactly(9, 9);
        }
    }

    /** The low four bits say that depth is not cleared, and bits 8 and 9 that stencil is not. */
    @ParameterizedTest
    @CsvSource({"0, 1, 9", "768, 1, 0", "15, 0, 9", "783, 0, 0"})
    void aFillOfHtileClearsOnlyTheAspectsThatItNames(int word, float depth, int stencil) {
        scene.depthAndStencil(Z_32 | HTILE, true);
        packets.fill(METADATA, 0x8000, word)
                .setContext(DB_STENCIL_CLEAR, 9, Float.floatToIntBits(1))
                .setContext(DB_RENDER_CONTROL, 3 << 5)
                .setContext(CB_COLOR_CONTROL, 0);
        scene.draw(WHOLE, RED);
        scene.run();
        assertThat(scene.halves(DEPTH, 24, 4, 1)).containsOnly(Float.floatToIntBits(depth));
        assertThat(scene.halves(STENCIL, 24, 1, 1)).containsOnly(stencil);
    }

    @Test
    void aDrawThatOnlyDecompressesHtileWritesTheClear() {
        scene.depthAndStencil(Z_16 | HTILE, false);
        packets.fill(METADATA, 0x8000, 0)
                .setContext(DB_DEPTH_CLEAR, bits(1))
                .setContext(DB_RENDER_CONTROL, 3 << 5)
                .setContext(CB_COLOR_CONTROL, 0);
        scene.draw(WHOLE, RED);
        scene.run();
        assertThat(scene.halves(DEPTH, 24, 2, 1)).containsExactly(0xFFFF, 0xFFFF);
    }

    @Test
    void aSecondRunMakesNoPipelineForTilingOrClearing(@TempDir Path home) throws Exception {
        packets.fill(METADATA, 0x2000, 0x4040_4040);
        colourMetadata(28);
        scene.draw(LEFT_HALF, RED);
        Channel manifest = new Channel(new Title("game"), CommandProcessor.MANIFEST);
        List<Long> misses = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            try (ShaderLibrary library = ShaderLibrary.open(new Home(home), manifest, Optional.empty(), _ -> {});
                    Scene fresh = new Scene()) {
                fresh.guest.processor.warm(library, (_, _) -> {});
                fresh.guest.run(packets);
                assertThat(fresh.colours(COLOUR)).containsExactly(RED, 0xFF00_0000);
                misses.add(
                        fresh.guest.engine.diagnostics().cache(Pipelines.CACHE).misses());
            }
        }
        assertThat(misses).containsExactly(6L, 0L);
    }

    private void colourMetadata(int infoBit) {
        packets.setContext(CB_COLOR0_INFO, RGBA8 | 1 << infoBit)
                .setContext(CB_COLOR0_CLEAR_WORD0, 0x1234_5678)
                .setContext(CB_COLOR0_CMASK, (int) (METADATA >> 8))
                .setContext(CB_COLOR0_CMASK_BASE_EXT, (int) (METADATA >> 40))
                .setContext(CB_COLOR0_DCC_BASE, (int) (METADATA >> 8))
                .setContext(CB_COLOR0_DCC_BASE_EXT, (int) (METADATA >> 40));
    }
}
