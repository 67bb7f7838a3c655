package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.DriftLimits;
import org.specklet.core.model.EmptyBeamCorrection;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.trainer.classifier.ClassifierSettings;
import org.specklet.trainer.classifier.ClassifierTrainer;
import org.specklet.trainer.classifier.Design;
import org.specklet.trainer.classifier.Light;
import org.specklet.trainer.classifier.ReadoutTrainer;
import org.specklet.trainer.classifier.TrainedClassifier;
import org.specklet.trainer.validation.Holdout;

/** Trains a classifier from pictures, by predicting their readings through one calibration. */
public final class PictureTrainer {
    /** Bounds a model's size, and the memory and time of its healing. */
    private static final int MAX_KEPT_PICTURES = 5000;

    /** What the correction leaves of the calibration's error and of the drift between two probes, as a share of its √readings. */
    private static final double DRIFT_NOISE = 0.015;

    private static final double TRIAL_SHARE = 0.2;
    private static final int MAX_TRIAL_PICTURES = 300;

    private final ObjectPictures pictures;
    private final CalibratedBench bench;
    private final ReadoutTrainer trainer;
    private final float correctionShare;
    private final float benchNoise;

    public PictureTrainer(
            ObjectPictures pictures, CalibratedBench bench, ClassifierSettings settings, Progress progress) {
        this.pictures = pictures;
        this.bench = bench;
        trainer = new ReadoutTrainer(settings, progress);
        ObjectPictures sample = pictures.select(Spread.over(pictures.size(), MAX_TRIAL_PICTURES));
        List<Pattern> anyMasks =
                bench.probePlan(List.of(Pattern.ones(pictures.cells()))).masks();
        Predictions predictions = new Predictions(sample, anyMasks, bench.spec().levels());
        double emptyNoise = bench.noise() / Math.sqrt(EmptyBeam.REPEATS);
        correctionShare = new DriftTrial(predictions, bench.transmission()).correctionShare((float) emptyNoise);
        double passed = predictions.amplitudePassed(bench.transmission());
        benchNoise = (float) Math.hypot(passed * Math.hypot(bench.noise(), DRIFT_NOISE), correctionShare * emptyNoise);
    }

    /** Learns masks, chooses the readout, and finds how much drift the model bears. Its probes are predicted. */
    public TrainedClassifier train() {
        Design design = trainer.design(PictureExamples.of(pictures), light());
        Probes probes = bench.predictedProbes(design.masks());
        ObjectPictures kept = kept();
        Holdout split =
                Holdout.of(kept.labels(), PictureExamples.specimenKeys(kept), TRIAL_SHARE, MAX_TRIAL_PICTURES, 1);
        DriftLimits limits = DriftTrial.STRICTEST;
        DriftLimits unsensed = DriftTrial.STRICTEST_UNSENSED;
        if (split.held().length > 0) {
            Network network = fit(design, kept.select(split.kept()), probes, limits, unsensed)
                    .model()
                    .network();
            ObjectPictures held = kept.select(split.held());
            DriftTrial trial = new DriftTrial(
                    new Predictions(held, design.masks(), bench.spec().levels()), bench.transmission());
            limits = trial.limits(network, held.labels(), correction(design), benchNoise);
            unsensed = trial.limits(network, held.labels(), null, benchNoise);
        }
        return fit(design, pictures, probes, limits, unsensed);
    }

    /** Keeps the masks, readout and limits of a model that was made from these pictures. */
    Model refit(Model stale, Probes probes) {
        ObjectKnowledge known = requireNonNull(stale.recipe().objects());
        return fit(Design.of(stale), pictures, probes, known.limits(), known.unsensedLimits())
                .model();
    }

    private TrainedClassifier fit(
            Design design, ObjectPictures rows, Probes probes, DriftLimits limits, DriftLimits unsensed) {
        ObjectKnowledge known = new ObjectKnowledge(
                kept(),
                bench.transmission(),
                bench.guessed() && pictures.hasPhase(),
                bench.saturation(),
                bench.noise(),
                correction(design),
                limits,
                unsensed);
        return trainer.fit(design, PictureExamples.of(rows), light())
                .toClassifier(
                        bench.spec(),
                        ExposurePlan.of(design.masks(), bench.detectors()),
                        probes,
                        new Recipe(ClassifierTrainer.METHOD, Map.of(), null, known));
    }

    private Light light() {
        return new Light(
                bench.spec(), bench.transmission().medium(), bench.detectors(), bench.saturation(), benchNoise);
    }

    private EmptyBeamCorrection correction(Design design) {
        return new EmptyBeamCorrection(correctionShare, bench.emptyAmplitudes(design.masks()));
    }

    /** All the pictures or, of too many, an equal number from each class, evenly spread. */
    private ObjectPictures kept() {
        if (pictures.size() <= MAX_KEPT_PICTURES) {
            return pictures;
        }
        Map<String, List<Integer>> classes =
                IntStream.range(0, pictures.size()).boxed().collect(Collectors.groupingBy(pictures.labels()::get));
        int each = Math.max(2, MAX_KEPT_PICTURES / classes.size());
        return pictures.select(classes.values().stream()
                .flatMapToInt(
                        rows -> Arrays.stream(Spread.over(rows.size(), each)).map(rows::get))
                .sorted()
                .toArray());
    }
}
