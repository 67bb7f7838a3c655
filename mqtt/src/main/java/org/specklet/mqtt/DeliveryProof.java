package org.specklet.mqtt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes sure that a broker passes messages on. MQTT 3 acknowledges even what an ACL or a size limit discards, so the
 * device listens for the echo of each. One that may not listen publishes over MQTT 5 instead, where the acknowledgement
 * can be believed. The connection's owner uses it, and its reader calls {@link #hear}.
 */
final class DeliveryProof {
    private final Connection connection;
    private final Runnable onEcho;
    private final Set<String> topics = ConcurrentHashMap.newKeySet();
    private final Map<ByteBuffer, CompletableFuture<Void>> awaited = new ConcurrentHashMap<>();
    private volatile int longestBytes;
    private volatile boolean echoing;
    private boolean vouched;

    DeliveryProof(Connection connection, Runnable onEcho) {
        this.connection = connection;
        this.onEcho = onEcho;
    }

    /** Call before the message is published. The result completes on its echo. */
    CompletableFuture<Void> expect(Message message) throws IOException {
        if (topics.add(message.topic())) {
            connection.subscribe(message.topic(), 0);
        }
        longestBytes = Math.max(longestBytes, message.payload().length);
        return awaited.computeIfAbsent(ByteBuffer.wrap(message.payload()), unused -> new CompletableFuture<>());
    }

    /** Stops waiting for a message's echo, and counts it as passed on. */
    void settle(Message message) {
        settle(message.payload());
    }

    private void settle(byte[] payload) {
        CompletableFuture<Void> echo = awaited.remove(ByteBuffer.wrap(payload));
        if (echo != null) {
            echo.complete(null);
        }
    }

    void hear(Arrival arrival) throws IOException {
        if (topics.contains(arrival.topic()) && !arrival.retained() && arrival.sizeBytes() <= longestBytes) {
            echoing = true;
            settle(arrival.read());
            onEcho.run();
        }
    }

    /** Whether the latest evidence is that messages get through. */
    boolean isTrusted() {
        return echoing || vouched;
    }

    /** Whether messages get through, but their echoes do not. */
    boolean isPublishOnly() {
        return vouched && !echoing;
    }

    /** Publishes over MQTT 5, and settles each message that the broker accepts. */
    List<Mqtt5Probe.Verdict> vouchFor(List<Message> messages) throws IOException {
        List<Mqtt5Probe.Verdict> verdicts = connection.probe().publish(messages);
        for (int index = 0; index < messages.size(); index++) {
            if (verdicts.get(index) == Mqtt5Probe.Verdict.ACCEPTED) {
                settle(messages.get(index));
            }
        }
        return verdicts;
    }

    /**
     * Finds out why a message had no echo, by publishing it again over MQTT 5.
     *
     * @return false if it is too large, and true if it has now been passed on
     * @throws BrokerAdvice.Refusal if nothing on its topic gets through
     */
    boolean investigate(Message message) throws IOException {
        boolean echoed = echoing;
        echoing = false;
        vouched = false;
        return switch (vouchFor(List.of(message)).get(0)) {
            case ACCEPTED -> {
                vouched = true;
                yield true;
            }
            case TOO_LARGE -> {
                echoing = echoed;
                yield false;
            }
            case DENIED ->
                throw new BrokerAdvice.Refusal(
                        "discards what this device publishes on " + message.topic() + ". Allow it in the broker's ACL");
            case UNKNOWN ->
                throw new BrokerAdvice.Refusal(
                        "does not pass back what this device publishes on " + message.topic()
                                + ". Let it publish and subscribe there, or set mqtt.prove_delivery = false if it may only publish");
        };
    }
}
