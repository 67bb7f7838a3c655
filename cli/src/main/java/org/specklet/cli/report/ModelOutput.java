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
import picocli.CommandLine.Option;

/** The end of every training command: saves the model, says how it validated, and writes the report. */
public final class ModelOutput {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The model to write.")
    private Path out;

    @Mixin
    private ReportOptions report;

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
        model.save(out);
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
                Path.of(out + ".html"),
                () -> new Report(
                        "Validation " + origin,
                        model,
                        validation,
                        data,
                        data == null
                                        || model.network().decision() instanceof Bits
                                        || model.recipe().method().equals(MemorySettings.CAM)
                                ? Double.NaN
                                : DigitalBaseline.heldOutAccuracy(data),
                        tradeOff.get()));
    }
}
