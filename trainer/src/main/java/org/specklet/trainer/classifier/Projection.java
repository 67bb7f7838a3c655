package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Pattern;

/**
 * Takes pictures through masks and a calibrated medium, and slopes back to the masks. On every bench a cell's field is
 * {@code picture * (swing * mask + base) + bare}, so masks may take any real value while they are learnt. A picture is its
 * real part and, if it has one, its imaginary part. Amplitudes are [factor][reading], with the detectors' gains applied.
 */
final class Projection {
    private final Light light;
    private final int detectors;
    private final float swing;
    private final float base;
    private final float[] gains;
    private final float[] ceilings;

    /** As [part][factor][cell][detector]. */
    private final float[][][][] couplings;

    /** As [part][factor][cell][reading], under the present masks. */
    private final float[][][][] weights;

    private final float[][] bareAmplitudes;

    Projection(Light light, boolean complex, int exposures) {
        this.light = light;
        detectors = light.detectors().length;
        BenchSpec spec = light.spec();
        int rank = light.medium().rank();
        if (complex && rank % 2 != 0) {
            throw new IllegalArgumentException("complex pictures need a complex medium");
        }
        boolean onOff = !spec.levels().hasPhase();
        swing = onOff ? 0.5f : 1;
        base = onOff && spec.objectInBeam() ? 0.5f : 0;
        float bare = onOff && !spec.objectInBeam() ? 0.5f : 0;
        gains = Features.gains(light.levels(), exposures);
        ceilings = new float[gains.length];
        couplings = new float[complex ? 2 : 1][rank][spec.inputs()][detectors];
        weights = new float[couplings.length][rank][spec.inputs()][gains.length];
        bareAmplitudes = new float[rank][gains.length];
        for (int factor = 0; factor < rank; factor++) {
            for (int cell = 0; cell < spec.inputs(); cell++) {
                couple(factor, cell);
                for (int reading = 0; reading < gains.length; reading++) {
                    bareAmplitudes[factor][reading] += bare * couplings[0][factor][cell][reading % detectors];
                }
            }
        }
        for (int reading = 0; reading < gains.length; reading++) {
            ceilings[reading] = (float) Math.sqrt(light.saturation()[reading % detectors] * gains[reading]);
        }
    }

    /** An imaginary picture turns Re t into Im t, and Im t into -Re t. */
    private void couple(int factor, int cell) {
        for (int detector = 0; detector < detectors; detector++) {
            float coupling = light.medium().factors()[factor][cell][detector] * (float) Math.sqrt(gains[detector]);
            couplings[0][factor][cell][detector] = coupling;
            if (couplings.length > 1) {
                couplings[1][factor ^ 1][cell][detector] = factor % 2 == 0 ? coupling : -coupling;
            }
        }
    }

    static Projection of(Light light, Specimens specimens, List<Pattern> masks) {
        float[][] values = new float[masks.size()][specimens.cells()];
        for (int mask = 0; mask < values.length; mask++) {
            masks.get(mask).copyTo(values[mask]);
        }
        Projection projection = new Projection(light, specimens.complex(), masks.size());
        projection.show(values);
        return projection;
    }

    /** Takes masks as [exposure][cell]. */
    void show(float[][] masks) {
        for (int part = 0; part < weights.length; part++) {
            for (int factor = 0; factor < rank(); factor++) {
                for (int cell = 0; cell < masks[0].length; cell++) {
                    show(masks, cell, couplings[part][factor][cell], weights[part][factor][cell]);
                }
            }
        }
    }

    private void show(float[][] masks, int cell, float[] coupling, float[] byReading) {
        for (int mask = 0; mask < masks.length; mask++) {
            float field = swing * masks[mask][cell] + base;
            for (int detector = 0; detector < detectors; detector++) {
                byReading[mask * detectors + detector] = field * coupling[detector];
            }
        }
    }

    Light light() {
        return light;
    }

    int rank() {
        return bareAmplitudes.length;
    }

    int parts() {
        return weights.length;
    }

    float[] gains() {
        return gains;
    }

    /** The feature at which each reading clips. */
    float[] ceilings() {
        return ceilings;
    }

    /** Fills a picture's amplitudes, and its features before any clipping. */
    void project(float[][] picture, float[][] amplitudes, float[] features) {
        Arrays.fill(features, 0);
        for (int factor = 0; factor < rank(); factor++) {
            System.arraycopy(bareAmplitudes[factor], 0, amplitudes[factor], 0, features.length);
            for (int part = 0; part < weights.length; part++) {
                Rows.addCombination(weights[part][factor], picture[part], amplitudes[factor]);
            }
            Rows.addProduct(amplitudes[factor], amplitudes[factor], features);
        }
        Transform.SQUARE_ROOT.apply(features, 1, features);
    }

    /**
     * Adds a batch's slopes by mask value to {@code maskSlopes}, which is [exposure][cell].
     *
     * @param pictures as [part][cell][row]
     * @param amplitudeSlopes as [factor][row][reading]
     */
    void carryBack(float[][][] pictures, float[][][] amplitudeSlopes, float[][] maskSlopes) {
        float[] byReading = new float[gains.length];
        for (int factor = 0; factor < rank(); factor++) {
            for (int part = 0; part < weights.length; part++) {
                for (int cell = 0; cell < maskSlopes[0].length; cell++) {
                    Arrays.fill(byReading, 0);
                    Rows.addCombination(amplitudeSlopes[factor], pictures[part][cell], byReading);
                    carryBack(byReading, couplings[part][factor][cell], cell, maskSlopes);
                }
            }
        }
    }

    private void carryBack(float[] byReading, float[] coupling, int cell, float[][] maskSlopes) {
        for (int mask = 0; mask < maskSlopes.length; mask++) {
            float sum = 0;
            for (int detector = 0; detector < detectors; detector++) {
                sum += byReading[mask * detectors + detector] * coupling[detector];
            }
            maskSlopes[mask][cell] += swing * sum;
        }
    }
}
