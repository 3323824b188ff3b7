package dev.preheat.rdna.shader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.preheat.spirv.SpirvValidator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a translation tells its caller, and what it refuses. Nothing here runs on the device. */
class RecompilerTest {
    private static final Stage.Compute GROUP = Kernel.group(64, 64, 0);
    private static final Stage.Pixel PIXEL = new Stage.Pixel(64, 2, 0x22, 0, 9, 0, 0, 0);
    private static final int[] USER_DATA = {0x1000, 0x2, 0, 0, 0x3000, 0xFFFF8001};

    /** Each word holds the low half of its own address. */
    private static final GuestWords MEMORY = address -> (int) address;

    @Test
    void key_isTheSameAtAnyAddressAndForAnyRegisterThatIsNoShape() {
        int[] words = Llvm.assemble(64, "v_mov_b32 v1, s0");
        ShaderCode elsewhere = ShaderCode.read(address -> words[(int) address / 4 - 64], 256);
        Stage.Compute trapping =
                new Stage.Compute(64, 64, 1, 1, GROUP.resources() | 1 << 6, GROUP.scratchBytes(), false);

        assertThat(key(elsewhere, trapping)).isEqualTo(key(Kernel.code(words), GROUP));
        assertThat(key(elsewhere, trapping).encode())
                .isEqualTo(key(Kernel.code(words), GROUP).encode());
    }

    @Test
    void key_keepsTheAddressOfCodeThatReadsIt() {
        int[] words = Llvm.assemble(64, "s_getpc_b64 s[0:1] \n s_nop 0");
        ShaderKey key = key(Kernel.code(words), GROUP);

        assertThat(key.code().usesAddress()).isTrue();
        assertThat(key.code()).isNotEqualTo(ShaderCode.read(address -> words[(int) address / 4], 0));
        assertThat(ShaderKey.decode(key.encode())).contains(key);
    }

    @Test
    void key_ofVersionOne_stillDecodes() {
        String golden =
                "01000000 01000000 02000000 04000000 20000000 03000000 00000000 20030000 01000000 02000000 00000000 00000000 01000000 000081bf";
        byte[] bytes = HexFormat.of().parseHex(golden.replace(" ", ""));
        ShaderKey key = new ShaderKey(
                Kernel.code(new int[] {0xBF810000}),
                new Stage.Vertex(32, 3, 0, List.of(0x320)),
                List.of(2, 0),
                false,
                true);

        assertThat(ShaderKey.decode(bytes)).contains(key);
        assertThat(IntStream.range(0, bytes.length))
                .allMatch(
                        length -> ShaderKey.decode(Arrays.copyOf(bytes, length)).isEmpty());
    }

    /** Keys come from other people's manifests, so any words at all must end in a module or a named unsupported. */
    @Test
    void randomCode_isTranslatedOrRefused() {
        Random random = new Random(5);
        int translated = 0;
        for (int i = 0; i < 20_000; i++) {
            int[] words = {random.nextInt(), random.nextInt(), 0xBF810000, 0xBF810000, 0xBF810000, 0xBF810000};
            Stage stage = List.of(
                            GROUP,
                            Kernel.group(32, 48, 0),
                            PIXEL,
                            new Stage.Vertex(64, 4, random.nextInt(), List.of(0, 1)))
                    .get(i % 4);
            try {
                ShaderCode code = ShaderCode.read(address -> words[(int) Math.min(address / 4, words.length - 1)], 0);
                assertThat(SpirvValidator.fault(Recompiler.translate(key(code, stage), new Host(16, false))
                                .spirv()))
                        .as("%08x %08x", words[0], words[1])
                        .isEmpty();
                translated++;
            } catch (ShaderException refused) {
                assertThat(refused.getMessage()).contains(" at 0x");
            }
        }
        assertThat(translated).isGreaterThan(1000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ".long 0xffffffff | unknown instruction 0xffffffff",
                "s_sendmsg 3 | unsupported instruction s_sendmsg in this stage",
                "s_branch -3 | s_branch leaves the shader",
                "exp mrt0 v0, v0, v0, v0 | unsupported instruction exp to target 0"
            })
    void badCode_isNamedWithItsAddress(String instruction, String message) {
        assertThatThrownBy(() -> Kernel.translate(GROUP, "s_nop 0 \n" + instruction))
                .isInstanceOf(ShaderException.class)
                .hasMessage(message + " at 0x800100040004");
    }

    @Test
    void buffers_areFoundThroughPointerChains() {
        Program program = Kernel.translate(GROUP, """
                s_load_dwordx2 s[8:9], s[4:5], 0x20
                s_load_dwordx4 s[8:11], s[8:9], 0x100
                buffer_load_dword v1, off, s[8:11], 0
                s_add_u32 s0, s0, 8
                buffer_store_dword v1, off, s[0:3], 0""");

        assertThat(program.buffers())
                .extracting(use -> read(use.descriptor(), 4), Program.BufferUse::reads, Program.BufferUse::writes)
                .containsExactly(
                        tuple(List.of(0x3120, 0x3124, 0x3128, 0x312C), true, false),
                        tuple(List.of(0x1008, 2, 0, 0), false, true));
        assertThat(program.readsAnywhere() || program.writesAnywhere()).isFalse();
    }

    @Test
    void bufferThatTheGroupPicks_mayBeAnywhere() {
        Program program =
                Kernel.translate(GROUP, "s_load_dwordx4 s[8:11], s[4:5], s6 \n buffer_store_dword v0, off, s[8:11], 0");

        assertThat(program.buffers()).isEmpty();
        assertThat(List.of(program.readsAnywhere(), program.writesAnywhere())).containsExactly(false, true);
    }

    @Test
    void images_shareABindingWhenLoadedAndStored_andTablesShowTheirColumns() {
        Program program = Kernel.translate(GROUP, """
                s_load_dwordx8 s[8:15], s[4:5], 0x40
                s_mulk_i32 s6, 0x60
                s_load_dwordx8 s[16:23], s[4:5], s6 offset:0x20
                s_load_dwordx4 s[24:27], s[4:5], 0x10
                image_load v2, v[0:1], s[8:15] dmask:1 dim:SQ_RSRC_IMG_2D unorm
                image_sample_lz v3, v[1:2], s[16:23], s[24:27] dmask:2 dim:SQ_RSRC_IMG_2D
                image_store v[2:3], v[0:1], s[8:15] dmask:3 dim:SQ_RSRC_IMG_2D unorm""");

        assertThat(program.images())
                .extracting(use -> read(use.image(), 8).getFirst(), Program.ImageUse::reads, Program.ImageUse::writes)
                .containsExactly(tuple(0x3040, true, true));
        Program.TableUse table = program.tables().getFirst();
        assertThat(table.binding()).isEqualTo(1);
        assertThat(List.of(table.column().orElseThrow(), table.samplers().orElseThrow()))
                .extracting(column -> read(column.first(), 2), Program.Column::stride)
                .containsExactly(tuple(List.of(0x3020, 0x8001), 0x60), tuple(List.of(0x3010, 0x8001), 0));
    }

    @Test
    void discardsByMask_leaveLanesApart() {
        String discard = """
                v_cmp_lt_f32 vcc, v4, %s
                s_andn2_b64 s[10:11], s[10:11], vcc
                s_cbranch_scc0 none
                s_wqm_b64 exec, s[10:11]
                v_mov_b32_dpp v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
                """;
        Program program = Kernel.translate(PIXEL, """
                s_mov_b64 s[10:11], exec
                s_wqm_b64 exec, exec
                v_interp_p2_f32 v4, v1, attr0.x
                v_interp_p2_f32 v5, v1, attr0.y
                v_interp_p2_f32 v6, v1, attr0.z
                """ + discard.formatted("v5") + discard.formatted("v6") + """
                s_mov_b64 exec, s[10:11]
                exp mrt0 v4, v4, v4, v4 done vm
                s_endpgm
                none:
                s_mov_b64 exec, 0
                exp null off, off, off, off done vm""");

        assertThat(program.wholeWaves()).isFalse();
    }

    @Test
    void attribute_hasALocationForEachWayItIsInterpolated() {
        Program program = Kernel.translate(PIXEL, """
                v_interp_p2_f32 v4, v1, attr3.x
                v_interp_p2_f32 v5, v3, attr3.y
                v_interp_p2_f32 v6, v1, attr3.z
                v_interp_mov_f32 v7, p0, attr1.w
                exp mrt0 v4, v5, v6, v7 done vm""");

        assertThat(program.inputs()).containsExactly(3, 3, 1);
    }

    @Test
    void deadCodeAndNeedlessFixUps_leaveNoTrace() {
        String store = "\n buffer_store_dword v1, off, s[0:3], 0";
        int plain = Kernel.translate(GROUP, "v_cvt_f32_u32 v1, v0 \n v_cvt_i32_f32 v1, v1" + store)
                .spirv()
                .length;

        assertThat(Kernel.translate(
                                GROUP,
                                "s_load_dword s8, s[4:5] \n v_sqrt_f32 v1, s8 \n v_cvt_f32_u32 v1, v0 \n v_cvt_i32_f32 v1, v1"
                                        + store)
                        .spirv())
                .hasSize(plain);
        assertThat(Kernel.translate(GROUP, "v_floor_f32 v1, v0 \n v_cvt_i32_f32 v1, v1" + store)
                        .spirv()
                        .length)
                .isGreaterThan(plain + 100);
    }

    @Test
    void imageTable_holdsEachPairOnce() {
        Random random = new Random(2);
        List<int[]> pairs = Stream.generate(
                        () -> random.ints(ImageTable.KEY_WORDS, 0, 4).toArray())
                .limit(256)
                .toList();
        int[] table = ImageTable.build(pairs);

        List<Integer> slots = new ArrayList<>();
        for (int at = ImageTable.HEADER_WORDS; at < table.length; at += ImageTable.ENTRY_WORDS) {
            int slot = table[at + ImageTable.KEY_WORDS] - 1;
            if (slot >= 0) {
                assertThat(Arrays.copyOfRange(table, at, at + ImageTable.KEY_WORDS))
                        .isEqualTo(pairs.get(slot));
                slots.add(slot);
            }
        }
        assertThat(slots).hasSize(pairs.size()).doesNotHaveDuplicates();
    }

    @Test
    void rectangleShader_isValid() {
        assertThat(SpirvValidator.fault(HostShaders.rectangles(3, true))).isEmpty();
    }

    private static ShaderKey key(ShaderCode code, Stage stage) {
        return new ShaderKey(code, stage, List.of(), false, false);
    }

    private static List<Integer> read(Source source, int count) {
        int[] words = new int[count];
        source.read(USER_DATA, MEMORY, words);
        return IntStream.of(words).boxed().toList();
    }
}
