package org.specklet.app.publish;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.device.DeviceControl;
import org.specklet.app.state.AuditFolder;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.Threads;
import org.specklet.core.result.Result;
import org.specklet.mqtt.ClashDetector;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.command.CommandInbox;
import org.specklet.mqtt.outbox.Gap;
import org.specklet.mqtt.outbox.Outbox;
import org.specklet.mqtt.outbox.Sequence;

/** All that runs when there is a broker. */
final class Delivery implements AutoCloseable {
    private static final long MB = 1 << 20;
    private static final Duration JOIN_DEADLINE = Duration.ofSeconds(5);

    private final Config config;
    private final StateDirectory state;
    private final Outbox outbox;
    private final ResultFilter filter;
    private final Link link;
    private final ClashDetector clashes = new ClashDetector(System::nanoTime);
    private final List<Runnable> stops = new ArrayList<>();

    Delivery(Config config, Link.Settings settings, StateDirectory state, Sequence sequence) {
        this.config = config;
        this.state = state;
        outbox = new Outbox(
                state.folder("outbox"),
                sequence,
                config.get(MqttKeys.OUTBOX_MB) * MB,
                config.get(MqttKeys.HISTORY_MB) * MB);
        sequence.allQueued(config.get(MqttKeys.PUBLISH) == MqttKeys.Publish.ALL);
        filter = new ResultFilter(outbox, config.get(MqttKeys.PUBLISH), config.get(MqttKeys.SUMMARY_SECONDS));
        link = new Link(settings, outbox);
    }

    /** Connects last, so that a device that says it is online already takes commands. */
    void start(DeviceControl device) {
        RemoteControl control = new RemoteControl(
                link,
                device,
                config.get(MqttKeys.COMMANDS),
                new CommandIds(state.resolve("command-ids.json")),
                new Lookups(link, outbox, state.resolve(AuditFolder.NAME)));
        CommandInbox inbox = new CommandInbox(link, control);
        inbox.start();
        HealthReporter health = new HealthReporter(config, link, outbox, device, clashes);
        link.onConnect(health::reportNow);
        if (config.get(MqttKeys.PROVE_DELIVERY)) {
            link.listen(link.topics().health(), health::hear);
        }
        if (config.get(MqttKeys.HOME_ASSISTANT)) {
            HomeAssistant.announce(link, link.topics());
        }
        ScheduledExecutorService timer = Threads.everySecond("health", () -> {
            if (filter.summarise(false)) {
                commit();
            }
            health.reportIfDue();
            control.tidy();
        });
        stops.addAll(
                List.of(() -> Threads.join(timer, JOIN_DEADLINE), inbox::close, control::close, health::reportNow));
        link.start();
    }

    void add(Result result) {
        filter.add(result);
    }

    void commit() {
        outbox.commit();
        link.wake();
    }

    long depth() {
        return outbox.cursor().depth();
    }

    /** Each cause is named, so that an old loss does not hide a new fault. */
    @Nullable
    String alarm() {
        Gap dropped = outbox.dropped();
        String alarm = Stream.of(
                        clashes.isClashing() ? ClashDetector.ALARM : link.problem(),
                        dropped == null ? null : dropped.describe())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return alarm.isEmpty() ? null : alarm;
    }

    void stopDraining() {
        link.stopDraining();
    }

    boolean drain() {
        filter.summarise(true);
        commit();
        try {
            return link.drain();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Commands are answered, and the last health is sent, before the link goes. */
    @Override
    public void close() {
        try (outbox;
                link) {
            filter.summarise(true);
            commit();
            stops.forEach(Runnable::run);
        }
    }
}
