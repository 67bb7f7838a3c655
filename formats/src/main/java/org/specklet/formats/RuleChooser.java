package org.specklet.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.ImageRule;
import org.specklet.core.pattern.Picture;

/** Chooses the grid and the threshold for a set of training pictures, from an even sample of them. */
final class RuleChooser {
    private static final int MAX_SAMPLED_PICTURES = 2000;
    private static final int MAX_SAMPLED_CELLS = 1 << 20;
    private static final int MAX_OWN_SIDE = 32;
    private static final double[] RIVAL_QUANTILES = {0.3, 0.4, 0.5, 0.6, 0.7};

    private RuleChooser() {}

    static ImageRule choose(CaptionedPictures pictures, int inputs, Path source) {
        Picture first = pictures.picture(0);
        int cells = inputs != PatternFiles.ANY_SIZE
                ? inputs
                : Math.min(first.width(), MAX_OWN_SIDE) * Math.min(first.height(), MAX_OWN_SIDE);
        int width = gridWidth(cells, (double) first.width() / first.height());
        int count = Math.min(pictures.count(), Math.min(MAX_SAMPLED_PICTURES, 1 + MAX_SAMPLED_CELLS / cells));
        float[] values = new float[count * cells];
        List<@Nullable String> labels = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            int index = (int) ((long) row * pictures.count() / count);
            Picture picture = index == 0 ? first : pictures.picture(index);
            System.arraycopy(picture.scaled(width, cells / width), 0, values, row * cells, cells);
            labels.add(pictures.caption(index).label());
        }
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        if (!(sorted[sorted.length - 1] - sorted[0] > 1e-6 * sorted[sorted.length - 1])) {
            throw new InputException(
                    source + ": the pictures are all of one shade. Check them; clear pixels count as white.");
        }
        float best = otsu(sorted);
        // A rival must win by a standard error, so that chance does not pick a threshold inside the noise.
        double most = neighboursThatAgree(values, labels, best) + Math.sqrt(count) / 2;
        for (double quantile : RIVAL_QUANTILES) {
            float rival = sorted[(int) (quantile * sorted.length)];
            int agree = neighboursThatAgree(values, labels, rival);
            if (agree > most) {
                best = rival;
                most = agree;
            }
        }
        return new ImageRule(width, cells / width, best);
    }

    /** The divisor of {@code cells} that best keeps the pictures' shape. */
    private static int gridWidth(int cells, double aspect) {
        return IntStream.rangeClosed(1, cells)
                .filter(width -> cells % width == 0)
                .boxed()
                .min(Comparator.comparingDouble(width -> Math.abs(Math.log((double) width * width / cells / aspect))))
                .orElseThrow();
    }

    /** The split with the most variance between its two sides. */
    private static float otsu(float[] sorted) {
        double total =
                IntStream.range(0, sorted.length).mapToDouble(i -> sorted[i]).sum();
        double darkSum = 0;
        double most = -1;
        float best = sorted[0];
        for (int dark = 1; dark < sorted.length; dark++) {
            darkSum += sorted[dark - 1];
            int bright = sorted.length - dark;
            double gap = (total - darkSum) / bright - darkSum / dark;
            double variance = gap * gap * dark * bright;
            if (variance > most) {
                most = variance;
                best = (sorted[dark - 1] + sorted[dark]) / 2;
            }
        }
        return best;
    }

    /** How many pictures, once binarised, are nearest to another of their own class. A tie with another class fails. */
    private static int neighboursThatAgree(float[] values, List<@Nullable String> labels, float threshold) {
        int cells = values.length / labels.size();
        long[][] bits = new long[labels.size()][(cells + Long.SIZE - 1) / Long.SIZE];
        for (int i = 0; i < values.length; i++) {
            bits[i / cells][i % cells / Long.SIZE] |= values[i] > threshold ? 1L << (i % cells) : 0;
        }
        int[] classes = labels.stream().mapToInt(labels::indexOf).toArray();
        int agree = 0;
        for (int row = 0; row < bits.length; row++) {
            int own = Integer.MAX_VALUE;
            int foreign = Integer.MAX_VALUE;
            for (int other = 0; other < bits.length; other++) {
                if (classes[other] != classes[row]) {
                    foreign = Math.min(foreign, distance(bits[row], bits[other]));
                } else if (other != row) {
                    own = Math.min(own, distance(bits[row], bits[other]));
                }
            }
            agree += own < foreign ? 1 : 0;
        }
        return agree;
    }

    private static int distance(long[] a, long[] b) {
        int distance = 0;
        for (int word = 0; word < a.length; word++) {
            distance += Long.bitCount(a[word] ^ b[word]);
        }
        return distance;
    }
}
