package org.specklet.mqtt;

import java.util.function.LongSupplier;
import org.specklet.mqtt.outbox.Entry;

/**
 * Lets stored results out as fast as new ones come, plus a steady rate for the backlog. A broker queues only so many
 * messages for a slow subscriber and drops the rest, so a backlog must not go out at once. The sender's thread owns it,
 * except for {@link #takeForResend}.
 */
final class Pace {
    private static final int BURSTS_PER_SECOND = 10;

    private final LongSupplier committed;
    private final TokenBucket backlog;
    private long matched;

    /** {@code committed} counts the results that have joined the outbox. */
    Pace(int backlogPerSecond, LongSupplier committed, LongSupplier nanos) {
        this.committed = committed;
        backlog = new TokenBucket(backlogPerSecond, 1 + backlogPerSecond / BURSTS_PER_SECOND, nanos);
        matched = committed.getAsLong();
    }

    boolean allows() {
        return matched < committed.getAsLong() || backlog.hasToken();
    }

    void sent(Entry entry) {
        if (!entry.holdsResults()) {
            return;
        }
        if (matched < committed.getAsLong()) {
            matched++;
        } else {
            backlog.take();
        }
    }

    /** After an outage, all that waits is backlog. */
    void restart() {
        matched = committed.getAsLong();
    }

    /** Results that are sent again share the backlog's rate. */
    boolean takeForResend() {
        return backlog.take();
    }
}
