package org.specklet.app.device;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.DriftLimits;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;

/**
 * A device at one moment. Nothing in it changes afterwards.
 *
 * @param model the one in use
 * @param latest null before the first cycle
 * @param sinceLatest by the bench's own clock, so that no other clock need agree with it
 * @param recent the last few results, newest first; the first is that of {@code latest}
 */
public record DeviceSnapshot(
        Health health,
        Model model,
        DriftLimits driftLimits,
        @Nullable FinishedCycle latest,
        Duration sinceLatest,
        List<Result> recent) {
    /**
     * One cycle with its result.
     *
     * @param readings those of {@code model.plan()}; empty if a fault cut the cycle short
     * @param scores one for each name of the model's decision; empty if the label was withheld
     */
    public record FinishedCycle(
            Model model, @Nullable Pattern input, float[] readings, float[] scores, Result result) {}
}
