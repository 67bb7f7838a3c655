package org.specklet.mqtt.command;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;
import org.specklet.mqtt.Arrival;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.TokenBucket;
import org.specklet.mqtt.Topics;
import org.tinylog.Logger;

/**
 * The gate that commands pass. It bounds their size, rate and number, and keeps retained ones out. A thread of its own
 * hands on the rest, one at a time and in order.
 */
public final class CommandInbox implements AutoCloseable {
    public static final int MAX_COMMAND_BYTES = 64 << 10;
    public static final int COMMANDS_PER_SECOND = 20;
    public static final int BURST = 40;
    public static final int MAX_MODEL_BYTES = 64 << 20;
    public static final String STOPPING = "The device is stopping.";
    /** The kind of command that turns the laser off, and so always acts. */
    public static final String PAUSE = "pause";

    private static final String MODEL = "model";
    private static final int REFUSALS_PER_SECOND = 5;
    private static final Duration JOIN_DEADLINE = Duration.ofSeconds(5);

    private final Link link;
    private final Topics topics;
    private final Handler handler;
    private final CommandLimiter limiter = new CommandLimiter(System::nanoTime);
    private final TokenBucket refusals = new TokenBucket(REFUSALS_PER_SECOND, BURST, System::nanoTime);
    /** The limiter bounds it. */
    private final BlockingQueue<Admitted> waiting = new LinkedBlockingQueue<>();

    private final Map<String, Long> retainedChecksums = new ConcurrentHashMap<>();
    private final Semaphore modelBytes = new Semaphore(maxModelBytes());
    private final Thread thread = Threads.daemons("commands").newThread(this::run);
    /** Held while a command acts, since an interrupt would abort what it writes. */
    private final Object dispatching = new Object();

    private volatile boolean closed;

    private record Admitted(Message message, String kind) {}

    /** Hears of each message. */
    public interface Handler {
        /** One of a few names, each with a rate limit of its own. It must not wait. */
        String kind(byte[] command);

        /** Whether models are wanted at all, so that memory is spent on one. */
        boolean takesModels();

        void obey(Message message);

        /** {@code message} is null if it was not even read. */
        void refuse(@Nullable Message message, String why);
    }

    public CommandInbox(Link link, Handler handler) {
        this.link = link;
        this.handler = handler;
        topics = link.topics();
    }

    /** Before the link starts. */
    public void start() {
        link.listen(topics.command(), arrival -> arrived(arrival, MAX_COMMAND_BYTES));
        link.listen(topics.install(), arrival -> arrived(arrival, maxModelBytes()));
        thread.start();
    }

    /** A model takes several times its size on the way in, and the one in use must stay. */
    public static int maxModelBytes() {
        return (int) Math.min(MAX_MODEL_BYTES, Runtime.getRuntime().maxMemory() / 12);
    }

    private void arrived(Arrival arrival, int limitBytes) throws IOException {
        if (arrival.retained()) {
            long checksum = checksum(arrival.payload());
            if (!Objects.equals(retainedChecksums.put(arrival.topic(), checksum), checksum)) {
                Logger.warn(
                        "Ignoring a retained message on {}. Publish commands without the retain flag.",
                        arrival.topic());
            }
        } else if (arrival.sizeBytes() == 0) {
            retainedChecksums.remove(arrival.topic());
        } else if (arrival.sizeBytes() > limitBytes) {
            turnAway(null, "The message has " + arrival.sizeBytes() + " bytes, and the limit is " + limitBytes + ".");
        } else if (arrival.topic().equals(topics.command())) {
            Message command = new Message(arrival.topic(), arrival.read(), false);
            admit(command, handler.kind(command.payload()));
        } else {
            admitModel(arrival);
        }
    }

    private void admitModel(Arrival arrival) throws IOException {
        // A piece is read even so, since its refusal needs its id.
        boolean small = arrival.sizeBytes() <= ModelPiece.MAX_DATA_BYTES + ModelPiece.OVERHEAD_BYTES;
        if (!handler.takesModels() || !modelBytes.tryAcquire(arrival.sizeBytes())) {
            turnAway(
                    small ? new Message(arrival.topic(), arrival.read(), false) : null,
                    handler.takesModels()
                            ? "Another model is being installed."
                            : "mqtt.commands does not allow \"install\".");
            return;
        }
        boolean queued = false;
        try {
            queued = admit(new Message(arrival.topic(), arrival.read(), false), MODEL);
        } finally {
            modelBytes.release(queued ? 0 : arrival.sizeBytes());
        }
    }

    private synchronized boolean admit(Message message, String kind) {
        if (closed) {
            turnAway(message, STOPPING);
            return false;
        }
        if (!limiter.admit(kind)) {
            turnAway(
                    message,
                    "More than " + COMMANDS_PER_SECOND + " commands a second of one kind. The rest are dropped.");
            return false;
        }
        return waiting.add(new Admitted(message, kind));
    }

    private void turnAway(@Nullable Message message, String why) {
        if (refusals.take()) {
            handler.refuse(message, why);
        }
    }

    private static long checksum(InputStream payload) throws IOException {
        CheckedInputStream checked = new CheckedInputStream(payload, new CRC32C());
        checked.transferTo(OutputStream.nullOutputStream());
        return checked.getChecksum().getValue();
    }

    private void run() {
        try {
            while (!closed) {
                List<Admitted> batch = new ArrayList<>(List.of(waiting.take()));
                waiting.drainTo(batch);
                List<String> used = batch.stream()
                        .map(admitted -> admitted.message().topic())
                        .distinct()
                        .toList();
                used.forEach(retainedChecksums::remove);
                boolean known = used.stream().allMatch(link::fetchRetained);
                synchronized (dispatching) {
                    batch.forEach(admitted -> dispatch(admitted, known));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void dispatch(Admitted admitted, boolean retainedIsKnown) {
        Message message = admitted.message();
        try {
            if (closed) {
                handler.refuse(message, STOPPING);
            } else if (!retainedIsKnown && !admitted.kind().equals(PAUSE)) {
                handler.refuse(message, "The link failed before the command could be checked. Send it again.");
            } else if (Objects.equals(
                    retainedChecksums.get(message.topic()), checksum(new ByteArrayInputStream(message.payload())))) {
                handler.refuse(
                        message, "A retained command is never obeyed. Clear it, and send it without the retain flag.");
            } else {
                handler.obey(message);
            }
        } catch (IOException | RuntimeException e) {
            Logger.error(e, "A command could not be handled");
        } finally {
            limiter.done(admitted.kind());
            modelBytes.release(admitted.kind().equals(MODEL) ? message.payload().length : 0);
        }
    }

    /** Joins the thread, and refuses what still waits. Call it while the link is up. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        synchronized (dispatching) {
            thread.interrupt();
        }
        Threads.join(thread, JOIN_DEADLINE);
        for (Admitted admitted; (admitted = waiting.poll()) != null; ) {
            dispatch(admitted, true);
        }
    }
}
