package dev.preheat.warm;

import dev.preheat.layer.CompiledObject;
import dev.preheat.layer.CompiledObjects;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects outcomes and commits them in groups, since each commit waits for the disk. */
final class Results implements AutoCloseable {
    private static final int MAX_PENDING_BYTES = 32 << 20;

    private final CompiledObjects objects;
    private final List<CompiledObjects.Addition> pending = new ArrayList<>();
    private final Map<CompiledObjects.Key, CompiledObject> pendingByKey = new HashMap<>();
    private long pendingBytes;
    private long lastCommit = System.nanoTime();

    Results(CompiledObjects objects) {
        this.objects = objects;
    }

    void add(List<CompiledObjects.Key> keys, CompiledObject object) throws IOException {
        pending.add(new CompiledObjects.Addition(keys, object));
        keys.forEach(key -> pendingByKey.put(key, object));
        pendingBytes += object.bytes().length;
        if (pendingBytes > MAX_PENDING_BYTES) {
            commit();
        }
    }

    boolean has(CompiledObjects.Key key) {
        return pendingByKey.containsKey(key) || objects.kind(key).isPresent();
    }

    /** Whether a task needs no work. One that was skipped gets another chance once the game itself has created it. */
    boolean settles(Task task) {
        return has(task.key())
                && !(task.proven() && objects.kind(task.key()).equals(Optional.of(CompiledObject.Kind.SKIPPED)));
    }

    Optional<CompiledObject> find(CompiledObjects.Key key) throws IOException {
        return pendingByKey.containsKey(key) ? Optional.of(pendingByKey.get(key)) : objects.find(key);
    }

    void commitIfOlderThan(Duration age) throws IOException {
        if (System.nanoTime() - lastCommit >= age.toNanos()) {
            commit();
        }
    }

    void commit() throws IOException {
        if (!pending.isEmpty()) {
            objects.append(pending);
        }
        pending.clear();
        pendingByKey.clear();
        pendingBytes = 0;
        lastCommit = System.nanoTime();
    }

    /** Keeps what is done, however the warm ends. */
    @Override
    public void close() throws IOException {
        commit();
    }
}
