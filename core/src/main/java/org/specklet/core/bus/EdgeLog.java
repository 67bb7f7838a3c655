package org.specklet.core.bus;

/** Counts the edges of an input, and keeps the times of the latest. Safe to use from any thread; allocates nothing. */
public final class EdgeLog {
    public static final int KEPT = 1024;

    private final long[] times = new long[KEPT];
    private volatile long count;

    public synchronized void add(long nanos) {
        long edge = count + 1;
        times[(int) (edge % KEPT)] = nanos;
        count = edge;
    }

    public long count() {
        return count;
    }

    public synchronized long nanosOf(long edge) {
        return times[(int) (edge % KEPT)];
    }
}
