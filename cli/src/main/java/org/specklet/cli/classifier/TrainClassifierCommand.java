package org.specklet.cli.classifier;

import static java.util.Objects.requireNonNullElse;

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
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.PictureSource;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;
import org.specklet.trainer.classifier.ClassifierSettings;
import org.specklet.trainer.classifier.ClassifierTrainer;
import org.specklet.trainer.classifier.RecordingTrainer;
import org.specklet.trainer.classifier.TrainedClassifier;
import org.specklet.trainer.pictures.CalibratedBench;
import org.specklet.trainer.pictures.KnownPictures;
import org.specklet.trainer.pictures.PictureTrainer;
import org.specklet.trainer.pictures.Recovery;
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
            description =
                    "The most masks that an input takes: more are surer. By default 16, or all of a recording that holds no calibration.")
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
        if (!source.recordings().isEmpty()) {
            fromRecordings();
            return;
        }
        try (OpticsSource opened = source.open()) {
            BenchSpec spec = opened.spec();
            try (PictureSource objects = dataOptions.openObjects(spec)) {
                if (objects != null) {
                    fromKnownPictures(objects, opened);
                    return;
                }
            }
            Dataset data = labels.merged(dataOptions.loadLabelled(spec));
            ClassifierSettings settings = settings(requireNonNullElse(exposures, DEFAULT_EXPOSURES));
            TrainedClassifier trained = new ClassifierTrainer(
                            opened.optics(),
                            data,
                            Spread.over(spec.modes(), requireNonNullElse(detectors, DEFAULT_DETECTORS)),
                            new ConsoleProgress())
                    .train(settings);
            save(trained, opened.origin(), TriedRows.of(data, trained.model().gridWidth()));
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

    private void fromKnownPictures(PictureSource objects, OpticsSource opened) {
        ObjectPictures pictures = labels.merged(KnownPictures.read(
                objects, opened.spec().inputs(), dataOptions.path().toString()));
        int[] used = Spread.over(opened.spec().modes(), requireNonNullElse(detectors, DEFAULT_DETECTORS));
        CalibratedBench bench = CalibratedBench.measure(opened.optics(), used, new ConsoleProgress());
        fromPictures(
                pictures,
                bench,
                opened.origin(),
                new TriedRows(TriedRows.numbered().nameOf(), pictures::shades));
    }

    private void fromPictures(ObjectPictures pictures, CalibratedBench bench, String origin, TriedRows rows) {
        ClassifierSettings settings = settings(requireNonNullElse(exposures, DEFAULT_EXPOSURES));
        save(
                new PictureTrainer(pictures, bench, settings, new ConsoleProgress()).train(),
                "predicted from pictures, " + origin,
                rows);
    }

    private void fromRecordings() {
        if (dataOptions.given()) {
            throw new InputException("A recording holds its own labels. Leave out --data.");
        }
        List<Stretch> stretches = labels.load(source.recordings());
        Setup last = stretches.get(stretches.size() - 1).setup();
        boolean patternsKnown = stretches.stream()
                .flatMap(stretch -> stretch.cycles().stream())
                .allMatch(cycle -> cycle.pattern() != null);
        if (last.bench().objectInBeam() && !last.bench().isTable() && !patternsKnown) {
            Recovery recovery = Recovery.of(stretches, null, new ConsoleProgress());
            if (recovery instanceof Recovery.Recovered recovered) {
                Findings.tell(recovered);
                fromPictures(
                        recovered.pictures(),
                        CalibratedBench.of(last, recovered, requireNonNullElse(detectors, DEFAULT_DETECTORS)),
                        last.origin(),
                        TriedRows.of(stretches, recovered.pictures()));
                return;
            }
            Logger.warn(
                    "{} The model learns from the readings instead, under the recorded masks, and serves only this bench.",
                    ((Recovery.Failed) recovery).cause());
        }
        fromReadings(LabelledCycles.of(stretches));
    }

    private void fromReadings(LabelledCycles recording) {
        ExposurePlan plan = recording.setup().plan();
        // The many masks that a picture needs would only slow a model down.
        int usual = recording.setup().emptyBeam() == null
                ? plan.stages().size()
                : Math.min(DEFAULT_EXPOSURES, plan.stages().size());
        int count = requireNonNullElse(exposures, usual);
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
        warnIfItCannotHeal(trained.model());
        save(
                trained,
                recording.setup().origin(),
                TriedRows.of(recording.cycles(), trained.model().gridWidth()));
    }

    private static void warnIfItCannotHeal(Model model) {
        if (model.recipe().keepsExamples() || model.bench().isTable()) {
            return;
        }
        Logger.warn(
                model.probes() == null
                        ? "This model cannot heal and has no probes, so a device will refuse it. To run it, convert the table again with --probe-bench or --from."
                        : "This model keeps no pictures or patterns, so it cannot heal. After drift it gives no labels until you record and train again.");
    }

    private void save(TrainedClassifier trained, String origin, TriedRows rows) {
        output.save(trained.model(), origin, trained.tradeOff(), rows);
        Findings.tell(trained);
    }
}
