package org.specklet.mqtt;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.specklet.mqtt.outbox.Entry;

/** A message from when it is first due until it is known to have been passed on. The sender's thread owns it. */
final class Flight {
    /** Its place in the outbox; null if it is not stored. */
    final @Nullable Entry entry;

    /** Null if there is nothing to send, and the entry only has to be stepped over. */
    @Nullable
    Message message;

    /** The broker's acknowledgement, which MQTT 3 gives even for what it then discards. Null until sent. */
    @Nullable
    CompletableFuture<?> acknowledgement;

    /** Completes once the message is seen to have been passed on. Null if the acknowledgement is enough. */
    @Nullable
    CompletableFuture<Void> proof;

    long sentNanos;

    /** How often it went unacknowledged on a link that was otherwise well. */
    int timesIgnored;

    Flight(@Nullable Entry entry, @Nullable Message message) {
        this.entry = entry;
        this.message = message;
    }

    boolean isAcknowledged() {
        return acknowledgement != null && acknowledgement.isDone() && !acknowledgement.isCompletedExceptionally();
    }

    boolean isDelivered() {
        return message == null || (proof == null ? isAcknowledged() : proof.isDone());
    }
}
