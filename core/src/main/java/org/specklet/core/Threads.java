package org.specklet.core;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;

/** Background threads, which never keep the program from ending. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static Thread start(String name, Runnable task) {
        Thread thread = daemons(name).newThread(task);
        thread.start();
        return thread;
    }

    /** Waits for a thread to end, and says whether it has. An interrupt ends the wait, and stays set. */
    public static boolean join(Thread thread, Duration limit) {
        try {
            thread.join(Math.max(1, limit.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }

    /** Lets an executor finish the work that it has, and says whether it did so within the limit. */
    public static boolean join(ExecutorService executor, Duration limit) {
        executor.shutdown();
        try {
            return executor.awaitTermination(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Runs a task once a second, from now until the result is shut down. A failure is logged, and it goes on. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task never ends or throws.
    public static ScheduledExecutorService everySecond(String name, Runnable task) {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(daemons(name));
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        task.run();
                    } catch (RuntimeException e) {
                        Logger.error(e, "The {} thread failed", name);
                    }
                },
                0,
                1,
                TimeUnit.SECONDS);
        return timer;
    }
}
