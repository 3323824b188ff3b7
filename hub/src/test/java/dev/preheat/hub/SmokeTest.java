package dev.preheat.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.client.Subscription;
import dev.preheat.store.Blob;
import dev.preheat.store.Channel;
import dev.preheat.store.Entry;
import dev.preheat.store.Hash;
import dev.preheat.store.Home;
import dev.preheat.store.Node;
import dev.preheat.store.Target;
import dev.preheat.store.Title;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmokeTest {
    @Test
    void works(@TempDir Path folder) throws Exception {
        Channel channel = new Channel(new Title("game"), new Target("guest"));
        Channel driver = new Channel(new Title("game"), new Target("driver-x"));
        try (Hub hub = Hub.start(new Home(folder.resolve("hub")));
                Player a = new Player(folder.resolve("a"), hub.url());
                Player b = new Player(folder.resolve("b"), hub.url())) {
            Blob leaf = Blob.of("leaf".getBytes(UTF_8));
            a.find(channel, List.of(leaf, new Node(9, List.of(leaf.hash()), new byte[3]).toBlob()));
            System.out.println(a.client.push(channel));
            System.out.println(b.client.pull(channel.title()));
            assertThat(b.keys(channel)).isEqualTo(a.keys(channel));
            BlockingQueue<Entry> got = new LinkedBlockingQueue<>();
            try (Subscription _ = b.client.follow(channel, got::addAll)) {
                for (int i = 0; i < 5; i++) {
                    Hash h = a.find(channel, List.of(Blob.of(new byte[i])));
                    a.client.push(channel);
                    assertThat(got.poll(5, TimeUnit.SECONDS).key()).isEqualTo(h);
                }
            }
            byte[] big = new byte[20 << 20];
            new Random(1).nextBytes(big);
            a.put(driver, leaf.hash(), List.of(Blob.of(big)));
            a.put(driver, Hash.of(big), List.of(leaf));
            System.out.println(a.client.push(driver));
            System.out.println(b.client.pull(driver));
            b.trust(a);
            System.out.println(b.client.pull(driver));
            assertThat(b.keys(driver)).isEqualTo(a.keys(driver));
            Channel spirv = new Channel(new Title("game"), Target.SPIRV);
            a.find(spirv, List.of(Blob.of(new byte[] {3, 2, 0x23, 7, 0, 0, 0, 0})));
            assertThat(a.client.push(spirv).refused()).isEqualTo(1);
        }
    }
}
