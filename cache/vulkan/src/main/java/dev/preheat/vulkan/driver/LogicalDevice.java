package dev.preheat.vulkan.driver;

import dev.preheat.vulkan.support.Capabilities;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A logical device with a profile's extensions and features. It only compiles. Any number of threads may use it. */
public final class LogicalDevice implements Capabilities, AutoCloseable {
    /** For these NVIDIA's driver starts CUDA, which is slow, and few pipelines need them. */
    private static final Set<String> RAY_TRACING =
            Set.of("VK_KHR_acceleration_structure", "VK_NV_ray_tracing", "VK_NVX_binary_import");

    /**
     * A driver may offer these and then refuse the device, where a container lacks their libraries or device files. Each
     * group is given up in turn.
     */
    private static final List<Set<String>> DISPENSABLE = List.of(RAY_TRACING, Set.of("VK_KHR_swapchain"));

    final DispatchTable functions;
    final long handle;

    private final PhysicalDevice gpu;
    private final boolean usesBinaries;
    private final Set<String> enabled = new HashSet<>();
    private final Map<Long, FormatFeatures> formats = new ConcurrentHashMap<>();
    private @Nullable LogicalDevice withRayTracing;

    private LogicalDevice(PhysicalDevice gpu, boolean withBinaries, Set<String> leftOut) throws VulkanException {
        this.gpu = gpu;
        try (Scratch scratch = gpu.functions.scratch()) {
            DeviceRequest request = new DeviceRequest(gpu, withBinaries, leftOut, scratch);
            NativeStruct queue = NativeStruct.of(scratch, "VkDeviceQueueCreateInfo")
                    .set("queueCount", 1)
                    .set("pQueuePriorities", scratch.allocate(Float.BYTES).address());
            NativeStruct info = NativeStruct.of(scratch, "VkDeviceCreateInfo")
                    .set("pNext", request.featureChain.address())
                    .set("queueCreateInfoCount", 1)
                    .set("pQueueCreateInfos", queue.address())
                    .set("enabledExtensionCount", request.extensions.size())
                    .set("ppEnabledExtensionNames", scratch.copy(request.extensions));
            handle = gpu.functions.produce("vkCreateDevice", gpu.physicalDevice, info.address(), 0);
            functions = gpu.functions.ofDevice(handle);
            enabled.addAll(gpu.versions());
            enabled.addAll(request.extensions);
            enabled.addAll(request.features);
            usesBinaries = withBinaries && enabled.contains("pipelineBinaries");
        }
    }

    /**
     * Creates a device with the GPU's profile, and with pipeline binaries too if those are asked for and on offer. A
     * partial profile gets no ray tracing: see {@link #withRayTracing}.
     */
    public static LogicalDevice open(PhysicalDevice gpu, boolean withBinaries) throws VulkanException {
        return open(gpu, withBinaries, isPartial(gpu) ? RAY_TRACING : Set.of());
    }

    private static LogicalDevice open(PhysicalDevice gpu, boolean withBinaries, Set<String> unwanted)
            throws VulkanException {
        Set<String> leftOut = new HashSet<>(unwanted);
        for (Set<String> group : DISPENSABLE) {
            if (!leftOut.containsAll(group)) {
                try {
                    return new LogicalDevice(gpu, withBinaries, leftOut);
                } catch (VulkanException refusal) {
                    System.err.println(refusal.getMessage() + "; trying without " + String.join(", ", group));
                    leftOut.addAll(group);
                }
            }
        }
        return new LogicalDevice(gpu, withBinaries, leftOut);
    }

    private static boolean isPartial(PhysicalDevice gpu) {
        return gpu.profile.number("partial") != 0;
    }

    /**
     * The device for a pipeline that this one cannot compile, if the profile is partial and the GPU has more to offer. It
     * is created when first asked for, and closed with this one.
     */
    public synchronized Optional<LogicalDevice> withRayTracing() throws VulkanException {
        if (withRayTracing == null && isPartial(gpu) && !Collections.disjoint(gpu.extensions(), RAY_TRACING)) {
            withRayTracing = open(gpu, usesBinaries, Set.of());
        }
        return Optional.ofNullable(withRayTracing);
    }

    @Override
    public boolean has(String provider) {
        int mask = provider.indexOf('&');
        return mask < 0
                ? enabled.contains(provider)
                : (limit(provider.substring(0, mask)) & Long.parseLong(provider.substring(mask + 1))) != 0;
    }

    /** Whether pipeline binaries were asked for and are on offer. */
    public boolean usesBinaries() {
        return usesBinaries;
    }

    @Override
    public long limit(String name) {
        return gpu.properties().getOrDefault(name, 0L);
    }

    @Override
    public FormatFeatures featuresOf(long format) throws VulkanException {
        FormatFeatures features = formats.get(format);
        if (features == null) {
            try (Scratch scratch = gpu.functions.scratch()) {
                NativeStruct properties = NativeStruct.of(scratch, "VkFormatProperties");
                gpu.functions.call(
                        "vkGetPhysicalDeviceFormatProperties", gpu.physicalDevice, format, properties.address());
                features = new FormatFeatures(
                        properties.get("optimalTilingFeatures") | properties.get("linearTilingFeatures"),
                        properties.get("bufferFeatures"));
            }
            formats.put(format, features);
        }
        return features;
    }

    @Override
    public synchronized void close() throws VulkanException {
        if (withRayTracing != null) {
            withRayTracing.close();
        }
        functions.call("vkDestroyDevice", handle, 0);
    }
}
