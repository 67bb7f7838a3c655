package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Vectors;

/**
 * Stores a pattern for comparison with other memories. Among the modes that the pattern lights up, it picks and weighs
 * those whose sum falls by the same amount whichever pixel is flipped, so that the transformed intensity measures the
 * distance from the pattern. Safe to share between threads.
 */
public final class BalancedStorage {
    private static final int MIN_CANDIDATES = 256;
    private static final int CANDIDATES_PER_MODE = 4;
    /** Leaves room for the laser to wander before a memory's own pattern clips. */
    private static final float USABLE_RANGE = 0.9f;

    private static final int FIRST_LEVEL = 11;
    private static final int POLISH_SWEEPS = 3;

    private final Medium medium;
    private final BenchSpec spec;
    private final float[] ceilings;

    /** Mode i of the medium is mode i of the optics, which is asked only where its modes clip. */
    public BalancedStorage(Medium medium, Optics optics) {
        this.medium = medium;
        spec = optics.spec();
        ceilings = new float[spec.modes()];
        for (int mode = 0; mode < ceilings.length; mode++) {
            ceilings[mode] = USABLE_RANGE * optics.saturationLevel(mode);
        }
    }

    /** A memory of {@code count} modes for each pattern. */
    public List<Memory> store(List<Pattern> patterns, int count, Progress progress) {
        List<byte[]> fields =
                patterns.stream().map(pattern -> fields(spec, pattern)).toList();
        return Intensities.map(
                "Storing memories",
                medium,
                fields,
                progress,
                (row, intensities) -> store(patterns.get(row), brightest(intensities, count), count));
    }

    private Memory store(Pattern pattern, int[] candidates, int count) {
        double[][] drops = drops(medium, spec, pattern, candidates);
        int[] picked = pick(drops, count);
        int[] levels =
                weigh(Arrays.stream(picked).mapToObj(index -> drops[index]).toArray(double[][]::new));
        return Memory.ofLevels(
                Arrays.stream(picked).map(index -> candidates[index]).toArray(), levels);
    }

    /** The places in {@code modes} of the few whose plain sum best measures the distance from a pattern. */
    public static int[] mostEven(Medium medium, BenchSpec spec, Pattern pattern, int[] modes, int count) {
        return pick(drops(medium, spec, pattern, modes), count);
    }

    /** The fields that a bench shows for a pattern under an open mask. */
    public static byte[] fields(BenchSpec spec, Pattern pattern) {
        byte[] fields = new byte[pattern.size()];
        spec.fields(pattern, Pattern.ones(pattern.size()), fields);
        return fields;
    }

    private int[] brightest(float[] all, int count) {
        float[] scores = all.length == ceilings.length ? all : Arrays.copyOf(all, ceilings.length);
        int usable = 0;
        for (int mode = 0; mode < scores.length; mode++) {
            if (scores[mode] > ceilings[mode]) {
                scores[mode] = -scores[mode];
            } else {
                usable++;
            }
        }
        int wanted = Math.max(MIN_CANDIDATES, CANDIDATES_PER_MODE * count);
        return Rows.highest(scores, Math.max(count, Math.min(usable, wanted)));
    }

    private static double[][] drops(Medium medium, BenchSpec spec, Pattern pattern, int[] modes) {
        double[] shown = Vectors.of(Pattern.of(fields(spec, pattern)));
        byte[] flipped = fields(spec, Pattern.generate(pattern.size(), pixel -> -pattern.get(pixel)));
        return Arrays.stream(modes)
                .mapToObj(mode -> drops(Coupling.of(medium, mode), shown, flipped))
                .toArray(double[][]::new);
    }

    /** How much a mode's intensity falls when each pixel alone is flipped. */
    private static double[] drops(Coupling coupling, double[] shown, byte[] flipped) {
        double[] drops = coupling.times(shown);
        double[] diagonal = coupling.diagonal();
        for (int pixel = 0; pixel < drops.length; pixel++) {
            double change = flipped[pixel] - shown[pixel];
            drops[pixel] = -change * (2 * drops[pixel] + change * diagonal[pixel]);
        }
        return drops;
    }

    /** Rises with the cosine between some drops and equal ones, given their total and the sum of their squares. */
    private static double evenness(double total, double squares) {
        return squares > 0 ? total * Math.abs(total) / squares : Double.NEGATIVE_INFINITY;
    }

    private static int[] pick(double[][] drops, int count) {
        double[] totals = Arrays.stream(drops).mapToDouble(Vectors::sum).toArray();
        double[] squares =
                Arrays.stream(drops).mapToDouble(row -> Vectors.dot(row, row)).toArray();
        double[] sum = new double[drops[0].length];
        BitSet picked = new BitSet();
        for (int step = 0; step < count; step++) {
            double total = Vectors.sum(sum);
            double square = Vectors.dot(sum, sum);
            int best = picked.nextClearBit(0);
            double most = Double.NEGATIVE_INFINITY;
            for (int index = best; index < drops.length; index = picked.nextClearBit(index + 1)) {
                double evenness =
                        evenness(total + totals[index], square + 2 * Vectors.dot(sum, drops[index]) + squares[index]);
                if (evenness > most) {
                    most = evenness;
                    best = index;
                }
            }
            picked.set(best);
            Vectors.addScaled(drops[best], 1, sum);
        }
        return picked.stream().toArray();
    }

    private static int[] weigh(double[][] drops) {
        int[] levels = new int[drops.length];
        double[] sum = new double[drops[0].length];
        for (int mode = 0; mode < levels.length; mode++) {
            levels[mode] = FIRST_LEVEL;
            Vectors.addScaled(drops[mode], FIRST_LEVEL, sum);
        }
        for (int step = 0; step < POLISH_SWEEPS * levels.length; step++) {
            int mode = step % levels.length;
            double[] own = drops[mode];
            Vectors.addScaled(own, -levels[mode], sum);
            double total = Vectors.sum(sum);
            double ownTotal = Vectors.sum(own);
            double square = Vectors.dot(sum, sum);
            double cross = 2 * Vectors.dot(sum, own);
            double ownSquare = Vectors.dot(own, own);
            double most = Double.NEGATIVE_INFINITY;
            // Never 0, so that a memory cannot lose its last mode.
            for (int level = Memory.TOP_LEVEL; level > 0; level--) {
                double evenness = evenness(total + level * ownTotal, square + level * (cross + level * ownSquare));
                if (evenness > most) {
                    most = evenness;
                    levels[mode] = level;
                }
            }
            Vectors.addScaled(own, levels[mode], sum);
        }
        return levels;
    }
}
