package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;
import org.specklet.core.model.PrototypeLayer;
import org.specklet.core.model.Whitener;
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

    /** Rows are alike by their pictures. Where those are not known, it is by their features, whitened within the classes. */
    static NeighbourPairs among(int[] kept, LabelledRows labelled, Features features) {
        Specimens specimens = features.specimens();
        if (specimens != null) {
            return among(kept, labelled, rows -> pictures(specimens, rows));
        }
        Whitener withinClasses = Whitening.fit(features, kept, anyOfClass(kept, labelled));
        return among(kept, labelled, rows -> Whitening.apply(withinClasses, features.exact(rows)));
    }

    private static NeighbourPairs among(int[] kept, LabelledRows labelled, Function<int[], float[][]> likenessesOf) {
        SplittableRandom random = new SplittableRandom(1);
        IntStream.Builder rows = IntStream.builder();
        IntStream.Builder neighbours = IntStream.builder();
        for (int[] ofClass : labelled.byClass(kept)) {
            int[] candidates = Draws.some(ofClass, MAX_CANDIDATES, random);
            float[][] likenesses = likenessesOf.apply(candidates);
            PrototypeLayer all = new PrototypeLayer(Rows.transpose(likenesses));
            float[] nearness = new float[candidates.length];
            double share = Math.ceil((double) MAX_ROWS * ofClass.length / kept.length);
            for (int i = 0; i < Math.min(share, candidates.length); i++) {
                all.apply(likenesses[i], nearness);
                int kin = labelled.kin(candidates[i]);
                for (int other : Rows.highest(nearness, NEIGHBOURS, other -> labelled.kin(candidates[other]) != kin)) {
                    rows.add(candidates[i]);
                    neighbours.add(candidates[other]);
                }
            }
        }
        return new NeighbourPairs(rows.build().toArray(), neighbours.build().toArray());
    }

    private static NeighbourPairs anyOfClass(int[] kept, LabelledRows labelled) {
        SplittableRandom random = new SplittableRandom(1);
        int[][] byClass = labelled.byClass(kept);
        int[] rows = random.ints((long) NEIGHBOURS * Math.min(MAX_ROWS, kept.length), 0, kept.length)
                .map(i -> kept[i])
                .toArray();
        return new NeighbourPairs(
                rows,
                Arrays.stream(rows)
                        .mapToObj(row -> byClass[labelled.classOf(row)])
                        .mapToInt(ofClass -> ofClass[random.nextInt(ofClass.length)])
                        .toArray());
    }

    /** Each row's real factors, followed by any imaginary ones. */
    private static float[][] pictures(Specimens specimens, int[] rows) {
        int cells = specimens.cells();
        float[][] picture = new float[2][cells];
        float[][] pictures = new float[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            specimens.factors(rows[i], picture[0], picture[1]);
            pictures[i] = Arrays.copyOf(picture[0], specimens.complex() ? 2 * cells : cells);
            System.arraycopy(picture[1], 0, pictures[i], cells, pictures[i].length - cells);
        }
        return pictures;
    }
}
