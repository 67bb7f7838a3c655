package org.specklet.core.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Pattern;

/**
 * Turns patterns into readings: a bench, or a calibrated medium that stands in for one. It is all that training sees.
 *
 * <p>A reading is a share of the detector's full scale with the dark level taken off, so noise can make it slightly
 * negative. Both methods throw a {@link BenchFault} when the light cannot be trusted.
 */
public interface Optics {
    /** Receives the readings of all modes for one pattern. The array is reused. */
    @FunctionalInterface
    interface FrameSink {
        void accept(int patternIndex, float[] readings);
    }

    BenchSpec spec();

    /** Shows each pattern in order, with no object in the beam. Modes that clipped read {@link #saturationLevel}. */
    void expose(List<Pattern> patterns, FrameSink sink);

    /**
     * Runs one cycle and fills {@code plan.readings()} values. With no input, the masks are shown alone. A bench with
     * objects in the beam ignores {@code input} and reads whatever is there.
     */
    void read(ExposurePlan plan, @Nullable Pattern input, float[] readings);

    /** The reading at which a mode clips. */
    float saturationLevel(int mode);

    /** The photodiode that each hardware comparator watches; empty if there are none. */
    List<Integer> comparatorPhotodiodes();

    /** The voltage on a photodiode's line at a reading, dark level included: what a comparator there sees. */
    float volts(int mode, float reading);
}
