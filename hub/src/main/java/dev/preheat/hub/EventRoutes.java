package dev.preheat.hub;

import dev.preheat.store.Signer;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import jakarta.servlet.ServletOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Opens a channel's event stream and hands it to {@link Topics}. */
final class EventRoutes {
    private final Backend backend;
    private final Gate gate;
    private final Topics topics;

    EventRoutes(Backend backend, Gate gate, Topics topics) {
        this.backend = backend;
        this.gate = gate;
        this.topics = topics;
    }

    void register(RoutesConfig routes) {
        routes.get(Server.CHANNEL + "/events", this::subscribe);
    }

    private void subscribe(Context context) throws IOException {
        Address address = Address.of(context);
        Optional<ChannelRow> channel = backend.database().read(handle -> ChannelRow.find(handle, address));
        long head = channel.map(ChannelRow::head).orElse(0L);
        String resumed = context.header("Last-Event-ID");
        long position = resumed == null
                ? head
                : Math.clamp(Exchanges.<Long>parse("Last-Event-ID", resumed, Long::parseLong), 0, head);
        Subscriber.Place place = new Subscriber.Place(
                position, channel.map(ChannelRow::lastValuesReport).orElse(0L));
        Optional<Signer> reader =
                backend.rules().access() == Access.CLOSED ? Optional.of(gate.identify(context)) : Optional.empty();
        ServletOutputStream stream = context.res().getOutputStream();
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Subscriber subscriber = new Subscriber(stream, reader, place, ended, () -> topics.wake(address));
        Gate.Slot slot = gate.holdSubscription(context);
        var _ = ended.whenComplete((_, _) -> {
            topics.remove(address, subscriber);
            slot.close();
        });
        context.contentType("text/event-stream")
                .header("Cache-Control", "no-store")
                .header("X-Accel-Buffering", "no");
        context.future(() -> {
            try {
                topics.add(address, subscriber);
                context.res().flushBuffer();
                stream.setWriteListener(subscriber);
            } catch (IOException _) {
                subscriber.end();
            }
            return ended;
        });
    }
}
