package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.specklet.core.Spread;
import org.specklet.core.math.Rows;
import org.specklet.core.model.PrototypeLayer;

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
     * Takes rows as [prototype][feature]. Those of equal {@code kin} are not each other's neighbours.
     *
     * @param live each prototype as the device would read it. Noise lengthens all distances alike, and so evens the weights out.
     */
    static float[] weights(float[][] prototypes, IntFunction<float[]> live, int[] kin) {
        int[] references = Spread.over(prototypes.length, MAX_REFERENCES);
        PrototypeLayer layer = new PrototypeLayer(Rows.transpose(
                Arrays.stream(references).mapToObj(i -> prototypes[i]).toArray(float[][]::new)));
        float[] nearness = new float[references.length];
        float[] radii = new float[prototypes.length];
        for (int i = 0; i < radii.length; i++) {
            int own = kin[i];
            layer.apply(live.apply(i), nearness);
            int[] nearest = Rows.highest(nearness, NEIGHBOURS, other -> kin[references[other]] != own);
            radii[i] = (float) Arrays.stream(nearest)
                            .mapToDouble(other -> Math.sqrt(Math.abs(nearness[other])))
                            .average()
                            .orElse(0)
                    + Float.MIN_NORMAL;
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
