package org.specklet.app.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.specklet.app.state.AuditFolder;
import org.specklet.core.JobException;
import org.specklet.core.Threads;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.recording.Setup;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.command.Resend;
import org.specklet.mqtt.outbox.Outbox;
import org.specklet.mqtt.outbox.Sequence;

/** The commands that only read what the device has kept. They have threads of their own, so none holds up a pause. */
final class Lookups implements AutoCloseable {
    /** One is enough for the disk, and the other keeps a long resend from holding up the rest. */
    private static final int THREADS = 2;

    private static final int MAX_WAITING = 64;
    private static final Duration IDLE_LIFE = Duration.ofSeconds(10);
    private static final Duration JOIN_DEADLINE = Duration.ofSeconds(5);
    /** With the rest of the message, this stays under the 128 kB of the strictest common broker. */
    private static final int MAX_REPLY_BYTES = 100_000;
    /** What a reply holds besides its list, and the longest that a reading is as JSON. */
    private static final int ENVELOPE_BYTES = 400;

    private static final int READING_BYTES = 16;

    private final Link link;
    private final Outbox outbox;
    private final Path audit;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            IDLE_LIFE.toSeconds(),
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            Threads.daemons("command-lookups"));

    /** {@code audit} is the folder of the audit ring. */
    Lookups(Link link, Outbox outbox, Path audit) {
        this.link = link;
        this.outbox = outbox;
        this.audit = audit;
        threads.allowCoreThreadTimeOut(true);
    }

    CompletableFuture<Map<String, Object>> resend(Resend.Request request) {
        return submit(() -> Resend.run(outbox, link, request));
    }

    /** As many readings from {@code offset} as fit a reply. */
    CompletableFuture<Map<String, Object>> readings(long seq, int offset) {
        return submit(() -> {
            Map.Entry<Long, Path> segment = AuditFolder.segments(audit).floorEntry(seq);
            if (segment != null) {
                try (RecordingReader reader = RecordingReader.open(segment.getValue())) {
                    for (Cycle cycle; (cycle = reader.next()) != null; ) {
                        if (cycle.seq() == seq) {
                            return describe(reader.setup(), cycle, offset);
                        }
                    }
                }
            }
            throw new JobException("The audit ring does not hold seq " + seq + ". Its size is audit.max_mb.");
        });
    }

    private Map<String, Object> describe(Setup setup, Cycle cycle, int offset) {
        float[] all = cycle.readings();
        int from = Math.min(offset, all.length);
        int count = Math.min(all.length - from, Math.max(1, roomBytes() / READING_BYTES));
        return Map.of(
                "epoch", requireNonNullElse(setup.epoch(), Sequence.FIRST_RELEASE_EPOCH),
                "seq", cycle.seq(),
                "model", requireNonNull(setup.model()).id(),
                "light_scale", cycle.inverseLightLevel(),
                "total", all.length,
                "offset", from,
                "readings", Arrays.copyOfRange(all, from, from + count));
    }

    /** The newest lines that fit a reply, oldest first. */
    CompletableFuture<Map<String, Object>> log(int maxLines) {
        Deque<String> lines = new ArrayDeque<>();
        int room = roomBytes();
        for (String line : RecentLog.newestFirst()) {
            room -= Json.write(line).getBytes(UTF_8).length + 1;
            if (room < 0 || lines.size() == maxLines) {
                break;
            }
            lines.addFirst(line);
        }
        return CompletableFuture.completedFuture(Map.of("lines", List.copyOf(lines)));
    }

    private int roomBytes() {
        return Math.min(MAX_REPLY_BYTES, link.maxPayloadBytes(link.topics().reply())) - ENVELOPE_BYTES;
    }

    private CompletableFuture<Map<String, Object>> submit(Supplier<Map<String, Object>> lookup) {
        try {
            return CompletableFuture.supplyAsync(lookup, threads);
        } catch (RejectedExecutionException e) {
            throw new JobException(MAX_WAITING + " such commands are waiting already.", e);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        Threads.join(threads, JOIN_DEADLINE);
    }
}
