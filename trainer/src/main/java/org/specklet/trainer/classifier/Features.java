package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Transform;

/** The square roots of each training row's readings, with the detectors brought to a common level. Safe to share between threads. */
interface Features {
    /** A detector much dimmer than the rest holds mostly noise, which must not be scaled up to their level. */
    float DIMMEST = 0.2f;

    /** One for each reading. */
    float[] gains();

    default int width() {
        return gains().length;
    }

    /** The best that is known of each row. */
    RowSource exact();

    default float[][] exact(int[] rows) {
        return exact().at(rows).toTable(rows.length, width());
    }

    /** Each row as the device would read it once. The seed picks the noise. */
    RowSource live(long seed);

    default float[][] live(int[] rows) {
        return live(Arrays.hashCode(rows)).at(rows).toTable(rows.length, width());
    }

    /** Gives rows as the device might read them, differently each time. */
    RowSource source(Variation variation, SplittableRandom random);

    /** What the rows are, if that is known. */
    @Nullable
    Specimens specimens();

    /** For each reading of a cycle, what brings detectors with these mean readings to a level of 1. */
    static float[] gains(float[] levels, int exposures) {
        float floor = Math.max(DIMMEST * Rows.mean(levels), Float.MIN_NORMAL);
        float[] gains = new float[exposures * levels.length];
        for (int reading = 0; reading < gains.length; reading++) {
            gains[reading] = 1 / Math.max(levels[reading % levels.length], floor);
        }
        return gains;
    }

    /** What the device makes of these readings. */
    default float[] of(float[] readings) {
        float[] features = new float[width()];
        new Transform(gains(), true).apply(readings, 1, features);
        return features;
    }
}
