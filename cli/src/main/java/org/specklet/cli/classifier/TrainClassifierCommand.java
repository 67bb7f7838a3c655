package org.specklet.cli.classifier;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.Limits;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelOutput;
import org.specklet.core.InputException;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.trainer.classifier.ClassifierSettings;
import org.specklet.trainer.classifier.ClassifierTrainer;
import org.specklet.trainer.classifier.RecordingTrainer;
import org.specklet.trainer.classifier.TrainedClassifier;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Trains the classifier for a few photodiodes. */
@Command(
        name = "classifier",
        description = "Learns masks and prototypes for a few photodiodes, or prototypes from a recording.",
        footer = {
            "%nExamples:",
            "  specklet train classifier --config bench.toml --data train.csv --exposures 8 --out digits.model",
            "  specklet train classifier --recording belt.rec --out belt.model"
        })
public final class TrainClassifierCommand implements Runnable {
    private static final int DEFAULT_EXPOSURES = 16;
    private static final int MAX_EXPOSURES = 256;
    private static final int DEFAULT_DETECTORS = 64;

    @Mixin
    private OpticsOptions source;

    @Mixin
    private DataOptions dataOptions;

    @Option(
            names = "--exposures",
            paramLabel = "E",
            description = "Masks for each input: more are slower and surer. By default 16, or all of a recording's.")
    private @Nullable Integer exposures;

    @Option(
            names = "--detectors",
            paramLabel = "N",
            description = "Use this many, evenly spread. By default all, up to ${DEFAULT-VALUE}.")
    private int detectors = DEFAULT_DETECTORS;

    @Option(
            names = "--starts",
            paramLabel = "N",
            description = "Searches for masks to choose from. By default 2 to 8, more for fewer exposures.")
    private @Nullable Integer starts;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "Steps in each search; 0 keeps random masks. By default ${DEFAULT-VALUE}.")
    private int steps = ClassifierSettings.DEFAULT_STEPS;

    @Option(names = "--seed", paramLabel = "N", description = "Another seed starts from other masks.")
    private long seed = 1;

    @Mixin
    private ModelOutput output;

    @Override
    public void run() {
        Limits.require("--exposures", requireNonNullElse(exposures, 1), 1, MAX_EXPOSURES);
        Limits.require("--detectors", detectors, 1, 4096);
        Limits.require("--starts", requireNonNullElse(starts, 1), 1, 64);
        Limits.require("--steps", steps, 0, 100_000);
        output.requireWritable();
        Path recording = source.recording();
        if (recording != null) {
            fromRecording(recording);
            return;
        }
        try (OpticsSource opened = source.open()) {
            BenchSpec spec = opened.spec();
            Dataset data = dataOptions.loadLabelled(spec);
            int masks = requireNonNullElse(exposures, DEFAULT_EXPOSURES);
            ClassifierSettings settings = new ClassifierSettings(
                    masks, requireNonNullElse(starts, ClassifierSettings.defaultStarts(masks)), steps, seed, true);
            save(
                    new ClassifierTrainer(
                                    opened.optics(), data, Spread.over(spec.modes(), detectors), new ConsoleProgress())
                            .train(settings),
                    opened.origin());
        }
    }

    private void fromRecording(Path file) {
        if (dataOptions.given()) {
            throw new InputException("A recording holds its own labels. Leave out --data.");
        }
        LabelledCycles recording = LabelledCycles.load(file);
        ExposurePlan plan = recording.setup().plan();
        int count = requireNonNullElse(exposures, plan.stages().size());
        Limits.require(
                "With this recording, --exposures", count, 1, plan.stages().size());
        int[] recorded = plan.litModes();
        TrainedClassifier trained = RecordingTrainer.train(
                recording,
                count,
                Arrays.stream(Spread.over(recorded.length, detectors))
                        .map(index -> recorded[index])
                        .toArray());
        if (trained.model().recipe().data() == null) {
            Logger.warn(
                    "The specimens' patterns are not known, so this model cannot heal. After drift it gives no labels until you record and train again.");
        }
        save(trained, recording.setup().origin());
    }

    private void save(TrainedClassifier trained, String origin) {
        if (!Double.isNaN(trained.strangersRejected())) {
            Logger.info(
                    "The reject rule turns away {}% of random patterns", Math.round(100 * trained.strangersRejected()));
        }
        output.save(trained.model(), origin, trained.tradeOff());
    }
}
