package dev.preheat.rdna.draw;

import static dev.preheat.rdna.draw.ImageDescriptors.IMAGE_WORDS;

import dev.preheat.engine.ColumnMemo;
import dev.preheat.engine.Descriptor;
import dev.preheat.engine.DriverException;
import dev.preheat.engine.GuestFault;
import dev.preheat.engine.Pipeline;
import dev.preheat.engine.Recording;
import dev.preheat.engine.Words;
import dev.preheat.rdna.pipeline.PipelineKey;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import dev.preheat.rdna.shader.GuestWords;
import dev.preheat.rdna.shader.ImageTable;
import dev.preheat.rdna.shader.Program;
import dev.preheat.rdna.shader.ShaderKey;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The images of a draw or a dispatch as the host binds them, and the pipeline for their kinds of number.
 *
 * @param set a VkDescriptorSet, or 0 if there are no images
 * @param table the device address of the {@link ImageTable}, or 0 if no image is picked at run time
 */
record ImageSet(Pipeline pipeline, long set, long table) {
    private static final int PAIR_WORDS = IMAGE_WORDS + SamplerDescriptors.WORDS;
    private static final int ADDRESS_WORDS = 2;

    /** How many words {@link #read} gives for a program. */
    static int words(Program program) {
        return program.images().size() * PAIR_WORDS + program.tables().size() * 2 * ADDRESS_WORDS;
    }

    /** Puts what decides a program's images into {@code words} from {@code start} on, and returns where that ends. */
    static int read(Program program, int[] userData, GuestWords memory, int[] scratch, int[] words, int start) {
        int at = start;
        for (int i = 0; i < program.images().size(); i++, at += PAIR_WORDS) {
            Program.ImageUse use = program.images().get(i);
            use.image().read(userData, memory, scratch);
            System.arraycopy(scratch, 0, words, at, IMAGE_WORDS);
            if (use.sampler().isPresent()) {
                use.sampler().get().read(userData, memory, scratch);
                System.arraycopy(scratch, 0, words, at + IMAGE_WORDS, SamplerDescriptors.WORDS);
            }
        }
        for (int i = 0; i < program.tables().size(); i++) {
            Program.TableUse use = program.tables().get(i);
            for (Optional<Program.Column> column : List.of(use.column(), use.samplers())) {
                if (column.isPresent()) {
                    column.get().first().read(userData, memory, scratch);
                    System.arraycopy(scratch, 0, words, at, ADDRESS_WORDS);
                }
                at += ADDRESS_WORDS;
            }
        }
        return at;
    }

    /** Makes one from the words that {@link #read} gave for each stage. */
    static final class Builder {
        /** No descriptor gives a table's length, so it is taken to go on to the next hole, or this far. */
        private static final int MAX_RECORDS = 1 << 20;

        private record Owner(ShaderKey shader, int binding) {}

        /** The T# and S# pairs of a table, by their first keys. */
        private record Table(Iterator<int[]> pairs, ImageDescriptors.Use use) {}

        /** A pair that a lane may pick, as one kind of table binds it. */
        private record Choice(Words pair, ImageDescriptors.Use use) {}

        private final ProcessorContext context;
        private final Recording recording;
        private final ImageDescriptors images;
        private final IntBuffer words;
        private final NavigableMap<Integer, List<Descriptor>> bindings = new TreeMap<>();
        private final Map<Integer, ImageDescriptors.Use> usesByTableBinding = new HashMap<>();
        private final List<Table> tables = new ArrayList<>();
        private final Set<Words> slots = new LinkedHashSet<>();
        private final Map<Choice, Descriptor> choices = new LinkedHashMap<>();

        Builder(ProcessorContext context, Recording recording, int[] words, long borderTable) {
            this.context = context;
            this.recording = recording;
            this.words = IntBuffer.wrap(words);
            images = new ImageDescriptors(context, recording, borderTable);
        }

        /** {@code pipelines} remembers the key's pipeline for each list of shapes. */
        ImageSet build(PipelineKey key, List<Program> programs, Map<List<List<Integer>>, Pipeline> pipelines) {
            List<ShaderKey> shaders = key.shaders();
            List<List<Integer>> shapes = new ArrayList<>(programs.size());
            for (int stage = 0; stage < programs.size(); stage++) {
                shapes.add(addStage(shaders.get(stage), programs.get(stage)));
            }
            Pipeline pipeline = pipelines.computeIfAbsent(
                    shapes,
                    _ -> context.shaders()
                            .pipeline(key.withShaders(IntStream.range(0, shaders.size())
                                    .mapToObj(stage -> shaders.get(stage).withImageShapes(shapes.get(stage)))
                                    .toList())));
            if (bindings.isEmpty() && tables.isEmpty()) {
                return new ImageSet(pipeline, 0, 0);
            }
            fillSlots();
            usesByTableBinding.forEach((binding, use) -> bindings.put(binding, tableSlots(use)));
            List<Descriptor> descriptors = new ArrayList<>();
            bindings.values().forEach(descriptors::addAll);
            long table = !tables.isEmpty()
                    ? recording.constants(
                            ImageTable.build(slots.stream().map(Words::toArray).toList()))
                    : 0;
            return new ImageSet(pipeline, recording.descriptorSet(pipeline.layout(), descriptors), table);
        }

        /** Returns the shapes of its images. */
        private List<Integer> addStage(ShaderKey shader, Program program) {
            List<Integer> shapes = new ArrayList<>();
            for (Program.ImageUse use : program.images()) {

                int[] pair = new int[PAIR_WORDS];
                words.get(pair);
                shapes.add(use.shape(pair));
                bindings.put(
                        use.binding(),
                        List.of(images.describe(
                                pair,
                                new ImageDescriptors.Use(
                                        use.dimension(), use.writes(), use.compares(), use.isCube()))));
            }
            for (Program.TableUse use : program.tables()) {
                shapes.add(addTable(shader, use));
                usesByTableBinding.put(use.binding(), useOf(use));
            }
            return shapes;
        }

        private static ImageDescriptors.Use useOf(Program.TableUse table) {
            return new ImageDescriptors.Use(table.dimension(), table.writes(), false, false);
        }

        /** Returns the table's shape. A record that cannot be bound is left out, and faults only if a lane picks it. */
        private int addTable(ShaderKey shader, Program.TableUse use) {

            UnsupportedFeature.when(use.column().isEmpty(), "an image whose descriptor is in no table");
            long first = BitField.address(words.get(), words.get());
            long samplers = BitField.address(words.get(), words.get());
            List<ColumnMemo.Field> fields = new ArrayList<>();
            fields.add(new ColumnMemo.Field(first, use.column().get().stride(), IMAGE_WORDS));
            use.samplers()
                    .ifPresent(column ->
                            fields.add(new ColumnMemo.Field(samplers, column.stride(), SamplerDescriptors.WORDS)));
            int count = fields.stream()
                    .filter(field -> field.stride() > 0)
                    .mapToInt(this::records)
                    .min()
                    .orElse(1);
            ColumnMemo.Key column = new ColumnMemo.Key(new Owner(shader, use.binding()), fields, count);
            List<int[]> pairs = context.columns().read(column, recording).stream()
                    .filter(ImageDescriptors::isImage)
                    .map(record -> Arrays.copyOf(record.toArray(), PAIR_WORDS))
                    .toList();
            int shape = pairs.isEmpty() ? 0 : use.shape(pairs.getFirst());
            tables.add(new Table(
                    pairs.stream().filter(pair -> use.shape(pair) == shape).iterator(), useOf(use)));
            return shape;
        }

        private int records(ColumnMemo.Field field) {
            long bytes = context.space().accessible(field.base(), (long) MAX_RECORDS * field.stride());
            recording.log().mappings(field.base(), bytes + 1);
            return (int) Math.ceilDiv(bytes, field.stride());
        }

        /** The tables take turns, so that what lies beyond the end of one does not crowd out the start of another. */
        private void fillSlots() {
            Deque<Table> turns = new ArrayDeque<>(tables);
            while (!turns.isEmpty() && slots.size() < context.shaders().host().tableSlots()) {
                Table table = turns.remove();
                if (table.pairs().hasNext()) {
                    addChoice(table.pairs().next(), table.use());
                    turns.add(table);
                }
            }
        }

        private void addChoice(int[] pair, ImageDescriptors.Use use) {
            try {
                choices.put(new Choice(Words.of(pair), use), images.describe(pair, use));
                slots.add(Words.of(pair));
            } catch (GuestFault | UnsupportedFeature | DriverException | IllegalArgumentException _) {
                context.diagnostics().count("table records left out");
            }
        }

        private List<Descriptor> tableSlots(ImageDescriptors.Use use) {
            Descriptor padding = choices.entrySet().stream()
                    .filter(choice -> choice.getKey().use().equals(use))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElseGet(() -> images.blank(use));
            List<Descriptor> bound = new ArrayList<>();
            slots.forEach(pair -> bound.add(choices.getOrDefault(new Choice(pair, use), padding)));
            bound.addAll(Collections.nCopies(context.shaders().host().tableSlots() - bound.size(), padding));
            return bound;
        }
    }
}
