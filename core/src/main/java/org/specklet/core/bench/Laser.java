package org.specklet.core.bench;

/**
 * The light source. It is off until turned on, and it is lit on a lease: it goes out by itself unless its user keeps
 * renewing that, so a controller that hangs leaves no light on.
 */
public interface Laser {
    /**
     * Turns it on, or throws a {@link BenchFault} if it is tripped.
     *
     * @param longestStepNanos the longest that its user may rightly go without a renewal
     */
    void on(long longestStepNanos);

    /** Never throws, and may be called from any thread. */
    void off();

    /**
     * Renews the lease, or throws a {@link BenchFault} if the light has gone out since it was turned on. An open
     * interlock also latches it off.
     */
    void requireSafe();

    /** Whether it went out for want of a renewal, and has not been turned on or off since. Any thread may ask. */
    boolean lapsed();

    /** Turns it off until someone clears the trip at the device, restarts included. */
    void trip(String cause);
}
