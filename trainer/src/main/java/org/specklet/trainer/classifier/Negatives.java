package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.PackedPatterns;

/**
 * Two classes whose patterns are each other's negative. A phase modulator gives the same light for a pattern and its negative.
 *
 * @param share of the first class's rows, those that are nearer to the negative of a row of the second than to their own class
 */
public record Negatives(String first, String second, double share) {
    private static final int MAX_ROWS = 600;
    private static final int MAX_CANDIDATES = 4000;

    /** The share of a class that is worth a warning. */
    private static final double MANY = 0.2;

    /** Patterns that differ in more than this share of their values are not alike, however near they are by comparison. */
    private static final double ALIKE = 0.2;

    /** Empty unless the bench shows patterns as phases. */
    public static List<Negatives> in(Dataset data, BenchSpec bench) {
        if (bench.objectInBeam() || !bench.levels().hasPhase()) {
            return List.of();
        }
        LabelledRows rows = LabelledRows.of(data);
        SplittableRandom random = new SplittableRandom(1);
        int[][] byClass = Draws.evenly(rows.byClass(rows.all()), MAX_CANDIDATES, random);
        int[] candidates = Draws.joined(byClass);
        PackedPatterns packed = new PackedPatterns(data);
        Map<Set<Integer>, Negatives> found = new LinkedHashMap<>();
        for (int[] asked : Draws.evenly(byClass, MAX_ROWS, random)) {
            int own = rows.classOf(asked[0]);
            int[] counts = new int[byClass.length];
            Arrays.stream(asked).forEach(row -> counts[nearestClass(row, candidates, rows, packed, data.inputs())]++);
            for (int other = 0; other < counts.length; other++) {
                double share = (double) counts[other] / asked.length;
                if (other != own && share >= MANY) {
                    found.putIfAbsent(
                            Set.of(own, other),
                            new Negatives(rows.names().get(own), rows.names().get(other), share));
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** The class of the nearest negative, if that is as near as any other row of the row's own class; else its own. */
    private static int nearestClass(int row, int[] candidates, LabelledRows rows, PackedPatterns packed, int inputs) {
        int own = rows.classOf(row);
        int nearest = own;
        int toOwn = Integer.MAX_VALUE;
        int toNegative = (int) (ALIKE * 2 * inputs) + 1;
        for (int other : candidates) {
            if (rows.classOf(other) == own) {
                toOwn = other == row ? toOwn : Math.min(toOwn, packed.distance(row, packed, other));
            } else if (packed.distanceToNegative(row, other) < toNegative) {
                toNegative = packed.distanceToNegative(row, other);
                nearest = rows.classOf(other);
            }
        }
        return toNegative <= toOwn ? nearest : own;
    }
}
