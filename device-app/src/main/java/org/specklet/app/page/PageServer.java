package org.specklet.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.specklet.core.Threads;

/** Serves a few read-only pages on threads of its own, within limits that a stalled client cannot pass. */
public final class PageServer implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int WAITING_REQUESTS = 32;
    private static final int IDLE_SECONDS = 30;
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

    static {
        // The server's only way to drop a client that stalls, in seconds, and to bound how many there are.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "5");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "10");
        System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "64");
    }

    /** Writes an answer. The query is as the address has it, and empty if there is none. */
    @FunctionalInterface
    public interface Body {
        void write(String query, OutputStream out) throws IOException;
    }

    /** What one path gives. Its text is UTF-8. */
    public record Route(String contentType, Body body) {
        public static Route text(String contentType, Supplier<String> text) {
            return new Route(contentType, (query, out) -> out.write(text.get().getBytes(UTF_8)));
        }

        /** An .html, .css or .js file from the jar. */
        public static Route resource(Class<?> owner, String name) {
            String ending = name.substring(name.lastIndexOf('.') + 1);
            return new Route("text/" + (ending.equals("js") ? "javascript" : ending), (query, out) -> {
                try (InputStream in = requireNonNull(owner.getResourceAsStream(name))) {
                    in.transferTo(out);
                }
            });
        }
    }

    private final Map<String, Route> routes;
    private final HttpServer server;
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(WAITING_REQUESTS),
            Threads.daemons("page"));

    /** Starts to serve the routes, by their paths. */
    public PageServer(InetSocketAddress address, Map<String, Route> routes) throws IOException {
        this.routes = Map.copyOf(routes);
        server = HttpServer.create(address, 0);
        workers.allowCoreThreadTimeOut(true);
        server.setExecutor(workers);
        server.createContext("/", this::handle);
        server.start();
    }

    public String url() {
        String host = server.getAddress().getHostString();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort() + "/";
    }

    private void handle(HttpExchange exchange) throws IOException {
        Route route = routes.get(exchange.getRequestURI().getPath());
        if (!exchange.getRequestMethod().equals("GET")) {
            refuse(exchange, 405, "This page is read-only.");
        } else if (!isAddressedToUs(exchange)) {
            refuse(exchange, 403, "Open this page as localhost.");
        } else if (route == null) {
            refuse(exchange, 404, "No such page.");
        } else {
            send(exchange, 200, route);
        }
        // Not reached after a failure: the server then cuts the connection, so half an answer never looks whole.
        exchange.close();
    }

    /** A web site could otherwise read a loopback page, by pointing a name of its own at 127.0.0.1. */
    private boolean isAddressedToUs(HttpExchange exchange) {
        String host = exchange.getRequestHeaders().getFirst("Host");
        return !server.getAddress().getAddress().isLoopbackAddress()
                || host == null
                || host.matches("(?i)(localhost|[0-9.]+|\\[[0-9a-f:]+])(:\\d+)?");
    }

    private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        send(exchange, status, Route.text("text/plain", () -> reason + "\n"));
    }

    private static void send(HttpExchange exchange, int status, Route route) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", route.contentType() + "; charset=utf-8");
        exchange.getResponseHeaders().set("Content-Security-Policy", "default-src 'self'; img-src data:");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        boolean bodiless = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, bodiless ? -1 : 0);
        if (!bodiless) {
            route.body()
                    .write(requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""), exchange.getResponseBody());
        }
    }

    /** Returns once its threads have ended. */
    @Override
    public void close() {
        server.stop(0);
        workers.shutdownNow();
        Threads.join(workers, STOP_LIMIT);
    }
}
