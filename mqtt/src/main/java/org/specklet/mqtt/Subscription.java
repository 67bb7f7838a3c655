package org.specklet.mqtt;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/**
 * The station's tie to a broker: it subscribes at QoS 1, reconnects by itself, and hands messages to one thread in
 * batches. A message is acknowledged only when that thread says so, and a persistent session gets the rest again.
 */
public final class Subscription implements AutoCloseable {
    public static final int MAX_PAYLOAD_BYTES = 128 << 10;

    private static final int MAX_WAITING = 256;
    /** Half of what a stock mosquitto sends before it waits for an acknowledgement, so that it never has to wait. */
    private static final int ENOUGH = 10;

    private static final Duration LINGER = Duration.ofMillis(10);
    private static final Duration STEP = Duration.ofMillis(250);

    /**
     * One message.
     *
     * @param payload null if it was over {@link #MAX_PAYLOAD_BYTES}, and so was never read
     */
    public record Received(String topic, byte @Nullable [] payload, boolean retained, Receipt receipt) {
        /** A message that needs no acknowledgement. */
        public static Received of(Message message) {
            return new Received(message.topic(), message.payload(), message.retained(), new Receipt(null, 0));
        }
    }

    /** What acknowledges a message. It is void once its connection has ended. */
    public static final class Receipt {
        private final @Nullable Connection connection;
        private final int packetId;

        private Receipt(@Nullable Connection connection, int packetId) {
            this.connection = connection;
            this.packetId = packetId;
        }
    }

    private final List<String> filters;
    private final Reconnector reconnector;
    private final BlockingQueue<Received> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Queue<String> refreshes = new ConcurrentLinkedQueue<>();
    private final AtomicInteger connections = new AtomicInteger();
    private volatile boolean subscribed;

    /** The broker queues messages while this client is away, and it logs each fault of the link. */
    public static Subscription lasting(Broker broker, String clientId, List<String> filters) {
        return new Subscription(
                broker,
                new ClientSession(clientId, null, true),
                filters,
                problem -> Logger.warn("{} Trying again.", problem));
    }

    /** The broker forgets this client when it leaves, and its user looks at {@link #problem}. */
    public static Subscription brief(Broker broker, List<String> filters) {
        return new Subscription(broker, ClientSession.temporary(), filters, Logger::debug);
    }

    private Subscription(Broker broker, ClientSession session, List<String> filters, Consumer<String> log) {
        this.filters = filters;
        reconnector = new Reconnector("mqtt-subscription", broker, session, this::arrived, this::serve, log);
        reconnector.alwaysAskLimits();
        reconnector.start();
    }

    private void serve(Connection connection) throws IOException {
        try {
            connection.requireSubscriptions(filters, 1);
            connections.incrementAndGet();
            subscribed = true;
            reconnector.recovered();
            reconnector.madeProgress();
            while (!reconnector.isClosing()) {
                for (String filter; (filter = refreshes.poll()) != null; ) {
                    connection.subscribe(filter, 1);
                }
                connection.requireAlive();
                reconnector.idle(STEP);
            }
        } finally {
            subscribed = false;
        }
    }

    /** Waiting for room stops the reading, which leaves the rest with the broker. */
    private void arrived(Arrival arrival) throws IOException {
        Received received = new Received(
                arrival.topic(),
                arrival.sizeBytes() > MAX_PAYLOAD_BYTES ? null : arrival.read(),
                arrival.retained(),
                new Receipt(reconnector.latestConnection(), arrival.packetId()));
        try {
            while (!waiting.offer(received, STEP.toMillis(), TimeUnit.MILLISECONDS)) {
                if (reconnector.isClosing()) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** All that has come, after waiting at most this long for the first, and a moment for a few more. */
    public List<Received> take(Duration longest) throws InterruptedException {
        List<Received> batch = new ArrayList<>();
        Received next = waiting.poll(longest.toNanos(), TimeUnit.NANOSECONDS);
        for (long endNanos = System.nanoTime() + LINGER.toNanos(); next != null; ) {
            batch.add(next);
            waiting.drainTo(batch);
            next = batch.size() < ENOUGH ? waiting.poll(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS) : null;
        }
        return batch;
    }

    public void acknowledge(List<Received> batch) {
        Connection connection = reconnector.latestConnection();
        if (connection != null && !batch.isEmpty()) {
            connection.acknowledge(batch.stream()
                    .map(Received::receipt)
                    .filter(receipt -> connection.equals(receipt.connection) && receipt.packetId != 0)
                    .mapToInt(receipt -> receipt.packetId)
                    .toArray());
        }
    }

    /** Has the retained messages of one of the filters sent again. */
    public void refresh(String filter) {
        refreshes.add(filter);
        reconnector.wake();
    }

    /** Does not wait. False if there is no connection. */
    @SuppressWarnings("FutureReturnValueIgnored") // The device's reply is the only acknowledgement that counts.
    public boolean publish(Message message) {
        Connection connection = reconnector.connection();
        try {
            if (connection != null && subscribed) {
                connection.publish(message);
                return true;
            }
        } catch (IOException e) {
            Logger.debug("Publishing on {}: {}", message.topic(), e.getMessage());
        }
        return false;
    }

    public int maxPayloadBytes(String topic) {
        Connection connection = reconnector.latestConnection();
        return connection == null ? Integer.MAX_VALUE : connection.maxPayloadBytes(topic);
    }

    public boolean brokerRetains() {
        Connection connection = reconnector.latestConnection();
        return connection == null || connection.limits().retains();
    }

    public boolean isSubscribed() {
        return subscribed;
    }

    /** How many times it has connected and subscribed. */
    public int connections() {
        return connections.get();
    }

    /** Why there is no connection; null if there is one, or the first attempt is still under way. */
    public @Nullable String problem() {
        return reconnector.problem();
    }

    @Override
    public void close() {
        reconnector.close();
    }
}
