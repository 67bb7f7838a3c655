package org.specklet.mqtt;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.specklet.mqtt.outbox.Cursor;
import org.specklet.mqtt.outbox.Outbox;
import org.tinylog.Logger;

/** A device's tie to its broker. Its thread empties the outbox in order, and any other may offer it messages. */
public final class Link implements AutoCloseable {
    private static final int MAX_WAITING_MESSAGES = 256;
    private static final Duration BUSY_STEP = Duration.ofMillis(10);
    private static final Duration IDLE_STEP = Duration.ofMillis(250);
    private static final Duration DRAIN_WHILE_FAILING = Duration.ofSeconds(3);
    private static final Duration DRAIN_WHILE_SILENT = Duration.ofSeconds(8);

    /**
     * How a device uses its broker.
     *
     * @param backlogPerSecond how fast results go out beyond the rate at which new ones come
     */
    public record Settings(
            Broker broker, String clientId, Topics topics, boolean proveDelivery, int backlogPerSecond) {}

    private final Settings settings;
    private final Outbox outbox;
    private final Pace pace;
    private final Reconnector reconnector;
    private volatile boolean impatient;
    private final BlockingQueue<Message> waiting = new ArrayBlockingQueue<>(MAX_WAITING_MESSAGES);
    private final Map<String, Arrival.Listener> listeners = new ConcurrentHashMap<>();
    private final List<Runnable> greeters = new CopyOnWriteArrayList<>();
    private volatile @Nullable DeliveryProof proof;

    public Link(Settings settings, Outbox outbox) {
        this.settings = settings;
        this.outbox = outbox;
        pace = new Pace(settings.backlogPerSecond(), outbox.cursor()::committedResults, System::nanoTime);
        reconnector = new Reconnector(
                "mqtt-sender",
                settings.broker(),
                ClientSession.ofDevice(settings.clientId(), settings.topics()),
                this::arrived,
                this::serve,
                problem -> Logger.warn("{} Results wait in the outbox.", problem));
    }

    public Topics topics() {
        return settings.topics();
    }

    /** Before {@link #start}: subscribes to one topic on each connection. */
    public void listen(String topic, Arrival.Listener listener) {
        listeners.put(topic, listener);
    }

    /** Before {@link #start}: runs {@code greeter} on the link's thread, once for each connection. */
    public void onConnect(Runnable greeter) {
        greeters.add(greeter);
    }

    public void start() {
        pace.restart();
        reconnector.start();
    }

    /** Says that the outbox has grown. */
    public void wake() {
        reconnector.wake();
    }

    /**
     * Has the topic's retained message, if there is one, sent to its listener, and waits for that. MQTT 3 does not flag a
     * retained message for a client that is already subscribed. False if the link is down.
     */
    public boolean fetchRetained(String topic) {
        Connection connection = reconnector.connection();
        try {
            if (connection != null) {
                connection.fetchRetained(topic);
                return true;
            }
        } catch (IOException e) {
            Logger.debug("Fetching {}: {}", topic, e.getMessage());
        }
        return false;
    }

    /** The largest payload that the broker is not known to refuse. */
    public int maxPayloadBytes(String topic) {
        Connection connection = reconnector.connection();
        return connection == null ? Integer.MAX_VALUE : connection.maxPayloadBytes(topic);
    }

    /** Sends a message that is not worth storing. False, at once, if the link is down or busy. */
    public boolean offer(Message message) {
        boolean taken = reconnector.connection() != null && waiting.offer(message);
        wake();
        return taken;
    }

    /** As {@link #offer}, but waits for the backlog's pace, and leaves room for messages that cannot wait. */
    public boolean resend(Message message) throws InterruptedException {
        while (reconnector.connection() != null
                && (waiting.size() > MAX_WAITING_MESSAGES / 2 || !pace.takeForResend())) {
            Thread.sleep(BUSY_STEP.toMillis());
        }
        return offer(message);
    }

    /** Why results are not being delivered; null if they are. */
    public @Nullable String problem() {
        return reconnector.problem();
    }

    /** From any thread: ends a {@link #drain} now, and every later one. */
    public void stopDraining() {
        impatient = true;
    }

    /** Waits until all is delivered, or until delivery has made no progress for a few seconds. */
    public boolean drain() throws InterruptedException {
        Cursor cursor = outbox.cursor();
        reconnector.hurry(true);
        try {
            long position = cursor.acknowledged();
            long sinceNanos = System.nanoTime();
            while (!cursor.atEnd()) {
                if (impatient) {
                    return false;
                }
                boolean failing = reconnector.connection() == null && problem() != null;
                if (cursor.acknowledged() > position) {
                    position = cursor.acknowledged();
                    sinceNanos = System.nanoTime();
                } else if (Reconnector.passed(failing ? DRAIN_WHILE_FAILING : DRAIN_WHILE_SILENT, sinceNanos)) {
                    return false;
                }
                wake();
                Thread.sleep(BUSY_STEP.toMillis());
            }
            return true;
        } finally {
            reconnector.hurry(false);
        }
    }

    private void serve(Connection connection) throws IOException {
        if (problem() != null) {
            pace.restart();
        }
        proof = settings.proveDelivery() ? new DeliveryProof(connection, this::wake) : null;
        for (String topic : listeners.keySet()) {
            if (!connection.subscribe(topic, 0)) {
                Logger.warn("The broker at {} does not let this device subscribe to {}", settings.broker(), topic);
            }
        }
        try (Sender sender = new Sender(connection, reconnector, topics(), outbox, pace, waiting, proof)) {
            // Nothing that is left from the last connection is worth holding up the status for.
            while (!waiting.offer(Message.retained(topics().status(), Topics.ONLINE))) {
                waiting.poll();
            }
            if (outbox.cursor().atEnd()) {
                reconnector.recovered();
            }
            greeters.forEach(Runnable::run);
            while (!reconnector.isClosing()) {
                sender.step();
                reconnector.idle(sender.isBusy() ? BUSY_STEP : IDLE_STEP);
            }
            sender.stopTakingResults();
            sayGoodbye(sender);
        } finally {
            pace.restart();
        }
    }

    /** Sends {@code offline} after all the unstored messages that wait. */
    private void sayGoodbye(Sender sender) throws IOException {
        Message message = Message.retained(topics().status(), Topics.OFFLINE);
        for (boolean queued = false; !queued || !sender.isFlushed(); ) {
            queued = queued || waiting.offer(message);
            sender.step();
            reconnector.idle(BUSY_STEP);
        }
    }

    private void arrived(Arrival arrival) throws IOException {
        Arrival.Listener listener = listeners.get(arrival.topic());
        DeliveryProof current = proof;
        if (listener != null) {
            listener.arrived(arrival);
        } else if (current != null) {
            current.hear(arrival);
        }
    }

    /** Sends what was offered and {@code offline}, if the broker can be reached at once, and joins the threads. */
    @Override
    public void close() {
        reconnector.close();
    }
}
