package org.specklet.simulator;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.MatrixMedium;
import org.specklet.core.medium.Medium;

/** The hidden medium as it is now: t ← ρt + √(1−ρ²)·fresh, where the fresh part keeps each input's and mode's power. */
final class Scatterer {
    private static final int BLOCK_MODES = 2048;

    private final Medium original;
    private final int modes;
    private final SplittableRandom random;
    private final float[] amplitudes;
    private final float[] inputPowers;
    private final float[] modeScales;
    private final double power;
    /** Null while a measured medium is used as its matrices stand. */
    private float @Nullable [][][] factors;

    private final long seed;
    private @Nullable FineStructure fineStructure;
    private double fineCorrelation = 1;
    private @Nullable ObjectField object;

    /** The factors with the object before them; null until they are needed. */
    private float @Nullable [][][] behindObject;

    /** Takes over the arrays of {@code medium}, and uses its first {@code modes}. */
    Scatterer(Medium medium, int modes, long seed) {
        this.original = medium;
        this.modes = modes;
        this.seed = seed;
        this.random = new SplittableRandom(seed ^ 0xd21f7L);
        this.amplitudes = new float[modes];
        this.factors = medium instanceof FactoredMedium factored ? factored.factors() : null;
        this.inputPowers = new float[medium.inputs()];
        this.modeScales = new float[modes];
        double total = 0;
        for (int input = 0; input < inputPowers.length; input++) {
            double sum = 0;
            for (int mode = 0; mode < modes; mode++) {
                float alone = powerAlone(input, mode);
                sum += alone;
                modeScales[mode] += alone;
            }
            inputPowers[input] = (float) (sum / modes);
            total += sum / modes;
        }
        this.power = total;
        for (int mode = 0; mode < modes; mode++) {
            modeScales[mode] = (float) Math.sqrt(modeScales[mode] / total);
        }
    }

    private float powerAlone(int input, int mode) {
        if (original instanceof MatrixMedium measured) {
            return Math.max(0, measured.matrices()[mode][input * measured.inputs() + input]);
        }
        float sum = 0;
        for (float[][] factor : requireNonNull(factors)) {
            sum += factor[input][mode] * factor[input][mode];
        }
        return sum;
    }

    /** The mean intensity of a mode under random ±1 patterns. */
    double meanIntensity() {
        return power;
    }

    /** Drift and objects act on fields, so from now on a measured medium is used through its factors. */
    float[][][] factors() {
        if (factors == null) {
            factors = Factoring.factors(original, modes);
        }
        return factors;
    }

    /** Puts an object before the medium, with one value for each patch. Null takes it away. */
    @SuppressWarnings("ReferenceEquality") // An object that has not moved gives the same instance.
    void cover(@Nullable ObjectField field) {
        if (field != object) {
            object = field;
            behindObject = null;
        }
    }

    private float[][][] litFactors() {
        if (object == null) {
            return factors();
        }
        if (behindObject == null) {
            behindObject = fineStructure().behind(object, factors(), inputPowers, modeScales);
        }
        return behindObject;
    }

    /** It is made, and drifts, only when an object shows it. */
    private FineStructure fineStructure() {
        if (fineStructure == null) {
            fineStructure = new FineStructure(seed ^ 0xf17eL, factors().length, inputPowers.length, modes);
        }
        if (fineCorrelation < 1) {
            fineStructure.decorrelate(fineCorrelation);
            fineCorrelation = 1;
        }
        return fineStructure;
    }

    void decorrelate(double correlation) {
        fineCorrelation *= correlation;
        behindObject = null;
        float[][][] drifting = factors();
        float kept = (float) correlation;
        for (float[][] factor : drifting) {
            for (int input = 0; input < factor.length; input++) {
                float fresh = (float) Math.sqrt((1 - correlation * correlation) * inputPowers[input] / drifting.length);
                float[] row = factor[input];
                for (int mode = 0; mode < modes; mode++) {
                    row[mode] = kept * row[mode] + fresh * modeScales[mode] * (float) random.nextGaussian();
                }
            }
        }
    }

    void intensities(float[] fields, float[] intensities) {
        if (factors == null && object == null && original instanceof MatrixMedium measured) {
            for (int mode = 0; mode < modes; mode++) {
                intensities[mode] = quadraticForm(measured.matrices()[mode], fields);
            }
            return;
        }
        Arrays.fill(intensities, 0);
        for (int from = 0; from < modes; from += BLOCK_MODES) {
            int to = Math.min(modes, from + BLOCK_MODES);
            for (float[][] factor : litFactors()) {
                sumAmplitudes(factor, fields, from, to);
                for (int mode = from; mode < to; mode++) {
                    intensities[mode] += amplitudes[mode] * amplitudes[mode];
                }
            }
        }
    }

    private static float quadraticForm(float[] matrix, float[] fields) {
        float sum = 0;
        for (int row = 0; row < fields.length; row++) {
            for (int column = 0; column < fields.length; column++) {
                sum += fields[row] * matrix[row * fields.length + column] * fields[column];
            }
        }
        return Math.max(0, sum);
    }

    /** Every array takes the same index, or the JIT would not vectorise. Three inputs a pass spare loads and stores. */
    private void sumAmplitudes(float[][] factor, float[] fields, int from, int to) {
        float[] sums = amplitudes;
        Arrays.fill(sums, from, to, 0);
        int last = fields.length - 1;
        for (int input = 0; input <= last; input += 3) {
            float a = fields[input];
            float b = input + 1 <= last ? fields[input + 1] : 0;
            float c = input + 2 <= last ? fields[input + 2] : 0;
            if (a != 0 || b != 0 || c != 0) {
                float[] rowA = factor[input];
                float[] rowB = factor[Math.min(input + 1, last)];
                float[] rowC = factor[Math.min(input + 2, last)];
                for (int mode = from; mode < to; mode++) {
                    sums[mode] += a * rowA[mode] + b * rowB[mode] + c * rowC[mode];
                }
            }
        }
    }
}
