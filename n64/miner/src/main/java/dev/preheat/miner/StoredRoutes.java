package dev.preheat.miner;

import dev.preheat.miner.execution.Route;
import dev.preheat.miner.n64.N64Controls;
import dev.preheat.miner.n64.N64Guest;
import dev.preheat.miner.search.Findings;
import dev.preheat.rom.RdpState;
import dev.preheat.store.Blob;
import dev.preheat.store.Channel;
import dev.preheat.store.Entry;
import dev.preheat.store.Origin;
import dev.preheat.store.Store;
import dev.preheat.store.StoredEntry;
import dev.preheat.store.Title;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A ROM's routes in the store, from where they are pushed and pulled like any other entries. */
public final class StoredRoutes {
    /** A run takes no more than this from the store, which is 160 MB of inputs. */
    private static final long MAX_FRAMES = 20_000_000;

    private StoredRoutes() {}

    public static Channel channelOf(Title title) {
        return new Channel(title, SharedRoute.TARGET);
    }

    /** The oldest routes that are said to draw a state which {@code isWanted}. */
    static List<SharedRoute> read(Store store, Title title, Predicate<RdpState> isWanted) throws IOException {
        List<SharedRoute> routes = new ArrayList<>();
        long frames = 0;
        for (Iterator<StoredEntry> entries = store.entries(channelOf(title)).iterator();
                entries.hasNext() && frames < MAX_FRAMES; ) {
            Optional<SharedRoute> route = store.find(entries.next().entry().blob())
                    .flatMap(blob -> SharedRoute.fromBytes(blob.bytes()))
                    .filter(shared -> shared.states().stream().anyMatch(isWanted));
            route.ifPresent(routes::add);
            frames += route.map(shared -> shared.log().frames() + shared.save().size())
                    .orElse(0L);
        }
        return routes;
    }

    /** Adds the routes of the replayed findings that no stored route draws. One that leads to another is left out. */
    static void add(Store store, Title title, List<Findings.Finding> findings) throws IOException {
        Map<RdpState, Route> left = new LinkedHashMap<>();
        for (Findings.Finding finding : findings) {
            Route route = finding.route();
            if (finding.replayed() && route != null && route.frames <= SharedRoute.MAX_FRAMES) {
                left.put(N64Guest.stateOf(finding.shader()), route);
            }
        }
        read(store, title, left::containsKey).forEach(stored -> stored.states().forEach(left::remove));
        List<Blob> blobs = new ArrayList<>();
        while (!left.isEmpty()) {
            Route longest = Collections.max(left.values(), Comparator.comparingLong(route -> route.frames));
            List<RdpState> along = left.entrySet().stream()
                    .filter(found -> longest.passes(found.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
            along.forEach(left::remove);
            blobs.add(Blob.of(new SharedRoute(along, longest.save, N64Controls.logOf(longest.allInputs())).toBytes()));
        }
        store.write(transaction -> {
            for (Blob blob : blobs.reversed()) {
                transaction.put(blob);
                transaction.add(channelOf(title), Entry.of(blob.hash()), Origin.OWN);
            }
            return blobs.size();
        });
    }
}
