package dev.preheat.rdna.image;

import static org.lwjgl.vulkan.VK13.VK_SHADER_STAGE_ALL;
import static org.lwjgl.vulkan.VK13.vkCmdPushConstants;

import dev.preheat.engine.Descriptor;
import dev.preheat.engine.HostDevice;
import dev.preheat.engine.Pipeline;
import dev.preheat.engine.Slice;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Finds and binds the front end's own pipelines. Any thread may use it, if it may use {@code cache}. */
public record BuiltInPipelines(HostDevice device, Function<BuiltInKey, Pipeline> cache, Consumer<BuiltInKey> announce) {
    /** Starts to compile one that will be needed later. */
    void prepare(String file, String macros) {
        announce.accept(BuiltInKey.compute(file, macros));
    }

    Pipeline compute(String file, String macros) {
        return cache.apply(BuiltInKey.compute(file, macros));
    }

    /** Binds a pipeline, with push constants that start with the device addresses of some buffers. */
    static void bind(
            VkCommandBuffer commands,
            Pipeline pipeline,
            List<Descriptor> descriptors,
            List<Slice> buffers,
            int... words) {
        IntStream addresses = buffers.stream()
                .flatMapToInt(
                        buffer -> IntStream.of((int) buffer.address(), (int) (buffer.address() >>> Integer.SIZE)));
        pipeline.bind(commands, descriptors);
        vkCmdPushConstants(
                commands,
                pipeline.layout().handle(),
                VK_SHADER_STAGE_ALL,
                0,
                IntStream.concat(addresses, IntStream.of(words)).toArray());
    }
}
