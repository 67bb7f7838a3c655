package org.specklet.app.publish;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.device.DeviceControl;
import org.specklet.app.device.ResultSink;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.result.Result;
import org.specklet.mqtt.DeliveryCheck;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.outbox.Sequence;

/** Numbers results and, if there is a broker, gets them to it through the outbox. */
public final class Publisher implements ResultSink, AutoCloseable {
    private final Sequence sequence;
    private final @Nullable Delivery delivery;

    private Publisher(Sequence sequence, @Nullable Delivery delivery) {
        this.sequence = sequence;
        this.delivery = delivery;
    }

    /** Refuses bad settings, and starts nothing. */
    public static void check(Config config) {
        BrokerSettings.link(config);
    }

    /** Sends a test message to the config's broker, and says what became of it. */
    public static String proveDelivery(Config config) {
        return DeliveryCheck.run(requireNonNull(BrokerSettings.link(config)));
    }

    /** Succeeds whether or not the broker is up. */
    public static Publisher open(Config config, StateDirectory state) {
        Link.Settings link = BrokerSettings.link(config);
        Sequence sequence = new Sequence(state.resolve("seq"));
        return new Publisher(sequence, link == null ? null : new Delivery(config, link, state, sequence));
    }

    @Override
    public String epoch() {
        return sequence.epoch();
    }

    @Override
    public long nextSeq() {
        return sequence.next();
    }

    @Override
    public void add(Result result) {
        if (delivery != null) {
            delivery.add(result);
        }
    }

    @Override
    public void commit() {
        if (delivery != null) {
            delivery.commit();
        }
    }

    /** Connects, and starts health, Home Assistant and commands. */
    public void start(DeviceControl device) {
        if (delivery != null) {
            delivery.start(device);
        }
    }

    @Override
    public long depth() {
        return delivery == null ? 0 : delivery.depth();
    }

    @Override
    public @Nullable String alarm() {
        return delivery == null ? null : delivery.alarm();
    }

    /** Waits while delivery makes progress. False if results are left in the outbox for the next start. */
    public boolean drain() {
        return delivery == null || delivery.drain();
    }

    /** From any thread: makes {@link #drain} return at once. */
    public void stopDraining() {
        if (delivery != null) {
            delivery.stopDraining();
        }
    }

    /** Answers waiting commands, publishes {@code offline} and joins its threads. It does not wait for the outbox. */
    @Override
    public void close() {
        try (sequence) {
            if (delivery != null) {
                delivery.close();
            }
        }
    }
}
