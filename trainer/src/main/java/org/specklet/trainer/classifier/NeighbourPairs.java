package org.specklet.trainer.classifier;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;
import org.specklet.core.model.PrototypeLayer;
import org.specklet.trainer.math.Draws;

/**
 * Some rows, each with the most alike other specimens of its class.
 *
 * @param rows and {@code neighbours} name the two rows of each pair
 */
record NeighbourPairs(int[] rows, int[] neighbours) {
    private static final int MAX_ROWS = 1500;
    private static final int MAX_CANDIDATES = 1000;
    private static final int NEIGHBOURS = 3;

    static NeighbourPairs among(int[] kept, LabelledRows labelled, Features features) {
        SplittableRandom random = new SplittableRandom(1);
        IntStream.Builder rows = IntStream.builder();
        IntStream.Builder neighbours = IntStream.builder();
        for (int[] ofClass : labelled.byClass(kept)) {
            int[] candidates = Draws.some(ofClass, MAX_CANDIDATES, random);
            float[][] likenesses = features.likenesses(candidates);
            PrototypeLayer all = new PrototypeLayer(Rows.transpose(likenesses));
            float[] nearness = new float[candidates.length];
            double share = Math.ceil((double) MAX_ROWS * ofClass.length / kept.length);
            for (int i = 0; i < Math.min(share, candidates.length); i++) {
                all.apply(likenesses[i], nearness);
                int kin = labelled.kin(candidates[i]);
                for (int other = 0; other < candidates.length; other++) {
                    nearness[other] =
                            labelled.kin(candidates[other]) == kin ? Float.NEGATIVE_INFINITY : nearness[other];
                }
                for (int other : Rows.highest(nearness, NEIGHBOURS)) {
                    if (nearness[other] > Float.NEGATIVE_INFINITY) {
                        rows.add(candidates[i]);
                        neighbours.add(candidates[other]);
                    }
                }
            }
        }
        return new NeighbourPairs(rows.build().toArray(), neighbours.build().toArray());
    }
}
