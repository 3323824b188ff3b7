package dev.preheat.hub;

import dev.preheat.store.Home;
import dev.preheat.store.Settings;
import dev.preheat.store.Signer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * A running hub.
 *
 * {@snippet :
 * try (Hub hub = Hub.start(hubHome); HubClient client = HubClient.open(hub.url(), home, store)) {
 *     client.push(channel);
 * }
 * }
 */
public final class Hub implements AutoCloseable {
    /** How a hub is to run. */
    public static final class Builder {
        private final Home home;
        private Storage storage;
        private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        private Optional<URI> origin = Optional.empty();
        private boolean behindProxy;
        private InstantSource clock = InstantSource.system();

        private Builder(Home home) {
            this.home = home;
            this.storage = Storage.in(home);
        }

        /** By default it is SQLite and files in the home. */
        public Builder storage(Storage storage) {
            this.storage = storage;
            return this;
        }

        /** By default it is a free port on loopback. */
        public Builder address(InetSocketAddress address) {
            this.address = address;
            return this;
        }

        /** Makes the hub a copy of another, which takes no uploads. */
        public Builder mirror(URI origin) {
            this.origin = Optional.of(origin);
            return this;
        }

        /** Takes each client's address from {@code X-Forwarded-For}. Only the proxy may then be able to reach the hub. */
        public Builder behindProxy() {
            this.behindProxy = true;
            return this;
        }

        /** Runs no background work but what {@link Hub#step} does, and by this clock. */
        Builder stepped(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /** Returns when the hub is ready. */
        public Hub start() throws IOException {
            return new Hub(this, Limits.of(Settings.of(home)));
        }
    }

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final Backend backend;
    private final URI url;

    private Hub(Builder options, Limits limits) throws IOException {
        backend = Backend.open(options.storage, options.clock);
        closers.push(backend::close);
        Inspector inspector = new Inspector(InspectorProcess.class, Duration.ofSeconds(30));
        closers.push(inspector::close);
        Topics topics = Topics.start(backend);
        closers.push(Notifications.listen(backend.database(), topics::wake)::close);
        Quotas quotas = new Quotas(limits);
        Intake intake = new Intake(backend, inspector, quotas, topics::wake);
        LargeBlobs largeBlobs = new LargeBlobs(backend, quotas);
        Gate gate = new Gate(backend.rules(), limits, options.behindProxy);
        Exchanges exchanges = new Exchanges(backend, gate, limits.patience());
        try {
            Server server = Server.start(options.address, backend, gate, limits, config -> {
                new ReadRoutes(backend, exchanges).register(config.routes);
                new BlobRoutes(backend, exchanges).register(config.routes);
                new WriteRoutes(backend, exchanges, gate, intake, largeBlobs, options.origin).register(config.routes);
                new EventRoutes(backend, gate, topics).register(config.routes);
            });
            closers.push(server::close);
            closers.push(topics::close);
            String host = options.address.getAddress().getHostAddress();
            url = URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.port());
        } catch (IOException e) {
            topics.close();
            close();
            throw e;
        }
    }

    /** Starts a hub on a free port of loopback, with its data in a home. */
    public static Hub start(Home home) throws IOException {
        return builder(home).start();
    }

    /** The home's {@code preheat.conf} sets the hub's limits. */
    public static Builder builder(Home home) {
        return new Builder(home);
    }

    public URI url() {
        return url;
    }

    /** The key that clients pin. */
    public Signer key() {
        return backend.rules().key().signer();
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
