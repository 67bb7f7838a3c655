package org.specklet.trainer.classifier;

import java.util.Arrays;
import org.specklet.core.Spread;
import org.specklet.core.math.RowSource;
import org.specklet.core.model.Points;

/**
 * Weighs each prototype by how close its own neighbours are. Without this, the prototypes in a dense region are the nearest
 * to far too many inputs, and one bound on the distance cannot suit both tight and loose classes.
 */
final class Crowding {
    private static final int MAX_REFERENCES = 2048;
    private static final int NEIGHBOURS = 8;

    /** No weight is more than this many times the median, or as much less. */
    private static final float RANGE = 2;

    private Crowding() {}

    /**
     * Prototypes of equal {@code kin} are not each other's neighbours.
     *
     * @param live each prototype as the device would read it. Noise lengthens all distances alike, and so evens the weights out.
     */
    static float[] weights(Points prototypes, float coarsestStep, RowSource live, int[] kin) {
        int[] references = Spread.over(prototypes.size(), MAX_REFERENCES);
        Neighbours neighbours = new Neighbours(
                Points.of(prototypes.at(references), references.length, prototypes.features(), coarsestStep),
                Arrays.stream(references).map(i -> kin[i]).toArray(),
                NEIGHBOURS);
        float[] input = new float[prototypes.features()];
        float[] radii = new float[prototypes.size()];
        Arrays.fill(radii, Float.MIN_NORMAL);
        for (int i = 0; i < radii.length; i++) {
            live.fill(i, input);
            int count = neighbours.find(input, kin[i]);
            for (int rank = 0; rank < count; rank++) {
                radii[i] += neighbours.distance(rank) / count;
            }
        }
        float[] weights = radii.clone();
        Arrays.sort(weights);
        float median = weights[weights.length / 2];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = Math.max(1 / RANGE, Math.min(RANGE, median / radii[i]));
        }
        return weights;
    }
}
