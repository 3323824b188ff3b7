package dev.preheat.warm.worker;

import dev.preheat.layer.CompiledObject;
import dev.preheat.store.BadDataException;
import dev.preheat.store.Blob;
import dev.preheat.store.BlobSource;
import dev.preheat.store.Hash;
import dev.preheat.vulkan.driver.Compilation;
import dev.preheat.vulkan.driver.LogicalDevice;
import dev.preheat.vulkan.driver.VulkanException;
import dev.preheat.vulkan.record.PipelineInfos;
import dev.preheat.vulkan.record.Records;
import dev.preheat.vulkan.record.Struct;
import dev.preheat.vulkan.support.SupportCheck;
import dev.preheat.vulkan.support.UnsupportedException;
import dev.preheat.warm.ipc.Reply;
import dev.preheat.warm.ipc.Request;
import dev.preheat.warm.ipc.Wire;
import dev.preheat.warm.plan.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks and compiles one job, on one of the worker's threads. */
final class JobRunner {
    private final Request.Compile job;
    private final ValidationCache validity;
    private final Wire.Writer<Reply> replies;
    private final Map<Hash, Blob> blobsByHash = new HashMap<>();
    private final BlobSource blobs = hash -> Optional.ofNullable(blobsByHash.get(hash));
    private final List<Blob> modules = new ArrayList<>();
    private final List<Reply.Outcome> outcomes = new ArrayList<>();
    private final List<Integer> inCache = new ArrayList<>();
    private final Map<Hash, Hash> identifiers = new HashMap<>();
    private boolean metUnsupported;

    JobRunner(Request.Compile job, ValidationCache validity, Wire.Writer<Reply> replies) {
        this.job = job;
        this.validity = validity;
        this.replies = replies;
        for (Blob blob : job.blobs()) {
            blobsByHash.put(blob.hash(), blob);
            if (blob.kind() == Blob.Kind.SPIRV) {
                modules.add(blob);
            }
        }
    }

    Reply run(Devices devices) throws IOException {
        if (!job.isolated() && !job.tasks().getFirst().proven()) {
            modules.forEach(validity::begin); // The first jobs do this while the device is being created.
        }
        try (Devices.Lease lease =
                devices.lease(blobs.get(job.tasks().getFirst().profile()))) {
            LogicalDevice device = lease.device();
            compileAll(device);
            Optional<LogicalDevice> wider = metUnsupported ? device.withRayTracing() : Optional.empty();
            if (wider.isPresent()) {
                compileAll(wider.get());
            }
        }
        return new Reply.Done(job.id(), outcomes, identifiers);
    }

    private void compileAll(LogicalDevice device) throws IOException {
        outcomes.clear();
        inCache.clear();
        SupportCheck support = new SupportCheck(device, blobs);
        try (Compilation compilation =
                new Compilation(device, blobs, library -> job.libraryCaches().getOrDefault(library, new byte[0]))) {
            for (int task = 0; task < job.tasks().size(); task++) {
                replies.write(new Reply.Started(job.id(), task));
                attempt(task, device, support, compilation);
            }
            if (!inCache.isEmpty()) {
                outcomes.add(new Reply.Outcome(inCache, CompiledObject.ofCache(compilation.cacheData())));
            }
        }
    }

    private void attempt(int index, LogicalDevice device, SupportCheck support, Compilation compilation)
            throws IOException {
        Task task = job.tasks().get(index);
        try {
            if (!task.proven()) {
                support.check(task.pipeline());
                for (Blob module : modules) {
                    if (!validity.isValid(module)) {
                        answer(index, CompiledObject.ofText(CompiledObject.Kind.SKIPPED, "invalid SPIR-V"));
                        return;
                    }
                }
            }
            compile(index, Records.decodePipeline(blobs.get(task.pipeline())), device, compilation);
        } catch (UnsupportedException e) {
            metUnsupported = true;
            answer(index, CompiledObject.ofText(CompiledObject.Kind.SKIPPED, String.valueOf(e.getMessage())));
        } catch (BadDataException _) {
            answer(index, CompiledObject.ofText(CompiledObject.Kind.SKIPPED, "a malformed record"));
        } catch (VulkanException e) {
            answer(index, CompiledObject.ofText(CompiledObject.Kind.FAILED, String.valueOf(e.getMessage())));
        }
    }

    private void compile(int index, Struct pipeline, LogicalDevice device, Compilation compilation) throws IOException {
        if (PipelineInfos.isShaderObjects(pipeline)) {
            answer(index, CompiledObject.ofParts(CompiledObject.Kind.SHADERS, compilation.shaderBinaries(pipeline)));
            return;
        }
        // Libraries stay in caches, from which the jobs that link them can have them again.
        if (device.usesBinaries()
                && !PipelineInfos.isLibrary(pipeline)
                && PipelineInfos.libraries(pipeline).isEmpty()) {
            answer(index, CompiledObject.ofParts(CompiledObject.Kind.BINARIES, compilation.binaries(pipeline)));
        } else {
            compilation.addToCache(pipeline);
            inCache.add(index);
        }
        if (device.has("shaderModuleIdentifier")) {
            for (Hash module : PipelineInfos.modules(pipeline)) {
                identifiers.put(Hash.of(compilation.identifier(module)), module);
            }
        }
    }

    private void answer(int task, CompiledObject object) {
        outcomes.add(new Reply.Outcome(List.of(task), object));
    }
}
