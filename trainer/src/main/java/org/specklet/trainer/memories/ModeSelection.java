package org.specklet.trainer.memories;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Eigenpair;

/** Picks the modes that will store a pattern. Every list of modes is in rising order. */
public final class ModeSelection {
    private ModeSelection() {}

    /** Refuses to pick more modes than there are. */
    public static void requireCount(int count, int available) {
        if (count < 1 || count > available) {
            throw new InputException("--modes is " + count + ", and there are " + available
                    + " modes to pick from. Give 1 to " + available + ".");
        }
    }

    /** For each pattern, the modes whose top eigenvector is most like it. */
    public static List<int[]> byEigenvector(Medium medium, List<Pattern> patterns, int count, Progress progress) {
        requireCount(count, medium.modes());
        if (count == medium.modes()) {
            return Collections.nCopies(
                    patterns.size(), IntStream.range(0, count).toArray());
        }
        HeapBudget.require((long) Float.BYTES * medium.inputs() * medium.modes(), "Selecting by eigenvector");
        float[][] vectors = new float[medium.inputs()][medium.modes()];
        IntStream.range(0, medium.modes()).parallel().forEach(mode -> {
            double[] vector = Eigenpair.top(Coupling.of(medium, mode)::times, Eigenpair.anyDirection(medium.inputs()))
                    .vector();
            for (int input = 0; input < vector.length; input++) {
                vectors[input][mode] = (float) vector[input];
            }
        });
        // As a medium of rank 1, the eigenvectors "read" their squared similarity to a pattern.
        Medium similarity = new FactoredMedium(new float[][][] {vectors});
        List<byte[]> fields = patterns.stream().map(Pattern::toArray).toList();
        return Intensities.map(
                "Selecting modes", similarity, fields, progress, (row, scores) -> Rows.highest(scores, count));
    }

    /** For each pattern, the modes that are brightest while it is shown. It needs no calibration. */
    public static List<int[]> byBrightness(Optics optics, List<Pattern> patterns, int count, Progress progress) {
        requireCount(count, optics.spec().modes());
        int[][] chosen = new int[patterns.size()][];
        optics.expose(patterns, (row, readings) -> {
            chosen[row] = Rows.highest(readings, count);
            progress.report("Selecting modes", row + 1, chosen.length);
        });
        return List.of(chosen);
    }

    public static int[] atRandom(int available, int count, long seed) {
        requireCount(count, available);
        return new SplittableRandom(seed)
                .ints(0, available)
                .distinct()
                .limit(count)
                .sorted()
                .toArray();
    }
}
