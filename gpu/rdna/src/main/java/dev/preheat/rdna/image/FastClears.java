package dev.preheat.rdna.image;

import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_STENCIL_BIT;

import dev.preheat.engine.BufferCopy;
import dev.preheat.engine.Engine;
import dev.preheat.engine.Extents;
import dev.preheat.engine.ImageCopy;
import dev.preheat.engine.ImageSpec;
import dev.preheat.engine.Pass;
import dev.preheat.engine.Slice;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.EXTConditionalRendering;

/**
 * Turns a fast clear into a clear. The guest fills a slice's metadata, with any command and perhaps before any register
 * has named the image. When the slice is next used with its metadata, and that has changed, the GPU reads its first word.
 * If that says "cleared", it clears the slice and marks the metadata as expanded. The CPU never waits.
 *
 * <p>Guest memory therefore always holds an uncompressed surface with metadata that says so, and an eliminate or
 * decompress pass has nothing more to do. The driving thread calls it.
 */
final class FastClears {
    /** One slice of one level, with its part of the metadata. */
    record Target(ImageCopy image, int level, int slice, SurfaceMetadata metadata, Extents extents) {
        Target part(SurfaceMetadata.Kind kind, long clearWord) {
            return new Target(image, level, slice, metadata.part(kind, (int) clearWord), extents);
        }
    }

    /** What has been looked for in some metadata since it last changed. A look with the registers sees more. */
    private static final class Checks {
        final Set<SurfaceMetadata.Kind> made = EnumSet.noneOf(SurfaceMetadata.Kind.class);
        final Set<SurfaceMetadata.Kind> withRegisters = EnumSet.noneOf(SurfaceMetadata.Kind.class);
        long generation;
    }

    static final String CHECKS = "checks for a fast clear";

    private static final int MAX_REMEMBERED = 1 << 16;
    private static final int GROUP = 64;
    private static final int DRAW_BYTES = 16;
    private static final int TEXEL_BYTES = 16;

    /** NVIDIA clears depth and stencil together at once, and one of them texel by texel. */
    private static final List<Integer> BOTH_OR_EITHER = List.of(
            VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT,
            VK_IMAGE_ASPECT_DEPTH_BIT,
            VK_IMAGE_ASPECT_STENCIL_BIT);

    private final Engine engine;
    /** Whether a clear can depend on a word on the GPU. If not, an indirect draw takes its place. */
    private final boolean canClear;

    private final BuiltInPipelines pipelines;
    private final Map<Extents, Checks> checked = new HashMap<>();

    FastClears(Engine engine, BuiltInPipelines pipelines) {
        this.engine = engine;
        this.pipelines = pipelines;
        canClear = engine.device().has(EXTConditionalRendering.VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME);
    }

    void apply(Target target) {
        if (target.metadata().kind() == SurfaceMetadata.Kind.HTILE_BOTH && !canClear) {
            long values = target.metadata().clearWords().orElseThrow();
            apply(target.part(SurfaceMetadata.Kind.HTILE_DEPTH, values));
            apply(target.part(SurfaceMetadata.Kind.HTILE_STENCIL, values >>> Integer.SIZE));
            return;
        }
        Checks checks = checked.get(target.extents());
        if (checks == null || engine.memory().changedSince(target.extents(), checks.generation)) {
            if (checked.size() == MAX_REMEMBERED) {
                checked.clear();
            }
            checks = new Checks();
            checked.put(target.extents(), checks);
        }
        SurfaceMetadata metadata = target.metadata();
        if ((metadata.clearWords().isPresent() ? checks.withRegisters : checks.made).add(metadata.kind())) {
            checks.made.add(metadata.kind());
            record(target);
            checks.generation = engine.memory().generation();
            engine.diagnostics().count(CHECKS);
        }
    }

    private void record(Target target) {
        ImageCopy image = target.image();
        SurfaceMetadata metadata = target.metadata();
        BufferCopy words = engine.buffer(target.extents());
        try (Pass pass = engine.pass().writes(image).writes(words).begin()) {
            Slice decision = engine.scratch(DRAW_BYTES + TEXEL_BYTES);
            Slice texel = decision.slice(DRAW_BYTES, TEXEL_BYTES);
            ImageAspect aspect =
                    new ImageAspect(pipelines, image.spec(), aspectOf(target), image.handle(), image::view);
            if (metadata.kind() == SurfaceMetadata.Kind.DCC) {
                aspect.read(pass.commands(), new ImageAspect.Region(target.level(), target.slice(), 1, 1, 1), texel);
                pass.barrier();
            }
            List<Slice> buffers = List.of(words.slice(), decision);
            int count = (int) (target.extents().length() / Integer.BYTES);
            dispatch(pass, "", metadata, buffers, 1);
            pass.barrier();
            dispatch(pass, "MARK", metadata, buffers, count);
            long values = metadata.clearWords().orElse(0);
            boolean both = metadata.kind() == SurfaceMetadata.Kind.HTILE_BOTH;
            if (canClear
                    && aspect.aspect() != VK_IMAGE_ASPECT_COLOR_BIT
                    && metadata.clearWords().isPresent()) {
                Slice conditions = both ? texel : decision;
                List<Integer> aspects = both ? BOTH_OR_EITHER : List.of(aspect.aspect());
                float depth = Float.intBitsToFloat((int) values);
                int stencil = (int) (both ? values >>> Integer.SIZE : values);
                aspect.clearIf(pass.commands(), target.level(), target.slice(), conditions, aspects, depth, stencil);
            } else {
                aspect.fillIndirect(pass.commands(), target.level(), target.slice(), decision, texel, (int) values);
            }
        }
    }

    /** A T# sees stencil as a colour. */
    private static int aspectOf(Target target) {
        int aspects = ImageSpec.aspectsOf(target.image().spec().format());
        return aspects == VK_IMAGE_ASPECT_COLOR_BIT
                ? aspects
                : target.metadata().kind() == SurfaceMetadata.Kind.HTILE_STENCIL
                        ? VK_IMAGE_ASPECT_STENCIL_BIT
                        : VK_IMAGE_ASPECT_DEPTH_BIT;
    }

    private void dispatch(Pass pass, String step, SurfaceMetadata metadata, List<Slice> buffers, int count) {
        long registers = metadata.clearWords().orElse(0);
        IntStream words = IntStream.of(
                count, metadata.clearWords().isPresent() ? 1 : 0, (int) registers, (int) (registers >>> Integer.SIZE));
        BuiltInPipelines.bind(
                pass.commands(),
                pipelines.compute("fast-clear.comp", metadata.kind() + " " + step),
                List.of(),
                buffers,
                IntStream.concat(words, IntStream.of(ImageFormats.ones(metadata.format())))
                        .toArray());
        pass.dispatch(Math.ceilDiv(count, GROUP), 1, 1);
    }
}
