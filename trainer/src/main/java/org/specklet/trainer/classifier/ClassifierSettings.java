package org.specklet.trainer.classifier;

import org.specklet.core.model.Model;

/**
 * How hard to look for masks, and what to train for.
 *
 * @param exposures the most that a result takes
 * @param starts how many descents to choose from
 * @param steps of each descent; 0 leaves the masks random
 */
public record ClassifierSettings(int exposures, int starts, int steps, long seed, Policy policy) {
    public static final int DEFAULT_STEPS = 500;

    private static final int HEALING_STARTS = 2;

    /** The settings with which a device heals a model, or learns it again. */
    public static ClassifierSettings of(Model model) {
        return new ClassifierSettings(model.plan().stages().size(), HEALING_STARTS, DEFAULT_STEPS, 1, Policy.of(model));
    }

    /** Starts differ most, and cost least, when there are few masks. */
    public static int defaultStarts(int exposures) {
        return Math.max(2, Math.min(8, 32 / exposures / 2 * 2));
    }
}
