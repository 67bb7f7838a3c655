package org.specklet.cli.classifier;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.specklet.core.model.Exit;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.classifier.Design;
import org.specklet.trainer.classifier.LearningCurve;
import org.specklet.trainer.classifier.Negatives;
import org.specklet.trainer.classifier.TrainedClassifier;
import org.specklet.trainer.pictures.Recovery;
import org.tinylog.Logger;

/** Tells a user what training found out, the bad news included. */
final class Findings {
    /** With more classes, only this many of the worst are listed. */
    private static final int MAX_LISTED = 20;

    private Findings() {}

    static void tell(Recovery.Recovered recovered) {
        Logger.info(
                "Recovered {} pictures, in {}. On exposures that they were not fitted to, they predict {} of what the objects do to the light",
                recovered.pictures().size(),
                recovered.pictures().hasPhase() ? "amplitude and phase" : "amplitude",
                percent(recovered.explained()));
    }

    static void tell(TrainedClassifier trained) {
        Model model = trained.model();
        Readout readout = (Readout) model.network().decision();
        Logger.info("The readout is {}", readout.describe());
        if (readout.exits().stream().anyMatch(Exit::canStop) && !Double.isNaN(trained.meanExposures())) {
            Logger.info(
                    "Stopping when sure, a result takes {0.0} of the {} exposures on average",
                    trained.meanExposures(),
                    model.plan().stages().size());
        }
        double strangersRejected = trained.strangersRejected().getAsDouble();
        if (!Double.isNaN(strangersRejected)) {
            Logger.info("The reject rule turns away {} of random patterns", percent(strangersRejected));
        }
        ObjectKnowledge objects = model.recipe().objects();
        if (objects != null) {
            Logger.info(
                    "The model keeps {} pictures. Copies that help it: {}. It heals below a field correlation of {0.000}, and gives no labels below {0.000}",
                    objects.pictures().size(),
                    Design.of(model).variation(),
                    objects.limits().healBelow(),
                    objects.limits().withholdBelow());
        }
        Dataset data = model.recipe().data();
        if (data != null) {
            Negatives.in(data, model.bench()).forEach(Findings::tell);
        }
        Validation validation = model.validation();
        if (readout.names().size() == 1) {
            Logger.info(
                    "With one class, an input is either {} or unknown. Try some bad specimens with `specklet evaluate`, since training saw none.",
                    quoted(readout.label(0)));
        } else if (validation != null) {
            tell(validation, readout.names());
            tell(requireNonNull(trained.learningCurve().get()));
        }
    }

    private static void tell(Negatives pair) {
        Logger.warn(
                "The classes {} and {} are each other's negative, in {} of their rows. On a phase bench a pattern and its negative give the"
                        + " same light, so no model can tell them apart. Use an on/off modulator, or add some inputs that are +1 in every row.",
                quoted(pair.first()),
                quoted(pair.second()),
                percent(pair.share()));
    }

    private static void tell(Validation validation, List<String> names) {
        if (!validation.classes().isEmpty()) {
            Logger.info("Recall, the worst class first: {}", recalls(validation));
            List<String> untried = names.stream()
                    .filter(name -> !validation.classes().contains(name)
                            || validation.rowsOf(validation.classes().indexOf(name)) == 0)
                    .toList();
            if (!untried.isEmpty()) {
                Logger.warn(
                        "No specimen of {} was held out, so its recall is not known. For that, a class needs a second row, or a second group.",
                        listed(untried));
            }
        }
        Logger.info(
                "The mean recall is {}, where guessing scores {}. Always naming the commonest class is right for {} of the rows.",
                percent(validation.meanRecall()),
                percent(validation.guessedRecall()),
                percent(validation.guessedAccuracy()));
        if (!validation.beatsGuessing()) {
            Logger.warn(
                    "This model is no better than guessing, as far as {} rows can show. Check that the labels belong to the rows, and that the classes change the light differently.",
                    validation.rows());
        }
    }

    private static String recalls(Validation validation) {
        return IntStream.range(0, validation.classes().size())
                .filter(index -> validation.rowsOf(index) > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(validation::recall))
                .limit(MAX_LISTED)
                .map(index -> quoted(validation.classes().get(index)) + " " + percent(validation.recall(index)) + " ("
                        + validation.count(index, index) + " of " + validation.rowsOf(index) + ")")
                .collect(Collectors.joining(", "));
    }

    private static void tell(LearningCurve curve) {
        String advice = curve.moreWouldHelp() ? "More specimens would help" : "More specimens would help little";
        Logger.info(
                "{}: before rejects, the mean recall is {} with half of them and {} with all.",
                curve.scarce().isEmpty()
                        ? advice
                        : "More specimens of " + listed(curve.scarce()) + " would help, since there are so few",
                percent(1 - curve.errorWithHalf()),
                percent(1 - curve.errorWithAll()));
    }

    private static String listed(List<String> labels) {
        return labels.stream().limit(MAX_LISTED).map(Findings::quoted).collect(Collectors.joining(", "));
    }

    /** A label for the terminal, which its control characters must not steer. */
    static String quoted(String label) {
        return '"' + label.replaceAll("\\p{Cc}", "?") + '"';
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
