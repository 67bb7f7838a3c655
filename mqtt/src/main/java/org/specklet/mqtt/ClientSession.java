package org.specklet.mqtt;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who a client is to the broker.
 *
 * @param will what the broker publishes if the client vanishes
 * @param persistent whether the broker keeps the subscriptions, and queues their messages, while the client is away
 */
record ClientSession(String clientId, @Nullable Message will, boolean persistent) {
    static ClientSession ofDevice(String clientId, Topics topics) {
        return new ClientSession(clientId, Message.retained(topics.status(), Topics.OFFLINE), false);
    }

    static ClientSession temporary() {
        return new ClientSession("specklet-" + UUID.randomUUID(), null, false);
    }
}
