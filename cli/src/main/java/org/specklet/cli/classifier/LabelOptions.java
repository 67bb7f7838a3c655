package org.specklet.cli.classifier;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Labels;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Sample;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Stretch;
import org.tinylog.Logger;
import picocli.CommandLine.Option;

/** The options of {@code train classifier} that say which labels it learns from. */
final class LabelOptions {
    @Option(names = "--exact-labels", description = "Keep labels apart that differ only in case or spaces.")
    private boolean exact;

    @Option(
            names = "--trust-predictions",
            description = "Where a recording of `run` has no true label, learn from the one that the device gave.")
    private boolean trustPredictions;

    /** The same rows, with one spelling for each class. */
    Dataset merged(Dataset data) {
        UnaryOperator<String> spelling = spelling(data.samples().stream().map(Sample::label));
        return new Dataset(
                data.samples().stream()
                        .map(row -> new Sample(
                                row.pattern(), spelling.apply(requireNonNull(row.label())), row.group(), row.name()))
                        .toList(),
                data.imageRule());
    }

    ObjectPictures merged(ObjectPictures pictures) {
        return pictures.withLabels(pictures.labels().stream()
                .map(spelling(pictures.labels().stream()))
                .toList());
    }

    /** The labelled cycles of some recordings, with one spelling for each class. */
    List<Stretch> load(List<Path> recordings) {
        List<Stretch> stretches = trustPredictions ? predicted(recordings) : Stretch.labelled(recordings);
        UnaryOperator<String> spelling = spelling(
                stretches.stream().flatMap(stretch -> stretch.cycles().stream()).map(Cycle::label));
        return stretches.stream()
                .map(stretch -> relabelled(stretch, cycle -> spelling.apply(requireNonNull(cycle.label()))))
                .toList();
    }

    private static List<Stretch> predicted(List<Path> recordings) {
        List<Stretch> stretches = recordings.stream()
                .flatMap(file -> Stretch.load(file, cycle -> true).stream())
                .map(LabelOptions::predicted)
                .filter(stretch -> !stretch.cycles().isEmpty())
                .toList();
        if (stretches.isEmpty()) {
            throw new InputException(
                    recordings.get(0) + ": holds no cycle with a label, true or predicted. Record with --label.");
        }
        Logger.warn(
                "The device's own labels are taken as true. The model learns their mistakes, and its validation cannot see them.");
        return stretches;
    }

    private static Stretch predicted(Stretch stretch) {
        Model model = stretch.setup().model();
        if (model == null) {
            return relabelled(stretch, Cycle::label);
        }
        Classifier classifier = new Classifier(model.network());
        return relabelled(
                stretch,
                cycle -> cycle.label() != null
                        ? cycle.label()
                        : classifier
                                .classify(cycle.readings(), cycle.readings().length, cycle.inverseLightLevel())
                                .label());
    }

    /** A cycle that gets no label is left out. */
    private static Stretch relabelled(Stretch stretch, Function<Cycle, @Nullable String> label) {
        return new Stretch(
                stretch.file(),
                stretch.setup(),
                stretch.cycles().stream()
                        .map(cycle -> cycle.withLabel(label.apply(cycle), cycle.group()))
                        .filter(cycle -> cycle.label() != null)
                        .toList());
    }

    /** Gives each label its class's commonest spelling, and says which were merged. */
    private UnaryOperator<String> spelling(Stream<String> labels) {
        Map<String, Long> counts =
                labels.collect(Collectors.groupingBy(label -> label, TreeMap::new, Collectors.counting()));
        Map<String, String> chosen = new HashMap<>();
        counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get, Comparator.reverseOrder()))
                .collect(Collectors.groupingBy(
                        label -> exact ? label : Labels.key(label), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(spellings -> {
                    spellings.forEach(label -> chosen.put(label, spellings.get(0)));
                    if (spellings.size() > 1) {
                        Logger.warn(
                                "The labels {} differ only in case or spaces, so they are merged as {}. --exact-labels keeps them apart.",
                                spellings.stream().map(Findings::quoted).collect(Collectors.joining(", ")),
                                Findings.quoted(spellings.get(0)));
                    }
                });
        return label -> requireNonNull(chosen.get(label));
    }
}
