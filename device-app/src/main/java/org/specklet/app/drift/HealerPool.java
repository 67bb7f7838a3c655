package org.specklet.app.drift;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;

/** The threads that heal. A parallel stream that starts in this pool stays in it, so the bench keeps a core. */
public final class HealerPool {
    private static final int IDLE_SECONDS = 60;

    private HealerPool() {}

    /** {@code idle} is for a real bench, whose timing matters. A simulated one would only wait longer on a busy machine. */
    public static ForkJoinPool forCores(int cores, boolean idle) {
        int threads = Math.max(1, cores - 1);
        // A pool adds a thread for each one that waits for the bench, unless told that it may do without.
        return new ForkJoinPool(
                threads,
                pool -> new Worker(pool, idle),
                null,
                false,
                0,
                threads,
                1,
                full -> true,
                IDLE_SECONDS,
                TimeUnit.SECONDS);
    }

    private static final class Worker extends ForkJoinWorkerThread {
        private final boolean idle;

        Worker(ForkJoinPool pool, boolean idle) {
            super(pool);
            this.idle = idle;
            setName("healer");
        }

        @Override
        protected void onStart() {
            if (idle) {
                IdlePriority.takeWithCompilers();
            }
        }
    }
}
