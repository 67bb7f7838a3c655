package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.math.RowSource;
import org.specklet.core.model.Points;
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

    /** Steps this fine suit any picture, whose factors are at most 1. */
    private static final float PICTURE_STEP = 0.01f;

    /** Rows are alike by their pictures. Where those are not known, it is by their features, whitened within the classes. */
    static NeighbourPairs among(int[] kept, LabelledRows labelled, Features features) {
        Specimens specimens = features.specimens();
        if (specimens != null) {
            int width = specimens.complex() ? 2 * specimens.cells() : specimens.cells();
            return among(kept, labelled, pictures(specimens), width, PICTURE_STEP);
        }
        Whitener withinClasses = Whitening.fit(features, kept, anyOfClass(kept, labelled));
        return among(kept, labelled, Whitening.apply(withinClasses, features.exact()), features.width(), 0);
    }

    private static NeighbourPairs among(
            int[] kept, LabelledRows labelled, RowSource likenesses, int width, float coarsestStep) {
        SplittableRandom random = new SplittableRandom(1);
        IntStream.Builder rows = IntStream.builder();
        IntStream.Builder neighbours = IntStream.builder();
        float[] likeness = new float[width];
        for (int[] ofClass : labelled.byClass(kept)) {
            int[] candidates = Draws.some(ofClass, MAX_CANDIDATES, random);
            Neighbours nearest = new Neighbours(
                    Points.of(likenesses.at(candidates), candidates.length, width, coarsestStep),
                    Arrays.stream(candidates).map(labelled::kin).toArray(),
                    NEIGHBOURS);
            double share = Math.ceil((double) MAX_ROWS * ofClass.length / kept.length);
            for (int i = 0; i < Math.min(share, candidates.length); i++) {
                likenesses.fill(candidates[i], likeness);
                int count = nearest.find(likeness, labelled.kin(candidates[i]));
                for (int rank = 0; rank < count; rank++) {
                    rows.add(candidates[i]);
                    neighbours.add(candidates[nearest.point(rank)]);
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
    private static RowSource pictures(Specimens specimens) {
        int cells = specimens.cells();
        float[][] picture = new float[2][cells];
        return (row, into) -> {
            specimens.factors(row, picture[0], picture[1]);
            System.arraycopy(picture[0], 0, into, 0, cells);
            System.arraycopy(picture[1], 0, into, cells, into.length - cells);
        };
    }
}
