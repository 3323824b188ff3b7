package dev.preheat.rdna;

import static dev.preheat.rdna.CommandProcessor.Queue.COMPUTE;
import static dev.preheat.rdna.CommandProcessor.Queue.GRAPHICS;
import static dev.preheat.rdna.Guest.*;
import static dev.preheat.rdna.Packets.EQUAL;
import static dev.preheat.rdna.Packets.high;
import static dev.preheat.rdna.Packets.low;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preheat.engine.Diagnostics;
import dev.preheat.engine.Labels;
import dev.preheat.engine.Pipelines;
import dev.preheat.engine.Recorder;
import dev.preheat.rdna.pipeline.FixedState;
import dev.preheat.rdna.pipeline.PipelineKey;
import dev.preheat.rdna.pipeline.Tessellator;
import dev.preheat.rdna.shader.ShaderCode;
import dev.preheat.rdna.shader.ShaderKey;
import dev.preheat.rdna.shader.Stage;
import dev.preheat.store.Hash;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic streams for what recording ahead and reuse could get wrong. */
class DispatchesTest {
    /** Adds s4 to each thread's word of the buffer in s[0:3]. */
    static final int[] ADD = {
        0x34000082, // v_lshlrev_b32 v0, 2, v0
        0xE0301000,
        0x80000100, // buffer_load_dword v1, v0, s[0:3], 0 offen
        0xBF8C0000, // s_waitcnt 0
        0x4A020204, // v_add_nc_u32 v1, s4, v1
        0xE0701000,
        0x80000100, // buffer_store_dword v1, v0, s[0:3], 0 offen
        0xBF810000 // s_endpgm
    };
    /** Before {@link #ADD}, these load its V# from the table that s[0:1] points at. */
    static final int[] FROM_TABLE = {0xF4080000, 0xFA000000, 0xBF8C0000};
    /** Stores s4 at the address in s[0:1], with no descriptor. */
    private static final int[] POKE = {0x7E020204, 0x7E000280, 0xDC708000, 0x00000100, 0xBF810000};

    private static final long ADD_FROM_TABLE = CODE + 0x100;
    private static final int RAW_BUFFER = 0x31016FAC;

    private Guest guest;

    private void start(int threads) {
        guest = new Guest(threads);
        guest.write(CODE, ADD);
        guest.write(ADD_FROM_TABLE, FROM_TABLE);
        guest.write(ADD_FROM_TABLE + 12, ADD);
    }

    @AfterEach
    void close() {
        guest.close();
    }

    static Stream<Arguments> laterWork() {
        return Stream.of(
                Arguments.of("on other pages", add(new Packets(), OTHER, 16, 2), 0, 1),
                Arguments.of("on the same page", add(new Packets(), DATA, 16, 10), 1, 11),
                Arguments.of(
                        "after its label", new Packets().await(LABEL, EQUAL, 1).writeData(TABLE, 0), 1, 1));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("laterWork")
    void firstHostQueue_waitsForTheSecondOnlyWhereItMust(String name, Packets later, int joins, int sum) {
        start(2);
        guest.write(TABLE, low(DATA), (int) (DATA >> 32), 16, RAW_BUFFER);
        guest.submit(COMPUTE, addFromTable(new Packets(), 1).release(LABEL, 1));
        guest.submit(GRAPHICS, later);
        guest.processor.submit(COMPUTE, Guest.COMMANDS, 0); // A change of queue has the other translated.

        assertThat(guest.total(Recorder.ASYNC_SEGMENTS)).isOne();
        assertThat(guest.total(Recorder.JOINS)).isEqualTo(joins);
        guest.finish();
        assertThat(guest.read(DATA, 4)).containsOnly(sum);
    }

    @Test
    void labelThatTheSecondQueueReleases_showsOnlyAfterItsWork() {
        start(2);
        guest.submit(COMPUTE, add(new Packets(), DATA, 16, 1).release(LABEL, 1));
        guest.submit(GRAPHICS, new Packets().writeData(OTHER, 0));
        assertThat(guest.total(Recorder.JOINS)).isZero();

        assertThat(guest.read(LABEL, 1)).containsExactly(1);
        assertThat(guest.total(Recorder.JOINS)).isOne();
    }

    @Test
    void buffersThatMoveAndResizeShareOnePipeline() {
        start(2);
        Packets packets = new Packets();
        for (int i = 1; i <= 4; i++) {
            add(packets, DATA + 16L * i, 4 * i, i);
        }
        guest.run(packets);

        assertThat(guest.read(DATA + 16, 16)).containsExactly(1, 0, 0, 0, 2, 2, 0, 0, 3, 3, 3, 0, 4, 4, 4, 4);
        assertThat(pipelines().misses()).isEqualTo(1);
    }

    @Test
    void aRegisteredProgramIsKnownAtItsFirstDispatch() {
        start(1);
        guest.processor.register(CODE, new Stage.Compute(32, 4, 1, 1, 5 << 1, 0, false));
        guest.run(add(new Packets(), DATA, 4, 6));

        assertThat(guest.read(DATA, 1)).containsExactly(6);
        assertThat(List.of(pipelines().misses(), pipelines().hits())).containsExactly(1L, 1L);
    }

    @Test
    void aSegmentIsReusedUntilATableOrTheCodeChanges() {
        start(2);
        Packets packets = addFromTable(new Packets(), 1);
        Diagnostics.Cache segments = guest.engine.diagnostics().cache("segments");
        guest.write(TABLE, descriptor(DATA, 4));
        guest.run(packets);
        guest.run(packets);
        long hits = segments.hits();

        guest.write(TABLE, descriptor(DATA, 4));
        guest.run(packets);
        assertThat(segments.hits()).isEqualTo(hits + 1);

        guest.write(TABLE, descriptor(OTHER, 4));
        guest.run(packets);
        guest.write(ADD_FROM_TABLE + 12 + 16, 0x4A020285); // v_add_nc_u32 v1, 5, v1
        guest.run(packets);

        assertThat(segments.hits()).isEqualTo(hits + 1);
        assertThat(List.of(guest.read(DATA, 1)[0], guest.read(OTHER, 1)[0])).containsExactly(3, 6);
    }

    @Test
    void aReusedSegmentFollowsARemappedBuffer() {
        start(2);
        Packets packets = add(new Packets(), DATA, 4, 1);
        guest.run(packets);
        guest.run(packets);
        guest.space.map(DATA, 1 << 20, 4096);
        guest.run(packets);

        assertThat(List.of(guest.memory.readInt(DATA - BASE), guest.memory.readInt(1 << 20)))
                .containsExactly(2, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aTableThatEarlierWorkRewritesIsReadAsItIsThen(int threads) {
        start(threads);
        guest.write(TABLE, descriptor(DATA, 4));
        Packets packets = addFromTable(new Packets(), 1).writeData(TABLE, descriptor(OTHER, 4));
        addFromTable(packets, 2).barrier();
        add(packets, TABLE, 4, 0x1000).barrier();
        guest.run(addFromTable(packets, 3));

        assertThat(List.of(guest.read(DATA, 1)[0], guest.read(OTHER, 1)[0], guest.read(OTHER + 0x1000, 1)[0]))
                .containsExactly(1, 2, 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aCommandBufferThatAShaderWritesIsReadAfterwards(int threads) {
        start(threads);
        guest.write(TABLE, new Packets().writeData(DATA, 1).words());
        Packets packets = add(new Packets(), TABLE + 16, 4, 40).barrier().call(TABLE, 5, false);
        guest.run(add(packets, DATA, 4, 1));

        assertThat(guest.read(DATA, 1)).containsExactly(42);
        assertThat(guest.total(CommandProcessor.DISPATCHES)).isEqualTo(2);
    }

    @Test
    void aBufferInScatteredPagesIsWrittenInEach() {
        start(1);
        guest.space.map(DATA + 4096, 1 << 20, 4096);
        guest.run(add(new Packets(), DATA + 4088, 16, 9));

        assertThat(guest.read(DATA + 4088, 4)).containsOnly(9);
        assertThat(guest.memory.readInt(DATA - BASE + 4096)).isZero();
    }

    @Test
    void aLabelThatAShaderWritesReleasesTheOtherQueue() {
        start(2);
        guest.write(CODE, POKE);
        guest.submit(
                CommandProcessor.Queue.GRAPHICS,
                new Packets().await(LABEL, Packets.EQUAL, 3).writeData(DATA, 1));
        guest.submit(CommandProcessor.Queue.COMPUTE, new Packets().dispatch(CODE, 1, low(LABEL), high(LABEL), 0, 0, 3));
        guest.finish();

        assertThat(guest.read(DATA, 1)).containsExactly(1);
        assertThat(guest.total(Labels.CPU_WAITS)).isEqualTo(1);
    }

    @Test
    void aShaderThatLeavesMappedMemoryIsReported() {
        start(1);

        assertThatThrownBy(() -> guest.run(add(new Packets(), UNMAPPED, 4, 1)))
                .hasMessage("a shader met an unmapped address at 0x12345000");
    }

    @ParameterizedTest
    @CsvSource({"0, b6ac7420bfe6", "15, 5df616f3f238"})
    void aKeyWithNggAndEveryExtraComesBackWhole(int coverage, String storedForm) {
        start(1);
        ShaderCode code = ShaderCode.read(address -> ADD[(int) address / 4], 0);
        Stage.Ngg ngg = new Stage.Ngg(Stage.Input.DOMAIN, false, true, 3, 5, 2, 4, 3, 1024);
        Stage vertex =
                new Stage.Vertex(64, 3, 0, List.of(1), new Stage.Raster(true, Stage.Layers.MANY, 2), Optional.of(ngg));
        PipelineKey key = new PipelineKey.Graphics(
                new ShaderKey(code, vertex, List.of(), false, false),
                new ShaderKey(code, new Stage.Pixel(32, 2, 2, 0, 4, 0, 0, 0, 1, coverage), List.of(), false, false),
                new FixedState(
                        9,
                        false,
                        2,
                        true,
                        0x34,
                        7,
                        List.of(),
                        new FixedState.Extras(2, 1, 8, true, 16, 0x66, false, new Tessellator(0x41))));
        byte[] bytes = new PipelineKey.Codec().encode(key).orElseThrow();

        assertThat(new PipelineKey.Codec().decode(bytes)).contains(key);
        assertThat(Hash.of(bytes).abbreviated()).as("the stored form").isEqualTo(storedForm);
    }

    @Test
    void aManifestKeyComesBackWholeAndADamagedOneNotAtAll() {
        start(1);
        ShaderCode code = ShaderCode.read(address -> ADD[(int) address / 4], 0);
        Function<Stage, ShaderKey> keyOf = stage -> new ShaderKey(code, stage, List.of(), false, false);
        PipelineKey key = new PipelineKey.Graphics(
                keyOf.apply(new Stage.Vertex(64, 3, 0, List.of(1))),
                keyOf.apply(new Stage.Pixel(32, 2, 2, 0, 4, 0, 0, 0)),
                new FixedState(
                        4,
                        false,
                        2,
                        true,
                        0x34,
                        1,
                        List.of(new FixedState.Colour(0x28, 0x4000_0504, 15)),
                        FixedState.Extras.NONE));
        PipelineKey.Codec codec = new PipelineKey.Codec();
        byte[] bytes = codec.encode(key).orElseThrow();

        assertThat(codec.decode(bytes)).contains(key);
        assertThat(Hash.of(bytes).abbreviated())
                .as("the stored form, version 1")
                .isEqualTo("4940bb0f456f");
        for (int length = 0; length < bytes.length; length++) {
            assertThat(codec.decode(Arrays.copyOf(bytes, length))).isEmpty();
        }
    }

    private Diagnostics.Cache pipelines() {
        return guest.engine.diagnostics().cache(Pipelines.CACHE);
    }

    static int[] descriptor(long address, int bytes) {
        return new int[] {low(address), (int) (address >> 32), bytes, RAW_BUFFER};
    }

    private static Packets add(Packets packets, long address, int bytes, int amount) {
        return packets.dispatch(CODE, 4, low(address), (int) (address >> 32), bytes, RAW_BUFFER, amount);
    }

    private static Packets addFromTable(Packets packets, int amount) {
        return packets.dispatch(ADD_FROM_TABLE, 4, low(TABLE), high(TABLE), 0, 0, amount);
    }
}
