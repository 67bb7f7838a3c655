package org.specklet.app.device;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Setup;
import org.specklet.core.result.Result;
import org.specklet.core.result.Results;
import org.tinylog.Logger;

/** The thread that does the bench's waiting: it numbers each cycle, stores it, and only then tells anyone. */
final class ResultWriter implements AutoCloseable {
    /** Results that come this close together share one sync. */
    private static final long LINGER_NANOS = 10_000_000;

    private static final long IDLE_NANOS = 1_000_000_000;
    private static final long MISSED_LOG_NANOS = 10_000_000_000L;

    private final Outlets outlets;
    private final ResultRing ring;
    private final Beam beam;
    private final Doorbell benchThread;
    private final Doorbell doorbell = new Doorbell();
    private final Statistics statistics = new Statistics();
    private final Thread thread = new Thread(this::run, "results");

    private Setup setup;
    private long missedLogged;
    private long missedLogNanos = System.nanoTime();
    private volatile DeviceView.@Nullable Snapshot latest;
    private volatile @Nullable Throwable failure;
    private volatile boolean closing;

    ResultWriter(Setup first, Outlets outlets, ResultRing ring, Beam beam, Doorbell benchThread) {
        this.setup = first;
        this.outlets = outlets;
        this.ring = ring;
        this.beam = beam;
        this.benchThread = benchThread;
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
        List<Result> results = new ArrayList<>();
        List<Runnable> replies = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Slot slot = ring.oldest();
            Result result = store(slot);
            results.add(result);
            CompletableFuture<Result> reply = slot.input.reply();
            if (reply != null) {
                replies.add(() -> reply.complete(result));
            }
            if (index == count - 1) {
                float[] scores =
                        slot.withheld == null ? slot.classification.scores().clone() : new float[0];
                latest = new DeviceView.Snapshot(
                        slot.model,
                        slot.input.pattern(),
                        slot.read ? slot.readings.clone() : new float[0],
                        scores,
                        result);
            }
            ring.release();
        }
        benchThread.ring();
        outlets.logs().forEach(CycleLog::flush);
        outlets.sink().commit();
        outlets.onSafe().accept(results);
        replies.forEach(Runnable::run);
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
        statistics.add(result, slot);
        return result;
    }

    private void logMissedTriggers() {
        long missed = beam.missedTriggers();
        if (missed > missedLogged && (closing || System.nanoTime() - missedLogNanos >= 0)) {
            Logger.warn(
                    "{} triggers so far came while the bench was busy, and got no result. Slow the objects down, or use fewer exposures.",
                    missed);
            missedLogged = missed;
            missedLogNanos = System.nanoTime() + MISSED_LOG_NANOS;
        }
    }

    Statistics statistics() {
        return statistics;
    }

    DeviceView.@Nullable Snapshot latest() {
        return latest;
    }

    boolean failed() {
        return failure != null;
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
        if (failure instanceof RuntimeException cause) {
            throw cause;
        }
        if (failure instanceof Error cause) {
            throw cause;
        }
    }
}
