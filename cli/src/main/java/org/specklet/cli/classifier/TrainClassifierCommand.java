package org.specklet.cli.classifier;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.Limits;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelOutput;
import org.specklet.cli.report.TriedRows;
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
        description = "Learns masks and a readout for a few photodiodes, or a readout from a recording.",
        footer = {
            "%nExamples:",
            "  specklet train classifier --config bench.toml --data train.csv --exposures 8 --out digits.model",
            "  specklet train classifier --recording belt.rec --out belt.model"
        })
public final class TrainClassifierCommand implements Runnable {
    private static final int DEFAULT_EXPOSURES = 16;
    private static final int MAX_EXPOSURES = 256;
    private static final int DEFAULT_DETECTORS = 64;
    private static final int MAX_DETECTORS = 4096;

    @Mixin
    private OpticsOptions source;

    @Mixin
    private DataOptions dataOptions;

    @Option(
            names = "--exposures",
            paramLabel = "E",
            description = "The most masks that an input takes: more are surer. By default 16, or all of a recording's.")
    private @Nullable Integer exposures;

    @Option(
            names = "--detectors",
            paramLabel = "N",
            description = "Use this many, evenly spread. By default all of a recording's, or up to " + DEFAULT_DETECTORS
                    + " of a bench's.")
    private @Nullable Integer detectors;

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
    private PolicyOptions policy;

    @Mixin
    private LabelOptions labels;

    @Mixin
    private ModelOutput output;

    @Override
    public void run() {
        Limits.require("--exposures", requireNonNullElse(exposures, 1), 1, MAX_EXPOSURES);
        Limits.require("--detectors", requireNonNullElse(detectors, 1), 1, MAX_DETECTORS);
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
            Dataset data = labels.merged(dataOptions.loadLabelled(spec));
            ClassifierSettings settings = settings(requireNonNullElse(exposures, DEFAULT_EXPOSURES));
            save(
                    new ClassifierTrainer(
                                    opened.optics(),
                                    data,
                                    Spread.over(spec.modes(), requireNonNullElse(detectors, DEFAULT_DETECTORS)),
                                    new ConsoleProgress())
                            .train(settings),
                    opened.origin());
        }
    }

    private ClassifierSettings settings(int masks) {
        return new ClassifierSettings(
                masks,
                requireNonNullElse(starts, ClassifierSettings.defaultStarts(masks)),
                steps,
                seed,
                policy.policy());
    }

    private void fromRecording(Path file) {
        if (dataOptions.given()) {
            throw new InputException("A recording holds its own labels. Leave out --data.");
        }
        LabelledCycles recording = LabelledCycles.of(labels.load(List.of(file)));
        ExposurePlan plan = recording.setup().plan();
        int count = requireNonNullElse(exposures, plan.stages().size());
        Limits.require(
                "With this recording, --exposures", count, 1, plan.stages().size());
        int[] recorded = plan.litModes();
        TrainedClassifier trained = RecordingTrainer.train(
                recording,
                Arrays.stream(Spread.over(recorded.length, requireNonNullElse(detectors, MAX_DETECTORS)))
                        .map(index -> recorded[index])
                        .toArray(),
                settings(count),
                new ConsoleProgress());
        if (trained.model().recipe().data() == null) {
            Logger.warn(
                    "The specimens' patterns are not known, so this model cannot heal. After drift it gives no labels until you record and train again.");
        }
        output.save(
                trained.model(),
                recording.setup().origin(),
                trained.tradeOff(),
                TriedRows.of(recording.cycles(), trained.model().gridWidth()));
        Findings.tell(trained);
    }

    private void save(TrainedClassifier trained, String origin) {
        output.save(trained.model(), origin, trained.tradeOff());
        Findings.tell(trained);
    }
}
