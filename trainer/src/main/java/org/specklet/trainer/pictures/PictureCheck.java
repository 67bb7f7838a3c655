package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.math.Rows;

/**
 * How well pictures predict exposures that were left out of their fit. Each figure is a sum of squares of √readings.
 *
 * @param missed by the pictures
 * @param missedByGrey by taking each specimen for a plain grey filter
 * @param changed by the specimens, against the empty beam
 * @param noise what no picture could predict
 */
record PictureCheck(double missed, double missedByGrey, double changed, double noise) {
    static final PictureCheck NONE = new PictureCheck(0, 0, 0, 0);
    private static final int HELD_ONE_IN = 8;

    /** A fit passes some of the noise on to its predictions. */
    private static final double NOISE_ALLOWANCE = 2;

    /** Pictures must explain the rest of what a grey filter misses. */
    private static final double MAX_MISSED_SHARE = 0.7;

    static PictureCheck of(List<Sightings> sample, boolean phase) {
        return sample.parallelStream().map(part -> of(part, phase)).toList().stream()
                .reduce(NONE, PictureCheck::plus);
    }

    private static PictureCheck of(Sightings seen, boolean phase) {
        int fitted = seen.masks().length - Math.max(1, seen.masks().length / HELD_ONE_IN);
        float[][] pictures = new Retrieval(seen.transmission(), Arrays.copyOf(seen.masks(), fitted), phase)
                .solve(seen.amplitudes(), Retrieval.FULL_STEPS);
        float[] missed = seen.squaredErrors(pictures, fitted);
        PictureCheck sum = NONE;
        for (int specimen = 0; specimen < seen.size(); specimen++) {
            float[] amplitudes = Rows.column(seen.amplitudes(), specimen);
            double light = 0;
            double shared = 0;
            double empty = Double.MIN_NORMAL;
            for (int i = fitted * seen.transmission().detectors(); i < amplitudes.length; i++) {
                light += amplitudes[i] * amplitudes[i];
                shared += amplitudes[i] * seen.empty()[i];
                empty += seen.empty()[i] * seen.empty()[i];
            }
            sum = sum.plus(new PictureCheck(
                    missed[specimen],
                    light - shared * shared / empty,
                    light - 2 * shared + empty,
                    seen.noise() * seen.noise() * light));
        }
        return sum;
    }

    PictureCheck plus(PictureCheck other) {
        return new PictureCheck(
                missed + other.missed, missedByGrey + other.missedByGrey, changed + other.changed, noise + other.noise);
    }

    boolean passes() {
        return missed <= NOISE_ALLOWANCE * noise + MAX_MISSED_SHARE * Math.max(0, missedByGrey - noise);
    }

    /** The share of the specimens' effect on the light that their pictures predict. */
    double explained() {
        return Math.max(0, 1 - missed / (changed + Double.MIN_NORMAL));
    }

    /** The same, for the part of their effect that is more than dimming. */
    double shapeExplained() {
        return Math.max(0, 1 - missed / (missedByGrey + Double.MIN_NORMAL));
    }
}
