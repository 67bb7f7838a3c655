package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;

/** The search of Leonetti et al.: redraw one λ at a time, and keep it if the top eigenvector comes closer. */
public record MonteCarlo(int steps) implements LambdaSearch {
    public static final int DEFAULT_STEPS = 4000;

    @Override
    public Memory store(Medium medium, int[] modes, Pattern pattern) {
        SplittableRandom random = new SplittableRandom(pattern.hashCode());
        Mixture mixture = new Mixture(new Subspace(medium, modes), pattern);
        int[] levels = random.ints(modes.length, 1, Memory.TOP_LEVEL + 1).toArray();
        double best = similarity(mixture, levels);
        for (int step = 0; step < steps; step++) {
            int[] trial = levels.clone();
            trial[random.nextInt(trial.length)] = random.nextInt(Memory.TOP_LEVEL + 1);
            double similarity = similarity(mixture, trial);
            if (similarity > best) {
                best = similarity;
                levels = trial;
            }
        }
        return Memory.ofLevels(modes, levels);
    }

    private static double similarity(Mixture mixture, int[] levels) {
        return Arrays.stream(levels).sum() == 0
                ? 0
                : Arrays.stream(mixture.margins(levels)).sum();
    }
}
