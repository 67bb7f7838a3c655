package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.DriftLimits;
import org.specklet.core.model.EmptyBeamCorrection;
import org.specklet.core.model.Network;

/** Lets a calibration drift on paper, to learn how a model's objects fare. */
final class DriftTrial {
    /** From the strictest limit that probes can resolve down to the usual one for withholding. */
    private static final float[] CORRELATIONS = {0.998f, 0.995f, 0.992f, 0.99f, 0.985f, 0.98f, 0.97f, 0.96f, 0.95f};

    /** A calibration itself takes time, in which the speckle drifts. */
    static final DriftLimits STRICTEST = new DriftLimits(0.995f, 0.99f);

    static final DriftLimits STRICTEST_UNSENSED = new DriftLimits(0.999f, 0.998f);

    private static final float USUAL_HEAL_BELOW = 0.98f;
    private static final double HEAL_LOSS = 0.015;
    private static final double WITHHOLD_LOSS = 0.04;
    private static final double TYPICAL_CORRELATION = 0.99;
    private static final int DRAWS = 6;
    private static final long SEED = 0xd21f7;

    private final Predictions specimens;
    private final Transmission transmission;

    DriftTrial(Predictions specimens, Transmission transmission) {
        this.specimens = specimens;
        this.transmission = transmission;
    }

    /** The share of the empty beam's drift that best cancels the specimens', when it is read with this noise. */
    float correctionShare(float noise) {
        Transmission drifted = drifted(TYPICAL_CORRELATION, new SplittableRandom(SEED));
        float[] empty = specimens.emptyAmplitudes(transmission);
        float[] emptyDrifted = specimens.emptyAmplitudes(drifted);
        float[][] before = specimens.amplitudes(transmission);
        float[][] after = specimens.amplitudes(drifted);
        double shared = 0;
        double spread = Double.MIN_NORMAL;
        for (int i = 0; i < empty.length; i++) {
            float error = emptyDrifted[i] - empty[i];
            spread += error * error + noise * noise * empty[i] * empty[i];
            for (int row = 0; row < before.length; row++) {
                shared += error * (after[row][i] - before[row][i]) / before.length;
            }
        }
        return (float) Math.max(0, Math.min(1, shared / spread));
    }

    /**
     * The limits of a network that has not seen these specimens.
     *
     * @param correction null for a bench on which it cannot follow the drift
     */
    DriftLimits limits(Network network, List<String> labels, @Nullable EmptyBeamCorrection correction, double noise) {
        Classifier classifier = new Classifier(network);
        double fresh = accuracy(classifier, labels, 1, null, noise);
        DriftLimits strictest = correction == null ? STRICTEST_UNSENSED : STRICTEST;
        float heal = strictest.healBelow();
        float withhold = strictest.withholdBelow();
        for (float correlation : CORRELATIONS) {
            double loss = fresh - accuracy(classifier, labels, correlation, correction, noise);
            if (loss > WITHHOLD_LOSS) {
                break;
            }
            withhold = Math.min(withhold, correlation);
            heal = loss <= HEAL_LOSS ? Math.min(heal, correlation) : heal;
        }
        // Healing starts at most halfway to withholding, so that it can end in time.
        return new DriftLimits(Math.max(Math.max(heal, USUAL_HEAL_BELOW), (1 + withhold) / 2), withhold);
    }

    private double accuracy(
            Classifier classifier,
            List<String> labels,
            double correlation,
            @Nullable EmptyBeamCorrection correction,
            double noise) {
        SplittableRandom random = new SplittableRandom(SEED);
        int right = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            Transmission drifted = drifted(correlation, random);
            float[] empty = Predictions.squares(specimens.emptyAmplitudes(drifted));
            float[][] readings = specimens.readings(drifted, noise, random);
            for (int row = 0; row < readings.length; row++) {
                if (correction != null) {
                    correction.apply(readings[row], empty, 1);
                }
                right += labels.get(row)
                                .equals(classifier.classify(readings[row], 1).label())
                        ? 1
                        : 0;
            }
        }
        return (double) right / (DRAWS * labels.size());
    }

    /** The fresh part keeps each cell's share of the beam, and each detector's gain. */
    private Transmission drifted(double correlation, SplittableRandom random) {
        int detectors = transmission.detectors();
        double[] gains =
                IntStream.range(0, detectors).mapToDouble(transmission::power).toArray();
        double total = Arrays.stream(gains).sum() + Double.MIN_NORMAL;
        float[][] real = new float[detectors][transmission.cells()];
        float[][] imaginary = new float[detectors][transmission.cells()];
        for (int cell = 0; cell < transmission.cells(); cell++) {
            double beam = 0;
            for (int detector = 0; detector < detectors; detector++) {
                beam += transmission.power(detector, cell) / total;
            }
            for (int d = 0; d < detectors; d++) {
                double fresh = Math.sqrt((1 - correlation * correlation) * beam * gains[d] / 2);
                real[d][cell] = (float) (correlation * transmission.real()[d][cell] + fresh * random.nextGaussian());
                imaginary[d][cell] =
                        (float) (correlation * transmission.imaginary()[d][cell] + fresh * random.nextGaussian());
            }
        }
        return new Transmission(real, imaginary);
    }
}
