package dev.preheat.rdna;

import static dev.preheat.rdna.Scene.*;
import static dev.preheat.rdna.pm4.Register.SPI_PS_INPUT_ADDR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.rdna.shader.Llvm;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pixels in odd columns are discarded, and the others then take a derivative, for which they need those as helpers. */
class DiscardTest {
    private static final int POSITION_X = 1 << 8;

    private static final String FIND_ODD = """
            s_mov_b64 s[10:11], exec
            s_wqm_b64 exec, exec
            v_cvt_u32_f32 v4, v0
            v_and_b32 v4, 1, v4
            """;

    private static final String BY_MASK = """
            v_cmp_eq_u32 vcc, 1, v4
            s_andn2_b64 s[10:11], s[10:11], vcc
            s_cbranch_scc0 none
            """;

    private static final String IN_A_BRANCH = """
            v_cmpx_eq_u32 1, v4
            s_cbranch_execz rest
            s_andn2_b64 s[10:11], s[10:11], exec
            s_wqm_b64 exec, s[10:11]
            s_cbranch_execz none
            """;

    private static final String GREEN_IF_NEIGHBOUR_HELPS = """
            rest:
            s_wqm_b64 exec, s[10:11]
            v_mov_b32 v5, 0
            s_andn2_b64 vcc, exec, s[10:11]
            v_cndmask_b32 v5, v5, 1.0, vcc
            v_sub_f32_dpp v1, v5, v5 quad_perm:[1,1,3,3] row_mask:0xf bank_mask:0xf
            v_mov_b32 v0, 0
            v_mov_b32 v3, 1.0
            s_mov_b64 exec, s[10:11]
            exp mrt0 v0, v1, v0, v3 done vm
            s_endpgm
            none:
            s_mov_b64 exec, 0
            exp null off, off, off, off done vm
            """;

    private final Scene scene = new Scene();

    @AfterEach
    void close() {
        scene.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {BY_MASK, IN_A_BRANCH})
    void discardedPixel_staysForItsNeighboursDerivatives(String discard) {
        scene.guest.write(PIXEL_CODE, Llvm.assemble(64, FIND_ODD + discard + GREEN_IF_NEIGHBOUR_HELPS));
        scene.packets.fill(COLOUR, 0x1_0000, RED).setContext(SPI_PS_INPUT_ADDR, POSITION_X);
        scene.draw(WHOLE, 0);
        scene.run();

        assertThat(scene.colours(COLOUR)).containsExactly(RED, GREEN, RED, GREEN);
    }
}
