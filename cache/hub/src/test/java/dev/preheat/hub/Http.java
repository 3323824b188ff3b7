package dev.preheat.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.preheat.protocol.Json;
import dev.preheat.protocol.Messages;
import dev.preheat.protocol.Protocol;
import dev.preheat.store.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/** Plain requests, as any other client would make them. */
final class Http {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final Set<Integer> GIVEN_PORTS = ConcurrentHashMap.newKeySet();

    record Answer(int status, HttpHeaders headers, ByteBuffer body) {
        byte[] bytes() {
            byte[] copy = new byte[body.remaining()];
            body.get(0, copy);
            return copy;
        }

        String text() {
            return new String(bytes(), UTF_8);
        }

        String header(String name) {
            return headers.firstValue(name).orElse("");
        }
    }

    private Http() {}

    static Answer get(URI hub, String path, String... headers) throws IOException {
        return send(hub, "GET", path, new byte[0], headers);
    }

    static Answer upload(URI hub, Channel channel, byte[] body, String... headers) throws IOException {
        return send(hub, "POST", Protocol.path(channel) + "/reports", body, headers);
    }

    static Messages.Index index(URI hub, Channel channel) throws IOException {
        return Json.read(get(hub, Protocol.path(channel) + "/index").bytes(), Messages.Index.class);
    }

    static Answer send(URI hub, String method, String path, byte[] body, String... headers) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(hub + path))
                .method(method, BodyPublishers.ofByteArray(body))
                .timeout(Duration.ofMinutes(1));
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<byte[]> response = CLIENT.send(request.build(), BodyHandlers.ofByteArray());
            return new Answer(response.statusCode(), response.headers(), ByteBuffer.wrap(response.body()));
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    /** Never the same one twice, since a server may be given several before it has bound any. */
    static int freePort() throws IOException {
        while (true) {
            try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                if (GIVEN_PORTS.add(probe.getLocalPort())) {
                    return probe.getLocalPort();
                }
            }
        }
    }

    /** Waits for what another thread or process does. The test's own timeout is the limit. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(25);
        }
    }
}
