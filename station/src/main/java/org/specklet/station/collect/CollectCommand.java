package org.specklet.station.collect;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.BindException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.Limits;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Shutdown;
import org.specklet.core.store.AtomicFile;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.Topics;
import org.specklet.station.broker.BrokerOptions;
import org.specklet.station.page.FleetPage;
import org.specklet.station.store.Database;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "collect",
        description =
                "Stores every result of a fleet once in SQLite, asks for what is missing, and serves the fleet page.",
        footer = {"%nExample:", "  specklet collect --broker tcp://localhost:1883 --db fleet.sqlite"})
public final class CollectCommand implements Runnable {
    private static final int USUAL_PORT = 8751;
    private static final Duration REVIEW_PERIOD = Duration.ofSeconds(1);
    private static final Duration WAIT_STEP = Duration.ofMillis(200);
    /** By then the broker has emptied its queue, which may have had no room for the retained messages. */
    private static final int REVIEWS_UNTIL_REFRESH = 3;

    private static final Duration STOP_DEADLINE = Duration.ofSeconds(20);

    @Mixin
    private BrokerOptions brokerOptions;

    @Option(
            names = "--db",
            required = true,
            paramLabel = "FILE",
            description = "The database. It is made if it is missing.")
    private Path file;

    @Option(
            names = "--device",
            paramLabel = "ID",
            split = ",",
            description = "Takes only these devices, so that collectors can share a fleet. By default, all.")
    private Set<String> devices = new LinkedHashSet<>();

    @Option(
            names = "--client-id",
            paramLabel = "ID",
            description = "The collector's client id at the broker. By default, one that is kept in the database.")
    private @Nullable String clientId;

    @Option(
            names = "--port",
            paramLabel = "N",
            description =
                    "The fleet page's port on loopback. By default " + USUAL_PORT + ", or a free one if that is taken.")
    private @Nullable Integer port;

    private volatile boolean stopping;

    @Override
    public void run() {
        BrokerOptions.Target target = brokerOptions.load();
        devices.forEach(BrokerOptions::requireDeviceId);
        if (port != null) {
            Limits.require("--port", port, 0, Character.MAX_VALUE);
        }
        AtomicFile.requireWritable(file);
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        try (Shutdown.Step onSignal = Shutdown.at(Shutdown.Stage.STOP, () -> stop(stopped));
                FileChannel lock = lock();
                Database database = Database.open(file);
                Subscription subscription = subscribe(target, database);
                FleetPage page = openPage(target, subscription)) {
            Collector collector = new Collector(
                    database, target.prefix(), devices, uplink(subscription), InstantSource.system(), System::nanoTime);
            Logger.info("Collecting from {} into {}. The fleet page is at {}", target.broker(), file, page.url());
            collect(collector, subscription, target);
        } catch (IOException e) {
            throw new JobException(file + ": cannot be locked (" + e.getMessage() + ").", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopped.complete(null);
        }
    }

    private void stop(CompletableFuture<Void> stopped) {
        stopping = true;
        stopped.completeOnTimeout(null, STOP_DEADLINE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** On a file of its own, since SQLite's locks on the database would be dropped with ours. */
    private FileChannel lock() throws IOException {
        FileChannel channel =
                FileChannel.open(Path.of(file + "-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new JobException(file + ": another collector is writing to it. Stop that one, or name another file.");
        }
        return channel;
    }

    private Stream<Topics> topics(BrokerOptions.Target target) {
        return (devices.isEmpty() ? Stream.of(Topics.ANY_DEVICE) : devices.stream()).map(target::topics);
    }

    private Subscription subscribe(BrokerOptions.Target target, Database database) {
        String stored = database.query("SELECT client_id FROM collector", row -> row.getString(1))
                .get(0);
        return Subscription.lasting(
                target.broker(),
                requireNonNullElse(clientId, stored),
                topics(target).map(Collector::filters).flatMap(List::stream).toList());
    }

    private FleetPage openPage(BrokerOptions.Target target, Subscription subscription) {
        Supplier<Optional<String>> problem = () -> subscription.isSubscribed()
                ? Optional.empty()
                : Optional.of(requireNonNullElse(subscription.problem(), "Connecting to " + target.broker() + "."));
        try {
            try {
                return new FleetPage(requireNonNullElse(port, USUAL_PORT), file, problem);
            } catch (BindException taken) {
                if (port != null) {
                    throw taken;
                }
                return new FleetPage(0, file, problem);
            }
        } catch (IOException e) {
            throw new InputException(
                    "--port " + port + " cannot be listened on (" + e.getMessage() + "). Choose another.", e);
        }
    }

    private static Collector.Uplink uplink(Subscription subscription) {
        return new Collector.Uplink() {
            @Override
            public boolean publish(Message message) {
                return subscription.publish(message);
            }

            @Override
            public int maxPayloadBytes(String topic) {
                return subscription.maxPayloadBytes(topic);
            }
        };
    }

    private void collect(Collector collector, Subscription subscription, BrokerOptions.Target target)
            throws InterruptedException {
        long reviewedNanos = System.nanoTime();
        int connections = 0;
        int reviews = 0;
        while (!stopping) {
            List<Subscription.Received> batch = subscription.take(WAIT_STEP);
            if (!batch.isEmpty()) {
                collector.store(batch);
                subscription.acknowledge(batch);
            }
            if (System.nanoTime() - reviewedNanos < REVIEW_PERIOD.toNanos()) {
                continue;
            }
            reviews = connections == subscription.connections() ? reviews + 1 : 0;
            connections = subscription.connections();
            collector.review(subscription.isSubscribed() && reviews > 0);
            reviewedNanos = System.nanoTime();
            if (reviews == REVIEWS_UNTIL_REFRESH) {
                topics(target)
                        .flatMap(each -> Stream.of(each.status(), each.health()))
                        .forEach(subscription::refresh);
            }
        }
        collector.review(false);
    }
}
