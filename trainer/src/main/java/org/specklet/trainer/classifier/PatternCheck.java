package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Adam;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.math.Noise;
import org.specklet.trainer.math.Vectors;

/**
 * Whether a recording's patterns explain its light, as they must if a model is to heal from them. It fits one medium to most
 * masks and predicts the others. Patterns that are mirrored, shifted or out of order suit no single medium.
 *
 * <p>Few or similar patterns do not pin a medium down either, so the same fit is also run on readings that are made to match them.
 *
 * @param recorded the correlation between the predicted and the recorded differences from row to row
 * @param control the same for the made-up readings
 */
record PatternCheck(double recorded, double control) {
    private static final int MAX_DETECTORS = 4;
    private static final int MAX_ROWS = 1000;
    private static final int HELD_ONE_IN = 4;

    /** More than one grain's two factors: a detector may see several, and spare ones lead the descent out of false minima. */
    private static final int RANK = 4;

    private static final int STEPS = 1200;
    private static final int BATCH = 128;
    private static final float RATE = 0.2f;
    private static final float DARKEST = 1e-3f;

    /** Below this, the control shows that the fit cannot tell. */
    private static final double TELLING = 0.8;

    private static final double LEAST_SHARE = 0.6;

    boolean fails() {
        return control >= TELLING && !(recorded >= LEAST_SHARE * control);
    }

    static PatternCheck of(BenchSpec bench, List<Pattern> masks, List<Pattern> patterns, Features features) {
        Fit fit = new Fit(bench, masks, patterns, features);
        fit.descend();
        return new PatternCheck(fit.correlation(0), fit.correlation(fit.detectors));
    }

    /** Its lanes are some recorded detectors, and then as many made-up ones. */
    private static final class Fit {
        private final BenchSpec bench;
        private final List<Pattern> masks;
        private final List<Pattern> patterns;
        private final int detectors;
        private final int fittedMasks;
        private final int fittedRows;
        private final SplittableRandom random = new SplittableRandom(1);
        private final byte[] shown;
        private final Adam medium;

        /** √readings, as [row][mask][lane]. */
        private final float[][][] targets;

        Fit(BenchSpec bench, List<Pattern> masks, List<Pattern> all, Features features) {
            this.bench = bench;
            this.masks = masks;
            int[] rows = Draws.some(IntStream.range(0, all.size()).toArray(), MAX_ROWS, random);
            patterns = Arrays.stream(rows).mapToObj(all::get).toList();
            int recorded = features.width() / masks.size();
            detectors = Math.min(recorded, MAX_DETECTORS);
            fittedMasks = masks.size() - masks.size() / HELD_ONE_IN;
            // With too few masks to spare one, rows are held out instead.
            fittedRows = fittedMasks < masks.size() ? rows.length : rows.length - rows.length / HELD_ONE_IN;
            shown = new byte[bench.inputs()];
            medium =
                    new Adam(Noise.gaussian(shown.length, 2 * detectors * RANK, 0.1 / Math.sqrt(shown.length), random));
            float[][][] madeUp = new float[2][][];
            Arrays.setAll(
                    madeUp, factor -> Noise.gaussian(shown.length, detectors, 1 / Math.sqrt(shown.length), random));
            FactoredMedium control = new FactoredMedium(madeUp);
            float[][] measured = features.exact(rows);
            targets = new float[rows.length][masks.size()][2 * detectors];
            for (int row = 0; row < rows.length; row++) {
                for (int mask = 0; mask < masks.size(); mask++) {
                    System.arraycopy(measured[row], mask * recorded, targets[row][mask], 0, detectors);
                    bench.fields(patterns.get(row), masks.get(mask), shown);
                    for (int detector = 0; detector < detectors; detector++) {
                        targets[row][mask][detectors + detector] =
                                (float) Math.sqrt(control.intensity(detector, shown));
                    }
                }
            }
        }

        void descend() {
            float[][] fields = new float[BATCH][shown.length];
            float[][] byCell = new float[shown.length][BATCH];
            float[][] slopes = new float[BATCH][2 * detectors * RANK];
            for (int step = 0; step < STEPS; step++) {
                for (int i = 0; i < BATCH; i++) {
                    int row = random.nextInt(fittedRows);
                    int mask = random.nextInt(fittedMasks);
                    amplitudes(row, mask, fields[i], slopes[i]);
                    for (int lane = 0; lane < 2 * detectors; lane++) {
                        float error = 1 - targets[row][mask][lane] / (root(slopes[i], lane) + DARKEST);
                        for (int factor = 0; factor < RANK; factor++) {
                            slopes[i][lane * RANK + factor] *= error;
                        }
                    }
                }
                Rows.transpose(fields, byCell);
                for (int cell = 0; cell < byCell.length; cell++) {
                    Rows.addCombination(slopes, byCell[cell], medium.slopes()[cell]);
                }
                medium.step(RATE / (float) Math.sqrt(shown.length) * NetworkTrainer.pace(step, STEPS), 0);
            }
        }

        private void amplitudes(int row, int mask, float[] fields, float[] amplitudes) {
            bench.fields(patterns.get(row), masks.get(mask), shown);
            for (int cell = 0; cell < fields.length; cell++) {
                fields[cell] = shown[cell];
            }
            Arrays.fill(amplitudes, 0);
            Rows.addCombination(medium.weights(), fields, amplitudes);
        }

        private static float root(float[] amplitudes, int lane) {
            float light = 0;
            for (int factor = lane * RANK; factor < (lane + 1) * RANK; factor++) {
                light += amplitudes[factor] * amplitudes[factor];
            }
            return (float) Math.sqrt(light);
        }

        /** Over the held-out exposures of the lanes from {@code firstLane} on. Each reading is centred by itself. */
        double correlation(int firstLane) {
            boolean masksHeld = fittedMasks < masks.size();
            int[] rows =
                    IntStream.range(masksHeld ? 0 : fittedRows, patterns.size()).toArray();
            float[] fields = new float[shown.length];
            float[][] amplitudes = new float[rows.length][2 * detectors * RANK];
            double products = 0;
            double predictedSquares = 0;
            double targetSquares = 0;
            for (int mask = masksHeld ? fittedMasks : 0; mask < masks.size(); mask++) {
                for (int i = 0; i < rows.length; i++) {
                    amplitudes(rows[i], mask, fields, amplitudes[i]);
                }
                for (int lane = firstLane; lane < firstLane + detectors; lane++) {
                    double[] predicted = new double[rows.length];
                    double[] target = new double[rows.length];
                    for (int i = 0; i < rows.length; i++) {
                        predicted[i] = root(amplitudes[i], lane);
                        target[i] = targets[rows[i]][mask][lane];
                    }
                    products += covariance(predicted, target);
                    predictedSquares += covariance(predicted, predicted);
                    targetSquares += covariance(target, target);
                }
            }
            return products / Math.sqrt(predictedSquares * targetSquares);
        }

        private static double covariance(double[] a, double[] b) {
            return Vectors.dot(a, b) - Vectors.sum(a) * Vectors.sum(b) / a.length;
        }
    }
}
