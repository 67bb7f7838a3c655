package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Adam;

/**
 * One descent towards good masks. Each mask value is at first a real number between -1 and 1, is pushed towards those ends,
 * and is at last shown as its sign while the slopes still move the number behind it. Its arrays are reused, since a device
 * learns masks while it classifies, and collecting garbage would stop the bench.
 */
final class MaskSearch {
    /** Over a whole descent at the full push, a value left alone would grow by the exponential of this. */
    private static final float PUSH = 35f;

    private static final float RELAXED_SHARE = 0.6f;

    /** A descent is judged by its loss after this share of the steps. */
    private static final float SETTLED_SHARE = 0.85f;

    /** Masks that focus more than this share of full scale on a detector are pushed back, or readings would clip. */
    private static final float HEADROOM = 0.6f;

    private static final float DARKEST_FEATURE = 1e-3f;

    private final Projection projection;
    private final Variation variation;
    private final MaskLoss loss;
    private final Exposure exposure;
    private final Adam latent;
    private final float[][] signs;
    private final float[] limits;
    private final int[] batch;

    /** As [part][cell][row]. */
    private final float[][][] pictures;

    /** As [factor][row][reading]. */
    private final float[][][] amplitudes;

    private final float[][] exact;
    private final float[][] features;
    private final float[][] slopes;

    /** Masks, and their loss. */
    record Outcome(List<Pattern> masks, double loss) {}

    MaskSearch(
            Specimens specimens,
            Light light,
            int exposures,
            Variation variation,
            MaskLoss loss,
            SplittableRandom random) {
        this.projection = new Projection(light, specimens.complex(), exposures);
        this.variation = variation;
        this.loss = loss;
        exposure = new Exposure(specimens, projection, random);
        int width = projection.gains().length;
        int cells = specimens.cells();
        signs = new float[exposures][cells];
        latent = new Adam(new float[signs.length][cells]);
        for (float[] mask : latent.weights()) {
            for (int cell = 0; cell < cells; cell++) {
                mask[cell] = (float) random.nextDouble(-0.5, 0.5);
            }
        }
        limits = new float[width];
        Rows.scale(projection.ceilings(), (float) Math.sqrt(HEADROOM), limits);
        batch = new int[loss.batchRows()];
        pictures = new float[projection.parts()][cells][batch.length];
        amplitudes = new float[projection.rank()][batch.length][width];
        exact = new float[batch.length][width];
        features = new float[batch.length][width];
        slopes = new float[batch.length][width];
    }

    Outcome run(int steps, Runnable afterStep) {
        double settledLoss = 0;
        for (int step = 0; step < steps; step++) {
            float done = (float) step / steps;
            projection.show(done < RELAXED_SHARE ? latent.weights() : signs());
            loss.draw(step, batch);
            for (int i = 0; i < batch.length; i++) {
                expose(i);
            }
            double batchLoss = loss.slopes(features, slopes);
            settledLoss += done >= SETTLED_SHARE ? batchLoss : 0;
            for (int i = 0; i < batch.length; i++) {
                carryToAmplitudes(i);
            }
            projection.carryBack(pictures, amplitudes, latent.slopes());
            move(done, steps);
            afterStep.run();
        }
        return new Outcome(
                Arrays.stream(signs())
                        .map(mask -> Pattern.generate(mask.length, cell -> (int) mask[cell]))
                        .toList(),
                settledLoss);
    }

    private void expose(int i) {
        exposure.project(batch[i], variation, exact[i]);
        System.arraycopy(exact[i], 0, features[i], 0, limits.length);
        exposure.addNoise(batch[i], features[i]);
        for (int factor = 0; factor < amplitudes.length; factor++) {
            System.arraycopy(exposure.amplitudes()[factor], 0, amplitudes[factor][i], 0, limits.length);
        }
        for (int part = 0; part < pictures.length; part++) {
            float[] picture = exposure.picture()[part];
            for (int cell = 0; cell < picture.length; cell++) {
                pictures[part][cell][i] = picture[cell];
            }
        }
    }

    /** Replaces each amplitude of a row by the loss's slope along it. */
    private void carryToAmplitudes(int i) {
        float[] slope = slopes[i];
        float[] feature = exact[i];
        for (int reading = 0; reading < slope.length; reading++) {
            slope[reading] = (slope[reading] + Math.max(0, feature[reading] - limits[reading]))
                    / (feature[reading] + DARKEST_FEATURE);
        }
        for (float[][] factor : amplitudes) {
            Rows.multiply(factor[i], slope, factor[i]);
        }
    }

    private float[][] signs() {
        for (int mask = 0; mask < signs.length; mask++) {
            for (int cell = 0; cell < signs[mask].length; cell++) {
                signs[mask][cell] = latent.weights()[mask][cell] < 0 ? -1 : 1;
            }
        }
        return signs;
    }

    private void move(float done, int steps) {
        float pace = Math.min(1, (1 - done) / (1 - RELAXED_SHARE));
        latent.step(pace * loss.rate(), -pace * Math.min(1, done / RELAXED_SHARE) * PUSH / steps);
        for (float[] mask : latent.weights()) {
            for (int cell = 0; cell < mask.length; cell++) {
                mask[cell] = Math.max(-1, Math.min(1, mask[cell]));
            }
        }
    }
}
