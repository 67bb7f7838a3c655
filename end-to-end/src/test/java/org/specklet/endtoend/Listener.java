package org.specklet.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscriber;
import org.specklet.mqtt.Topics;

/** Keeps what a subscriber hears from one device, and sends it commands. */
public final class Listener implements AutoCloseable {
    public final Topics topics;

    private final Map<String, Queue<String>> heard = new ConcurrentHashMap<>();
    private final Subscriber subscriber;

    public Listener(String uri, String device) {
        this(uri, device, "#");
    }

    public Listener(String uri, String device, String filter) {
        topics = new Topics(device);
        subscriber = new Subscriber(
                uri,
                filter,
                (topic, text) -> heard.computeIfAbsent(topic, unused -> new ConcurrentLinkedQueue<>())
                        .add(topic.startsWith(topics.command()) ? "" : text));
    }

    public List<String> texts(String topic) {
        return List.copyOf(heard.getOrDefault(topic, new ArrayDeque<>()));
    }

    public List<Map<String, Object>> on(String topic) {
        return texts(topic).stream()
                .map(text -> Json.parseObject(text.getBytes(UTF_8), topic))
                .toList();
    }

    public Listener awaitOnline() {
        await().atMost(Duration.ofSeconds(30))
                .until(() -> texts(topics.status()).stream()
                        .reduce((earlier, later) -> later)
                        .orElse("")
                        .equals("online"));
        return this;
    }

    public void publish(Message message) {
        subscriber.publish(message);
    }

    /** Sends a command, and gives the next reply. Single quotes stand for double ones. */
    public Map<String, Object> ask(String json) {
        return ask(Message.of(topics.command(), json.replace('\'', '"')));
    }

    /** Sends a command that takes nothing, and gives the reply with its id, among whatever others come. */
    public Map<String, Object> ask(String id, String command) {
        publish(Message.of(topics.command(), Json.write(Map.of("id", id, "command", command))));
        return await().pollInterval(Duration.ofMillis(10))
                .until(
                        () -> on(topics.reply()).stream()
                                .filter(reply -> id.equals(reply.get("id")))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    public Map<String, Object> ask(Message message) {
        int before = texts(topics.reply()).size();
        publish(message);
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> texts(topics.reply()).size() > before);
        return on(topics.reply()).get(before);
    }

    @Override
    public void close() {
        subscriber.close();
    }
}
