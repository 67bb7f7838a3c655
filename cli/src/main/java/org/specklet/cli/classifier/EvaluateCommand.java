package org.specklet.cli.classifier;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelFiles;
import org.specklet.cli.report.Report;
import org.specklet.cli.report.ReportOptions;
import org.specklet.cli.report.TriedRows;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.PictureSource;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.core.recording.Stretch;
import org.specklet.core.store.Json;
import org.specklet.trainer.pictures.RecordedObjects;
import org.specklet.trainer.validation.DigitalBaseline;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Scores a model. */
@Command(
        name = "evaluate",
        description = "Tries a model on labelled rows: accuracy, rejects and the confusion matrix.",
        footer = {"%nExample:", "  specklet evaluate --config bench.toml --model digits.model --data test.csv"})
public final class EvaluateCommand implements Runnable {
    @Spec
    private CommandSpec command;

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
            onRecording(model, evaluation, Stretch.labelled(List.of(recording)));
            return;
        }
        try (OpticsSource opened = source.open()) {
            model.requireFits(opened.spec(), modelFile.toString());
            try (PictureSource objects = dataOptions.openObjects(opened.spec())) {
                if (objects != null) {
                    List<String> names = evaluation.addObjects(opened, objects, new ConsoleProgress());
                    finish(model, evaluation, null, new TriedRows(names::get, row -> null), opened.origin());
                    return;
                }
            }
            Dataset data = dataOptions.loadLabelled(opened.spec(), model);
            evaluation.addShown(opened, data, new ConsoleProgress());
            finish(model, evaluation, data, TriedRows.of(data, model.gridWidth()), opened.origin());
        }
    }

    private void onRecording(Model model, Evaluation evaluation, List<Stretch> stretches) {
        RecordedObjects.View view =
                RecordedObjects.needed(model, stretches.get(0).setup())
                        ? RecordedObjects.readBy(model, stretches, new ConsoleProgress())
                        : new RecordedObjects.View(stretches, null);
        LabelledCycles cycles = LabelledCycles.of(view.stretches());
        evaluation.addRecorded(cycles);
        String origin = cycles.setup().origin();
        if (view.recovered() == null) {
            finish(model, evaluation, cycles.dataset(), TriedRows.of(cycles.cycles(), model.gridWidth()), origin);
        } else {
            finish(
                    model,
                    evaluation,
                    null,
                    TriedRows.of(stretches, view.recovered()),
                    "predicted from pictures, " + origin);
        }
    }

    private void finish(Model model, Evaluation evaluation, @Nullable Dataset tried, TriedRows rows, String origin) {
        Validation validation = evaluation.validation();
        Dataset training = model.recipe().data();
        double baseline = training == null || tried == null ? Double.NaN : DigitalBaseline.accuracy(training, tried);
        String drift = evaluation.driftWarning();
        if (drift != null) {
            Logger.warn("{}", drift);
        }
        Score score = new Score(
                model.id(),
                origin,
                validation,
                rows,
                evaluation.meanExposures(),
                baseline,
                evaluation.fieldCorrelation(),
                drift != null);
        System.out.println(json ? Json.write(score.fields()) : score.text());
        report.write(
                ModelFiles.evaluationReport(modelFile),
                () -> new Report(
                        "Evaluation " + origin,
                        Report.sourcesOf(command),
                        model,
                        validation,
                        rows,
                        baseline,
                        evaluation.tradeOff(),
                        drift));
    }
}
