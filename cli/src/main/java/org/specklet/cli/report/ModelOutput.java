package org.specklet.cli.report;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.OutputKind;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.classifier.TradeOff;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.validation.DigitalBaseline;
import org.tinylog.Logger;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The end of every training command: saves the model, says how it validated, and writes the report. */
public final class ModelOutput {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The model to write.")
    private Path out;

    @Mixin
    private ReportOptions report;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    /** For before a long job. */
    public void requireWritable() {
        OutputKind.MODEL.requireWritable(out);
        report.requireWritable();
    }

    public void save(Model model, String origin) {
        save(model, origin, () -> null);
    }

    /** {@code origin} says where the readings came from. */
    public void save(Model model, String origin, Supplier<@Nullable TradeOff> tradeOff) {
        Dataset data = model.recipe().data();
        save(model, origin, tradeOff, data == null ? TriedRows.numbered() : TriedRows.of(data, model.gridWidth()));
    }

    /** {@code rows} are those that the model's validation counts in. */
    public void save(Model model, String origin, Supplier<@Nullable TradeOff> tradeOff, TriedRows rows) {
        ModelFiles.save(model, out);
        Validation validation = model.validation();
        if (validation == null) {
            Logger.warn(
                    "Wrote model {} to {}. It is not validated, and its confidence is not calibrated, since no class has a"
                            + " specimen to spare. Give each class a second row, or a second group.",
                    model.id(),
                    out);
            return;
        }
        Logger.info("Wrote model {} to {}. Validation {}: {}", model.id(), out, origin, validation.describe());
        Dataset data = model.recipe().data();
        report.write(
                ModelFiles.trainingReport(out),
                () -> new Report(
                        "Validation " + origin,
                        Report.sourcesOf(command),
                        model,
                        validation,
                        rows,
                        data == null
                                        || model.network().decision() instanceof Bits
                                        || model.recipe().method().equals(MemorySettings.CAM)
                                ? Double.NaN
                                : DigitalBaseline.heldOutAccuracy(data),
                        tradeOff.get(),
                        validation.beatsGuessing()
                                        || validation.classes().size() == 1
                                        || model.network().decision() instanceof Bits
                                ? null
                                : "This model is no better than guessing."));
    }
}
