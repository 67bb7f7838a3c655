package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;

/**
 * How memories answer a repository of patterns by the rule of Leonetti et al.: a pattern is recognised when its
 * transformed intensity lies 10σ above that of random patterns.
 *
 * @param trials memories times patterns
 * @param missed showings of a memory's own pattern that it did not recognise
 * @param falseAlarms showings of other patterns that it did
 */
public record Recognition(long trials, long missed, long falseAlarms) {
    private static final int SIGMAS = 10;
    private static final int RANDOM_PATTERNS = 500;

    /** Works it out on a medium, with the stored patterns filled up to a repository of {@code size} by random ones. */
    public static Recognition amongRandom(
            Medium medium, List<Memory> memories, List<Pattern> stored, int size, Progress progress) {
        int[] lit = Readout.litModes(memories);
        SplittableRandom random = new SplittableRandom(0x4e905170L);
        List<Pattern> repository = Stream.concat(
                        stored.stream(), Stream.generate(() -> Pattern.random(medium.inputs(), random)))
                .limit(Math.max(size, stored.size()))
                .toList();
        return measure(
                new MediumOptics(medium.select(lit), BenchSpec.of(medium.inputs(), Levels.PHASE, lit.length)),
                memories.stream()
                        .map(memory -> memory.renumbered(mode -> Arrays.binarySearch(lit, mode)))
                        .toList(),
                repository,
                progress);
    }

    /** Shows random patterns and then the repository, whose row i is the pattern of memory i. */
    private static Recognition measure(
            Optics optics, List<Memory> memories, List<Pattern> repository, Progress progress) {
        SplittableRandom random = new SplittableRandom(RANDOM_PATTERNS);
        int inputs = optics.spec().inputs();
        long frames = RANDOM_PATTERNS + (long) repository.size();
        double[] sums = new double[memories.size()];
        double[] squares = new double[sums.length];
        optics.expose(
                Stream.generate(() -> Pattern.random(inputs, random))
                        .limit(RANDOM_PATTERNS)
                        .toList(),
                (row, readings) -> {
                    for (int index = 0; index < sums.length; index++) {
                        double response = memories.get(index).response(readings);
                        sums[index] += response / RANDOM_PATTERNS;
                        squares[index] += response * response / RANDOM_PATTERNS;
                    }
                    progress.report("Testing recognition", row + 1, frames);
                });
        double[] thresholds = new double[sums.length];
        Arrays.setAll(
                thresholds,
                index -> sums[index] + SIGMAS * Math.sqrt(Math.max(0, squares[index] - sums[index] * sums[index])));
        LongAdder missed = new LongAdder();
        LongAdder falseAlarms = new LongAdder();
        optics.expose(repository, (row, readings) -> {
            for (int index = 0; index < thresholds.length; index++) {
                boolean own = repository.get(row).equals(repository.get(index));
                if (own != (memories.get(index).response(readings) > thresholds[index])) {
                    (own ? missed : falseAlarms).increment();
                }
            }
            progress.report("Testing recognition", RANDOM_PATTERNS + row + 1L, frames);
        });
        return new Recognition((long) memories.size() * repository.size(), missed.sum(), falseAlarms.sum());
    }

    public double error() {
        return (double) (missed + falseAlarms) / trials;
    }
}
