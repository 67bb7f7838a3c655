package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.ObjectPictures;

/**
 * Collects the pictures of several series under one convention. Light shows neither a picture's overall phase nor, for
 * a whole series, its sign. So each picture's mean is made real, and the middle counts as delayed against the rim. Where
 * they do not differ, a series takes the sign of those before it.
 */
final class Album {
    private static final double CLEAR_SIGMAS = 3;

    private final int cells;
    private final byte[] real;
    private final byte[] imaginary;
    private final float[] noise;

    /** The sum of the imaginary parts so far. */
    private final float[] delays;

    private int size;

    Album(int cells, int capacity, boolean phase, @Nullable ObjectPictures like) {
        this.cells = cells;
        real = new byte[capacity * cells];
        imaginary = new byte[phase ? real.length : 0];
        noise = new float[capacity];
        delays = new float[cells];
        float[] unused = new float[cells];
        float[] parts = new float[cells];
        for (int row = 0; like != null && row < like.size(); row++) {
            like.unpack(row, unused, parts);
            Rows.addScaled(parts, 1, delays);
        }
    }

    /** Adds a series, and says whether it had to be conjugated. */
    boolean add(List<SpeckleSeries.Solved> series) {
        List<float[]> pictures =
                series.stream().map(solved -> levelled(solved.parts())).toList();
        float[] sum = new float[cells];
        pictures.forEach(parts -> Rows.addScaled(Arrays.copyOfRange(parts, cells, 2 * cells), 1, sum));
        double agreement = 0;

        for (int cell = 0; cell < cells; cell++) {
            agreement += sum[cell] * delays[cell];
        }
        DoubleSummaryStatistics bulges =
                pictures.stream().mapToDouble(this::bulge).summaryStatistics();
        double scatter = Math.sqrt(pictures.stream()
                .mapToDouble(parts -> Math.pow(bulge(parts) - bulges.getAverage(), 2))
                .sum());
        boolean reversed = (Math.abs(bulges.getSum()) > CLEAR_SIGMAS * scatter ? bulges.getSum() : agreement) < 0;
        float sign = reversed ? -1 : 1;
        Rows.addScaled(sum, sign, delays);
        for (int i = 0; i < pictures.size(); i++, size++) {
            noise[size] = series.get(i).noise();
            for (int cell = 0; cell < cells; cell++) {
                real[size * cells + cell] = ObjectPictures.pack(pictures.get(i)[cell]);
                if (imaginary.length > 0) {
                    imaginary[size * cells + cell] = ObjectPictures.pack(sign * pictures.get(i)[cells + cell]);
                }
            }
        }
        return reversed;
    }

    /** How far the cells inside the rim are delayed, in all. Those of the rim make up the opposite. */
    private double bulge(float[] parts) {
        int side = (int) Math.ceil(Math.sqrt(cells));
        return IntStream.range(side, cells - side)
                .filter(cell -> cell % side != 0 && cell % side != side - 1)
                .mapToDouble(cell -> parts[cells + cell])
                .sum();
    }

    /** Real parts, then imaginary ones, turned so that their mean is real. */
    private float[] levelled(float[] parts) {
        float[] both = Arrays.copyOf(parts, 2 * cells);
        double angle = Math.atan2(
                Rows.mean(Arrays.copyOfRange(both, cells, 2 * cells)), Rows.mean(Arrays.copyOf(both, cells)));
        float cos = (float) Math.cos(angle);
        float sin = (float) Math.sin(angle);
        for (int cell = 0; cell < cells; cell++) {
            float along = both[cell];
            both[cell] = cos * along + sin * both[cells + cell];
            both[cells + cell] = cos * both[cells + cell] - sin * along;
        }
        return both;
    }

    ObjectPictures pictures(List<String> labels, List<String> groups) {
        return new ObjectPictures(cells, real, imaginary, noise, labels, groups);
    }
}
