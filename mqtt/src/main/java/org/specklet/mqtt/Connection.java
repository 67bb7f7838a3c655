package org.specklet.mqtt;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import org.eclipse.paho.client.mqttv3.IMqttActionListener;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.eclipse.paho.client.mqttv3.ScheduledExecutorPingSender;
import org.eclipse.paho.client.mqttv3.internal.NetworkModule;
import org.eclipse.paho.client.mqttv3.internal.wire.MqttAck;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;
import org.tinylog.Logger;

/**
 * One attempt at an MQTT 3.1.1 session, and the only user of Paho. It never reconnects: its owner makes another. One
 * thread opens and closes it, and any may publish on it or {@link #cut} it.
 */
final class Connection implements AutoCloseable {
    /** Well above the sender's windows, since a message that the broker discards keeps its place for good. */
    private static final int MAX_IN_FLIGHT = 4096;
    /** Paho's reader, writer and caller of listeners, and one that connects, pings and disconnects. */
    private static final int THREADS = 4;

    private static final Duration JOIN_DEADLINE = Duration.ofSeconds(5);
    /** The probe sends no pings, so it is not kept for as long as the shortest keep-alive. */
    private static final Duration PROBE_IDLE_LIMIT = Duration.ofSeconds(1);

    private static final byte PUBACK = 0x40;
    private static final int PUBACK_BYTES = 4;
    /** Paho would print its own copy of each failure. The field keeps the setting from being collected. */
    private static final java.util.logging.Logger PAHO_LOG = java.util.logging.Logger.getLogger("org.eclipse.paho");

    private final Broker broker;
    private final ClientSession session;
    private final Socket socket = new Socket();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService pool = Executors.newScheduledThreadPool(THREADS, this::newThread);
    private final CompletableFuture<Void> lost = new CompletableFuture<>();
    private final Runnable onEvent;
    private volatile BrokerLimits limits = BrokerLimits.NONE;
    private volatile int refusedPayloadBytes = Integer.MAX_VALUE;
    private volatile @Nullable Mqtt5Probe probe;
    private volatile @Nullable PahoSocket pahoSocket;
    private volatile @Nullable MqttAsyncClient client;
    private volatile String roundTripFilter = "unused";
    private long probeUsedNanos;

    /** {@code onEvent} runs after each acknowledgement, and when the connection is lost. */
    Connection(Broker broker, ClientSession session, Runnable onEvent) {
        this.broker = broker;
        this.session = session;
        this.onEvent = onEvent;
        PAHO_LOG.setLevel(Level.OFF);
    }

    private Thread newThread(Runnable task) {
        Thread thread = Threads.daemons("mqtt-paho").newThread(task);
        threads.add(thread);
        return thread;
    }

    /** Before {@link #open}: asks over MQTT 5, and keeps within the answer from then on. */
    BrokerLimits askLimits() throws IOException {
        Mqtt5Probe asked = probe();
        limits = asked.limits();
        asked.disconnect();
        return limits;
    }

    /** The MQTT 5 connection beside this one, which is opened when it is needed. */
    Mqtt5Probe probe() throws IOException {
        Mqtt5Probe current = probe;
        if (current == null || !current.isOpen() || Reconnector.passed(PROBE_IDLE_LIMIT, probeUsedNanos)) {
            closeQuietly(current == null ? null : current::disconnect);
            current = new Mqtt5Probe(broker);
            probe = current;
            requireAlive();
            current.open(session.clientId());
        }
        probeUsedNanos = System.nanoTime();
        return current;
    }

    void open(Arrival.Listener listener) throws IOException {
        PahoSocket opened = new PahoSocket(broker, socket, listener);
        pahoSocket = opened;
        MqttConnectOptions options = options();
        MqttAsyncClient paho;
        try {
            paho =
                    new MqttAsyncClient(
                            // Paho never connects by itself, and its check of an address refuses some host names.
                            "tcp://localhost",
                            session.clientId(),
                            new MemoryPersistence(),
                            new ScheduledExecutorPingSender(pool),
                            pool) {
                        @Override
                        protected NetworkModule[] createNetworkModules(String address, MqttConnectOptions ignored) {
                            return new NetworkModule[] {opened};
                        }
                    };
        } catch (MqttException e) {
            throw new IOException(e);
        }
        paho.setCallback(new LossWatcher());
        client = paho;
        // A cut does not end this wait, since Paho leaks a thread if it is stopped before it has tried to write.
        get(request((unused, answer) -> paho.connect(options, null, answer)), Broker.CONNECT_DEADLINE);
    }

    private MqttConnectOptions options() {
        MqttConnectOptions options = new MqttConnectOptions();
        options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
        options.setCleanSession(!session.persistent());
        options.setMaxInflight(MAX_IN_FLIGHT);
        options.setKeepAliveInterval((int) keepAlive().toSeconds());
        options.setUserName(broker.username());
        if (broker.password() != null) {
            options.setPassword(broker.password().toCharArray());
        }
        Message will = session.will();
        if (will != null) {
            options.setWill(will.topic(), will.payload(), 1, will.retained() && limits.retains());
            roundTripFilter = will.topic();
        }
        return options;
    }

    private Duration keepAlive() {
        return Objects.requireNonNullElse(limits.keepAlive(), broker.keepAlive());
    }

    BrokerLimits limits() {
        return limits;
    }

    int maxPayloadBytes(String topic) {
        return Math.min(limits.maxPayloadBytes(topic), refusedPayloadBytes - 1);
    }

    boolean fits(Message message) {
        return message.payload().length <= maxPayloadBytes(message.topic());
    }

    /** Notes a limit that the broker did not announce. */
    void refusedAsTooLarge(Message message) {
        refusedPayloadBytes = message.payload().length;
    }

    /** Completes on the broker's acknowledgement. */
    CompletableFuture<IMqttToken> publish(Message message) throws IOException {
        return request((paho, answer) -> paho.publish(
                message.topic(), message.payload(), 1, message.retained() && limits.retains(), null, answer));
    }

    /** False if the broker says no. Some say yes and then deliver nothing. */
    boolean subscribe(String filter, int qos) throws IOException {
        return await(request((paho, answer) -> paho.subscribe(filter, qos, null, answer)))
                        .getGrantedQos()[0]
                != MqttException.REASON_CODE_SUBSCRIBE_FAILED;
    }

    void requireSubscriptions(List<String> filters, int qos) throws IOException {
        for (String filter : filters) {
            if (!subscribe(filter, qos)) {
                throw new BrokerAdvice.Refusal(
                        "refused a subscription to " + filter + ". Allow it in the broker's ACL");
            }
        }
    }

    /** Subscribes once more, and returns after any retained message has come. */
    @SuppressWarnings("FutureReturnValueIgnored") // The round trip's answer follows this one's.
    void fetchRetained(String filter) throws IOException {
        request((paho, answer) -> paho.subscribe(filter, 0, null, answer));
        roundTrip();
    }

    /** Returns once the broker has dealt with all that it was sent before. It leaves a topic that it never joined. */
    void roundTrip() throws IOException {
        await(request((paho, answer) -> paho.unsubscribe(roundTripFilter, null, answer)), keepAlive());
    }

    /** Acknowledges arrivals in one write. Paho would make one for each. */
    void acknowledge(int[] packetIds) {
        ByteBuffer packets = ByteBuffer.allocate(PUBACK_BYTES * packetIds.length);
        for (int packetId : packetIds) {
            packets.put(PUBACK).put((byte) Short.BYTES).putShort((short) packetId);
        }
        try {
            PahoSocket opened = pahoSocket;
            if (opened != null) {
                opened.write(packets.array());
            }
        } catch (IOException e) {
            lose(e);
        }
    }

    @FunctionalInterface
    private interface Request {
        void send(MqttAsyncClient paho, IMqttActionListener answer) throws MqttException;
    }

    private CompletableFuture<IMqttToken> request(Request request) throws IOException {
        requireAlive();
        CompletableFuture<IMqttToken> answer = new CompletableFuture<>();
        try {
            request.send(Objects.requireNonNull(client), new IMqttActionListener() {
                @Override
                public void onSuccess(IMqttToken token) {
                    if (token.getResponse() instanceof MqttAck) {
                        answer.complete(token);
                        onEvent.run();
                    } else {
                        onFailure(token, new EOFException());
                    }
                }

                @Override
                public void onFailure(IMqttToken token, Throwable cause) {
                    answer.completeExceptionally(cause);
                    lose(cause);
                }
            });
        } catch (MqttException e) {
            throw new IOException(e);
        }
        return answer;
    }

    <T> T await(CompletableFuture<T> answer) throws IOException {
        return await(answer, Broker.CONNECT_DEADLINE);
    }

    /** Paho never answers a request that it takes just as the connection is lost. */
    private <T> T await(CompletableFuture<T> answer, Duration deadline) throws IOException {
        get(CompletableFuture.anyOf(answer, lost), deadline);
        return answer.join();
    }

    private static <T> T get(CompletableFuture<T> answer, Duration deadline) throws IOException {
        try {
            return answer.get(deadline.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (TimeoutException e) {
            throw new SocketTimeoutException();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    boolean isAlive() {
        return !lost.isDone();
    }

    void requireAlive() throws IOException {
        if (lost.isDone()) {
            get(lost, Duration.ZERO);
        }
    }

    private void lose(Throwable cause) {
        lost.completeExceptionally(cause);
        onEvent.run();
    }

    /** Ends whatever the owner is waiting for. */
    void cut() {
        lose(new SocketException("Socket closed"));
        closeQuietly(socket);
        closeQuietly(probe);
    }

    private static void closeQuietly(@Nullable AutoCloseable closeable) {
        try (closeable) {
            // Closing is all that is wanted.
        } catch (Exception e) {
            Logger.debug("Closing a connection: {}", e.toString());
        }
    }

    /** Joins Paho's threads. It sends no DISCONNECT, so the broker publishes the will, if there is one. */
    @Override
    public void close() {
        cut();
        MqttAsyncClient paho = client;
        if (paho != null) {
            closeQuietly(() -> paho.disconnectForcibly(0, 1, false));
            closeQuietly(() -> paho.close(true));
        }
        pool.shutdownNow();
        threads.forEach(thread -> Threads.join(thread, JOIN_DEADLINE));
    }

    /** Leaves politely, which cancels the will. */
    void disconnect() {
        Mqtt5Probe current = probe;
        closeQuietly(current == null ? null : current::disconnect);
        try {
            Objects.requireNonNull(client).disconnect(0).waitForCompletion(1000);
        } catch (MqttException e) {
            Logger.debug("Disconnecting: {}", e.toString());
        }
    }

    private final class LossWatcher implements MqttCallback {
        @Override
        public void connectionLost(Throwable cause) {
            lose(cause);
        }

        @Override
        public void messageArrived(String topic, MqttMessage message) {
            // InboundStream takes every message before Paho sees it.
        }

        @Override
        public void deliveryComplete(IMqttDeliveryToken token) {
            // Each publish has its own listener.
        }
    }
}
