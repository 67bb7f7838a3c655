package org.specklet.core.bus;

/** A GPIO line that the controller watches, without debouncing. Any thread may ask. */
public interface InputPin {
    boolean isHigh();

    /** The edges of the counted kind since the line was opened, so that a pulse between two looks is not lost. */
    long edges();

    /** When an edge came, by the board's {@link Ticker}. They count from 1, and the last {@link EdgeLog#KEPT} are known. */
    long edgeNanos(long edge);
}
