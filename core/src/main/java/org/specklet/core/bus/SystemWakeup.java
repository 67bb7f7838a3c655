package org.specklet.core.bus;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.specklet.core.Threads;

/** A {@link Wakeup} in real time, with a thread of its own that sleeps between runs. */
public final class SystemWakeup implements Wakeup {
    private static final long NEVER = Long.MAX_VALUE;
    private static final Duration CLOSING = Duration.ofSeconds(2);

    private final AtomicLong dueNanos = new AtomicLong(NEVER);
    private final Thread thread;
    private volatile boolean closed;

    public SystemWakeup(String threadName, Runnable task) {
        thread = Threads.start(threadName, () -> runWhenDue(task));
    }

    private void runWhenDue(Runnable task) {
        while (!closed) {
            long due = dueNanos.get();
            if (due == NEVER) {
                LockSupport.park();
            } else if (due - System.nanoTime() > 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            } else if (dueNanos.compareAndSet(due, NEVER)) {
                task.run();
            }
        }
    }

    @Override
    public void at(long nanos) {
        if (dueNanos.getAndAccumulate(nanos, Math::min) > nanos) {
            LockSupport.unpark(thread);
        }
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        Threads.join(thread, CLOSING);
    }
}
