package dev.preheat.engine;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.preheat.store.Hash;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToDoubleFunction;
import org.apiguardian.api.API;

/** What the caches did and where the time went. Any thread may count; one thread ends frames. */
public final class Diagnostics {
    /** The activity of the driving thread while it is blocked on the GPU. */
    public static final String WAITING = "waiting for the GPU";

    /** An activity that is being timed. */
    public interface Span extends AutoCloseable {
        @Override
        void close();
    }

    /** One cache's hits, and its misses by the part of the key that differed. */
    public static final class Cache {
        private static final int REMEMBERED_KEYS = 32;

        private final LongAdder hits = new LongAdder();
        private final Map<String, LongAdder> misses = new ConcurrentSkipListMap<>();
        private final Deque<Map<String, Object>> recent = new ArrayDeque<>();

        private Cache() {}

        public void hit() {
            hits.increment();
        }

        public void hits(long count) {
            hits.add(count);
        }

        public long hits() {
            return hits.sum();
        }

        public void miss(String cause) {
            misses.computeIfAbsent(cause, _ -> new LongAdder()).increment();
        }

        /** Counts a miss under the components in which a record differs from the most similar key of late. */
        public synchronized void missOf(Object key) {
            Map<String, Object> parts = new TreeMap<>();
            flatten("", key, parts);
            miss(recent.stream()
                    .map(earlier -> parts.keySet().stream()
                            .filter(name -> !Objects.equals(earlier.get(name), parts.get(name)))
                            .toList())
                    .min(Comparator.comparingInt(List::size))
                    .map(names -> names.isEmpty() ? "evicted" : String.join(" + ", names))
                    .orElse("first use"));
            recent.addFirst(parts);
            if (recent.size() > REMEMBERED_KEYS) {
                recent.removeLast();
            }
        }

        private static void flatten(String name, Object value, Map<String, Object> parts) {
            if (!(value instanceof Record) || value instanceof Hash) {
                parts.put(name.isEmpty() ? "key" : name, value);
                return;
            }
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    component.getAccessor().setAccessible(true);
                    Object part = component.getAccessor().invoke(value);
                    flatten((name.isEmpty() ? "" : name + ".") + component.getName(), part, parts);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalArgumentException("a key's components cannot be read", e);
                }
            }
        }

        public Map<String, Long> missesByCause() {
            return sums(misses);
        }

        public long misses() {
            return misses.values().stream().mapToLong(LongAdder::sum).sum();
        }
    }

    /** The activity of the GPU itself, after {@link Engine#timeGpu}. */
    @API(status = INTERNAL)
    public static final String ON_GPU = "running on the GPU";

    private static final double NANOS_PER_MILLI = 1e6;
    /** Percentiles are of the latest frames: an hour's at 60 a second. */
    private static final int REMEMBERED_FRAMES = 216_000;

    private final Map<String, Cache> caches = new ConcurrentSkipListMap<>();
    private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();
    private final Map<String, LongAdder> nanos = new ConcurrentHashMap<>();
    private final Deque<Long> frames = new ArrayDeque<>();
    private long frameStart = System.nanoTime();
    private long frameCount;

    public Cache cache(String name) {
        return caches.computeIfAbsent(name, _ -> new Cache());
    }

    public void count(String name) {
        add(name, 1);
    }

    public void add(String name, long amount) {
        counts.computeIfAbsent(name, _ -> new LongAdder()).add(amount);
    }

    public long total(String name) {
        return sums(counts).getOrDefault(name, 0L);
    }

    /** Adds the wall time until the span is closed to an activity. Spans may nest, and run on several threads. */
    public Span time(String activity) {
        LongAdder total = nanos.computeIfAbsent(activity, _ -> new LongAdder());
        long start = System.nanoTime();
        return () -> total.add(System.nanoTime() - start);
    }

    void addTime(String activity, long moreNanos) {
        nanos.computeIfAbsent(activity, _ -> new LongAdder()).add(moreNanos);
    }

    public Duration timeIn(String activity) {
        return Duration.ofNanos(sums(nanos).getOrDefault(activity, 0L));
    }

    /** Starts a frame now, and leaves the time since the last one out. */
    public void beginFrame() {
        frameStart = System.nanoTime();
    }

    /** Ends a frame and starts the next. */
    public void frame() {
        long now = System.nanoTime();
        frames.addLast(now - frameStart);
        if (frames.size() > REMEMBERED_FRAMES) {
            frames.removeFirst();
        }
        frameStart = now;
        frameCount++;
    }

    /** What {@code --profile} prints. */
    public String report() {
        List<String> lines = new ArrayList<>();
        long[] sorted = frames.stream().mapToLong(Long::longValue).sorted().toArray();
        if (sorted.length > 0) {
            IntToDoubleFunction percentile =
                    percent -> sorted[(int) Math.ceilDiv((long) percent * sorted.length, 100) - 1] / NANOS_PER_MILLI;
            lines.add(String.format(
                    Locale.ROOT,
                    "%d frames, ms: median %.2f, 90th %.2f, 99th %.2f, worst %.2f",
                    frameCount,
                    percentile.applyAsDouble(50),
                    percentile.applyAsDouble(90),
                    percentile.applyAsDouble(99),
                    percentile.applyAsDouble(100)));
        }
        lines.add("Time, ms a frame over all threads:");
        sums(nanos)
                .forEach((activity, total) -> lines.add(String.format(
                        Locale.ROOT, "  %-28s %10.3f", activity, total / NANOS_PER_MILLI / Math.max(1, frameCount))));
        lines.add("Caches, hits and misses:");
        caches.forEach((name, cache) -> {
            lines.add(String.format(Locale.ROOT, "  %-28s %10d %8d", name, cache.hits(), cache.misses()));
            cache.missesByCause()
                    .forEach((cause, count) -> lines.add(String.format(Locale.ROOT, "  %48d  %s", count, cause)));
        });
        lines.add("Counts:");
        sums(counts).forEach((name, total) -> lines.add(String.format(Locale.ROOT, "  %-28s %10d", name, total)));
        return String.join("\n", lines);
    }

    private static Map<String, Long> sums(Map<String, LongAdder> adders) {
        Map<String, Long> sums = new TreeMap<>();
        adders.forEach((name, adder) -> sums.put(name, adder.sum()));
        return sums;
    }
}
