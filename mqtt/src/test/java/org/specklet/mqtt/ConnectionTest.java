package org.specklet.mqtt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins each way in which {@link Connection} leans on how Paho works inside, so that an upgrade cannot break one unseen. */
class ConnectionTest {
    private final ScriptedBroker broker = new ScriptedBroker();
    private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();

    ConnectionTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        broker.close();
    }

    private Connection open(Broker address) throws IOException {
        Connection connection = new Connection(address, ClientSession.temporary(), () -> {});
        connection.open(arrivals::add);
        return connection;
    }

    @Test
    void pahoUsesOurSocketAndNeverSeesAMessageSoAnUnreadOneCostsNoMemory() throws IOException {
        try (Connection connection = open(broker.address())) {
            assertThat(connection.subscribe("big", 1)).isTrue();
            broker.deliver(new Message("big", new byte[5 << 20], false), 7);
            connection.roundTrip();
            assertThat(arrivals).extracting(Arrival::sizeBytes).containsExactly(5 << 20);
            connection.roundTrip();
            assertThat(broker.acknowledged)
                    .as("Paho would have acknowledged it")
                    .isEmpty();
        }
    }

    @Test
    void aBrokerThatClosesAtOnceLeaksNoThread() {
        broker.closesAtOnce = true;
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        for (int attempt = 0; attempt < 5; attempt++) {
            try (Connection connection = new Connection(broker.address(), ClientSession.temporary(), () -> {})) {
                assertThatThrownBy(() -> connection.open(arrivals::add)).isInstanceOf(IOException.class);
            }
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !before.contains(thread))
                    .allMatch(thread -> thread.getName().equals("scripted-broker"));
        }
    }

    @Test
    void aPublishThatIsCutOffIsNeverCalledAcknowledged() throws IOException {
        broker.fate = message -> ScriptedBroker.Fate.IGNORED;
        try (Connection connection = open(broker.address())) {
            CompletableFuture<?> acknowledgement = connection.publish(Message.of("a", "b"));
            connection.roundTrip();
            broker.cut();
            assertThatThrownBy(() -> connection.await(acknowledgement)).isInstanceOf(IOException.class);
            await().until(() -> !connection.isAlive());
        }
    }

    @Test
    void discardedMessagesDoNotBlockLaterOnesOrTheirAcknowledgements() throws IOException {
        broker.fate =
                message -> message.topic().equals("lost") ? ScriptedBroker.Fate.IGNORED : ScriptedBroker.Fate.PASSED;
        try (Connection connection = open(broker.address())) {
            List<CompletableFuture<?>> lost = new ArrayList<>();
            for (int count = 0; count < 4 * Window.SIZE; count++) {
                lost.add(connection.publish(Message.of("lost", "")));
            }
            connection.await(connection.publish(Message.of("kept", "")));
            assertThat(lost).noneMatch(CompletableFuture::isDone);
        }
    }

    @Test
    void ourAcknowledgementsNeverLandInsideOneOfPahosPackets() throws IOException {
        String large = "x".repeat(100_000);
        try (Connection connection = open(broker.address())) {
            List<CompletableFuture<?>> published = new ArrayList<>();
            for (int count = 0; count < 50; count++) {
                published.add(connection.publish(Message.of("large", large)));
            }
            IntStream.rangeClosed(1, 500).forEach(id -> connection.acknowledge(new int[] {id}));
            connection.await(published.get(49));
            connection.roundTrip();
            assertThat(broker.passed("large")).hasSize(50).allMatch(large::equals);
            assertThat(broker.acknowledged).hasSize(500);
        }
    }

    @Test
    void ourPoolHasAThreadLeftForPingsAndASilentBrokerIsGivenUp() throws IOException {
        try (Connection connection = open(broker.address(Duration.ofSeconds(1)))) {
            await().until(() -> broker.pings.get() > 0);
            broker.silent = true;
            await().until(() -> !connection.isAlive());
        }
    }

    @ParameterizedTest
    @CsvSource({"2,mqtt.keep_alive_seconds", "4,mqtt.password_file", "5,mqtt.password_file"})
    void pahoPassesOnTheBrokersReturnCode(int code, String key) {
        broker.connectReturnCode = code;
        assertThatThrownBy(() -> DeliveryCheck.run(new Link.Settings(broker.address(), "id", new Topics("a"), true, 1)))
                .hasMessageContaining(key);
    }

    @Test
    void anUnderscoreInATlsHostNameIsNamed() {
        Broker named = new Broker("my_broker", 8883, Tls.context(null, null, null), null, null, Duration.ofSeconds(1));
        assertThat(BrokerAdvice.explain(
                        named,
                        new IOException(
                                new CertificateException("Illegal given domain name", new IllegalArgumentException()))))
                .contains("underscore");
    }
}
