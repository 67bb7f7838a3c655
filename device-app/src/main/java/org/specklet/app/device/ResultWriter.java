package org.specklet.app.device;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.core.JobException;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Setup;
import org.specklet.core.result.Result;
import org.specklet.core.result.Results;
import org.tinylog.Logger;

/** The thread that does the bench's waiting: it numbers each cycle, stores it, and only then tells anyone. */
final class ResultWriter implements AutoCloseable {
    /** Results that come this close together share one sync. */
    private static final long LINGER_NANOS = 10_000_000;

    private static final long STALL_NANOS = 5_000_000_000L;
    private static final long IDLE_NANOS = 1_000_000_000;
    private static final long MISSED_LOG_NANOS = 10_000_000_000L;

    private final Outlets outlets;
    private final ResultRing ring;
    private final Beam beam;
    private final Doorbell benchThread;
    private final Ticker wallClock;
    private final List<CompletableFuture<Result>> unanswered = new ArrayList<>();
    private final Doorbell doorbell = new Doorbell();
    private final Statistics statistics = new Statistics();
    private final Thread thread = new Thread(this::run, "results");

    private Setup setup;
    private long missedLogged;
    private long missedLogNanos;
    private volatile long busySinceNanos;
    private volatile boolean busy;
    private volatile @Nullable Throwable failure;
    private volatile boolean closing;

    ResultWriter(DeviceParts parts, Model first, ResultRing ring) {
        this.setup = Setup.running(parts.deviceId(), parts.outlets().sink().epoch(), parts.simulated(), first);
        this.outlets = parts.outlets();
        this.ring = ring;
        this.beam = parts.bench().beam();
        this.benchThread = parts.bench().doorbell();
        this.wallClock = parts.wallClock();
        this.missedLogNanos = wallClock.nanos();
    }

    void start() {
        thread.setUncaughtExceptionHandler((dead, cause) -> {
            failure = cause;
            benchThread.ring();
        });
        thread.start();
    }

    /** On the bench thread, after each slot that it publishes. */
    void wake() {
        doorbell.ring();
    }

    private void run() {
        while (!closing || ring.size() > 0) {
            int count = ring.size();
            if (count == 0) {
                doorbell.await(IDLE_NANOS);
            } else if (write(count) && ring.size() < ring.capacity() / 4 && !closing) {
                LockSupport.parkNanos(LINGER_NANOS);
            }
            logMissedTriggers();
        }
    }

    /** Says whether the batch was small enough to be worth waiting for company next time. */
    private boolean write(int count) {
        busySinceNanos = wallClock.nanos();
        busy = true;
        List<Statistics.Timed> batch = new ArrayList<>();
        List<Runnable> replies = new ArrayList<>();
        DeviceSnapshot.FinishedCycle last = null;
        for (int index = 0; index < count; index++) {
            Slot slot = ring.oldest();
            CompletableFuture<Result> reply = slot.input.reply();
            if (reply != null) {
                unanswered.add(reply);
            }
            Result result = store(slot);
            batch.add(new Statistics.Timed(result, slot.latencyNanos, slot.finishedNanos));
            if (reply != null) {
                replies.add(() -> reply.complete(result));
            }
            if (index == count - 1) {
                last = slot.toFinishedCycle(result);
            }
            ring.release();
        }
        benchThread.ring();
        outlets.logs().forEach(CycleLog::flush);
        outlets.sink().commit();
        statistics.add(batch, requireNonNull(last));
        outlets.onSafe().accept(batch.stream().map(Statistics.Timed::result).toList());
        replies.forEach(Runnable::run);
        unanswered.clear();
        busy = false;
        return count < ring.capacity() / 4;
    }

    private Result store(Slot slot) {
        if (!slot.model.equals(setup.model())) {
            setup = Setup.running(setup.device(), setup.epoch(), setup.simulated(), slot.model);
        }
        Cycle cycle = slot.toCycle(outlets.sink().nextSeq());
        Result result = Results.of(setup, slot.model, cycle, slot.classification);
        outlets.logs().forEach(log -> log.add(setup, cycle));
        outlets.sink().add(result);
        return result;
    }

    private void logMissedTriggers() {
        long missed = beam.missedTriggers();
        if (missed > missedLogged && (closing || wallClock.nanos() - missedLogNanos >= 0)) {
            Logger.warn(
                    "{} triggers so far came while the bench was busy, and got no result. Slow the objects down, or use fewer exposures.",
                    missed);
            missedLogged = missed;
            missedLogNanos = wallClock.nanos() + MISSED_LOG_NANOS;
        }
    }

    Statistics statistics() {
        return statistics;
    }

    /** Whether it has been stuck on one batch for longer than a slow card would explain. Any thread may ask. */
    boolean stalled() {
        return busy && wallClock.nanos() - busySinceNanos > STALL_NANOS;
    }

    boolean failed() {
        return failure != null;
    }

    private void refuseUnanswered() {
        for (; ring.size() > 0; ring.release()) {
            Stream.ofNullable(ring.oldest().input.reply()).forEach(unanswered::add);
        }
        unanswered.forEach(reply -> reply.completeExceptionally(new JobException("The result could not be stored.")));
    }

    /** Waits until every published slot is stored, and throws whatever prevented that. */
    @Override
    public void close() {
        closing = true;
        doorbell.ring();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        logMissedTriggers();
        if (failure != null) {
            refuseUnanswered();
        }
        if (failure instanceof RuntimeException cause) {
            throw cause;
        }
        if (failure instanceof Error cause) {
            throw cause;
        }
    }
}
