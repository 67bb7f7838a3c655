package org.specklet.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.specklet.core.JobException;

/** A plain subscriber, for the demo and for tests. It does not reconnect. */
public final class Subscriber implements AutoCloseable {
    /** The embedded broker sometimes drops a client that subscribes the moment it is let in. */
    private static final int ATTEMPTS = 3;

    private final Broker broker;
    private final Connection connection;

    /** Returns once subscribed. {@code onMessage} takes the topic and the text, in order, on another thread. */
    public Subscriber(String uri, String filter, BiConsumer<String, String> onMessage) {
        broker = Broker.plain(uri);
        connection = subscribe(filter, arrival -> onMessage.accept(arrival.topic(), new String(arrival.read(), UTF_8)));
    }

    private Connection subscribe(String filter, Arrival.Listener listener) {
        for (int attempt = 1; ; attempt++) {
            Connection opened = new Connection(broker, ClientSession.temporary(), () -> {});
            try {
                opened.open(listener);
                opened.requireSubscriptions(List.of(filter), 0);
                return opened;
            } catch (IOException e) {
                opened.close();
                if (attempt == ATTEMPTS) {
                    throw new JobException(BrokerAdvice.explain(broker, e), e);
                }
            }
        }
    }

    /** Returns once the broker has acknowledged the message. */
    public void publish(Message message) {
        try {
            connection.await(connection.publish(message));
        } catch (IOException e) {
            throw new JobException(BrokerAdvice.explain(broker, e), e);
        }
    }

    @Override
    public void close() {
        connection.disconnect();
        connection.close();
    }
}
