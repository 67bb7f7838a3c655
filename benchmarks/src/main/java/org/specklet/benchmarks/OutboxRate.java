package org.specklet.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.specklet.core.JobException;
import org.specklet.core.result.Result;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscriber;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.outbox.Outbox;
import org.specklet.mqtt.outbox.Sequence;

/** Results through the durable outbox at QoS 1, against syncing and publishing each in turn. */
final class OutboxRate {
    private static final int RESULTS = 100_000;
    private static final int NAIVE_RESULTS = 3000;
    /** The most that the device's writer gathers for one sync. */
    private static final int BATCH = 512;

    private static final byte[] RESULT = new Result(
                    "bench-1",
                    "5be1c07d",
                    123_456,
                    Instant.EPOCH,
                    "9f2c1e7a",
                    "7",
                    0.93f,
                    5,
                    null,
                    null,
                    List.of(),
                    Map.of(),
                    List.of(),
                    false)
            .toJson()
            .getBytes(UTF_8);

    private OutboxRate() {}

    static void run(Path folder) throws IOException, InterruptedException {
        try (LocalBroker broker = new LocalBroker(folder)) {
            deliver(folder, broker, RESULTS, BATCH);
            naiveRate(folder, broker);
            Ratio ratio =
                    Ratio.of(() -> RESULTS / deliver(folder, broker, RESULTS, BATCH), () -> naiveRate(folder, broker));
            long before = writtenBytes();
            deliver(folder, broker, RESULTS, BATCH);
            long batched = writtenBytes();
            deliver(folder, broker, NAIVE_RESULTS, 1);
            Measure.row(
                    "Results delivered, against a sync and a wait for each",
                    "5 times",
                    ratio.median() >= 5,
                    "%s the rate: %,.0f a second against %,.0f",
                    ratio,
                    ratio.upper(),
                    ratio.lower());
            Measure.row(
                    "Bytes that the outbox writes for a result",
                    "",
                    true,
                    "%d in a burst, %d when it comes alone",
                    (batched - before) / RESULTS,
                    (writtenBytes() - batched) / NAIVE_RESULTS);
        }
    }

    /** The seconds from the first result to the last acknowledgement. With a {@code batch} of 0, all are queued before the link starts. */
    static double deliver(Path folder, LocalBroker broker, int results, int batch)
            throws IOException, InterruptedException {
        Path state = Files.createTempDirectory(folder, "outbox");
        try (Sequence sequence = new Sequence(state.resolve("seq"));
                Outbox outbox = new Outbox(state, sequence, 64 << 20, 16 << 20);
                Link link = new Link(
                        new Link.Settings(
                                Broker.plain(broker.uri()),
                                "benchmark",
                                new Topics("bench-1"),
                                true,
                                Integer.MAX_VALUE),
                        outbox)) {
            long start = System.nanoTime();
            if (batch > 0) {
                link.start();
            }
            for (int result = 1; result <= results; result++) {
                long seq = sequence.next();
                outbox.addResult(seq, numbered(seq));
                if (batch > 0 && result % batch == 0) {
                    outbox.commit();
                    link.wake();
                }
            }
            outbox.commit();
            if (batch == 0) {
                link.start();
            }
            if (!link.drain()) {
                throw new JobException("The broker took nothing.");
            }
            return (System.nanoTime() - start) / 1e9;
        }
    }

    /** Results differ, and the device tells their echoes apart by that. */
    private static byte[] numbered(long seq) {
        return new String(RESULT, UTF_8).replace("123456", Long.toString(seq)).getBytes(UTF_8);
    }

    private static double naiveRate(Path folder, LocalBroker broker) throws IOException {
        try (Subscriber client = new Subscriber(broker.uri(), "unused", (topic, text) -> {});
                java.io.FileOutputStream log =
                        new java.io.FileOutputStream(folder.resolve("naive.log").toFile())) {
            long start = System.nanoTime();
            for (int result = 0; result < NAIVE_RESULTS; result++) {
                log.write(RESULT);
                log.getFD().sync();
                client.publish(new Message("specklet/bench-1/result", RESULT, false));
            }
            return NAIVE_RESULTS * 1e9 / (System.nanoTime() - start);
        }
    }

    /** As the kernel counts them, in whole pages, without the file system's journal. */
    private static long writtenBytes() throws IOException {
        return Footprint.procNumber("self/io", "write_bytes:");
    }
}
