package org.specklet.trainer.validation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.trainer.math.Draws;

/**
 * One round of cross-validation. No specimen has rows on both sides.
 *
 * @param kept the rows to learn from, in rising order. They hold every class.
 * @param held the rows that judge, in rising order
 */
public record Split(int[] kept, int[] held) {
    private static final int FOLDS = 5;
    private static final int NEVER_HELD = -1;

    /** More rows than this would not tell more. Each class gets an equal share, so every row of a rare one judges. */
    private static final int MAX_JUDGES = 5000;

    /** Each judge keeps a score for every class, so with very many classes there are fewer, but not below that. */
    private static final int MAX_SCORES = 200_000;

    private static final int MIN_JUDGES = 200;

    /**
     * Up to five splits, of which the first holds out some of every class that it can. The same rows always split the same way.
     *
     * @param classes the class of each row, counted from 0
     * @param specimens a number for each row, equal for rows that must stay together
     */
    public static List<Split> of(int[] classes, int[] specimens) {
        int[] sizes = new int[Arrays.stream(classes).max().orElseThrow() + 1];
        Arrays.stream(classes).forEach(index -> sizes[index]++);
        int[] order = Draws.shuffled(IntStream.range(0, classes.length).toArray(), new SplittableRandom(1));
        int[] folds = folds(classes, specimens, sizes, order);
        int[] room = new int[sizes.length];
        Arrays.fill(room, Math.max(1, MAX_JUDGES / sizes.length));
        int left = Math.max(MIN_JUDGES, MAX_SCORES / sizes.length);
        List<Split> splits = new ArrayList<>();
        for (int fold = 0; fold < FOLDS; fold++) {
            BitSet held = new BitSet();
            BitSet heldSpecimens = new BitSet();
            for (int row : order) {
                if (folds[specimens[row]] == fold && room[classes[row]]-- > 0 && left-- > 0) {
                    held.set(row);
                    heldSpecimens.set(specimens[row]);
                }
            }
            if (!held.isEmpty()) {
                splits.add(new Split(
                        IntStream.range(0, classes.length)
                                .filter(row -> !heldSpecimens.get(specimens[row]))
                                .toArray(),
                        held.stream().toArray()));
            }
        }
        return splits;
    }

    /** The fold of each specimen. It goes where its classes have least, unless that would put a whole class in one fold. */
    private static int[] folds(int[] classes, int[] specimens, int[] sizes, int[] order) {
        int[] folds = new int[Arrays.stream(specimens).max().orElseThrow() + 1];
        int[][] rowsOf = Draws.groupedBy(order, specimens, folds.length);
        int[][] counts = new int[FOLDS][sizes.length];
        BitSet placed = new BitSet();
        for (int first : order) {
            int specimen = specimens[first];
            if (placed.get(specimen)) {
                continue;
            }
            placed.set(specimen);
            folds[specimen] = NEVER_HELD;
            double least = Double.POSITIVE_INFINITY;
            for (int fold = 0; fold < FOLDS; fold++) {
                double crowding = crowding(rowsOf[specimen], classes, counts[fold], sizes);
                if (crowding < least) {
                    least = crowding;
                    folds[specimen] = fold;
                }
            }
            for (int row : folds[specimen] == NEVER_HELD ? new int[0] : rowsOf[specimen]) {
                counts[folds[specimen]][classes[row]]++;
            }
        }
        return folds;
    }

    /** How much of these rows' classes a fold would hold with them; infinite if it would hold all of one. */
    private static double crowding(int[] rows, int[] classes, int[] counts, int[] sizes) {
        double crowding = 0;
        for (int row : rows) {
            int index = classes[row];
            crowding +=
                    ++counts[index] == sizes[index] ? Double.POSITIVE_INFINITY : (double) counts[index] / sizes[index];
        }
        for (int row : rows) {
            counts[classes[row]]--;
        }
        return crowding;
    }
}
