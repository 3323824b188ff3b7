package dev.preheat.rdna.pipeline;

import static dev.preheat.rdna.pm4.Register.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.preheat.engine.HostDevice;
import dev.preheat.engine.RasterState;
import dev.preheat.rdna.image.ImageFormats;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.Register;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lwjgl.vulkan.EXTProvokingVertex;

/**
 * The registers that shape a graphics pipeline beside its shaders, with every other bit dropped. It keeps the guest's
 * values, not Vulkan's, so that one from a stranger's manifest meets the same checks as the guest's own.
 *
 * @param primitive VGT_PRIMITIVE_TYPE
 * @param mode PA_SU_SC_MODE_CNTL
 * @param depthControl DB_DEPTH_CONTROL, or 0 if neither depth nor stencil is tested
 * @param depthFormat the format in DB_Z_INFO, plus 4 if the target has stencil; 0 if neither is tested
 */
public record FixedState(
        int primitive,
        boolean restart,
        int mode,
        boolean clamp,
        int depthControl,
        int depthFormat,
        List<Colour> colours,
        Extras extras) {
    /**
     * One colour target. All is 0 for one that is off.
     *
     * @param info CB_COLORn_INFO
     * @param blend CB_BLENDn_CONTROL
     */
    public record Colour(int info, int blend, int mask) {
        public static final Colour OFF = new Colour(0, 0, 0);
    }

    /**
     * What few draws use.
     *
     * @param samples their log2, as are the shaded ones
     * @param hiddenSamples a bit for each that is masked out
     * @param lineWidth PA_SU_LINE_CNTL, or 0 for a width of 1
     * @param logic the ROP3 of CB_COLOR_CONTROL
     */
    public record Extras(
            int samples,
            int shadedSamples,
            int hiddenSamples,
            boolean alphaToCoverage,
            int lineWidth,
            int logic,
            boolean discards,
            Tessellator tessellator) {
        public static final Extras NONE = new Extras(0, 0, 0, false, 0, COPY, false, new Tessellator(0));
    }

    /** For the shader before the tessellator, which runs once for each point and draws nothing. */
    public static final FixedState HULL = new FixedState(
            Topology.POINTS.code,
            false,
            0,
            false,
            0,
            0,
            List.of(),
            new Extras(0, 0, 0, false, 0, FixedState.COPY, true, new Tessellator(0)));

    static final int MAX_COLOURS = Register.COLOUR_TARGETS;

    // PA_SU_SC_MODE_CNTL, whose bits for culling and winding are Vulkan's.
    private static final BitField CULL = BitField.range(1, 0);
    private static final BitField CLOCKWISE = BitField.bit(2);
    private static final BitField POLYGON_MODE = BitField.range(4, 3);
    private static final BitField FRONT_POLYGONS = BitField.range(7, 5);
    private static final BitField BACK_POLYGONS = BitField.range(10, 8);
    private static final BitField BIAS = BitField.bit(11);
    private static final BitField LAST_PROVOKES = BitField.bit(19);
    private static final List<Integer> POLYGON_MODES =
            List.of(VK_POLYGON_MODE_POINT, VK_POLYGON_MODE_LINE, VK_POLYGON_MODE_FILL);

    /** PA_SU_LINE_CNTL has half the width, in sixteenths. */
    private static final BitField LINE_WIDTH = BitField.range(15, 0);

    private static final int THIN_LINE = 8;

    // PA_CL_CLIP_CNTL.

    private static final BitField DISCARDS = BitField.bit(22);
    private static final BitField NO_DEPTH_CLIP = BitField.range(27, 26);

    // DB_DEPTH_CONTROL, whose comparisons are Vulkan's.
    private static final BitField STENCIL = BitField.bit(0);
    private static final BitField DEPTH_TEST = BitField.bit(1);
    private static final BitField DEPTH_WRITE = BitField.bit(2);
    private static final BitField DEPTH_BOUNDS = BitField.bit(3);
    private static final BitField DEPTH_COMPARE = BitField.range(6, 4);
    private static final BitField DEPTH_FORMAT = BitField.range(1, 0);
    private static final BitField HAS_STENCIL = BitField.bit(2);
    private static final BitField COPIES_DEPTH = BitField.range(3, 2);

    // PA_SC_AA_CONFIG, DB_EQAA and DB_SHADER_CONTROL.
    private static final BitField SAMPLES = BitField.range(2, 0);
    private static final BitField SHADED_SAMPLES = BitField.range(6, 4);
    private static final BitField OVERRASTERISATION = BitField.range(26, 24);
    private static final BitField NO_ALPHA_TO_COVERAGE = BitField.bit(11);
    private static final int MAX_SAMPLE_BITS = 3;

    // CB_COLOR_CONTROL.
    public static final BitField COLOUR_MODE = BitField.range(6, 4);
    private static final BitField LOGIC_OPERATION = BitField.range(23, 16);

    private static final int COPY = 0xCC;
    private static final int LOGIC_ROWS = 4;
    private static final int CHANNELS = 4;

    // CB_BLENDn_CONTROL. Alpha's half is like colour's.
    private static final BitField SOURCE_FACTOR = BitField.range(4, 0);
    private static final BitField OPERATION = BitField.range(7, 5);
    private static final BitField TARGET_FACTOR = BitField.range(12, 8);
    private static final BitField ALPHA_HALF = BitField.range(28, 16);
    private static final BitField SEPARATE_ALPHA = BitField.bit(29);
    private static final BitField BLENDS = BitField.bit(30);
    private static final List<Integer> OPERATIONS = List.of(
            VK_BLEND_OP_ADD, VK_BLEND_OP_SUBTRACT, VK_BLEND_OP_MIN, VK_BLEND_OP_MAX, VK_BLEND_OP_REVERSE_SUBTRACT);
    private static final Map<Integer, Integer> FACTORS = Map.ofEntries(
            Map.entry(0, VK_BLEND_FACTOR_ZERO),
            Map.entry(1, VK_BLEND_FACTOR_ONE),
            Map.entry(2, VK_BLEND_FACTOR_SRC_COLOR),
            Map.entry(3, VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR),
            Map.entry(4, VK_BLEND_FACTOR_SRC_ALPHA),
            Map.entry(5, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA),
            Map.entry(6, VK_BLEND_FACTOR_DST_ALPHA),
            Map.entry(7, VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA),
            Map.entry(8, VK_BLEND_FACTOR_DST_COLOR),
            Map.entry(9, VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR),
            Map.entry(10, VK_BLEND_FACTOR_SRC_ALPHA_SATURATE),
            Map.entry(13, VK_BLEND_FACTOR_CONSTANT_COLOR),
            Map.entry(14, VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR),
            Map.entry(19, VK_BLEND_FACTOR_CONSTANT_ALPHA),
            Map.entry(20, VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA));

    public static FixedState of(RegisterFile registers) {
        int mode = registers.get(PA_SU_SC_MODE_CNTL);
        int clip = registers.get(PA_CL_CLIP_CNTL);
        int depth = registers.get(DB_DEPTH_CONTROL);
        UnsupportedFeature.when(DEPTH_BOUNDS.in(depth), "a depth bounds test");
        UnsupportedFeature.when(
                COPIES_DEPTH.in(registers.get(DB_RENDER_CONTROL)), "a copy of depth to a colour target");
        int target = depthFormatOf(registers);
        boolean testsDepth = DEPTH_TEST.in(depth) && DEPTH_FORMAT.in(target);
        boolean testsStencil = STENCIL.in(depth) && HAS_STENCIL.in(target);
        int depthControl = testsDepth
                ? depth & (DEPTH_WRITE.mask() | DEPTH_COMPARE.mask())
                : testsStencil ? VK_COMPARE_OP_ALWAYS << DEPTH_COMPARE.low() : 0;
        int polygons = POLYGON_MODE.in(mode) ? POLYGON_MODE.mask() | FRONT_POLYGONS.mask() | BACK_POLYGONS.mask() : 0;
        List<Colour> colours = coloursOf(registers);
        return new FixedState(
                Topology.of(registers).code,
                (registers.get(GE_MULTI_PRIM_IB_RESET_EN) & 1) != 0,
                mode & (CULL.mask() | CLOCKWISE.mask() | BIAS.mask() | LAST_PROVOKES.mask() | polygons),
                NO_DEPTH_CLIP.in(clip),
                depthControl,
                testsDepth || testsStencil ? target : 0,
                colours,
                extrasOf(registers, !colours.isEmpty()));
    }

    private static int depthFormatOf(RegisterFile registers) {
        return DEPTH_FORMAT.of(registers.get(DB_Z_INFO)) | (registers.get(DB_STENCIL_INFO) & 1) << HAS_STENCIL.low();
    }

    /**
     * The samples with which lines and polygons are smoothed on a target that has only one, or 0. Vulkan cannot do that, so
     * they are drawn with hard edges and their shader sees all of these covered.
     */
    public static int smoothingMask(RegisterFile registers) {
        int samples = Math.min(MAX_SAMPLE_BITS + 1, SAMPLES.of(registers.get(PA_SC_AA_CONFIG)));
        return OVERRASTERISATION.in(registers.get(DB_EQAA)) ? (1 << (1 << samples)) - 1 : 0;
    }

    private static Extras extrasOf(RegisterFile registers, boolean hasColours) {
        int samples = smoothingMask(registers) == 0 ? SAMPLES.of(registers.get(PA_SC_AA_CONFIG)) : 0;
        int everySample = samples == 0 ? 0 : (1 << (1 << samples)) - 1;
        int lineWidth = LINE_WIDTH.of(registers.get(PA_SU_LINE_CNTL));
        return new Extras(
                samples,
                Math.min(samples, SHADED_SAMPLES.of(registers.get(DB_EQAA))),
                everySample & ~registers.get(PA_SC_AA_MASK_X0Y0_X1Y0),
                (registers.get(DB_ALPHA_TO_MASK) & 1) != 0
                        && !NO_ALPHA_TO_COVERAGE.in(registers.get(DB_SHADER_CONTROL)),
                lineWidth == THIN_LINE ? 0 : lineWidth,
                hasColours ? LOGIC_OPERATION.of(registers.get(CB_COLOR_CONTROL)) : COPY,
                DISCARDS.in(registers.get(PA_CL_CLIP_CNTL)),
                new Tessellator(Topology.of(registers) == Topology.PATCHES ? registers.get(VGT_TF_PARAM) : 0));
    }

    private static List<Colour> coloursOf(RegisterFile registers) {
        int control = registers.get(CB_COLOR_CONTROL);
        int masks = COLOUR_MODE.in(control) ? registers.get(CB_TARGET_MASK) & registers.get(CB_SHADER_MASK) : 0;
        List<Colour> colours = new ArrayList<>(1);
        for (int target = 0; masks != 0; target++, masks >>>= CHANNELS) {
            int info = registers.get(CB_COLOR0_INFO + target * CB_COLOR_STRIDE) & ImageFormats.COLOUR_BITS;
            int blend = registers.get(CB_BLEND0_CONTROL, target);
            int mask = masks & RasterState.Colour.ALL_CHANNELS;
            boolean isOn = mask != 0 && ImageFormats.isColour(info);
            colours.add(isOn ? new Colour(info, BLENDS.in(blend) ? blend : 0, mask) : Colour.OFF);
        }
        return colours;
    }

    boolean drawsRectangles() {
        return Topology.of(primitive) == Topology.RECTANGLES;
    }

    /** Whether triangles become their corners. */
    public boolean drawsCorners() {
        return polygonMode() == VK_POLYGON_MODE_POINT;
    }

    /** Vulkan has one mode for both faces. */
    private int polygonMode() {
        if (!POLYGON_MODE.in(mode)) {
            return VK_POLYGON_MODE_FILL;
        }
        boolean cullsFront = (CULL.of(mode) & VK_CULL_MODE_FRONT_BIT) != 0;
        UnsupportedFeature.when(
                !CULL.in(mode) && FRONT_POLYGONS.of(mode) != BACK_POLYGONS.of(mode),
                "another polygon mode for each face");
        return POLYGON_MODES.get(
                Math.min(POLYGON_MODES.size() - 1, (cullsFront ? BACK_POLYGONS : FRONT_POLYGONS).of(mode)));
    }

    /** Is equal for two states that have the same targets on, with as many samples. */
    public int attached() {
        int attached = 1;
        for (Colour colour : colours) {
            attached = attached << 1 | (colour.equals(Colour.OFF) ? 0 : 1);
        }
        return (attached << 1 | (depthFormat == 0 ? 0 : 1)) << SAMPLES.width() | extras.samples();
    }

    /** Four bits for each target whose colour has an effect. */
    public int usedExports() {
        int used = extras.alphaToCoverage() ? RasterState.Colour.ALL_CHANNELS : 0;
        for (int target = 0; target < colours.size(); target++) {
            used |= (colours.get(target).equals(Colour.OFF) ? 0 : RasterState.Colour.ALL_CHANNELS)
                    << (target * CHANNELS);
        }
        return used;
    }

    /** A bit for each target that holds this kind of number. */
    public int targetsOf(int numbers) {
        int targets = 0;
        for (int target = 0; target < colours.size(); target++) {
            targets |= (ImageFormats.numbersOf(colours.get(target).info()) == numbers ? 1 : 0) << target;
        }
        return targets;
    }

    RasterState toVulkan(HostDevice device) {
        Topology topology = Topology.of(primitive);
        return new RasterState(
                topology.vulkan,
                restart && topology.isStrip,
                drawsRectangles() ? VK_CULL_MODE_NONE : CULL.of(mode),
                CLOCKWISE.of(mode),
                colours.stream().map(FixedState::toVulkan).toList(),
                new RasterState.Depth(
                        HAS_STENCIL.in(depthFormat)
                                ? VK_FORMAT_D32_SFLOAT_S8_UINT
                                : depthFormat == 0 ? VK_FORMAT_UNDEFINED : ImageFormats.depth(depthFormat),
                        DEPTH_COMPARE.of(depthControl),
                        DEPTH_WRITE.in(depthControl),
                        clamp,
                        BIAS.in(mode)),
                options(device));
    }

    private RasterState.Options options(HostDevice device) {
        int samples = 1 << Math.clamp(extras.samples(), 0, MAX_SAMPLE_BITS + 1);
        UnsupportedFeature.when(
                extras.samples() > MAX_SAMPLE_BITS || (device.limits().framebufferColorSampleCounts() & samples) == 0,
                "drawing with " + samples + " samples on this device");
        UnsupportedFeature.when(
                LAST_PROVOKES.in(mode) && !device.has(EXTProvokingVertex.VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME),
                "the last vertex as the provoking one on this device");
        float lineWidth = extras.lineWidth() == 0 ? 1 : (float) extras.lineWidth() / THIN_LINE;
        return new RasterState.Options(
                samples,
                ~extras.hiddenSamples(),
                1 << Math.clamp(extras.shadedSamples(), 0, MAX_SAMPLE_BITS),
                extras.alphaToCoverage(),
                LAST_PROVOKES.in(mode),
                polygonMode(),
                Math.clamp(
                        lineWidth,
                        device.limits().lineWidthRange(0),
                        device.limits().lineWidthRange(1)),
                // Both are truth tables over the source and the target, with their rows in opposite orders.
                Integer.reverse(extras.logic()) >>> (Integer.SIZE - LOGIC_ROWS),
                extras.discards());
    }

    private static RasterState.Colour toVulkan(Colour colour) {
        int format = colour.equals(Colour.OFF) ? VK_FORMAT_UNDEFINED : ImageFormats.colour(colour.info());
        int mask = colour.mask() & RasterState.Colour.ALL_CHANNELS;
        int numbers = ImageFormats.numbersOf(colour.info());
        if (!BLENDS.in(colour.blend()) || numbers == ImageFormats.UNSIGNED || numbers == ImageFormats.SIGNED) {
            return new RasterState.Colour(format, mask, RasterState.Blend.REPLACE, RasterState.Blend.REPLACE);
        }
        int alpha = SEPARATE_ALPHA.in(colour.blend()) ? ALPHA_HALF.of(colour.blend()) : colour.blend();
        return new RasterState.Colour(format, mask, blendOf(colour.blend()), blendOf(alpha));
    }

    private static RasterState.Blend blendOf(int half) {
        UnsupportedFeature.when(OPERATION.of(half) >= OPERATIONS.size(), "blend operation " + OPERATION.of(half));
        return new RasterState.Blend(
                lookUp(FACTORS, SOURCE_FACTOR.of(half), "blend factor"),
                lookUp(FACTORS, TARGET_FACTOR.of(half), "blend factor"),
                OPERATIONS.get(OPERATION.of(half)));
    }

    private static int lookUp(Map<Integer, Integer> table, int value, String name) {
        Integer found = table.get(value);
        if (found == null) {
            throw new UnsupportedFeature(name + " " + value);
        }
        return found;
    }
}
