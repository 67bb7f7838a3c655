package org.specklet.core.math;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Arithmetic on whole rows of floats. Each loop uses one index for all its arrays and has no branch and no running
 * sum, which is the shape that HotSpot vectorises on both x86 and ARM64.
 */
public final class Rows {
    private Rows() {}

    /** {@code into = scale * row} */
    public static void scale(float[] row, float scale, float[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = scale * row[i];
        }
    }

    /** {@code sums += scale * row} */
    public static void addScaled(float[] row, float scale, float[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += scale * row[i];
        }
    }

    /** {@code into = a * b} */
    public static void multiply(float[] a, float[] b, float[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = a[i] * b[i];
        }
    }

    /** {@code sums += a * b} */
    public static void addProduct(float[] a, float[] b, float[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += a[i] * b[i];
        }
    }

    /** The values at these places. */
    public static float[] pick(float[] row, int[] places) {
        return pick(row, places, new float[places.length]);
    }

    public static float[] pick(float[] row, int[] places, float[] into) {
        for (int i = 0; i < places.length; i++) {
            into[i] = row[places[i]];
        }
        return into;
    }

    public static float[] column(float[][] rows, int column) {
        float[] values = new float[rows.length];
        for (int row = 0; row < rows.length; row++) {
            values[row] = rows[row][column];
        }
        return values;
    }

    public static float[][] transpose(float[][] rows) {
        return transpose(rows, new float[rows[0].length][rows.length]);
    }

    public static float[][] transpose(float[][] rows, float[][] into) {
        for (int column = 0; column < into.length; column++) {
            for (int row = 0; row < rows.length; row++) {
                into[column][row] = rows[row][column];
            }
        }
        return into;
    }

    /** {@code sums += scales[0] * rows[0] + scales[1] * rows[1] + ...} */
    public static void addCombination(float[][] rows, float[] scales, float[] sums) {
        addCombination(rows, scales, 1, sums);
    }

    /** The same times a factor. Four rows a pass spare loads and stores; with more, the JIT no longer vectorises. */
    public static void addCombination(float[][] rows, float[] scales, float factor, float[] sums) {
        addCombination(rows, scales, factor, 0, rows.length, sums);
    }

    /** The same for the rows from {@code from} up to {@code to}. */
    public static void addCombination(float[][] rows, float[] scales, float factor, int from, int to, float[] sums) {
        int row = from;
        for (; row + 3 < to; row += 4) {
            addFour(rows, row, row + 1, row + 2, row + 3, scales, factor, sums);
        }
        for (; row < to; row++) {
            addScaled(rows[row], factor * scales[row], sums);
        }
    }

    /** The same for the rows that the first {@code count} of {@code picked} name. */
    public static void addPicked(float[][] rows, float[] scales, int[] picked, int count, float[] sums) {
        int next = 0;
        for (; next + 3 < count; next += 4) {
            addFour(rows, picked[next], picked[next + 1], picked[next + 2], picked[next + 3], scales, 1, sums);
        }
        for (; next < count; next++) {
            addScaled(rows[picked[next]], scales[picked[next]], sums);
        }
    }

    /** Fills {@code places} with those of the values that are not 0, and gives their number. */
    public static int nonZero(float[] values, int[] places) {
        int count = 0;
        for (int place = 0; place < values.length; place++) {
            places[count] = place;
            // With no branch, which would be guessed wrong half the time.
            count += -(Float.floatToRawIntBits(values[place]) & Integer.MAX_VALUE) >>> (Integer.SIZE - 1);
        }
        return count;
    }

    private static void addFour(
            float[][] rows, int first, int second, int third, int fourth, float[] scales, float factor, float[] sums) {
        float[] a = rows[first];
        float[] b = rows[second];
        float[] c = rows[third];
        float[] d = rows[fourth];
        float scaleA = factor * scales[first];
        float scaleB = factor * scales[second];
        float scaleC = factor * scales[third];
        float scaleD = factor * scales[fourth];
        for (int i = 0; i < sums.length; i++) {
            sums[i] += scaleA * a[i] + scaleB * b[i] + scaleC * c[i] + scaleD * d[i];
        }
    }

    public static float mean(float[] row) {
        double sum = 0;
        for (float value : row) {
            sum += value;
        }
        return (float) (sum / row.length);
    }

    /** The mean of each column. */
    public static float[] meanRow(float[][] rows) {
        float[] means = new float[rows[0].length];
        for (float[] row : rows) {
            addScaled(row, 1f / rows.length, means);
        }
        return means;
    }

    /** Never 0, so that it can divide. */
    public static float rootMeanSquare(float[][] rows) {
        float[] squares = new float[rows[0].length];
        for (float[] row : rows) {
            addProduct(row, row, squares);
        }
        return (float) Math.sqrt(mean(squares) / rows.length + Float.MIN_NORMAL);
    }

    /** A copy, times a factor. */
    public static float[][] scaled(float[][] rows, float scale) {
        float[][] copy = new float[rows.length][rows[0].length];
        for (int row = 0; row < rows.length; row++) {
            scale(rows[row], scale, copy[row]);
        }
        return copy;
    }

    /** The places of the {@code count} highest scores, in rising order. */
    public static int[] highest(float[] scores, int count) {
        return highest(scores, count, place -> true);
    }

    /** The same among the places that are allowed. */
    public static int[] highest(float[] scores, int count, IntPredicate allowed) {
        // A binary heap with the lowest on top. A PriorityQueue would box each place, while a device heals.
        int[] kept = new int[Math.min(count, scores.length)];
        int size = 0;
        float lowest = Float.NEGATIVE_INFINITY;
        for (int place = 0; place < scores.length && kept.length > 0; place++) {
            if ((scores[place] > lowest || size < kept.length) && allowed.test(place)) {
                if (size < kept.length) {
                    siftUp(scores, kept, size++, place);
                } else {
                    siftDown(scores, kept, place);
                }
                lowest = scores[kept[0]];
            }
        }
        Arrays.sort(kept, 0, size);
        return size == kept.length ? kept : Arrays.copyOf(kept, size);
    }

    private static void siftUp(float[] scores, int[] heap, int last, int place) {
        int hole = last;
        for (; hole > 0 && scores[place] < scores[heap[(hole - 1) / 2]]; hole = (hole - 1) / 2) {
            heap[hole] = heap[(hole - 1) / 2];
        }
        heap[hole] = place;
    }

    private static void siftDown(float[] scores, int[] heap, int place) {
        int hole = 0;
        for (int child = 1; child < heap.length; child = 2 * hole + 1) {
            if (child + 1 < heap.length && scores[heap[child + 1]] < scores[heap[child]]) {
                child++;
            }
            if (scores[place] <= scores[heap[child]]) {
                break;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = place;
    }

    public static double squaredDistance(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }
}
