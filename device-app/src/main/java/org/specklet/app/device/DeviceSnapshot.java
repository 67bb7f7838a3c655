package org.specklet.app.device;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;

/**
 * A device at one moment. Nothing in it changes afterwards.
 *
 * @param model the one in use
 * @param latest null before the first cycle
 * @param recent the last few results, newest first; the first is that of {@code latest}
 */
public record DeviceSnapshot(
        Health health, Model model, @Nullable FinishedCycle latest, List<Result> recent) {
    /**
     * One cycle with its result.
     *
     * @param readings those of {@code model.plan()}; empty if a fault cut the cycle short
     * @param scores one for each name of the model's decision; empty if the label was withheld
     */
    public record FinishedCycle(
            Model model, @Nullable Pattern input, float[] readings, float[] scores, Result result) {}
}
