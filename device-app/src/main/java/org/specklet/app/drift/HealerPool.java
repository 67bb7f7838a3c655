package org.specklet.app.drift;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;

/** The threads that heal. A parallel stream that starts in this pool stays in it, so the bench keeps a core. */
public final class HealerPool {
    private static final int IDLE_SECONDS = 60;

    private HealerPool() {}

    public static ForkJoinPool forCores(int cores) {
        int threads = Math.max(1, cores - 1);
        // A pool adds a thread for each one that waits for the bench, unless told that it may do without.
        return new ForkJoinPool(
                threads,
                HealerPool::newThread,
                null,
                false,
                0,
                threads,
                1,
                full -> true,
                IDLE_SECONDS,
                TimeUnit.SECONDS);
    }

    private static ForkJoinWorkerThread newThread(ForkJoinPool pool) {
        ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
        thread.setName("healer");
        return thread;
    }
}
