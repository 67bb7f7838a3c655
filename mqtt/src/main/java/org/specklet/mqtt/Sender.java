package org.specklet.mqtt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.store.Json;
import org.specklet.mqtt.outbox.Entry;
import org.specklet.mqtt.outbox.Gap;
import org.specklet.mqtt.outbox.LogReader;
import org.specklet.mqtt.outbox.Outbox;
import org.tinylog.Logger;

/**
 * Empties the outbox, and the line of unstored messages, over one connection. An entry leaves the outbox only once it is
 * known to have been passed on. The connection's thread owns it.
 */
final class Sender implements AutoCloseable {
    /** How long the oldest message may go unconfirmed before the broker is questioned. */
    static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final Duration HOLD_AFTER_REFUSAL = Duration.ofSeconds(1);
    private static final int MAX_TIMES_IGNORED = 5;

    private final Connection connection;
    private final Reconnector reconnector;
    private final Topics topics;
    private final Outbox outbox;
    private final Pace pace;
    private final Queue<Message> waiting;
    private final @Nullable DeliveryProof proof;
    private final LogReader reader;
    private final Window stored = new Window();
    private final Window unstored = new Window();
    private final Throttle throttle = new Throttle(System::nanoTime);
    private final Set<String> oversizeTopics = new HashSet<>();
    private boolean takingResults = true;
    private long refusedNanos = System.nanoTime() - HOLD_AFTER_REFUSAL.toNanos();

    Sender(
            Connection connection,
            Reconnector reconnector,
            Topics topics,
            Outbox outbox,
            Pace pace,
            Queue<Message> waiting,
            @Nullable DeliveryProof proof) {
        this.connection = connection;
        this.reconnector = reconnector;
        this.topics = topics;
        this.outbox = outbox;
        this.pace = pace;
        this.waiting = waiting;
        this.proof = proof;
        reader = outbox.cursor().readPending();
    }

    /** Does all that can be done now. */
    void step() throws IOException {
        land();
        if (takingResults) {
            recover(stored);
        }
        recover(unstored);
        sendUnstored();
        if (takingResults) {
            sendStored();
        }
        if (land()) {
            reconnector.wake();
        }
    }

    /** From now on, results that are in flight may still land, and no more are sent. */
    void stopTakingResults() {
        takingResults = false;
    }

    /** Whether time alone, with no news from the broker or the outbox, may give the next step something to do. */
    boolean isBusy() {
        return !isFlushed() || !outbox.cursor().atEnd();
    }

    /** Whether every unstored message has been acknowledged. */
    boolean isFlushed() {
        return waiting.isEmpty() && unstored.isEmpty();
    }

    /** Says whether that made room in the window. */
    private boolean land() throws IOException {
        boolean moved = false;
        while (unstored.pollDelivered() != null) {
            // Nothing is kept of these.
        }
        for (Flight flight; (flight = stored.pollDelivered()) != null; ) {
            outbox.cursor().acknowledge(requireNonNull(flight.entry));
            moved = true;
            if (flight.message != null && (proof == null || flight.proof != null)) {
                reconnector.recovered();
                reconnector.madeProgress();
            }
        }
        outbox.cursor().save();
        connection.requireAlive();
        return moved;
    }

    private void sendUnstored() throws IOException {
        for (Message message; unstored.hasRoom() && (message = waiting.poll()) != null; ) {
            if (connection.fits(message)) {
                unstored.add(new Flight(null, message));
            } else if (oversizeTopics.add(message.topic())) {
                Logger.warn(
                        "A message of {} bytes on {} is left out, since the broker takes none so large",
                        message.payload().length,
                        message.topic());
            }
        }
        for (Flight flight; throttle.allows() && (flight = unstored.peekUnsent()) != null; ) {
            flight.acknowledgement = connection.publish(requireNonNull(flight.message));
            markSent(unstored);
        }
    }

    private void sendStored() throws IOException {
        List<Message> overMqtt5 = new ArrayList<>();
        for (Flight flight; throttle.allows() && (flight = nextStored()) != null; ) {
            Message message = requireNonNull(flight.message);
            if (!connection.fits(message)) {
                giveUp(flight);
                continue;
            }
            if (proof != null && !message.topic().equals(topics.gap())) {
                flight.proof = proof.expect(message);
            }
            if (proof != null && proof.isPublishOnly() && flight.proof != null) {
                overMqtt5.add(message);
                flight.acknowledgement = CompletableFuture.completedFuture(null);
            } else {
                flight.acknowledgement = connection.publish(message);
            }
            markSent(stored);
        }
        if (proof != null && !overMqtt5.isEmpty()) {
            proof.vouchFor(overMqtt5);
        }
    }

    private void markSent(Window window) {
        window.markSent();
        throttle.sent();
    }

    /** Until the broker is seen to pass messages on, it gets one at a time. */
    private @Nullable Flight nextStored() throws IOException {
        for (Entry entry;
                stored.peekUnsent() == null && stored.hasRoom() && pace.allows() && (entry = reader.next()) != null; ) {
            stored.add(new Flight(entry, message(entry)));
            pace.sent(entry);
        }
        Flight next = stored.peekUnsent();
        boolean trusted = proof == null || proof.isTrusted();
        return next != null
                        && (trusted || (stored.isFirst(next) && Reconnector.passed(HOLD_AFTER_REFUSAL, refusedNanos)))
                ? next
                : null;
    }

    private @Nullable Message message(Entry entry) {
        return switch (entry.kind()) {
            case HEADER -> null;
            case RESULT -> new Message(topics.result(), entry.payload(), false);
            case SUMMARY -> new Message(topics.summary(), entry.payload(), false);
            case GAP -> {
                Gap gap = Gap.decode(entry.payload());
                if (gap.cause() == Gap.Cause.DAMAGED) {
                    outbox.lose(gap);
                }
                yield announce(gap);
            }
        };
    }

    private Message announce(Gap gap) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("epoch", outbox.epoch());
        fields.putAll(gap.fields());
        return Message.of(topics.gap(), Json.write(fields));
    }

    /** Puts a gap in the place of an entry that this broker will never take. */
    private void giveUp(Flight flight) throws IOException {
        Message oversize = requireNonNull(flight.message);
        long seq = requireNonNull(flight.entry).seq();
        Gap gap = Gap.of(Gap.Cause.TOO_LARGE, seq, seq);
        Message notice = announce(gap);
        if (oversize.topic().equals(topics.gap())
                || !connection.fits(notice)
                || connection.probe().publish(List.of(notice)).get(0) != Mqtt5Probe.Verdict.ACCEPTED) {
            throw tooLarge(oversize);
        }
        if (proof != null) {
            proof.settle(oversize);
        }
        flight.message = null;
        outbox.lose(gap);
    }

    static BrokerAdvice.Refusal tooLarge(Message message) {
        return new BrokerAdvice.Refusal(
                "takes no message of " + message.payload().length + " bytes. Raise its limit on the size of a message");
    }

    /** After a round trip, a message that is still unconfirmed was discarded, and not merely delayed. */
    private void recover(Window window) throws IOException {
        Flight overdue = window.overdue(PATIENCE);
        if (overdue == null) {
            return;
        }
        connection.roundTrip();
        pace.restart();
        if (overdue.isDelivered()) {
            return;
        }
        if (proof != null && overdue.isAcknowledged()) {
            investigate(proof, requireNonNull(overdue.message));
            stored.sendAgain();
        } else if (++overdue.timesIgnored < MAX_TIMES_IGNORED) {
            slowDown();
        } else {
            ignoredForGood(overdue);
        }
    }

    private void investigate(DeliveryProof proof, Message message) throws IOException {
        try {
            if (!proof.investigate(message)) {
                connection.refusedAsTooLarge(message);
            }
        } catch (BrokerAdvice.Refusal refusal) {
            reconnector.report(refusal);
            refusedNanos = System.nanoTime();
        }
    }

    /** Some brokers do not acknowledge what their ACL denies. Only a result is worth waiting for. */
    private void ignoredForGood(Flight flight) {
        throttle.lift();
        String topic = requireNonNull(flight.message).topic();
        if (flight.entry != null && !topic.equals(topics.gap())) {
            reconnector.report(new BrokerAdvice.Refusal(
                    "does not acknowledge what this device publishes on " + topic + ". Allow it in the broker's ACL"));
            stored.sendAgain();
        } else {
            flight.message = null;
        }
    }

    private void slowDown() {
        List<Flight> sent = Stream.concat(stored.stream(), unstored.stream())
                .filter(flight -> flight.message != null && flight.acknowledgement != null)
                .sorted(Comparator.comparingLong(flight -> flight.sentNanos))
                .dropWhile(Flight::isAcknowledged)
                .toList();
        if (!sent.isEmpty()) {
            boolean first = Double.isInfinite(throttle.perSecond());
            throttle.discarded(
                    sent.get(0).sentNanos,
                    sent.stream().filter(Flight::isAcknowledged).mapToLong(flight -> flight.sentNanos));
            if (first) {
                Logger.info("The broker discards messages that come too fast, so they are sent again, more slowly");
            }
        }
        stored.sendAgain();
        unstored.sendAgain();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
