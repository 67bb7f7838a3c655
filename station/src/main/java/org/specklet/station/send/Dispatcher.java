package org.specklet.station.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.command.CommandInbox;
import org.tinylog.Logger;

/** Holds a dialogue with each of some devices at once, on the caller's thread, and repeats what gets no reply. */
final class Dispatcher {
    private static final Duration STEP = Duration.ofMillis(10);
    private static final Duration REPEAT_AFTER = Duration.ofSeconds(5);
    /** Keeps a long dialogue under the device's limit on commands. */
    private static final Duration SHORTEST_TURN = Duration.ofMillis(1100 / CommandInbox.COMMANDS_PER_SECOND);
    /** A device whose link was only cut is back within this, and one that is up has sent its health. */
    private static final Duration OFFLINE_DEADLINE = Duration.ofSeconds(12);

    private static final Duration CONNECT_DEADLINE = Duration.ofSeconds(30);
    /** The retained statuses have all come once this passes with no new one. */
    private static final Duration ROLL_CALL_QUIET = Duration.ofMillis(700);
    /** Where nothing is retained, each device shows itself by its next health. */
    private static final Duration HEALTH_WAIT = Duration.ofSeconds(12);

    private final Subscription subscription;
    private final String prefix;
    private final Set<String> known = new TreeSet<>();
    private final Set<String> offline = new HashSet<>();
    private final Map<String, Exchange> open = new TreeMap<>();
    private final Queue<Map<String, Object>> outcomes = new ArrayDeque<>();

    private static final class Exchange {
        final Dialogue dialogue;
        Dialogue.Turn turn;
        long dueNanos = System.nanoTime();
        long sentNanos = dueNanos;
        long progressNanos = dueNanos;
        long onlineNanos = dueNanos;

        Exchange(Dialogue dialogue) {
            this.dialogue = dialogue;
            turn = dialogue.first();
        }
    }

    Dispatcher(Subscription subscription, String prefix) {
        this.subscription = subscription;
        this.prefix = prefix;
    }

    void connect() throws InterruptedException {
        for (long since = System.nanoTime(); !subscription.isSubscribed(); listen()) {
            if (subscription.problem() != null || passed(CONNECT_DEADLINE, since)) {
                throw new JobException(requireNonNullElse(subscription.problem(), "The broker does not answer."));
            }
        }
    }

    /** Every device that the broker knows of, up or not. */
    Set<String> rollCall() throws InterruptedException {
        long startNanos = System.nanoTime();
        long grewNanos = startNanos;
        while (subscription.brokerRetains() ? !passed(ROLL_CALL_QUIET, grewNanos) : !passed(HEALTH_WAIT, startNanos)) {
            int before = known.size();
            listen();
            grewNanos = known.size() > before ? System.nanoTime() : grewNanos;
        }
        return new TreeSet<>(known);
    }

    /** Gives each device's last reply as it comes, with a {@code device} field first. Silence is a refusal too. */
    void run(Map<String, Dialogue> dialogues, Duration timeout, Consumer<Map<String, Object>> onOutcome)
            throws InterruptedException {
        dialogues.forEach((device, dialogue) -> open.put(device, new Exchange(dialogue)));
        while (!open.isEmpty()) {
            new TreeMap<>(open).forEach((device, exchange) -> advance(device, exchange, timeout));
            listen();
            for (Map<String, Object> outcome; (outcome = outcomes.poll()) != null; ) {
                onOutcome.accept(outcome);
            }
        }
    }

    private void advance(String device, Exchange exchange, Duration timeout) {
        long now = System.nanoTime();
        exchange.onlineNanos = offline.contains(device) || !known.contains(device) ? exchange.onlineNanos : now;
        if (passed(OFFLINE_DEADLINE, exchange.onlineNanos) || passed(timeout, exchange.progressNanos)) {
            finish(device, Map.of("ok", false, "error", silence(device)));
        } else if (now - exchange.dueNanos >= 0 && subscription.publish(exchange.turn.message())) {
            exchange.sentNanos = now;
            exchange.dueNanos = now + REPEAT_AFTER.toNanos();
        }
    }

    private String silence(String device) {
        if (offline.contains(device)) {
            return "The device is offline.";
        }
        return known.contains(device)
                ? "No reply came in time. The command may still act."
                : "No reply came, and the broker knows no device with this id.";
    }

    private void listen() throws InterruptedException {
        List<Subscription.Received> batch = subscription.take(STEP);
        subscription.acknowledge(batch);
        for (Subscription.Received message : batch) {
            Topics topics = Topics.owning(prefix, message.topic());
            byte[] payload = message.payload();
            if (topics != null && Topics.isDeviceId(topics.device()) && payload != null && payload.length > 0) {
                hear(topics, message, payload);
            }
        }
    }

    private void hear(Topics topics, Subscription.Received message, byte[] payload) {
        if (message.topic().equals(topics.reply())) {
            try {
                hearReply(topics.device(), Json.parseObject(payload, "A reply"));
            } catch (InputException e) {
                Logger.debug("Not a reply: {}", e.getMessage());
            }
        } else if (message.topic().equals(topics.status()) || !message.retained()) {
            known.add(topics.device());
            if (new String(payload, UTF_8).equals(Topics.OFFLINE)) {
                offline.add(topics.device());
            } else {
                offline.remove(topics.device());
            }
        }
    }

    private void hearReply(String device, Map<String, Object> reply) {
        Exchange exchange = open.get(device);
        if (exchange == null || !exchange.turn.id().equals(reply.get("id"))) {
            return;
        }
        Dialogue.Turn next = Boolean.TRUE.equals(reply.get("ok")) ? exchange.dialogue.after(reply) : null;
        if (next == null) {
            finish(device, reply);
            return;
        }
        known.add(device);
        exchange.turn = next;
        exchange.progressNanos = System.nanoTime();
        exchange.dueNanos = exchange.sentNanos + SHORTEST_TURN.toNanos();
    }

    private void finish(String device, Map<String, Object> reply) {
        open.remove(device);
        Map<String, Object> outcome = new LinkedHashMap<>();
        outcome.put("device", device);
        outcome.put("ok", Boolean.TRUE.equals(reply.get("ok")));
        reply.forEach(outcome::putIfAbsent);
        outcome.remove("id");
        outcomes.add(outcome);
    }

    private static boolean passed(Duration duration, long sinceNanos) {
        return System.nanoTime() - sinceNanos >= duration.toNanos();
    }
}
