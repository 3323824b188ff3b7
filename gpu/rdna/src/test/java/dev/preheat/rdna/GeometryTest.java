package dev.preheat.rdna;

import static dev.preheat.rdna.Guest.*;
import static dev.preheat.rdna.Scene.*;
import static dev.preheat.rdna.pm4.Register.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preheat.rdna.pm4.Packet;
import dev.preheat.rdna.pm4.Register;
import dev.preheat.rdna.shader.Host;
import dev.preheat.rdna.shader.Llvm;
import dev.preheat.rdna.shader.Recompiler;
import dev.preheat.rdna.shader.ShaderCode;
import dev.preheat.rdna.shader.ShaderKey;
import dev.preheat.rdna.shader.Stage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** NGG, shaders in parts and tessellation, in code that no compiler wrote. */
class GeometryTest {
    private final Scene scene = new Scene();
    private final Guest guest = scene.guest;
    private final Packets packets = scene.packets;

    @AfterEach
    void close() {
        scene.close();
    }

    @Test
    void aPassthroughShaderDraws() {
        scene.draw(WHOLE, RED);
        scene.draw(LEFT_HALF, GREEN);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(GREEN, RED);
    }

    /** The pixel shader exports a quarter of its covered samples as red, as a driver's smoothing does with alpha. */
    @Test
    void smoothingOnATargetWithOneSample_drawsWithFullCoverage() {
        guest.write(Scene.PIXEL_CODE, Llvm.assemble(64, """
                v_bcnt_u32_b32 v0, v0, 0
                v_cvt_f32_u32 v0, v0
                v_mul_f32 v0, 0.25, v0
                v_mov_b32 v1, 0
                v_mov_b32 v2, 0
                v_mov_b32 v3, 1.0
                """ + Scene.EXPORT));
        packets.setContext(Register.PA_SC_AA_CONFIG, 2)
                .setContext(Register.DB_EQAA, 2 << 24)
                .setContext(Register.SPI_PS_INPUT_ADDR, 1 << 14);
        scene.draw(WHOLE, GREEN);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(RED, RED);
    }

    @Test
    void onlyAShaderThatWorksAcrossItsGroupBecomesAGeometryShader() {
        Stage stage = new Stage.Vertex(
                64,
                6,
                0,
                List.of(),
                Stage.Raster.DEFAULT,
                Optional.of(new Stage.Ngg(Stage.Input.VERTICES, true, false, 3, 1, 1, 3, 3, 512)));
        assertThat(Stream.of("", "ds_write_b32 v1, v10\ns_barrier\nds_read_b32 v10, v2\n")
                        .map(middle -> {
                            int[] words = Llvm.assemble(64, PASSTHROUGH + FETCH + middle + POSITION);
                            ShaderKey key = new ShaderKey(
                                    ShaderCode.read(at -> words[(int) at / 4], 0), stage, List.of(), false, false);
                            return Recompiler.translate(key, new Host(8, false)).isGeometry();
                        }))
                .containsExactly(false, true);
    }

    /** The vertices change lanes through LDS, and a primitive is dropped if its first vertex is at depth 0.5. */
    @Test
    void aShaderThatMovesVerticesAndCullsPrimitives() {
        guest.write(CODE, Llvm.assemble(64, """
                s_mov_b32 m0, 0x1003
                s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
                s_mov_b64 exec, 7
                """ + FETCH + """
                v_mbcnt_lo_u32_b32 v2, -1, 0
                v_lshlrev_b32 v2, 4, v2
                v_sub_nc_u32 v3, 32, v2
                ds_write_b128 v3, v[10:13]
                s_barrier
                ds_read_b128 v[10:13], v2
                s_waitcnt lgkmcnt(0)
                exp pos0 v10, v11, v12, v13 done
                s_mov_b64 exec, 1
                v_cmp_eq_f32 vcc, 0.5, v12
                v_or_b32 v1, 0x80000000, v0
                v_cndmask_b32 v0, v0, v1, vcc
                exp prim v0, off, off, off done"""));
        scene.draw(LEFT_HALF, GREEN);
        scene.draw(WHOLE, RED);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(GREEN, 0);
    }

    /** The positions go through two far parts of 64 KB of LDS, at offsets that depend on the data. */
    private void passPositionsThroughLargeLds(int distance) {
        packets.setShader(Register.SPI_SHADER_PGM_RSRC2_GS, 6 << 1 | 128 << 19);
        guest.write(CODE, Llvm.assemble(64, PASSTHROUGH + FETCH + """
            v_mbcnt_lo_u32_b32 v2, -1, 0
            v_cvt_u32_f32 v3, v13
            v_mul_u32_u24 v3, %d, v3
            v_lshl_add_u32 v2, v2, 4, v3
            ds_write_b128 v2, v[10:13] offset:30000
            ds_read_b128 v[14:17], v2 offset:30000
            ds_write_b128 v2, v[14:17] offset:50000
            ds_read_b128 v[10:13], v2 offset:50000
            """.formatted(distance) + POSITION));
        scene.draw(LEFT_HALF, GREEN);
    }

    @Test
    void aLargeLds_keepsWhatFollowsTheAddressesInTheCode() {
        passPositionsThroughLargeLds(1024);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(GREEN, 0);
    }

    @Test
    void aLargeLds_reportsAStoreFarFromThem() {
        passPositionsThroughLargeLds(8192);
        assertThatThrownBy(scene::run).hasMessageContaining("a store to LDS");
    }

    @Test
    void aShaderInPartsFollowsItsUserDataFromDrawToDraw() {
        long plain = OTHER;
        long swapping = OTHER + 0x100;
        guest.write(CODE, Llvm.assemble(64, PASSTHROUGH + FETCH + "s_setpc_b64 s[12:13]"));
        guest.write(CODE + 0x800, Llvm.assemble(64, POSITION));
        guest.write(PIXEL_CODE, Llvm.assemble(64, COLOURS + "s_setpc_b64 s[4:5]"));
        guest.write(plain, Llvm.assemble(64, EXPORT));
        guest.write(swapping, Llvm.assemble(64, "exp mrt0 v1, v0, v2, v3 done vm"));
        packets.setShader(SPI_SHADER_USER_DATA_GS_0 + 16, Packets.low(CODE + 0x800), Packets.high(CODE));
        packets.setShader(SPI_SHADER_USER_DATA_PS_0 + 16, Packets.low(plain), Packets.high(plain));
        scene.draw(WHOLE, RED);
        packets.setShader(SPI_SHADER_USER_DATA_PS_0 + 16, Packets.low(swapping));
        scene.draw(LEFT_HALF, RED);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(GREEN, RED);
    }

    /**
     * A patch has one control point, whose number says which quarter of the left half it covers. The rings hold two, so
     * the four patches take two batches.
     */
    @Test
    void patchesGoThroughBothRings() {
        long factors = OTHER;
        long offChip = IMAGES + 0x10_0000;
        guest.write(
                LABEL,
                Packets.low(factors),
                (int) (factors >> 32),
                48,
                0x3101_6FAC,
                Packets.low(offChip),
                (int) (offChip >> 32),
                1 << 16,
                0x3101_6FAC);
        guest.write(DATA, 3 | 1 << 16, 2 << 16);
        guest.write(CODE + 0x800, Llvm.assemble(64, """
                s_load_dwordx8 s[16:23], s[0:1], 0
                s_mov_b64 exec, 1
                v_cvt_f32_u32 v2, v2
                v_mov_b32 v6, 2.0
                s_waitcnt lgkmcnt(0)
                buffer_store_dword v2, off, s[20:23], s2
                .irp at, 0, 4, 8, 12, 16, 20
                buffer_store_dword v6, off, s[16:19], s4 offset:\\at
                .endr"""));
        guest.write(CODE, Llvm.assemble(64, PASSTHROUGH + """
                s_load_dwordx4 s[20:23], s[0:1], 16
                s_waitcnt lgkmcnt(0)
                buffer_load_dword v11, off, s[20:23], s4
                s_waitcnt vmcnt(0)
                v_add_f32 v10, -1.0, v5
                v_add_f32 v11, v11, v6
                v_fma_f32 v11, v11, 0.5, -1.0
                v_mov_b32 v12, 0
                v_mov_b32 v13, 1.0
                """ + POSITION));
        scene.colour(GREEN)
                .setShader(SPI_SHADER_PGM_LO_LS, (int) ((CODE + 0x800) >> 8), (int) (CODE >> 40))
                .setShader(SPI_SHADER_USER_DATA_ADDR_LO_HS, Packets.low(LABEL), Packets.high(LABEL))
                .setShader(SPI_SHADER_USER_DATA_ADDR_LO_GS, Packets.low(LABEL), Packets.high(LABEL))
                .setContext(VGT_SHADER_STAGES_EN, 5 | 1 << 13 | 1 << 25, 1 << 8 | 1 << 14)
                .setContext(VGT_TF_PARAM, 2 | 2 << 5)
                .setConfig(VGT_PRIMITIVE_TYPE, 9)
                .setConfig(VGT_TF_RING_SIZE, 12, 1, (int) (factors >> 8))
                .setConfig(VGT_TF_MEMORY_BASE_HI, (int) (factors >> 40))
                .add(Packet.DRAW_INDEX_2, 4, Packets.low(DATA), Packets.high(DATA), 4, 0);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(GREEN, 0);
    }

    @Test
    void aPointHasTheSizeInItsRegister() {
        guest.write(TABLE, bits(-1, 0, 0, 1));
        scene.colour(RED)
                .setConfig(VGT_PRIMITIVE_TYPE, 1)
                .setContext(PA_SU_POINT_SIZE, SIDE * 8 * 0x1_0001)
                .add(Packet.DRAW_INDEX_AUTO, 1, 2);
        scene.run();
        assertThat(scene.colours(COLOUR)).containsExactly(RED, 0);
    }
}
