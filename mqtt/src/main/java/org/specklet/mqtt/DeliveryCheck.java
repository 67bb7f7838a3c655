package org.specklet.mqtt;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;

/** Shows that a broker takes a device's messages and passes them on, with the client id and will that {@code run} uses. */
public final class DeliveryCheck {
    /** As large as a health message, or a result with advice in it. */
    private static final int MESSAGE_BYTES = 500;

    private DeliveryCheck() {}

    /** Says what was seen, or throws a {@link JobException} that says what to check. */
    public static String run(Link.Settings settings) {
        Broker broker = settings.broker();
        Topics topics = settings.topics();
        try (Connection connection =
                new Connection(broker, ClientSession.ofDevice(settings.clientId(), topics), () -> {})) {
            DeliveryProof proof = new DeliveryProof(connection, () -> {});
            List<String> limits = connection.askLimits().describe();
            connection.open(proof::hear);
            connection.await(connection.publish(Message.retained(topics.status(), Topics.OFFLINE)));
            Message message = Message.of(topics.check(), String.format("%-" + MESSAGE_BYTES + "s", UUID.randomUUID()));
            if (!connection.fits(message)) {
                throw Sender.tooLarge(message);
            }
            boolean echoed = echoes(connection, settings.proveDelivery() ? proof : null, message);
            if (settings.proveDelivery() && !echoed && !proof.investigate(message)) {
                throw Sender.tooLarge(message);
            }
            connection.disconnect();
            return broker + (echoed ? " passed back" : " accepted") + " a message on " + topics.check()
                    + (limits.isEmpty() ? "" : ". " + String.join(" ", limits));
        } catch (IOException e) {
            throw new JobException(BrokerAdvice.explain(broker, e), e);
        }
    }

    private static boolean echoes(Connection connection, @Nullable DeliveryProof proof, Message message)
            throws IOException {
        CompletableFuture<Void> echo = proof == null ? null : proof.expect(message);
        connection.await(connection.publish(message));
        return echo != null
                && echo.thenApply(heard -> true)
                        .completeOnTimeout(false, Sender.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
    }
}
