package org.specklet.trainer.classifier;

import java.util.List;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.calibration.Calibration;

/**
 * A calibrated bench, which predicts readings.
 *
 * @param medium its mode i is {@code detectors[i]}. For complex specimens its factors are the real and imaginary parts of t.
 * @param saturation the reading at which each of those detectors clips
 * @param noise by what share a live √reading misses its prediction, beside what {@link Specimens#noise} says
 */
public record Light(BenchSpec spec, FactoredMedium medium, int[] detectors, float[] saturation, float noise) {
    /** A calibration's error is a share of the spread of intensities. For speckle, this turns it into a share of their root. */
    private static final float ROOT_ERROR = 0.4f;

    /** A medium file has no noise, but the bench that its model runs on will. */
    private static final float LEAST_NOISE = 0.005f;

    public static Light of(Optics optics, Calibration calibration, int[] detectors) {
        float[] saturation = new float[detectors.length];
        for (int i = 0; i < detectors.length; i++) {
            saturation[i] = optics.saturationLevel(detectors[i]);
        }
        float noise = Math.max(LEAST_NOISE, ROOT_ERROR * (float) calibration.error());
        return new Light(optics.spec(), (FactoredMedium) calibration.medium(), detectors, saturation, noise);
    }

    /** A cycle's readings for each of these rows, with no noise. */
    public float[][] predict(Specimens specimens, int[] rows, List<Pattern> masks) {
        PredictedFeatures features = new PredictedFeatures(specimens, Projection.of(this, specimens, masks));
        float[] gains = features.gains();
        float[][] readings = features.exact(rows);
        for (float[] cycle : readings) {
            for (int i = 0; i < cycle.length; i++) {
                cycle[i] *= cycle[i] / gains[i];
            }
        }
        return readings;
    }

    /** For each detector, the mean reading of the empty beam under random masks. */
    float[] levels() {
        float[] levels = new float[detectors.length];
        for (float[][] factor : medium.factors()) {
            for (float[] byDetector : factor) {
                Rows.addProduct(byDetector, byDetector, levels);
            }
        }
        Rows.scale(levels, spec.levels().hasPhase() ? 1 : 0.5f, levels);
        return levels;
    }
}
