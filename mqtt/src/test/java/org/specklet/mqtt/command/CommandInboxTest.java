package org.specklet.mqtt.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.specklet.mqtt.LinkedOutbox.TOPICS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.mqtt.LinkedOutbox;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.ScriptedBroker;

class CommandInboxTest {
    private long nanos;

    @Test
    void aFloodOfOneKindCostsNoOtherItsTurn() {
        CommandLimiter limiter = new CommandLimiter(() -> nanos);
        assertThat(IntStream.range(0, 1000).filter(unused -> limiter.admit("classify")))
                .hasSize(CommandInbox.BURST);
        nanos += TimeUnit.SECONDS.toNanos(10);
        assertThat(limiter.admit("classify")).as("while the others still wait").isFalse();
        assertThat(limiter.admit("resume")).isTrue();
    }

    @Test
    void evenInAFloodOfPausesTheLastWordIsAPause() {
        CommandLimiter limiter = new CommandLimiter(() -> nanos);
        assertThat(IntStream.range(0, 1000).filter(unused -> limiter.admit("pause")))
                .hasSize(CommandInbox.BURST);
        assertThat(limiter.admit("resume")).isTrue();
        assertThat(limiter.admit("pause")).isTrue();
    }

    @Test
    void closingAnswersWhatStillWaitsAndJoinsTheThread(@TempDir Path folder) throws IOException {
        Queue<String> seen = new ConcurrentLinkedQueue<>();
        try (ScriptedBroker broker = new ScriptedBroker();
                LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            CommandInbox inbox = new CommandInbox(device.link, new CommandInbox.Handler() {
                @Override
                public String kind(byte[] command) {
                    seen.add("came");
                    return "any";
                }

                @Override
                public boolean takesModels() {
                    return false;
                }

                @Override
                public void obey(Message message) {
                    seen.add("obeyed");
                }

                @Override
                public void refuse(Message message, String why) {
                    seen.add(why);
                }
            });
            inbox.start();
            device.connect(broker);
            broker.silent = true;
            IntStream.range(0, 3).forEach(unused -> broker.deliver(Message.of(TOPICS.command(), "{}"), 0));
            await().until(() -> seen.size() == 3);

            inbox.close();
            await().untilAsserted(() ->
                    assertThat(seen).filteredOn(CommandInbox.STOPPING::equals).hasSize(3));
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().equals("commands"));
            broker.cut();
        }
    }
}
