package dev.preheat.rdna.shader;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/** The registers that shape a stage's translation. Each record drops the bits that do not. */
public sealed interface Stage {
    /** 32 or 64. */
    int waveSize();

    /** How many user SGPRs are loaded from s0 upward. */
    int userRegisters();

    /**
     * A compute shader.
     *
     * @param resources COMPUTE_PGM_RSRC2
     * @param scratchBytes of one thread: COMPUTE_TMPRING_SIZE's bytes for a wave, over the wave's size
     * @param partialGroups whether {@link Abi#THREAD_COUNTS} cuts the last groups short
     * @param firstSharedVector where the VGPRs start that both halves of a wave64 share; 0 if it has none
     */
    record Compute(
            int waveSize,
            int width,
            int height,
            int depth,
            int resources,
            int scratchBytes,
            boolean partialGroups,
            int firstSharedVector)
            implements Stage {
        private static final int SCRATCH_ENABLED = 1;
        private static final int SHAPING_BITS = 0x00FF_9FBF;
        private static final int LDS_UNIT = 512;

        public Compute {
            resources &= SHAPING_BITS;
            scratchBytes = (resources & SCRATCH_ENABLED) == 0 ? 0 : scratchBytes;
        }

        public Compute(
                int waveSize,
                int width,
                int height,
                int depth,
                int resources,
                int scratchBytes,
                boolean partialGroups) {
            this(waveSize, width, height, depth, resources, scratchBytes, partialGroups, 0);
        }

        @Override
        public int userRegisters() {
            return resources >>> 1 & 31;
        }

        boolean loadsGroupId(int axis) {
            return (resources >>> (7 + axis) & 1) != 0;
        }

        boolean loadsGroupInfo() {
            return (resources >>> 10 & 1) != 0;
        }

        int ldsBytes() {
            return (resources >>> 15 & 511) * LDS_UNIT;
        }

        int threads() {
            return width * height * depth;
        }

        int waves() {
            return Math.ceilDiv(threads(), waveSize);
        }
    }

    /** How many layers the targets have, and so what becomes of the one that a vertex names. */
    @API(status = INTERNAL)
    enum Layers {
        ONE,
        MANY,
        /** It goes through {@link HostShaders#rectangles}. */
        MANY_OF_RECTANGLES;

        static final List<Layers> ALL = List.of(values());
    }

    /**
     * What the rasteriser expects of a vertex.
     *
     * @param depthFromMinusOne whether clip space is OpenGL's
     * @param pointSize in pixels, unless the shader exports one; 0 if no points are drawn
     */
    @API(status = INTERNAL)
    record Raster(boolean depthFromMinusOne, Layers layers, float pointSize) {
        public static final Raster DEFAULT = new Raster(false, Layers.ONE, 0);
    }

    /** What a merged shader's first half is given. */
    @API(status = INTERNAL)
    enum Input {
        VERTICES,
        /** The control points of a patch. The shader is then LS and HS, and exports nothing. */
        PATCH,
        /** Places on a patch, from the tessellator. */
        DOMAIN;

        static final List<Input> ALL = List.of(values());
    }

    /**
     * How an NGG shader is launched, or the merged shader that comes before the tessellator.
     *
     * @param passthrough whether a primitive comes in the form in which it is exported
     * @param isGeometry whether a geometry shader is merged into it
     * @param inputVertices of one primitive, with its adjacent ones
     * @param vertexStride VGT_ESGS_RING_ITEMSIZE, by which a corner's lane is multiplied
     * @param outputVertices the most that one primitive gives
     * @param outputCorners 1 for points, 2 for lines and 3 for triangles
     */
    @API(status = INTERNAL)
    record Ngg(
            Input input,
            boolean passthrough,
            boolean isGeometry,
            int inputVertices,
            int vertexStride,
            int invocations,
            int outputVertices,
            int outputCorners,
            int ldsBytes) {}

    /**
     * The stage before the rasteriser: a plain vertex shader, or an NGG one.
     *
     * @param outputControl PA_CL_VS_OUT_CNTL
     * @param outputs SPI_PS_INPUT_CNTL_n for each n in the pixel shader's {@link Program#inputs}
     */
    record Vertex(
            int waveSize,
            int userRegisters,
            int outputControl,
            List<Integer> outputs,
            @API(status = INTERNAL) Raster raster,
            @API(status = INTERNAL) Optional<Ngg> ngg)
            implements Stage {
        private static final int CONTROL_BITS = 0x00FF_FFFF;
        private static final int PARAMETER_AND_DEFAULT = 0x33F;

        @API(status = INTERNAL)
        public Vertex {
            outputControl &= CONTROL_BITS;
            outputs = outputs.stream()
                    .map(control -> control & PARAMETER_AND_DEFAULT)
                    .toList();
        }

        /** A plain one. */
        public Vertex(int waveSize, int userRegisters, int outputControl, List<Integer> outputs) {
            this(waveSize, userRegisters, outputControl, outputs, Raster.DEFAULT, Optional.empty());
        }
    }

    /**
     * A pixel shader.
     *
     * @param inputAddresses SPI_PS_INPUT_ADDR
     * @param flatInputs bit n is FLAT_SHADE of SPI_PS_INPUT_CNTL_n
     * @param colourFormats the fields of SPI_SHADER_COL_FORMAT, each at the place of its target, or 15 to drop that export
     * @param unsignedTargets bit n is set if colour target n holds unsigned integers
     * @param signedTargets the same for signed ones
     * @param shaderControl DB_SHADER_CONTROL
     * @param spriteInputs bit n is set if input n is the coordinate within a point
     * @param fullCoverage the mask of samples that every pixel is told it has, or 0 for those that it really has
     */
    record Pixel(
            int waveSize,
            int userRegisters,
            int inputAddresses,
            int flatInputs,
            int colourFormats,
            int unsignedTargets,
            int signedTargets,
            int shaderControl,
            @API(status = INTERNAL) int spriteInputs,
            @API(status = INTERNAL) int fullCoverage)
            implements Stage {
        private static final int FORMAT_BITS = 4;
        private static final int DROPPED = 0xF;
        private static final int DEPTH_BEFORE_SHADER = 1 << 12;

        @API(status = INTERNAL)
        public Pixel {
            inputAddresses &= 0xFFFF;
            shaderControl &= DEPTH_BEFORE_SHADER;
        }

        public Pixel(
                int waveSize,
                int userRegisters,
                int inputAddresses,
                int flatInputs,
                int colourFormats,
                int unsignedTargets,
                int signedTargets,
                int shaderControl) {
            this(
                    waveSize,
                    userRegisters,
                    inputAddresses,
                    flatInputs,
                    colourFormats,
                    unsignedTargets,
                    signedTargets,
                    shaderControl,
                    0,
                    0);
        }

        /** Exports are numbered without gaps, although targets need not be. */
        OptionalInt targetOf(int export) {
            return IntStream.range(0, Integer.SIZE / FORMAT_BITS)
                    .filter(target -> formatOf(target) != 0)
                    .skip(export)
                    .limit(1)
                    .filter(target -> formatOf(target) != DROPPED)
                    .findFirst();
        }

        int formatOf(int target) {
            return colourFormats >>> (FORMAT_BITS * target) & DROPPED;
        }

        boolean testsDepthFirst() {
            return shaderControl != 0;
        }
    }
}
