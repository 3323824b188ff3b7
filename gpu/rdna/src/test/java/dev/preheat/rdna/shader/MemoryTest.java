package dev.preheat.rdna.shader;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
    private static final int OUT = 256;
    private static final int ONE = Float.floatToRawIntBits(1);

    private final Kernel kernel = new Kernel();

    @Test
    void rawBuffer_readsZerosAndDropsStoresPastItsSize() {
        Arrays.fill(kernel.memory, 0, 16, 5);
        run(4, buffer(0, 24, Kernel.RAW) + """
                v_lshlrev_b32 v1, 4, v0
                buffer_load_dwordx4 v[4:7], v1, s[8:11], 0 offen
                buffer_store_dwordx4 v[4:7], v1, s[0:3], 0 offen offset:1024
                v_add_nc_u32 v2, -8, v1
                buffer_store_dword v0, v2, s[8:11], 0 offen offset:8""");
        assertThat(kernel.words(OUT, 8)).containsExactly(5, 5, 5, 5, 5, 5, 0, 0);
        assertThat(kernel.words(0, 9)).containsExactly(0, 5, 5, 5, 1, 5, 5, 5, 5);
    }

    @Test
    void structuredBuffer_checksTheIndex() {
        Arrays.setAll(kernel.memory, i -> i < OUT ? i : 0);
        run(4, buffer(12, 3, 0x1101_6FAC) + """
                buffer_load_dword v2, v0, s[8:11], 0 idxen offset:8
                v_lshlrev_b32 v1, 2, v0
                buffer_store_dword v2, v1, s[0:3], 0 offen offset:1024""");
        assertThat(kernel.words(OUT, 4)).containsExactly(2, 5, 8, 0);
    }

    @Test
    void bytesAndHalves() {
        kernel.memory[0] = 0x8180_7F01;
        run(1, """
                v_mov_b32 v6, 0x1234
                buffer_load_sbyte v4, off, s[0:3], 0 offset:2
                global_load_ushort v5, v0, s[4:5] offset:2
                buffer_load_ubyte_d16_hi v6, off, s[0:3], 0 offset:1
                ds_write_b32 v0, v5 offset:4
                ds_write_b8_d16_hi v0, v6 offset:7
                scratch_store_dword off, v6, off offset:8
                scratch_store_byte off, v4, off offset:9
                ds_read_b32 v7, v0 offset:4
                scratch_load_dword v8, v0, off offset:8
                buffer_store_dwordx4 v[4:7], off, s[0:3], 0 offset:1024
                buffer_store_dword v8, off, s[0:3], 0 offset:1040
                buffer_store_byte v6, off, s[0:3], 0 offset:1045
                global_store_short_d16_hi v0, v6, s[4:5] offset:1046""");
        assertThat(kernel.words(OUT, 6)).containsExactly(-128, 0x8180, 0x7F_1234, 0x7F00_8180, 0x7F_8034, 0x7F_3400);
    }

    /** The format is in the V#, so one shader serves all. A texel is loaded, and stored again elsewhere. */
    @ParameterizedTest
    @CsvSource({
        "56, ff3300ff, 0, 1 0 0.2 1", "57, 7f00817f, 0, 1 -1 0 1", "1, 33, 0, 0.2 0 0 1", "17, fe05, 0, 5 -2 0 1",
        "29, c0003800, 0, 0.5 -2 0 1", "50, 7ff003ff, 0, 1 0 1 0.33333334", "36, 702003c0, 0, 1 2 0.5 1",
                "64, 3f000000, c0800000, 0.5 -4 0 1",
        "65, ffff0000, 33330000, 0 1 0 0.2"
    })
    void formats(int format, String low, String high, String channels) {
        kernel.memory[0] = Integer.parseUnsignedInt(low, 16);
        kernel.memory[1] = Integer.parseUnsignedInt(high, 16);
        kernel.memory[4] = (Kernel.RAW & ~(0x7F << 12)) | format << 12;
        run(1, buffer(0, 64, 0) + """
                s_load_dword s11, s[4:5], 16
                buffer_load_format_xyzw v[4:7], off, s[8:11], 0
                buffer_store_dwordx4 v[4:7], off, s[0:3], 0 offset:1024
                buffer_store_format_xyzw v[4:7], off, s[8:11], 0 offset:8""");
        float[] expected = new float[4];
        float[] actual = new float[4];
        for (int i = 0; i < 4; i++) {
            expected[i] = Float.parseFloat(channels.split(" ", -1)[i]);
            actual[i] = Float.intBitsToFloat(kernel.memory[OUT + i]);
        }
        assertThat(actual).containsExactly(expected, org.assertj.core.data.Offset.offset(1e-6f));
        assertThat(kernel.words(2, 2)).isEqualTo(kernel.words(0, 2));
    }

    /** The first four rows take the branch for plain floats. In the last, the buffer ends after two of them. */
    @ParameterizedTest
    @CsvSource({
        "22, 204, 64, 2 0 0 1",
        "64, 22c, 64, 2 3 0 1",
        "74, 3ac, 64, 2 3 4 1",
        "77, fac, 64, 2 3 4 5",
        "77, f2e, 64, 4 3 2 5",
        "74, 22c, 64, 2 3 0 1",
        "77, fac, 8, 2 3 0 0"
    })
    void floats_followTheSelectorsAndTheBounds(int format, String selectors, int bytes, String channels) {
        IntStream.range(0, 4).forEach(i -> kernel.memory[i] = Float.floatToRawIntBits(i + 2));
        kernel.memory[4] = (Kernel.RAW & ~0x7_FFFF) | format << 12 | Integer.parseInt(selectors, 16);
        run(1, buffer(0, bytes, 0) + """
            s_load_dword s11, s[4:5], 16
            buffer_load_format_xyzw v[4:7], off, s[8:11], 0
            buffer_store_dwordx4 v[4:7], off, s[0:3], 0 offset:1024""");
        assertThat(kernel.words(OUT, 4))
                .containsExactly(Stream.of(channels.split(" ", -1))
                        .mapToInt(each -> Float.floatToRawIntBits(Float.parseFloat(each)))
                        .toArray());
    }

    @Test
    void typedLoad_hasItsFormatInTheInstruction() {
        kernel.memory[0] = 0xFFFE_0003;
        run(1, """
                tbuffer_load_format_xyzw v[4:7], off, s[0:3], 0 format:[BUF_FMT_16_16_SINT]
                tbuffer_load_format_x v6, off, s[0:3], 0 format:[BUF_FMT_8_UNORM] offset:3
                buffer_store_dwordx4 v[4:7], off, s[0:3], 0 offset:1024""");
        assertThat(kernel.words(OUT, 4)).containsExactly(3, -2, ONE, 1);
    }

    @Test
    void atomics() {
        kernel.memory[3] = 40;
        run(100, """
                v_mov_b32 v1, 0
                v_sub_nc_u32 v2, 9, v0
                v_mov_b32 v3, 6
                v_mov_b32 v4, 8
                v_mov_b32 v5, 40
                v_mov_b32 v6, -1
                v_mov_b32 v7, 0
                v_cvt_f32_u32 v8, v0
                buffer_atomic_add v0, off, s[0:3], 0
                buffer_atomic_smin v2, off, s[0:3], 0 offset:4
                global_atomic_inc v1, v3, s[4:5] offset:8
                buffer_atomic_cmpswap v[4:5], off, s[0:3], 0 offset:12
                buffer_atomic_add_x2 v[6:7], off, s[0:3], 0 offset:16
                buffer_atomic_fmax v8, off, s[0:3], 0 offset:24
                ds_write_b64 v1, v[4:5]
                s_barrier
                ds_add_rtn_u32 v9, v1, v3
                ds_cmpst_b32 v1, v5, v3 offset:4
                buffer_atomic_umax v9, off, s[0:3], 0 offset:28
                s_barrier
                ds_read_b64 v[4:5], v1
                buffer_store_dwordx2 v[4:5], off, s[0:3], 0 offset:32""");
        assertThat(kernel.words(0, 10))
                .containsExactly(4950, -90, 100 % 7, 8, -100, 99, Float.floatToRawIntBits(99), 602, 608, 6);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "global_store_dword v[2:3], v0, off",
                "global_load_dword v1, v[2:3], off \n buffer_store_dword v1, off, s[0:3], 0",
                "s_load_dword s8, s[4:5], s7 \n v_mov_b32 v1, s8 \n buffer_store_dword v1, off, s[0:3], 0",
                "s_mov_b32 s2, -1 \n v_mov_b32 v1, s7 \n buffer_atomic_add v1, v1, s[0:3], 0 offen"
            })
    void unmappedAddress_isReportedAndTouchesNothing(String access) {
        kernel.run(32, 1, 1, "s_add_u32 s7, s2, 8 \n v_add_nc_u32 v2, s4, s7 \n v_mov_b32 v3, s5 \n" + access);
        assertThat(kernel.faults)
                .containsExactly(new FaultRing.Fault(FaultRing.Kind.UNMAPPED, Kernel.BASE + Kernel.BYTES + 8));
        assertThat(Arrays.stream(kernel.memory).allMatch(word -> word == 0)).isTrue();
    }

    @Test
    void swizzledBuffer_isReported() {
        kernel.run(32, 1, 1, "s_bitset1_b32 s1, 31 \n buffer_store_dword v0, off, s[0:3], 0");
        assertThat(kernel.faults).containsExactly(new FaultRing.Fault(FaultRing.Kind.SWIZZLED_BUFFER, Kernel.BASE));
    }

    @Test
    void lds_hasBounds() {
        run(1, """
                s_load_dword s8, s[4:5]
                v_add_nc_u32_e64 v1, 0x7fff0000, s8
                ds_write_b32 v1, v1
                ds_read_b32 v2, v1
                v_add_nc_u32 v2, 1, v2
                buffer_store_dword v2, off, s[0:3], 0 offset:1024""");
        assertThat(kernel.memory[OUT]).isEqualTo(1);
    }

    @Test
    void scatteredMapping_isFollowedAcrossTheSeam() {
        int seam = kernel.memory.length / 2;
        kernel.scattered = true;
        System.arraycopy(new int[] {1, 2, 3, 4}, 0, kernel.memory, seam - 2, 4);
        run(1, """
                s_mov_b32 s7, %d
                buffer_load_dwordx4 v[4:7], off, s[0:3], s7
                s_load_dwordx4 s[8:11], s[4:5], s7
                v_add_nc_u32 v4, s11, v4
                buffer_store_dwordx4 v[4:7], off, s[0:3], 0""".formatted((seam - 2) * Integer.BYTES));
        assertThat(kernel.words(0, 4)).containsExactly(5, 2, 3, 4);
    }

    private void run(int threads, String source) {
        assertThat(kernel.run(32, threads, 1, source).faults).isEmpty();
    }

    /** Builds a V# in s[8:11] that starts where the mapping does. */
    private static String buffer(int stride, int records, int lastWord) {
        return "s_mov_b32 s8, s0 \n s_or_b32 s9, s1, %d \n s_mov_b32 s10, %d \n s_mov_b32 s11, %d \n"
                .formatted(stride << 16, records, lastWord);
    }
}
