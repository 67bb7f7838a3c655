package org.specklet.cli.common;

import static java.util.Objects.requireNonNullElse;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.HeapBudget;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.pattern.Pattern;

/** The masks that {@code record} shows when it has no model. They are always the same, so that they can be exported. */
public final class RandomMasks {
    private static final int PHOTODIODE_EXPOSURES = 16;
    private static final int MAX_EXPOSURES = 1024;
    private static final long SEED = 0x3a5c;

    private RandomMasks() {}

    /** All ones, then random masks. Null takes the bench's default number. */
    public static ExposurePlan plan(BenchSpec bench, @Nullable Integer exposures) {
        int masks = requireNonNullElse(exposures, bench.frameWidth() > 0 ? 1 : PHOTODIODE_EXPOSURES);
        Limits.require("--exposures", masks, 1, MAX_EXPOSURES);
        HeapBudget.require(16L * masks * bench.modes(), "Recording " + masks + " exposures");
        SplittableRandom random = new SplittableRandom(SEED);
        return ExposurePlan.of(
                Stream.iterate(Pattern.ones(bench.inputs()), before -> Pattern.random(bench.inputs(), random))
                        .limit(masks)
                        .toList(),
                IntStream.range(0, bench.modes()).toArray());
    }

    /** The usual number of exposures for photodiodes, or more if that many are wanted and allowed. */
    public static int atLeast(int wanted) {
        return Math.max(PHOTODIODE_EXPOSURES, Math.min(MAX_EXPOSURES, wanted));
    }
}
