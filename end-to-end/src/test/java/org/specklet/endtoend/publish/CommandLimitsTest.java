package org.specklet.endtoend.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.Mosquitto;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.command.CommandInbox;

@Tag("system")
class CommandLimitsTest extends CliTestBase {
    private Mosquitto broker;
    private Listener listener;

    @BeforeEach
    void start() throws IOException {
        broker = new Mosquitto(folder, "allow_anonymous true", "set_tcp_nodelay true");
        listener = new Listener(broker.uri(), "photodiodes");
    }

    @AfterEach
    void stop() {
        listener.close();
        broker.close();
    }

    @Test
    void hostileCommandsAreRefusedInASmallHeapWhileClassifyingGoesOn() throws Exception {
        Process device = cli.process(
                        List.of("-Xmx64m"),
                        "run",
                        "--config",
                        PHOTODIODES,
                        Cli.set("mqtt.broker=" + broker.uri(), "mqtt.commands=true"),
                        "--model",
                        Digits.model(),
                        "--inputs",
                        "-")
                .redirectError(file("log").toFile())
                .start();
        try {
            listener.awaitOnline();
            for (String topic : List.of(listener.topics.command(), listener.topics.install())) {
                assertThat((String) listener.ask(new Message(topic, new byte[40 << 20], false))
                                .get("error"))
                        .contains("the limit is");
            }
            assertThat((String) listener.ask("{'id':1,'pattern':" + "[".repeat(60_000))
                            .get("error"))
                    .contains("nesting depth");
            for (String malformed : List.of(
                    "pause",
                    "[]",
                    "{'command':'pause'}",
                    "{'id':2,'command':'explode'}",
                    "{'id':3,'command':'classify','pattern':[1,7]}",
                    "{'id':4,'command':'classify','pattern':[1,1]}",
                    "{'id':5,'command':'resend','from':1,'to':1e9}")) {
                assertThat(listener.ask(malformed)).as(malformed).containsEntry("ok", false);
            }
            device.getOutputStream().write(Files.readAllBytes(Digits.test()));
            device.getOutputStream().flush();
            long startNanos = System.nanoTime();
            for (int flood = 0; flood < 2000; flood++) {
                listener.publish(
                        Message.of(listener.topics.command(), "{\"id\":\"f" + flood + "\",\"command\":\"nothing\"}"));
            }
            await().until(() -> listener.texts(listener.topics.result()).size() == 100);
            List<String> replies = listener.texts(listener.topics.reply());
            long seconds = 1 + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
            assertThat(replies)
                    .as("the commands that were let in, and fewer refusals")
                    .hasSizeLessThan((int) (2 * (CommandInbox.BURST + CommandInbox.COMMANDS_PER_SECOND * seconds)))
                    .anyMatch(reply -> reply.contains("commands a second"));
            device.getOutputStream().close();
            assertThat(device.waitFor()).as(Files.readString(file("log"))).isZero();
            assertThat(Files.readString(file("log"))).doesNotContain("\tat ", "ERROR");
        } finally {
            device.destroyForcibly();
        }
    }
}
