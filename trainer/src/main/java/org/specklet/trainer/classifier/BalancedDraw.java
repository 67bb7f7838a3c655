package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Draws training rows at random. A class comes up as the square root of its size, so a rare one counts but is not learnt by heart. */
final class BalancedDraw {
    private final int[][] byClass;
    private final double[] ends;
    private final SplittableRandom random;

    BalancedDraw(int[][] byClass, SplittableRandom random) {
        this.byClass = byClass;
        this.random = random;
        ends = Arrays.stream(byClass)
                .mapToDouble(rows -> Math.sqrt(rows.length))
                .toArray();
        Arrays.parallelPrefix(ends, Double::sum);
    }

    int next() {
        int found = Arrays.binarySearch(ends, random.nextDouble(ends[ends.length - 1]));
        int[] rows = byClass[found >= 0 ? found + 1 : -found - 1];
        return rows[random.nextInt(rows.length)];
    }
}
