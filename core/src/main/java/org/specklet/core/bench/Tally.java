package org.specklet.core.bench;

import org.specklet.core.Reason;

/** Counts the light and the clipping in the readings that one job used. */
final class Tally {
    /** Speckle has a long tail, so a sound bench clips now and then. */
    private static final double MAX_CLIPPED_SHARE = 0.05;

    /** Among this many readings or more, a single one that clips is one bright grain and no fault. */
    private static final int ONE_IN = 8;

    private long readings;
    private long clipped;
    private double light;

    void reset() {
        readings = 0;
        clipped = 0;
        light = 0;
    }

    void add(float lightShare, boolean isClipped) {
        readings++;
        light += lightShare;
        clipped += isClipped ? 1 : 0;
    }

    boolean isLit(Photometer photometer) {
        return photometer.isLit(light / readings, (int) Math.min(readings, Integer.MAX_VALUE));
    }

    /** Whether the light was so weak that some exposures of this many readings would pass for dark. */
    boolean isDim(Photometer photometer, int exposureReadings) {
        return !photometer.isLit(light / readings / 2, exposureReadings);
    }

    boolean isSaturated() {
        return clipped > Math.max(MAX_CLIPPED_SHARE * readings, readings < ONE_IN ? 0 : 1);
    }

    void requireUnsaturated() {
        if (isSaturated()) {
            throw saturated(clipped + " of " + readings);
        }
    }

    static BenchFault saturated(String howMany) {
        return new BenchFault(
                Reason.SATURATED,
                howMany + " readings are saturated. Lower the laser power or the detector's gain, or shield the bench"
                        + " from room light.");
    }
}
