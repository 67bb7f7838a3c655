package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.specklet.core.Progress;
import org.specklet.core.pattern.Pattern;

/**
 * The one trainer behind {@code train classifier}. Its rows are patterns or pictures, whose readings a calibration predicts,
 * or bare readings. A {@link Design} is found once; fitting it to the light of the day is all that healing repeats.
 */
public final class ReadoutTrainer {
    /** Under random masks, a vote with this many times the network's errors will not catch up under its own. */
    private static final double HOPELESS_VOTE = 1.1;

    private final ClassifierSettings settings;
    private final Progress progress;

    public ReadoutTrainer(ClassifierSettings settings, Progress progress) {
        this.settings = settings;
        this.progress = progress;
    }

    /** Learns masks for each readout that may win, and keeps the pair that validates best. One class gives masks nothing to learn. */
    public Design design(Examples examples, Light light) {
        MaskLearner learner = new MaskLearner(examples, light, settings, progress);
        List<Pattern> random = learner.random();
        LabelledRows rows = examples.rows();
        if (settings.steps() == 0 || !canCompare(rows)) {
            return design(examples, light, random);
        }
        List<ReadoutChooser.Candidate> contenders = contenders(
                predicted(examples, light, random),
                examples.variationsToTry(),
                settings.policy().readout());
        double leastError = contenders.stream()
                .mapToDouble(ReadoutChooser.Candidate::error)
                .min()
                .orElseThrow();
        List<Choice> choices = contenders.stream()
                .filter(candidate -> candidate.choice() instanceof Choice.Learning
                        || candidate.error() <= HOPELESS_VOTE * leastError)
                .map(ReadoutChooser.Candidate::choice)
                .toList();
        Design best = new Design(random, false, contenders.get(0).choice());
        double leastLoss = Double.POSITIVE_INFINITY;
        for (Choice choice : choices) {
            List<Pattern> masks = learner.learnFor(choice);
            ReadoutKind kind = choice instanceof Choice.Voting ? ReadoutKind.PROTOTYPES : ReadoutKind.NETWORK;
            ReadoutChooser.Candidate tuned = contenders(
                            predicted(examples, light, masks), List.of(examples.variation(choice.variation())), kind)
                    .get(0);
            if (tuned.loss() < leastLoss) {
                leastLoss = tuned.loss();
                best = new Design(masks, true, tuned.choice());
            }
        }
        return best;
    }

    /** Chooses the readout for given masks. */
    private Design design(Examples examples, Light light, List<Pattern> masks) {
        return chosen(new Design(masks, false, null), predicted(examples, light, masks), examples.variationsToTry());
    }

    /** Fits a design to a calibration. */
    public TrainedReadout fit(Design design, Examples examples, Light light) {
        return fit(design, examples, light, Map.of());
    }

    /** The same, where {@code shown} holds the readings that the bench gave for some of the held-out rows. */
    TrainedReadout fit(Design design, Examples examples, Light light, Map<Integer, float[]> shown) {
        Projection projection = Projection.of(light, examples.specimens(), design.masks());
        Strangers noise = Strangers.random(examples.specimens(), projection);
        Features features = new PredictedFeatures(examples.specimens(), projection, shown);
        return fit(design, scoringFit(examples, features, light.detectors().length), examples.variationsToTry(), noise);
    }

    /** Trains on bare readings, as [row][reading]. Reading i is of detector i modulo {@code detectors}. */
    public TrainedReadout fit(LabelledRows rows, float[][] readings, int detectors) {
        return fit(
                new Design(List.of(), false, null),
                rows,
                MeasuredFeatures.of(readings, detectors, null),
                detectors,
                new float[0][]);
    }

    /** The same for a design, with the readings of some random patterns. */
    TrainedReadout fit(
            Design design, LabelledRows rows, MeasuredFeatures features, int detectors, float[][] randomPatterns) {
        ScoringFit fit =
                new ScoringFit(rows, features, prefixes(features, detectors), name -> Variation.NONE, progress);
        return fit(
                design,
                fit,
                List.of(Variation.NONE),
                Strangers.of(Arrays.stream(randomPatterns).map(features::of).toArray(float[][]::new)));
    }

    private TrainedReadout fit(Design design, ScoringFit fit, List<Variation> variations, Strangers noise) {
        return new TrainedReadout(fit, chosen(design, fit, variations), settings.policy(), noise);
    }

    private Design chosen(Design design, ScoringFit fit, List<Variation> variations) {
        if (design.choice() != null) {
            return design;
        }
        return design.with(
                canCompare(fit.rows())
                        ? contenders(fit, variations, settings.policy().readout())
                                .get(0)
                                .choice()
                        : Choice.Voting.usual(fit.prefixes().length));
    }

    private static boolean canCompare(LabelledRows rows) {
        return rows.names().size() > 1 && !rows.splits().isEmpty();
    }

    private List<ReadoutChooser.Candidate> contenders(ScoringFit fit, List<Variation> variations, ReadoutKind kind) {
        // A cost that names no class is refused before the long work.
        settings.policy().stakes(fit.rows().names());
        progress.report("Comparing readouts", 0, 1);
        List<ReadoutChooser.Candidate> contenders = new ReadoutChooser(fit, variations).contenders(kind);
        progress.report("Comparing readouts", 1, 1);
        return contenders;
    }

    private ScoringFit predicted(Examples examples, Light light, List<Pattern> masks) {
        Features features =
                new PredictedFeatures(examples.specimens(), Projection.of(light, examples.specimens(), masks));
        return scoringFit(examples, features, light.detectors().length);
    }

    private ScoringFit scoringFit(Examples examples, Features features, int detectors) {
        return new ScoringFit(examples.rows(), features, prefixes(features, detectors), examples::variation, progress);
    }

    private static int[] prefixes(Features features, int detectors) {
        return ScoringFit.prefixes(features.width() / detectors, detectors);
    }
}
