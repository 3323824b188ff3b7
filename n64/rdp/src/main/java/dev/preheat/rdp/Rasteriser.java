package dev.preheat.rdp;

import static dev.preheat.n64.devices.RdpOpcodes.*;

import dev.preheat.engine.Engine;
import dev.preheat.engine.Pipeline;
import dev.preheat.n64.PagedMemory;
import dev.preheat.n64.RdpSink;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Draws the RDP's commands into a machine's RDRAM, on the GPU.
 *
 * <p>To the guest each draw is done as soon as it is given. In fact draws wait, and then their pixels stay on the
 * GPU, until something reads or writes a page that they are in. Those that are painted over first are never drawn. The
 * machine's thread must make all calls.
 *
 * {@snippet :
 * try (Rasteriser rasteriser = new Rasteriser(engine, pipelines, machine.rdram())) {
 *     machine.onRdpCommand(rasteriser);
 *     machine.runFrame(Input.NONE);
 *     machine.picture().writePng(file);
 * }
 * }
 */
public final class Rasteriser implements RdpSink, AutoCloseable {
    private static final CommandField OPCODE = new CommandField(56, 6);

    private final ConstantRegisters registers = new ConstantRegisters();
    private final Primitive primitive = new Primitive();
    private final TextureMemory textures;
    private final BatchRenderer renderer;
    private final StateSource states;
    private long combine;
    private long modes;
    private long scissor;
    private long primitiveDepth;
    private RdramImage colorImage = RdramImage.of(0);
    private int depthAddress;
    private int draws;

    /** Worked out at the first draw after a part of it has changed. */
    private DrawBatch.@Nullable Setting setting;

    /** Lets a test draw states as they are, without normalising. */
    interface StateSource {
        DrawState of(long combine, long modes);
    }

    /**
     * It takes the watcher of {@code rdram}.
     *
     * @param engine one whose guest memory is as large as RDRAM, and is used for nothing else
     */
    public Rasteriser(Engine engine, RdpPipelines pipelines, PagedMemory rdram) {
        this(engine, pipelines::toDrawWith, pipelines::normalise, rdram);
    }

    Rasteriser(Engine engine, Function<DrawState, Pipeline> pipelines, StateSource states, PagedMemory rdram) {
        this.states = states;
        textures = new TextureMemory(rdram);
        renderer = new BatchRenderer(engine, pipelines, rdram, new DrawBatch(registers, textures));
    }

    @Override
    public void command(long[] words, int length) {
        long word = words[0];
        int opcode = OPCODE.of(word);
        switch (opcode) {
            case TEXTURE_RECTANGLE, FLIPPED_TEXTURE_RECTANGLE, FILL_RECTANGLE -> drawRectangle(opcode, words);

            case SET_KEY_GREEN_BLUE -> registers.setGreenAndBlueKey(word);
            case SET_KEY_RED -> registers.setRedKey(word);
            case SET_CONVERT -> registers.setConversion(word);
            case SET_SCISSOR -> scissor = word;
            case SET_PRIMITIVE_DEPTH -> primitiveDepth = word;
            case LOAD_PALETTE -> textures.loadPalette(word);
            case SET_TILE_SIZE -> textures.setTileSize(word);
            case LOAD_BLOCK -> textures.loadBlock(word);
            case LOAD_TILE -> textures.loadTile(word);
            case SET_TILE -> textures.setTile(word);
            case SET_TEXTURE_IMAGE -> textures.setSource(word);
            case SET_FILL_COLOR -> registers.setColor(ConstantRegisters.FILL_COLOR, word);
            case SET_FOG_COLOR -> registers.setColor(ConstantRegisters.FOG_COLOR, word);
            case SET_BLEND_COLOR -> registers.setColor(ConstantRegisters.BLEND_COLOR, word);
            case SET_ENVIRONMENT_COLOR -> registers.setColor(ConstantRegisters.ENVIRONMENT_COLOR, word);
            case SET_PRIMITIVE_COLOR -> registers.setPrimitiveColor(word);
            case SET_OTHER_MODES, SET_COMBINE, SET_DEPTH_IMAGE, SET_COLOR_IMAGE -> changeSetting(opcode, word);
            default -> {
                if (opcode >= FIRST_TRIANGLE && opcode <= LAST_TRIANGLE) {
                    primitive.setTriangle(words);
                    draw();
                }
            }
        }
    }

    /** Starts the GPU on the draws so far, so that it works while the machine does. Call it after each frame that is shown. */
    public void submit() {
        renderer.submit();
    }

    /** Leaves all that was drawn in RDRAM. */
    @Override
    public void close() {
        renderer.close();
    }

    private void changeSetting(int opcode, long word) {
        switch (opcode) {
            case SET_OTHER_MODES -> modes = word;
            case SET_COMBINE -> combine = word;
            case SET_DEPTH_IMAGE -> depthAddress = RdramImage.ADDRESS.of(word);
            default -> colorImage = RdramImage.of(word);
        }
        setting = null;
    }

    private DrawBatch.Setting setting() {
        if (setting == null) {
            setting = new DrawBatch.Setting(states.of(combine, modes), colorImage, colorImage.depthAt(depthAddress));
        }
        return setting;
    }

    private void drawRectangle(int opcode, long[] words) {
        primitive.setRectangle(words[0], setting().state().fillsOrCopies());
        if (opcode != FILL_RECTANGLE) {
            primitive.setRectangleTexture(words, opcode == FLIPPED_TEXTURE_RECTANGLE);
        }
        draw();
    }

    private void draw() {
        draws++;
        if (DrawState.PRIMITIVE_DEPTH.isSet(modes)) {
            primitive.setFixedDepth(primitiveDepth);
        }
        // Copying to a 32-bit image stops the console.
        boolean possible = !setting().state().copies() || colorImage.size() != RdramImage.BITS_32;
        if (possible && primitive.clip(scissor)) {
            renderer.draw(setting(), primitive, draws);
        }
    }
}
