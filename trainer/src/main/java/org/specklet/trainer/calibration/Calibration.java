package org.specklet.trainer.calibration;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.specklet.core.JobException;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Medium;

/**
 * A measured medium, and how well it predicts frames that its fit did not use. Both measures are root mean squares, as
 * a share of the spread of that mode's readings: 0 is perfect, and 1 is no better than a constant.
 *
 * @param medium its mode i is the i-th mode that was asked for, in the bench's reading units
 * @param frames all exposures, the check frames included
 * @param errors for each mode, predictions against readings; at best this equals the noise
 * @param noises for each mode, a reading against its repeat
 */
public record Calibration(Medium medium, int frames, float[] errors, float[] noises) {
    /** Repeats cannot show rounding by the ADC, so this much error always passes. */
    private static final float ERROR_FLOOR = 0.03f;

    private static final float NOISE_ALLOWANCE = 2;

    /** With this error, a quarter of the speckle's variance is unexplained. */
    private static final double USELESS_ERROR = 0.5;

    static boolean withinNoise(float error, float noise) {
        return error <= Math.hypot(NOISE_ALLOWANCE * noise, ERROR_FLOOR);
    }

    /** The median mode's error. */
    public double error() {
        return median(errors);
    }

    /** The median mode's noise. */
    public double noise() {
        return median(noises);
    }

    /** The share of modes whose error the noise explains. */
    public double shareWithinNoise() {
        return (double) IntStream.range(0, errors.length)
                        .filter(mode -> withinNoise(errors[mode], noises[mode]))
                        .count()
                / errors.length;
    }

    /** Whether the medium can stand in for the bench: nearly all modes are as good as a reading. */
    public boolean fits() {
        return shareWithinNoise() >= 0.98;
    }

    /** Whether the medium predicts most of the speckle that the noise leaves to be seen. */
    public boolean isUsable() {
        return error() < Math.hypot(USELESS_ERROR, Math.min(USELESS_ERROR, noise()));
    }

    public Calibration requireUsable() {
        if (!isUsable()) {
            throw new JobException(
                    "Calibration failed: " + describe()
                            + ". Run `specklet check`: the light may be too noisy, drifting or unsettled. If each detector sees many grains, move them away from the medium, or raise -Xmx in SPECKLET_JAVA_OPTS.");
        }
        return this;
    }

    public String describe() {
        return String.format(
                Locale.ROOT,
                "%d modes at %s from %d frames; on unused frames the median error is %.1f%% and the noise %.1f%%, and %.1f%% of modes are within noise",
                medium.modes(),
                medium instanceof FactoredMedium factored ? "rank " + factored.rank() : "full rank",
                frames,
                100 * error(),
                100 * noise(),
                100 * shareWithinNoise());
    }

    private static double median(float[] values) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }
}
