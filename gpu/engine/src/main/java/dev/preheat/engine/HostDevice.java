package dev.preheat.engine;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.EXTIndexTypeUint8.VK_EXT_INDEX_TYPE_UINT8_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTMemoryBudget.VK_EXT_MEMORY_BUDGET_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTProvokingVertex.VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK13.*;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaBudget;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.EXTConditionalRendering;
import org.lwjgl.vulkan.EXTCustomBorderColor;
import org.lwjgl.vulkan.EXTNonSeamlessCubeMap;
import org.lwjgl.vulkan.KHRPushDescriptor;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceConditionalRenderingFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceCustomBorderColorFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceIndexTypeUint8FeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceNonSeamlessCubeMapFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceProvokingVertexFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/**
 * The host's best Vulkan 1.3 device, with every core feature that it has but robust buffer access.
 *
 * <p>Any thread may use it. Close all that was made with it first; layouts and samplers are its own.
 */
public final class HostDevice implements AutoCloseable {
    /** How to open a device. {@code PREHEAT_VALIDATE=1} in the environment turns validation on by default. */
    public record Options(boolean validate, List<String> instanceExtensions, List<String> deviceExtensions) {
        public static final Options DEFAULT =
                new Options("1".equals(System.getenv("PREHEAT_VALIDATE")), List.of(), List.of());

        /** With the validation layer, synchronisation included. See {@link HostDevice#validationMessages}. */
        public Options validated() {
            return new Options(true, instanceExtensions, deviceExtensions);
        }

        public Options withExtensions(List<String> instance, List<String> device) {
            return new Options(validate, List.copyOf(instance), List.copyOf(device));
        }
    }

    /** What a front end can use if the device has it. */
    private static final List<String> OPTIONAL_EXTENSIONS = List.of(
            VK_EXT_MEMORY_BUDGET_EXTENSION_NAME,
            VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME,
            EXTCustomBorderColor.VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME,
            EXTNonSeamlessCubeMap.VK_EXT_NON_SEAMLESS_CUBE_MAP_EXTENSION_NAME,
            EXTConditionalRendering.VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME,
            VK_EXT_INDEX_TYPE_UINT8_EXTENSION_NAME);

    final long allocator;

    private final HostInstance instance;
    private final VkPhysicalDevice physical;
    private final VkPhysicalDeviceProperties2 properties =
            VkPhysicalDeviceProperties2.create().sType$Default();
    private final VkPhysicalDeviceVulkan11Properties properties11 =
            VkPhysicalDeviceVulkan11Properties.create().sType$Default();
    private final VkPhysicalDeviceVulkan12Features features12 =
            VkPhysicalDeviceVulkan12Features.create().sType$Default();
    private final VkPhysicalDeviceVulkan12Properties properties12 =
            VkPhysicalDeviceVulkan12Properties.create().sType$Default();
    private final Set<String> extensions = new LinkedHashSet<>();
    private final int queueFamily;
    private final VkDevice vk;
    private final VkQueue queue;

    /** A second queue of the same family if there is one, and else the first again. */
    private final VkQueue asyncQueue;

    private final Object queueLock = new Object();
    private final Map<PipelineLayout.Shape, PipelineLayout> layouts = new ConcurrentHashMap<>();
    private final Map<SamplerState, Long> samplers = new ConcurrentHashMap<>();

    private HostDevice(HostInstance instance, Options options) {
        this.instance = instance;
        physical = instance.bestDevice();
        vkGetPhysicalDeviceProperties2(physical, properties.pNext(properties11).pNext(properties12));
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkQueueFamilyProperties.Buffer families = queueFamilies(stack);
            queueFamily = graphicsFamily(families);
            int queues = Math.min(2, families.get(queueFamily).queueCount());
            extensions.addAll(options.deviceExtensions());
            extensions.add(KHRPushDescriptor.VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME);
            OPTIONAL_EXTENSIONS.stream()
                    .filter(HostInstance.extensionsOf(physical)::contains)
                    .forEach(extensions::add);
            boolean hasBudget = has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
            vk = createDevice(queues, stack);
            PointerBuffer handle = stack.mallocPointer(1);
            vkGetDeviceQueue(vk, queueFamily, 0, handle);
            queue = new VkQueue(handle.get(0), vk);
            vkGetDeviceQueue(vk, queueFamily, queues - 1, handle);
            asyncQueue = new VkQueue(handle.get(0), vk);
            VmaAllocatorCreateInfo info = VmaAllocatorCreateInfo.calloc(stack)
                    .flags(VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT
                            | (hasBudget ? VMA_ALLOCATOR_CREATE_EXT_MEMORY_BUDGET_BIT : 0))
                    .instance(instance.vk)
                    .physicalDevice(physical)
                    .device(vk)
                    .vulkanApiVersion(VK_API_VERSION_1_3)
                    .pVulkanFunctions(VmaVulkanFunctions.calloc(stack).set(instance.vk, vk));
            DriverException.check(vmaCreateAllocator(info, handle), "vmaCreateAllocator");
            allocator = handle.get(0);
        }
    }

    /** Throws, with a message for the user, if the machine has no such device. */
    public static HostDevice open(Options options) throws IOException {
        HostInstance instance;
        try {
            instance = new HostInstance(options);
        } catch (DriverException | LinkageError e) {
            throw new IOException("Vulkan cannot be used: " + e.getMessage(), e);
        }
        try {
            return new HostDevice(instance, options);
        } catch (DriverException e) {
            instance.close();
            throw new IOException("Vulkan cannot be used: " + e.getMessage(), e);
        }
    }

    private VkQueueFamilyProperties.Buffer queueFamilies(MemoryStack stack) {
        IntBuffer count = stack.mallocInt(1);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, null);
        VkQueueFamilyProperties.Buffer families = VkQueueFamilyProperties.malloc(count.get(0), stack);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
        return families;
    }

    private int graphicsFamily(VkQueueFamilyProperties.Buffer families) {
        int wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        return IntStream.range(0, families.limit())
                .filter(family -> (families.get(family).queueFlags() & wanted) == wanted)
                .findFirst()
                .orElseThrow(() -> new DriverException(name() + " cannot draw"));
    }

    private VkDevice createDevice(int queues, MemoryStack stack) {
        VkPhysicalDeviceVulkan11Features features11 =
                VkPhysicalDeviceVulkan11Features.calloc(stack).sType$Default();
        VkPhysicalDeviceFeatures2 features = VkPhysicalDeviceFeatures2.calloc(stack)
                .sType$Default()
                .pNext(features11)
                .pNext(features12)
                .pNext(VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default());
        if (has(VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME)) {
            features.pNext(
                    VkPhysicalDeviceProvokingVertexFeaturesEXT.calloc(stack).sType$Default());
        }
        if (has(EXTNonSeamlessCubeMap.VK_EXT_NON_SEAMLESS_CUBE_MAP_EXTENSION_NAME)) {
            features.pNext(
                    VkPhysicalDeviceNonSeamlessCubeMapFeaturesEXT.calloc(stack).sType$Default());
        }
        if (has(EXTCustomBorderColor.VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME)) {
            features.pNext(
                    VkPhysicalDeviceCustomBorderColorFeaturesEXT.calloc(stack).sType$Default());
        }
        if (has(VK_EXT_INDEX_TYPE_UINT8_EXTENSION_NAME)) {
            features.pNext(
                    VkPhysicalDeviceIndexTypeUint8FeaturesEXT.calloc(stack).sType$Default());
        }
        if (has(EXTConditionalRendering.VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME)) {
            features.pNext(VkPhysicalDeviceConditionalRenderingFeaturesEXT.calloc(stack)
                    .sType$Default());
        }
        vkGetPhysicalDeviceFeatures2(physical, features);
        features.features().robustBufferAccess(false);
        features11.protectedMemory(false);
        features12.bufferDeviceAddressCaptureReplay(false).bufferDeviceAddressMultiDevice(false);
        VkDeviceCreateInfo info = VkDeviceCreateInfo.calloc(stack)
                .sType$Default()
                .pNext(features.address())
                .ppEnabledExtensionNames(HostInstance.names(List.copyOf(extensions), stack))
                .pQueueCreateInfos(VkDeviceQueueCreateInfo.calloc(1, stack)
                        .sType$Default()
                        .queueFamilyIndex(queueFamily)
                        .pQueuePriorities(stack.floats(1, 1).limit(queues)));
        PointerBuffer handle = stack.mallocPointer(1);
        DriverException.check(vkCreateDevice(physical, info, null, handle), "vkCreateDevice");
        return new VkDevice(handle.get(0), physical, info, VK_API_VERSION_1_3);
    }

    public VkInstance instance() {
        return instance.vk;
    }

    public VkPhysicalDevice physical() {
        return physical;
    }

    public VkDevice vk() {
        return vk;
    }

    public int queueFamily() {
        return queueFamily;
    }

    /** The device and its driver's version. */
    public String name() {
        return properties.properties().deviceNameString() + ", " + properties12.driverInfoString();
    }

    public VkPhysicalDeviceLimits limits() {
        return properties.properties().limits();
    }

    /** The features of Vulkan 1.2 that are on. They differ most between drivers. */
    public VkPhysicalDeviceVulkan12Features features12() {
        return features12;
    }

    /** Whether a device extension is on. */
    @API(status = INTERNAL)
    public boolean has(String extension) {
        return extensions.contains(extension);
    }

    public int subgroupSize() {
        return properties11.subgroupSize();
    }

    /** Whether creating a pipeline leaves the real compiling to its first use. */
    boolean compilesAtFirstUse() {
        return properties12.driverID() == VK_DRIVER_ID_MESA_LLVMPIPE;
    }

    /** What the validation layer has reported so far. It is also printed on standard error. */
    @API(status = INTERNAL)
    public List<String> validationMessages() {
        return List.copyOf(instance.validationMessages);
    }

    /**
     * The same as {@link #validationMessages}.
     *
     * @deprecated Use that.
     */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // The annotation that it asks for would be a dependency.
    public List<String> complaints() {
        return validationMessages();
    }

    /** Runs {@code work} while no other thread uses the queue. */
    public void onQueue(Consumer<VkQueue> work) {
        synchronized (queueLock) {
            work.accept(queue);
        }
    }

    void onAsyncQueue(Consumer<VkQueue> work) {
        synchronized (queueLock) {
            work.accept(asyncQueue);
        }
    }

    /** How much more of the largest device-local heap this process may take now. */
    long freeBytes() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.malloc(stack);
            vkGetPhysicalDeviceMemoryProperties(physical, memory);
            VmaBudget.Buffer budgets = VmaBudget.calloc(VK_MAX_MEMORY_HEAPS, stack);
            vmaGetHeapBudgets(allocator, budgets);
            long free = 0;
            for (int heap = 0; heap < memory.memoryHeapCount(); heap++) {
                if ((memory.memoryHeaps(heap).flags() & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
                    VmaBudget budget = budgets.get(heap);
                    long unusedInBlocks = budget.statistics().blockBytes()
                            - budget.statistics().allocationBytes();
                    free = Math.max(free, budget.budget() - budget.usage() + unusedInBlocks);
                }
            }
            return free;
        }
    }

    /** A buffer that stands for no guest memory. Its content is undefined, and the caller closes it. */
    public HostBuffer buffer(long bytes, HostBuffer.Place place) {
        return new HostBuffer(this, bytes, place);
    }

    /** A layout with these bindings, numbered from 0, pushed as set 0. */
    public PipelineLayout layout(int pushBytes, Binding... bindings) {
        return layout(new PipelineLayout.Shape(pushBytes, List.of(bindings), true));
    }

    public PipelineLayout layout(PipelineLayout.Shape shape) {
        return layouts.computeIfAbsent(shape, _ -> new PipelineLayout(this, shape));
    }

    /** The VkSampler with this state. */
    public long sampler(SamplerState state) {
        return samplers.computeIfAbsent(state, _ -> state.create(this));
    }

    /** Compiles a pipeline on this thread. The caller closes it. Front ends use {@link Pipelines} instead. */
    public Pipeline create(Recipe recipe) {
        return new Pipeline(this, recipe);
    }

    @Override
    public void close() {
        onQueue(VK10::vkQueueWaitIdle);
        onAsyncQueue(VK10::vkQueueWaitIdle);
        layouts.values().forEach(layout -> layout.destroy(this));
        samplers.values().forEach(sampler -> vkDestroySampler(vk, sampler, null));
        vmaDestroyAllocator(allocator);
        vkDestroyDevice(vk, null);
        instance.close();
    }
}
