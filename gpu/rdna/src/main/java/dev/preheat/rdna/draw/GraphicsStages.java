package dev.preheat.rdna.draw;

import static dev.preheat.rdna.pm4.Register.*;

import dev.preheat.engine.Recording;
import dev.preheat.engine.Rendering;
import dev.preheat.rdna.image.ImageFormats;
import dev.preheat.rdna.pipeline.FixedState;
import dev.preheat.rdna.pipeline.LoggedWords;
import dev.preheat.rdna.pipeline.PipelineKey;
import dev.preheat.rdna.pipeline.ShaderCache;
import dev.preheat.rdna.pipeline.Topology;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import dev.preheat.rdna.shader.GuestWords;
import dev.preheat.rdna.shader.PatchWords;
import dev.preheat.rdna.shader.ShaderKey;
import dev.preheat.rdna.shader.Source;
import dev.preheat.rdna.shader.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a draw's shaders, and the registers that shape their translation. */
final class GraphicsStages {
    /** A jump to the next part of a shader. Its address comes from user data, which changes no other state. */
    private record Link(int register, int userRegisters, Source source, long address) {}

    // VGT_SHADER_STAGES_EN.
    private static final BitField TESSELLATION = BitField.range(2, 0);
    private static final BitField GEOMETRY = BitField.bit(5);
    private static final BitField NGG = BitField.bit(13);
    private static final BitField FAST_LAUNCH = BitField.range(20, 19);
    private static final BitField HULL_WAVE32 = BitField.bit(21);
    private static final BitField NGG_WAVE32 = BitField.bit(22);
    private static final BitField VERTEX_WAVE32 = BitField.bit(23);
    private static final BitField PASSTHROUGH = BitField.bit(25);

    // SPI_SHADER_PGM_RSRC2.
    private static final BitField USER_REGISTERS = BitField.range(5, 1);
    private static final BitField LDS_SIZE = BitField.range(26, 19);
    private static final BitField USER_REGISTERS_TOP = BitField.bit(27);
    private static final int MAX_USER_REGISTERS = 32;
    private static final int LDS_UNIT = 512;

    // The geometry shader's registers. Its output is points, a strip of lines or one of triangles.
    private static final BitField OUTPUT_TYPE = BitField.range(5, 0);
    private static final BitField OUTPUT_VERTICES = BitField.range(10, 0);
    private static final BitField ITEM_SIZE = BitField.range(14, 0);
    private static final BitField INSTANCED = BitField.bit(0);
    private static final BitField INVOCATIONS = BitField.range(8, 2);
    private static final BitField STREAMS = BitField.range(3, 0);

    // PA_CL_CLIP_CNTL, and PA_SU_POINT_SIZE, which has half the size in sixteenths.
    static final BitField DEPTH_FROM_ZERO = BitField.bit(19);
    private static final BitField POINT_HEIGHT = BitField.range(15, 0);
    private static final float POINT_UNITS = 8;

    // SPI_PS_IN_CONTROL, SPI_PS_INPUT_CNTL and SPI_INTERP_CONTROL_0.
    private static final BitField PIXEL_WAVE32 = BitField.bit(15);
    private static final BitField PIXEL_INPUTS = BitField.range(5, 0);
    private static final BitField FLAT = BitField.bit(10);
    private static final BitField SPRITE = BitField.bit(17);
    private static final BitField SPRITES_ENABLED = BitField.bit(1);

    // DB_SHADER_CONTROL.
    private static final BitField KILLS = BitField.bit(6);
    private static final BitField RUNS_WITHOUT_OUTPUT = BitField.range(10, 9);

    // VGT_LS_HS_CONFIG, and SPI_SHADER_PGM_RSRC2_HS.
    static final BitField INPUT_POINTS = BitField.range(13, 8);
    private static final BitField OUTPUT_POINTS = BitField.range(19, 14);
    private static final BitField HULL_LDS_SIZE = BitField.range(26, 18);

    private static final int MAX_PARTS = 4;
    private static final Stage NO_PIXEL_SHADER = new Stage.Pixel(Long.SIZE, 0, 0, 0, 0, 0, 0, 0);

    private final ShaderCache shaders;
    private final Recording recording;
    private final RegisterFile registers;
    private final GuestWords memory;
    private final List<Link> links = new ArrayList<>();
    private final int[] userData = new int[MAX_USER_REGISTERS + PatchWords.values().length];
    private final int[] pointer = new int[2];

    GraphicsStages(ShaderCache shaders, Recording recording, RegisterFile registers) {
        this.shaders = shaders;
        this.recording = recording;
        this.registers = registers;
        memory = new LoggedWords(recording.log());
    }

    /** The register from which a stage's user data starts. */
    static int userDataOf(Stage stage) {
        return switch (stage) {
            case Stage.Compute _ -> COMPUTE_USER_DATA_0;
            case Stage.Vertex vertex ->
                vertex.ngg()
                        .map(ngg -> ngg.input() == Stage.Input.PATCH
                                ? SPI_SHADER_USER_DATA_HS_0
                                : SPI_SHADER_USER_DATA_GS_0)
                        .orElse(SPI_SHADER_USER_DATA_VS_0);
            case Stage.Pixel _ -> SPI_SHADER_USER_DATA_PS_0;
        };
    }

    /** Whether the parts of the last key's shaders are still joined as they were. */
    boolean linksHold() {
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            if (follow(link.register(), link.userRegisters(), link.source()) != link.address()) {
                return false;
            }
        }
        return true;
    }

    PipelineKey key(FixedState fixed, Rendering targets) {
        int stages = registers.get(VGT_SHADER_STAGES_EN);

        UnsupportedFeature.when(
                (GEOMETRY.in(stages) || TESSELLATION.in(stages)) && !NGG.in(stages),
                "tessellation or a geometry shader without NGG");
        UnsupportedFeature.when(FAST_LAUNCH.in(stages), "a mesh shader");
        UnsupportedFeature.when(STREAMS.in(registers.get(VGT_STRMOUT_CONFIG)), "stream output");
        links.clear();
        Topology topology = Topology.of(registers);
        int inputCorners =
                TESSELLATION.in(stages) ? fixed.extras().tessellator().corners() : topology.corners;
        int corners = GEOMETRY.in(stages) ? OUTPUT_TYPE.of(registers.get(VGT_GS_OUT_PRIM_TYPE)) + 1 : inputCorners;
        boolean drawsPoints = corners == 1 || fixed.drawsCorners();

        ShaderKey pixel = runsPixelShader()
                ? key(SPI_SHADER_PGM_LO_PS, pixelStage(fixed, drawsPoints))
                : shaders.emptyKey(NO_PIXEL_SHADER);
        List<Integer> outputs = new ArrayList<>();
        for (int input : shaders.program(pixel).inputs()) {
            outputs.add(registers.get(SPI_PS_INPUT_CNTL_0, input));
        }
        boolean isNgg = NGG.in(stages);
        Stage vertex = new Stage.Vertex(
                (isNgg ? NGG_WAVE32 : VERTEX_WAVE32).in(stages) ? Integer.SIZE : Long.SIZE,
                userRegisters(isNgg ? SPI_SHADER_PGM_RSRC2_GS : SPI_SHADER_PGM_RSRC2_VS),
                registers.get(PA_CL_VS_OUT_CNTL),
                outputs,
                raster(topology, targets, drawsPoints),
                isNgg
                        ? Optional.of(ngg(stages, TESSELLATION.in(stages) ? inputCorners : topology.vertices, corners))
                        : Optional.empty());
        return new PipelineKey.Graphics(key(isNgg ? SPI_SHADER_PGM_LO_ES : SPI_SHADER_PGM_LO_VS, vertex), pixel, fixed);
    }

    static boolean tessellates(RegisterFile registers) {
        return TESSELLATION.in(registers.get(VGT_SHADER_STAGES_EN));
    }

    /** The pipeline that runs before the tessellator. */
    PipelineKey hullKey() {
        int patch = registers.get(VGT_LS_HS_CONFIG);
        int lds = HULL_LDS_SIZE.of(registers.get(SPI_SHADER_PGM_RSRC2_HS)) * LDS_UNIT;
        Stage hull = new Stage.Vertex(
                HULL_WAVE32.in(registers.get(VGT_SHADER_STAGES_EN)) ? Integer.SIZE : Long.SIZE,
                userRegisters(SPI_SHADER_PGM_RSRC2_HS),
                0,
                List.of(),
                Stage.Raster.DEFAULT,
                Optional.of(new Stage.Ngg(
                        Stage.Input.PATCH,
                        false,
                        false,
                        INPUT_POINTS.of(patch),
                        1,
                        1,
                        OUTPUT_POINTS.of(patch),
                        1,
                        lds)));
        return new PipelineKey.Graphics(
                key(SPI_SHADER_PGM_LO_LS, hull), shaders.emptyKey(NO_PIXEL_SHADER), FixedState.HULL);
    }

    private Stage.Raster raster(Topology topology, Rendering targets, boolean drawsPoints) {
        Stage.Layers many = topology == Topology.RECTANGLES ? Stage.Layers.MANY_OF_RECTANGLES : Stage.Layers.MANY;
        return new Stage.Raster(
                !DEPTH_FROM_ZERO.in(registers.get(PA_CL_CLIP_CNTL)),
                targets.layers() > 1 ? many : Stage.Layers.ONE,
                drawsPoints ? Math.max(1, POINT_HEIGHT.of(registers.get(PA_SU_POINT_SIZE))) / POINT_UNITS : 0);
    }

    private Stage.Ngg ngg(int stages, int vertices, int corners) {
        Stage.Input input = TESSELLATION.in(stages) ? Stage.Input.DOMAIN : Stage.Input.VERTICES;
        int lds = LDS_SIZE.of(registers.get(SPI_SHADER_PGM_RSRC2_GS)) * LDS_UNIT;
        if (!GEOMETRY.in(stages)) {
            return new Stage.Ngg(input, PASSTHROUGH.in(stages), false, corners, 1, 1, corners, corners, lds);
        }
        int instancing = registers.get(VGT_GS_INSTANCE_CNT);
        return new Stage.Ngg(
                input,
                false,
                true,
                vertices,
                ITEM_SIZE.of(registers.get(VGT_ESGS_RING_ITEMSIZE)),
                INSTANCED.in(instancing) ? Math.max(1, INVOCATIONS.of(instancing)) : 1,
                OUTPUT_VERTICES.of(registers.get(VGT_GS_MAX_VERT_OUT)),
                corners,
                lds);
    }

    /** The hardware does not launch one that can have no effect, so a driver need not give its address. */
    private boolean runsPixelShader() {
        int control = registers.get(DB_SHADER_CONTROL);
        boolean exportsColour = registers.get(SPI_SHADER_COL_FORMAT) != 0 && registers.get(CB_SHADER_MASK) != 0;
        return exportsColour
                || registers.get(SPI_SHADER_Z_FORMAT) != 0
                || KILLS.in(control)
                || RUNS_WITHOUT_OUTPUT.in(control);
    }

    private Stage pixelStage(FixedState fixed, boolean drawsPoints) {
        int control = registers.get(SPI_PS_IN_CONTROL);
        int flat = 0;
        int sprites = 0;
        for (int input = 0; input < Math.min(PIXEL_INPUTS.of(control), Integer.SIZE); input++) {
            flat |= FLAT.of(registers.get(SPI_PS_INPUT_CNTL_0, input)) << input;
            sprites |= SPRITE.of(registers.get(SPI_PS_INPUT_CNTL_0, input)) << input;
        }
        return new Stage.Pixel(
                PIXEL_WAVE32.in(control) ? Integer.SIZE : Long.SIZE,
                userRegisters(SPI_SHADER_PGM_RSRC2_PS),
                registers.get(SPI_PS_INPUT_ADDR),
                flat,
                colourFormats(fixed),
                fixed.targetsOf(ImageFormats.UNSIGNED),
                fixed.targetsOf(ImageFormats.SIGNED),
                registers.get(DB_SHADER_CONTROL),
                drawsPoints && SPRITES_ENABLED.in(registers.get(SPI_INTERP_CONTROL_0)) ? sprites : 0,
                FixedState.smoothingMask(registers));
    }

    /** The formats that are given go, in order, to the targets that the shader writes. */
    private int colourFormats(FixedState fixed) {
        int written = wholeFields(registers.get(CB_SHADER_MASK));
        int given = registers.get(SPI_SHADER_COL_FORMAT);
        int placed = Integer.expand(Integer.compress(given, wholeFields(given)), written);
        return placed | (wholeFields(placed) & ~fixed.usedExports());
    }

    /** Sets all four bits of each target's field that has any. */
    private static int wholeFields(int fields) {
        return ((fields | fields >>> 1 | fields >>> 2 | fields >>> 3) & 0x1111_1111) * 0xF;
    }

    private int userRegisters(int resources) {
        int word = registers.get(resources);
        return USER_REGISTERS_TOP.in(word) ? MAX_USER_REGISTERS : USER_REGISTERS.of(word);
    }

    private ShaderKey key(int program, Stage stage) {
        ShaderKey key = shaders.key(
                BitField.alignedAddress(registers.get(program), registers.get(program, 1)), stage, recording);
        for (int parts = 1; key.code().continues(); parts++) {
            UnsupportedFeature.when(parts == MAX_PARTS, "a shader in more than four parts");
            Source source = shaders.nextPart(key);
            int register = userDataOf(stage);
            links.add(
                    new Link(register, stage.userRegisters(), source, follow(register, stage.userRegisters(), source)));
            key = shaders.link(key, links.getLast().address(), recording);
        }
        return key;
    }

    private long follow(int register, int userRegisters, Source source) {
        registers.copyTo(register, userData, userRegisters);
        source.read(userData, memory, pointer);
        return BitField.address(pointer[0], pointer[1]);
    }
}
