package org.specklet.trainer.classifier;

import java.util.Map;
import java.util.Objects;
import org.specklet.core.Progress;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Recipe;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.core.recording.Setup;
import org.tinylog.Logger;

/** Trains a classifier from labelled readings alone. The masks are those that were recorded. */
public final class RecordingTrainer {
    private RecordingTrainer() {}

    /**
     * Uses the settings' number of first masks, and the given detectors. The model can heal if every cycle's pattern is known,
     * and the patterns explain the light.
     */
    public static TrainedClassifier train(
            LabelledCycles recording, int[] detectors, ClassifierSettings settings, Progress progress) {
        Setup setup = recording.setup();
        ExposurePlan plan = ExposurePlan.of(setup.plan().masks().subList(0, settings.exposures()), detectors);
        float[][] readings = recording.wholeReadings(plan).toArray(float[][]::new);
        MeasuredFeatures features = MeasuredFeatures.of(readings, detectors.length, null);
        Dataset data = recording.dataset();
        LabelledRows rows = data != null
                ? LabelledRows.of(data)
                : LabelledRows.of(
                        recording.labels(),
                        recording.cycles().stream()
                                .map(cycle -> Objects.<Object>requireNonNullElse(cycle.group(), cycle))
                                .toList());
        if (data != null && explains(data, recording, plan, features)) {
            features = new MeasuredFeatures(
                    readings,
                    features.gains(),
                    PatternSpecimens.of(data, setup.bench().objectInBeam()));
        } else {
            data = null;
        }
        return new ReadoutTrainer(settings, progress)
                .fit(new Design(plan.masks(), false, null), rows, features, detectors.length, new float[0][])
                .toClassifier(
                        setup.bench(), plan, setup.probes(), new Recipe(ClassifierTrainer.METHOD, Map.of(), data));
    }

    private static boolean explains(Dataset data, LabelledCycles recording, ExposurePlan plan, Features features) {
        PatternCheck check = PatternCheck.of(recording.setup().bench(), plan.masks(), data.patterns(), features);
        if (check.fails()) {
            Logger.warn(
                    "{}: its patterns do not explain its light. What they predict correlates {0.00} with the readings, where"
                            + " the right patterns would reach {0.00}. They may be mirrored, turned, in another order, or read under"
                            + " other masks. The model learns from the readings, and keeps no patterns.",
                    recording.file(),
                    check.recorded(),
                    check.control());
        }
        return !check.fails();
    }
}
