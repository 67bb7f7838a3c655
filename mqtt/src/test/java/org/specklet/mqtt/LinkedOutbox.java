package org.specklet.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.specklet.mqtt.outbox.Outbox;
import org.specklet.mqtt.outbox.Sequence;

/** An outbox and its link, as a device has them. A result is its epoch and seq. */
public final class LinkedOutbox implements AutoCloseable {
    public static final Topics TOPICS = new Topics("bench");

    public final Sequence sequence;
    public final Outbox outbox;
    public final Link link;

    public LinkedOutbox(Path folder, Broker broker, int backlogPerSecond) {
        sequence = new Sequence(folder.resolve("seq"));
        outbox = new Outbox(folder, sequence, 16 << 20, 16 << 20);
        link = new Link(new Link.Settings(broker, "test", TOPICS, true, backlogPerSecond), outbox);
    }

    public List<String> add(int count) {
        List<String> results = new ArrayList<>();
        for (int added = 0; added < count; added++) {
            long seq = sequence.next();
            results.add("{\"epoch\":\"" + sequence.epoch() + "\",\"seq\":" + seq + "}");
            outbox.addResult(seq, results.get(added).getBytes(UTF_8));
        }
        outbox.commit();
        link.wake();
        return results;
    }

    public void connect(ScriptedBroker broker) {
        link.start();
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> broker.passed(TOPICS.status()).contains(Topics.ONLINE));
    }

    @Override
    public void close() {
        try (sequence;
                outbox) {
            link.close();
        }
    }
}
