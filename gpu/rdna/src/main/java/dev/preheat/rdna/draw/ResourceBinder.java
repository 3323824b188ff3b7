package dev.preheat.rdna.draw;

import static org.lwjgl.vulkan.VK13.*;

import dev.preheat.engine.GuestFault;
import dev.preheat.engine.Pipeline;
import dev.preheat.engine.Recording;
import dev.preheat.engine.Words;
import dev.preheat.rdna.pipeline.LoggedWords;
import dev.preheat.rdna.pipeline.PipelineKey;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.Register;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.rdna.shader.Abi;
import dev.preheat.rdna.shader.GuestWords;
import dev.preheat.rdna.shader.PatchWords;
import dev.preheat.rdna.shader.Program;
import dev.preheat.rdna.shader.ShaderKey;
import dev.preheat.rdna.shader.Stage;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Gives each draw and dispatch of one segment its pipeline, its images and its user data, and declares the memory that
 * it uses. This is the work that every draw costs, so it sends only what differs from the draw before.
 */
final class ResourceBinder {
    /** One stage of a pipeline: its program, and where its user data comes from and goes. */
    private static final class Slot {
        final Program program;
        final int register;
        final int pushOffset;
        final int userRegisters;
        final int[] userData;

        Slot(ShaderKey key, Program program) {
            this.program = program;
            userRegisters = key.stage().userRegisters();
            userData = new int
                    [key.stage() instanceof Stage.Compute
                            ? Abi.LAST_GROUP_WORD + AXES
                            : userRegisters + PatchWords.countFor(key.stage())];
            register = GraphicsStages.userDataOf(key.stage());
            pushOffset = switch (key.stage()) {
                case Stage.Compute _ -> Abi.COMPUTE_USER_DATA;
                case Stage.Vertex _ -> Abi.VERTEX_USER_DATA;
                case Stage.Pixel _ -> Abi.PIXEL_USER_DATA;
            };
        }
    }

    /** The shaders and state that the registers select, and what they have been bound with in this segment. */
    static final class Selection {
        private final PipelineKey key;
        private final List<Slot> slots;
        private final List<Program> programs;
        private final Map<List<List<Integer>>, Pipeline> pipelines = new HashMap<>();
        /** Each image's T# and S#, then each table's address and that of its samplers. */
        private final int[] resources;

        private final Map<Words, ImageSet> seen = new HashMap<>();
        private @Nullable ImageSet only;

        /** Bounds what a compute shader can reach through a pointer. With -1 it has no bound. */
        void setLastGroup(int axis, int group) {
            slots.getFirst().userData[Abi.LAST_GROUP_WORD + axis] = group;
        }

        void set(PatchWords word, int value) {
            Slot slot = slots.getFirst();
            slot.userData[slot.userRegisters + word.index()] = value;
        }

        private Selection(PipelineKey key, List<Slot> slots) {
            this.key = key;
            this.slots = slots;
            programs = new ArrayList<>(slots.size());
            int words = 0;
            for (Slot slot : slots) {
                programs.add(slot.program);
                words += ImageSet.words(slot.program);
            }
            resources = new int[words];
        }
    }

    private static final int AXES = 3;
    private static final long EVERYWHERE = Abi.ADDRESS_MASK + 1;

    private final ProcessorContext context;
    private final Recording recording;
    private final RegisterFile registers;
    private final VkCommandBuffer commands;
    private final GuestWords memory;
    private final Map<PipelineKey, Selection> selections = new HashMap<>();
    private final int[] descriptor = new int[ImageDescriptors.IMAGE_WORDS];
    private final int[] constants = new int[Abi.PUSH_BYTES / Integer.BYTES];
    private final IntBuffer pushed;
    private final LongBuffer set;
    private @Nullable ImageSet bound;

    ResourceBinder(ProcessorContext context, Recording recording, RegisterFile registers, MemoryStack stack) {
        this.context = context;
        this.recording = recording;
        this.registers = registers;
        commands = recording.commands();
        memory = new LoggedWords(recording.log());
        pushed = stack.mallocInt(constants.length);
        set = stack.mallocLong(1);
        setAddress(Abi.PAGE_TABLE, recording.pageTable());
    }

    Selection select(PipelineKey key) {
        return selections.computeIfAbsent(
                key,
                _ -> new Selection(
                        key,
                        key.shaders().stream()
                                .map(shader ->
                                        new Slot(shader, context.shaders().program(shader)))
                                .toList()));
    }

    /** Sets a word of the push constants that the next {@link #bind} sends. */
    void setConstant(int offset, int value) {
        constants[offset / Integer.BYTES] = value;
    }

    void setAddress(int offset, long address) {
        setConstant(offset, (int) address);
        setConstant(offset + Integer.BYTES, (int) (address >>> Integer.SIZE));
    }

    void bind(Selection selection) {
        int filled = 0;
        for (int stage = 0; stage < selection.slots.size(); stage++) {
            Slot slot = selection.slots.get(stage);
            registers.copyTo(slot.register, slot.userData, slot.userRegisters);
            if (slot.program.userDataInMemory()) {
                setAddress(slot.pushOffset, recording.constants(slot.userData));
            } else {
                System.arraycopy(slot.userData, 0, constants, slot.pushOffset / Integer.BYTES, slot.userRegisters);
            }
            declareBuffers(slot);
            filled = ImageSet.read(slot.program, slot.userData, memory, descriptor, selection.resources, filled);
        }
        ImageSet images = imagesOf(selection);
        Pipeline pipeline = images.pipeline();
        if (bound == null || bound.pipeline() != pipeline) {
            vkCmdBindPipeline(commands, pipeline.bindPoint(), pipeline.handle());
        }
        if (!images.equals(bound) && images.set() != VK_NULL_HANDLE) {
            vkCmdBindDescriptorSets(
                    commands, pipeline.bindPoint(), pipeline.layout().handle(), 0, set.put(0, images.set()), null);
        }
        bound = images;
        setAddress(Abi.IMAGE_TABLE, images.table());
        vkCmdPushConstants(commands, pipeline.layout().handle(), VK_SHADER_STAGE_ALL, 0, pushed.put(0, constants));
    }

    private ImageSet imagesOf(Selection selection) {
        if (selection.only != null) {
            return selection.only;
        }
        Words resources = Words.of(selection.resources);
        ImageSet images = selection.seen.get(resources);
        if (images == null) {
            int borders = selection.key instanceof PipelineKey.Compute
                    ? Register.TA_CS_BC_BASE_ADDR
                    : Register.TA_BC_BASE_ADDR;
            long borderTable = BitField.alignedAddress(registers.get(borders), registers.get(borders, 1));
            images = new ImageSet.Builder(context, recording, selection.resources, borderTable)
                    .build(selection.key, selection.programs, selection.pipelines);
            selection.seen.put(resources, images);
            selection.only = selection.resources.length == 0 ? images : null;
        }
        return images;
    }

    private void declareBuffers(Slot slot) {
        if (slot.program.writesAnywhere()) {
            recording.writes(0, EVERYWHERE);
            return;
        }
        if (slot.program.readsAnywhere()) {
            recording.reads(0, EVERYWHERE);
        }
        List<Program.BufferUse> buffers = slot.program.buffers();
        for (int i = 0; i < buffers.size(); i++) {
            Program.BufferUse use = buffers.get(i);
            try {
                use.descriptor().read(slot.userData, memory, descriptor);
            } catch (GuestFault _) {
                // The shader may never take that branch. If it does, the GPU meets the same fault and reports it.
                recording.writes(0, EVERYWHERE);
                return;
            }
            if (use.writes()) {
                recording.writes(Program.BufferUse.address(descriptor), Program.BufferUse.bytes(descriptor));
            } else {
                recording.reads(Program.BufferUse.address(descriptor), Program.BufferUse.bytes(descriptor));
            }
        }
    }
}
