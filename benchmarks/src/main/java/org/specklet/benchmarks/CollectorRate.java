package org.specklet.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.specklet.cli.Specklet;
import org.specklet.core.JobException;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.Topics;
import org.specklet.station.store.Database;

/**
 * The collector against a Python script, each as a process of its own. The broker first queues the results of 200
 * devices for it, so that no publisher competes for the processor while it is timed.
 */
final class CollectorRate {
    private static final int DEVICES = 200;
    private static final int RESULTS = Integer.getInteger("specklet.results", 400_000);
    /** The first quarter is a warm-up. */
    private static final int UNTIMED = RESULTS / 4;

    private static final String CLIENT_ID = "benchmark";
    private static final String LAST_TOPIC = "last";
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** What a process had used when the database held so many rows. */
    private record Sample(long rows, double seconds, double cpuSeconds, double megabytes) {}

    private record Run(Sample first, Sample last) {
        double perSecond() {
            return (last.rows - first.rows) / (last.seconds - first.seconds);
        }

        double cpuMicrosEach() {
            return 1e6 * (last.cpuSeconds - first.cpuSeconds) / (last.rows - first.rows);
        }
    }

    private CollectorRate() {}

    static void run(Path folder) throws IOException, InterruptedException {
        Run ours = measure(
                folder.resolve("ours.sqlite"),
                (broker, file) -> List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-Xms16m",
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Specklet.class.getName(),
                        "collect",
                        "--broker=" + broker.uri(),
                        "--client-id=" + CLIENT_ID,
                        "--db=" + file));
        Run peer = measure(
                folder.resolve("peer.sqlite"),
                (broker, file) -> List.of(
                        "/usr/bin/python3",
                        Measure.ROOT.resolve("benchmarks/peers/collector.py").toString(),
                        Integer.toString(Broker.plain(broker.uri()).port()),
                        CLIENT_ID,
                        file.toString()));
        Measure.row(
                "Collecting from 200 devices, against paho-mqtt and sqlite3",
                "twice the rate",
                ours.perSecond() >= 2 * peer.perSecond(),
                "%.1f times the rate (%.0f a second, against %.0f); %.0f µs of processor time each, against %.0f",
                ours.perSecond() / peer.perSecond(),
                ours.perSecond(),
                peer.perSecond(),
                ours.cpuMicrosEach(),
                peer.cpuMicrosEach());
        Measure.row(
                "The collector's memory, in a 64 MB heap",
                "flat",
                ours.last.megabytes <= 1.15 * ours.first.megabytes,
                "%.0f MB resident after %,d results, and %.0f MB after %,d",
                ours.first.megabytes,
                UNTIMED,
                ours.last.megabytes,
                RESULTS);
    }

    private static Run measure(Path file, BiFunction<LocalBroker, Path, List<String>> command)
            throws IOException, InterruptedException {
        try (LocalBroker broker = new LocalBroker(requireNonNull(file.getParent()), "max_queued_messages 0")) {
            queue(Broker.plain(broker.uri()));

            Process process = new ProcessBuilder(command.apply(broker, file))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                return new Run(sampleAt(UNTIMED, process, file), sampleAt(RESULTS, process, file));
            } finally {
                process.destroy();
                process.waitFor();
            }
        }
    }

    private static void queue(Broker broker) throws InterruptedException {
        try (Subscription session =
                Subscription.lasting(broker, CLIENT_ID, List.of(new Topics(Topics.ANY_DEVICE).result()))) {
            while (!session.isSubscribed()) {
                Thread.sleep(10);
            }
        }
        try (Subscription devices = Subscription.brief(broker, List.of(LAST_TOPIC))) {
            SplittableRandom random = new SplittableRandom(1);
            for (int index = 0; index < RESULTS; index++) {
                String device = "bench-" + index % DEVICES;
                Map<String, Object> result = Map.of(
                        "device",
                        device,
                        "epoch",
                        "5be1c07d",
                        "seq",
                        1 + index / DEVICES,
                        "time",
                        Result.formatTime(Instant.now()),
                        "model",
                        "9f2c1e7a",
                        "label",
                        Integer.toString(random.nextInt(10)),
                        "confidence",
                        random.nextInt(1000) / 1000.0,
                        "exposures",
                        5);
                publish(devices, Message.of(new Topics(device).result(), Json.write(result)));
            }
            publish(devices, Message.of(LAST_TOPIC, "."));
            devices.take(PATIENCE);
        }
    }

    private static void publish(Subscription devices, Message message) throws InterruptedException {
        while (!devices.publish(message)) {
            Thread.sleep(5);
        }
    }

    private static Sample sampleAt(long wanted, Process process, Path file) throws IOException, InterruptedException {
        for (long start = System.nanoTime(); process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos(); ) {
            Thread.sleep(50);
            long rows = rows(file);
            if (rows >= wanted) {
                return new Sample(
                        rows,
                        System.nanoTime() / 1e9,
                        process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9,
                        Footprint.procNumber(process.pid() + "/status", "VmRSS:") / 1024.0);
            }
        }
        throw new JobException(file + " never had " + wanted + " results.");
    }

    private static long rows(Path file) {
        try (Database database = Database.openReadOnly(file)) {
            return database.number("SELECT max(rowid) FROM results");
        } catch (JobException notMadeYet) {
            return 0;
        }
    }
}
