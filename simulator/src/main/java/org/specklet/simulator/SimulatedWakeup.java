package org.specklet.simulator;

import java.util.concurrent.atomic.AtomicLong;
import org.specklet.core.bus.Wakeup;

/** A {@link Wakeup} in simulated time. Its task runs on the thread that lets the time pass. */
final class SimulatedWakeup implements Wakeup {
    private static final long NEVER = Long.MAX_VALUE;

    private final SimulatedTicker ticker;
    private final Runnable task;
    private final AtomicLong dueNanos = new AtomicLong(NEVER);
    private volatile boolean closed;

    SimulatedWakeup(SimulatedTicker ticker, Runnable task) {
        this.ticker = ticker;
        this.task = task;
    }

    @Override
    public void at(long nanos) {
        if (dueNanos.getAndAccumulate(nanos, Math::min) > nanos) {
            ticker.schedule(nanos, () -> {
                if (!closed && dueNanos.compareAndSet(nanos, NEVER)) {
                    task.run();
                }
            });
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
