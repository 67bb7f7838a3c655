package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Pattern;

/** What some specimens read under some masks, through any calibration. */
final class Predictions {
    private final float[][] pictures;
    private final float[] noise;
    private final float[][] masks;

    Predictions(ObjectPictures specimens, List<Pattern> masks, Levels levels) {
        int cells = specimens.cells();
        float[][] rows = new float[specimens.size()][];
        float[] imaginary = new float[cells];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = new float[specimens.hasPhase() ? 2 * cells : cells];
            specimens.unpack(row, rows[row], imaginary);
            System.arraycopy(imaginary, 0, rows[row], cells, rows[row].length - cells);
        }
        this.pictures = Rows.transpose(rows);
        this.noise = specimens.noise();
        this.masks = MaskedFields.of(masks, levels);
    }

    /** √readings, indexed [specimen][reading]. */
    float[][] amplitudes(Transmission transmission) {
        return Rows.transpose(MaskedFields.amplitudes(transmission, masks, pictures));
    }

    float[] emptyAmplitudes(Transmission transmission) {
        return MaskedFields.emptyBeam(transmission, masks);
    }

    /** The specimens' √readings as a share of the empty beam's, in root mean square. */
    double amplitudePassed(Transmission transmission) {
        float[] empty = emptyAmplitudes(transmission);
        float[] dark = new float[empty.length];
        double passed = Arrays.stream(amplitudes(transmission))
                .mapToDouble(row -> Rows.squaredDistance(row, dark))
                .average()
                .orElseThrow();
        return Math.sqrt(passed / (Rows.squaredDistance(empty, dark) + Double.MIN_NORMAL));
    }

    /** Readings as a bench would give them: with each specimen's fine detail, and {@code benchNoise} on its scale. */
    float[][] readings(Transmission transmission, double benchNoise, SplittableRandom random) {
        float[][] readings = amplitudes(transmission);
        float[] fields = MaskedFields.rmsFields(transmission, masks);
        for (int row = 0; row < readings.length; row++) {
            double share = Math.hypot(noise[row], benchNoise);
            for (int i = 0; i < fields.length; i++) {
                float amplitude = readings[row][i] + (float) (share * fields[i] * random.nextGaussian());
                readings[row][i] = amplitude * amplitude;
            }
        }
        return readings;
    }

    static float[] squares(float[] amplitudes) {
        float[] readings = new float[amplitudes.length];
        Rows.multiply(amplitudes, amplitudes, readings);
        return readings;
    }
}
