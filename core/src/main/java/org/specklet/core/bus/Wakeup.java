package org.specklet.core.bus;

/** Runs one task on time, whatever the bench's thread is doing. Any thread may call it. */
public interface Wakeup extends AutoCloseable {
    /** Runs the task at this time of the board's {@link Ticker}, unless an earlier run is due. That run must then ask again. */
    void at(long nanos);

    /** Ends the runs, and waits for one that has begun. */
    @Override
    void close();
}
