package org.specklet.trainer.classifier;

import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Model;

/**
 * A new classifier, and what its training found out. The suppliers do their work when asked.
 *
 * @param strangersRejected the share of random patterns that get no label; NaN if none could be tried
 * @param meanExposures of a held-out row, on a bench that stops when sure; NaN if none was held out
 */
public record TrainedClassifier(
        Model model,
        DoubleSupplier strangersRejected,
        double meanExposures,
        Supplier<@Nullable LearningCurve> learningCurve,
        Supplier<@Nullable TradeOff> tradeOff) {}
