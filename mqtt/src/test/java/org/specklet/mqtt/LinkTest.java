package org.specklet.mqtt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.specklet.mqtt.LinkedOutbox.TOPICS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.mqtt.ScriptedBroker.Fate;

class LinkTest {
    private final ScriptedBroker broker = new ScriptedBroker();

    @TempDir
    Path folder;

    LinkTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        broker.close();
    }

    @Test
    void resultsThatTheBrokerDiscardsForAWhileAreKeptAndSentAgain() throws InterruptedException {
        try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            device.connect(broker);
            List<String> results = new ArrayList<>(device.add(10));
            assertThat(device.link.drain()).isTrue();

            broker.fate = message -> Fate.ACKNOWLEDGED_AND_DISCARDED;
            results.addAll(device.add(30));
            await().until(() -> device.link.problem() != null);
            assertThat(device.link.problem()).contains("does not pass back");
            assertThat(device.outbox.cursor().depth()).isEqualTo(30);

            broker.fate = message -> Fate.PASSED;
            assertThat(device.link.drain()).isTrue();
            assertThat(broker.passed(TOPICS.result())).isEqualTo(results);
            assertThat(device.link.problem()).isNull();
            assertThat(broker.connections).hasValue(1);
        }
    }

    @Test
    void resultsThatAreDiscardedJustBeforeAStopGoOutAtTheNextStart() throws InterruptedException {
        List<String> results;
        try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            device.connect(broker);
            results = new ArrayList<>(device.add(1));
            device.link.drain();
            AtomicInteger discarded = new AtomicInteger();
            broker.fate = message -> {
                discarded.incrementAndGet();
                return Fate.ACKNOWLEDGED_AND_DISCARDED;
            };
            results.addAll(device.add(5));
            await().until(() -> discarded.get() >= 5);
        }
        broker.fate = message -> Fate.PASSED;
        try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            device.link.start();
            assertThat(device.link.drain()).isTrue();
        }
        assertThat(broker.passed(TOPICS.result())).isEqualTo(results);
    }

    /** The seconds that a backlog takes through a broker that ignores all but 100 publishes in each second. */
    private double secondsThroughARateLimit(int count) throws InterruptedException {
        Map<Long, Integer> taken = new ConcurrentHashMap<>();
        broker.fate = message -> taken.merge(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime()), 1, Integer::sum) > 100
                ? Fate.IGNORED
                : Fate.PASSED;
        try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            List<String> results = device.add(count);
            long startNanos = System.nanoTime();
            device.link.start();
            assertThat(device.link.drain()).isTrue();
            assertThat(Set.copyOf(broker.passed(TOPICS.result()))).isEqualTo(Set.copyOf(results));
            assertThat(broker.connections).hasValue(1);
            return (System.nanoTime() - startNanos) / 1e9;
        }
    }

    @Test
    void aBrokerThatDiscardsPastARateGetsEveryResultOverOneConnection() throws InterruptedException {
        assertThat(secondsThroughARateLimit(250)).isGreaterThan(1);
    }

    @Test
    @Tag("figures")
    void aBrokerThatTakes100ASecondIsGivenAtLeast80() throws InterruptedException {
        double rate = 2000 / secondsThroughARateLimit(2000);
        System.out.println("Results a second through a limit of 100: " + rate);
        assertThat(rate).isGreaterThan(80);
    }

    @Test
    void aMessageThatTheBrokerAlwaysIgnoresHoldsUpNoResult() throws InterruptedException {
        broker.fate = message -> message.topic().equals(TOPICS.status()) ? Fate.IGNORED : Fate.PASSED;
        try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            List<String> results = device.add(5);
            device.link.start();
            assertThat(device.link.drain()).isTrue();
            assertThat(broker.passed(TOPICS.result())).isEqualTo(results);
            broker.fate = message -> Fate.PASSED;
        }
    }

    @Test
    void closingSendsWhatWasOfferedThenOfflineAndJoinsEveryThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            device.connect(broker);
            assertThat(device.link.offer(Message.of(TOPICS.reply(), "last"))).isTrue();
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .noneMatch(thread -> thread.getName().toLowerCase(Locale.ROOT).startsWith("mqtt"));
        assertThat(broker.passed(TOPICS.reply())).containsExactly("last");
        assertThat(broker.passed(TOPICS.status())).containsExactly("online", "offline");
    }
}
