package org.specklet.cli.classifier;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.Report;
import org.specklet.cli.report.ReportOptions;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.core.store.Json;
import org.specklet.trainer.validation.DigitalBaseline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Scores a model. */
@Command(
        name = "evaluate",
        description = "Tries a model on labelled rows: accuracy, rejects and the confusion matrix.",
        footer = {"%nExample:", "  specklet evaluate --config bench.toml --model digits.model --data test.csv"})
public final class EvaluateCommand implements Runnable {
    private static final int MAX_PRINTED_CLASSES = 40;

    @Mixin
    private OpticsOptions source;

    @Option(names = "--model", required = true, paramLabel = "FILE", description = "The model to try.")
    private Path modelFile;

    @Mixin
    private DataOptions dataOptions;

    @Option(names = "--json", description = "Print one JSON object instead of text.")
    private boolean json;

    @Mixin
    private ReportOptions report;

    @Override
    public void run() {
        report.requireWritable();
        Model model = Model.load(modelFile);
        Evaluation evaluation = new Evaluation(model);
        Path recording = source.recording();
        if (recording != null && !dataOptions.given()) {
            LabelledCycles cycles = LabelledCycles.load(recording);
            evaluation.addRecorded(cycles);
            finish(model, evaluation, cycles.dataset(), cycles.setup().origin());
            return;
        }
        try (OpticsSource opened = source.open()) {
            model.requireFits(opened.spec(), modelFile.toString());
            Dataset data = dataOptions.loadLabelled(opened.spec(), model);
            evaluation.addShown(opened, data, new ConsoleProgress());
            finish(model, evaluation, data, opened.origin());
        }
    }

    private void finish(Model model, Evaluation evaluation, @Nullable Dataset tried, String origin) {
        Validation validation = evaluation.validation();
        double exposures = evaluation.meanExposures();
        Dataset training = model.recipe().data();
        double baseline = training == null || tried == null ? Double.NaN : DigitalBaseline.accuracy(training, tried);
        System.out.println(
                json
                        ? Json.write(fields(model, validation, exposures, baseline, origin))
                        : text(validation, exposures, baseline, origin));
        report.write(
                Path.of(modelFile + ".evaluation.html"),
                () -> new Report("Evaluation " + origin, model, validation, tried, baseline, evaluation.tradeOff()));
    }

    private static Map<String, Object> fields(
            Model model, Validation validation, double exposures, double baseline, String origin) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("model", model.id());
        fields.put("origin", origin);
        fields.put("rows", validation.rows());
        fields.put("correct", validation.correct());
        fields.put("rejects", validation.rejected());
        fields.put("accuracy", validation.accuracy());
        fields.put("interval", validation.interval());
        fields.put("exposures", exposures);
        if (!Double.isNaN(baseline)) {
            fields.put("baseline", baseline);
        }
        fields.put("classes", validation.classes());
        fields.put("confusion", validation.confusionRows());
        return fields;
    }

    private static String text(Validation validation, double exposures, double baseline, String origin) {
        StringBuilder text = new StringBuilder("Accuracy " + origin + ": " + validation.describe());
        text.append(String.format(Locale.ROOT, "\nA result takes %.1f exposures on average", exposures));
        if (!Double.isNaN(baseline)) {
            text.append(String.format(
                    Locale.ROOT, "\nA digital nearest neighbour, with no optics: %.1f%%", 100 * baseline));
        }
        List<String> classes = validation.classes().stream()
                .map(name -> name.replaceAll("\\p{Cc}", "?"))
                .toList();
        if (!classes.isEmpty() && classes.size() <= MAX_PRINTED_CLASSES) {
            String cell = "%" + (2 + classes.stream().mapToInt(String::length).reduce(4, Math::max)) + "s";
            text.append("\n\nTrue class down, label given across:\n").append(String.format(cell, ""));
            Stream.concat(classes.stream(), Stream.of("none")).forEach(name -> text.append(String.format(cell, name)));
            for (int truth = 0; truth < classes.size(); truth++) {
                text.append('\n').append(String.format(cell, classes.get(truth)));
                for (int given = 0; given <= classes.size(); given++) {
                    text.append(String.format(cell, validation.count(truth, given)));
                }
            }
        }
        return text.toString();
    }
}
