package org.specklet.trainer.math;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Picks and orders row numbers. */
public final class Draws {
    private Draws() {}

    /** A shuffled copy. */
    public static int[] shuffled(int[] rows, SplittableRandom random) {
        int[] order = rows.clone();
        shuffleFirst(order.length, order, random);
        return order;
    }

    /** Moves a random choice of {@code count} rows to the front, in place. */
    public static void shuffleFirst(int count, int[] rows, SplittableRandom random) {
        for (int place = 0; place < count; place++) {
            int other = random.nextInt(place, rows.length);
            int row = rows[other];
            rows[other] = rows[place];
            rows[place] = row;
        }
    }

    /** The rows of each group, in their order. {@code groupOf} is indexed by row. */
    public static int[][] groupedBy(int[] rows, int[] groupOf, int groups) {
        int[] counts = new int[groups];
        Arrays.stream(rows).forEach(row -> counts[groupOf[row]]++);
        int[][] grouped = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row : rows) {
            int[] group = grouped[groupOf[row]];
            group[group.length - counts[groupOf[row]]--] = row;
        }
        return grouped;
    }

    /** The rows of all groups, one after another. */
    public static int[] joined(int[][] groups) {
        return Arrays.stream(groups).flatMapToInt(Arrays::stream).toArray();
    }

    /** At most {@code limit} rows in all, but one of each group, chosen at random. The largest groups give up rows first. */
    public static int[][] evenly(int[][] groups, int limit, SplittableRandom random) {
        int[] sizes =
                Arrays.stream(groups).mapToInt(group -> group.length).sorted().toArray();
        int left = limit;
        int smaller = 0;
        while (smaller < sizes.length - 1 && sizes[smaller] <= left / (sizes.length - smaller)) {
            left -= sizes[smaller++];
        }
        int most = Math.max(1, left / (sizes.length - smaller));
        return Arrays.stream(groups).map(group -> some(group, most, random)).toArray(int[][]::new);
    }

    /** At most {@code limit} of the rows, at random. */
    public static int[] some(int[] rows, int limit, SplittableRandom random) {
        int[] order = rows.clone();
        int count = Math.min(limit, order.length);
        shuffleFirst(count, order, random);
        return Arrays.copyOf(order, count);
    }
}
