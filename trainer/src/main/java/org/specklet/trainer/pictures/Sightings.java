package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.core.recording.Setup;

/**
 * Specimens as one calibration saw them.
 *
 * @param masks fields, indexed [mask][cell]
 * @param empty the empty beam's √readings, as the calibration predicts them
 * @param amplitudes √readings less the calibration's error, indexed [mask × detectors + detector][specimen]
 * @param noise of one √reading, as a share of its size
 * @param calibrationError on the empty beam and on the same scale, beyond what the noise explains
 */
record Sightings(
        Transmission transmission,
        float[][] masks,
        float[] empty,
        float[][] amplitudes,
        float noise,
        double calibrationError) {

    /** {@code transmission} is the setup's own, with any of its rows conjugated. */
    static Sightings of(Setup setup, Transmission transmission, List<Cycle> cycles) {
        EmptyBeam beam = requireNonNull(setup.emptyBeam());
        float[][] masks = MaskedFields.of(setup.plan().masks(), setup.bench().levels());
        float[] empty = MaskedFields.emptyBeam(transmission, masks);
        float emptyLight = (float) (Rows.squaredDistance(empty, new float[empty.length]) / empty.length);
        // The laser's power may have changed since the calibration.
        float scale = emptyLight / Math.max(Float.MIN_NORMAL, Rows.mean(beam.readings()));
        float[] error = MaskedFields.roots(beam.readings(), scale);
        double mismatch = Rows.squaredDistance(error, empty) / empty.length + Double.MIN_NORMAL;
        Rows.addScaled(empty, -1, error);
        // Where noise explains the mismatch, taking it off would only add that noise to every specimen.
        double believed = Math.max(0, 1 - beam.noise() * beam.noise() * emptyLight / EmptyBeam.REPEATS / mismatch);
        float[][] amplitudes = new float[cycles.size()][];
        for (int row = 0; row < amplitudes.length; row++) {
            Cycle cycle = cycles.get(row);
            amplitudes[row] = MaskedFields.roots(cycle.readings(), scale * cycle.inverseLightLevel());
            // An object shares the empty beam's error as far as it passes the beam.
            double passed = Math.min(1, scale * cycle.inverseLightLevel() * Rows.mean(cycle.readings()) / emptyLight);
            Rows.addScaled(error, (float) (-believed * passed), amplitudes[row]);
        }
        return new Sightings(
                transmission,
                masks,
                empty,
                Rows.transpose(amplitudes),
                beam.noise(),
                Math.sqrt(Math.max(0, mismatch / emptyLight - beam.noise() * beam.noise())));
    }

    int size() {
        return amplitudes[0].length;
    }

    Sightings select(int[] specimens) {
        return new Sightings(
                transmission,
                masks,
                empty,
                Arrays.stream(amplitudes).map(row -> Rows.pick(row, specimens)).toArray(float[][]::new),
                noise,
                calibrationError);
    }

    Sightings through(Transmission other) {
        return new Sightings(other, masks, empty, amplitudes, noise, calibrationError);
    }

    /** For each specimen, the sum of squared differences from what its picture predicts, from one mask onwards. */
    float[] squaredErrors(float[][] pictures, int firstMask) {
        float[][] predicted = MaskedFields.amplitudes(transmission, masks, pictures);
        float[] squares = new float[size()];
        for (int reading = firstMask * transmission.detectors(); reading < predicted.length; reading++) {
            Rows.addScaled(amplitudes[reading], -1, predicted[reading]);
            Rows.addProduct(predicted[reading], predicted[reading], squares);
        }
        return squares;
    }
}
