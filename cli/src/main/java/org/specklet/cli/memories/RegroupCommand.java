package org.specklet.cli.memories;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.OutputKind;
import org.specklet.cli.report.ModelFiles;
import org.specklet.core.InputException;
import org.specklet.core.Spelling;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Model;
import org.specklet.core.model.Readout;
import org.specklet.formats.LabelFiles;
import org.specklet.trainer.deepses.Regrouping;
import org.specklet.trainer.ridge.RidgeTrainer;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Changes a model's classes without training. */
@Command(
        name = "regroup",
        description = "Renames, merges or regroups a model's classes. It needs no bench.",
        footer = {"%nExample:", "  specklet regroup --model ses.model --rename 1=odd --rename 3=odd --out odd.model"})
public final class RegroupCommand implements Runnable {
    @Option(names = "--model", required = true, paramLabel = "FILE", description = "The model.")
    private Path modelFile;

    @Option(
            names = "--rename",
            paramLabel = "OLD=NEW",
            description = "Repeatable. Classes that get the same name merge.")
    private Map<String, String> newNames = new LinkedHashMap<>();

    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description = "Instead, a new label for each training row, in order.")
    private @Nullable Path labelFile;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The model to write.")
    private Path out;

    @Override
    public void run() {
        if (newNames.isEmpty() == (labelFile == null)) {
            throw new InputException("Give either --rename or --labels.");
        }
        OutputKind.MODEL.requireWritable(out);
        Model model = Model.load(modelFile);
        Decision decision = model.network().decision();
        if (decision instanceof Bits) {
            throw new InputException(modelFile + ": gives bits, not classes. Train it again with other outputs.");
        }
        newNames.forEach((old, name) -> {
            if (!decision.names().contains(old)) {
                throw new InputException(modelFile + ": has no class \"" + old + "\". Did you mean \""
                        + Spelling.nearest(old, decision.names()) + "\"?");
            }
            if (name.isBlank()) {
                throw new InputException("--rename " + old + "=: give the new name after the \"=\".");
            }
        });
        Model regrouped = labelFile == null
                ? Regrouping.rename(model, newNames)
                : Regrouping.relabel(model, labels(labelFile, model, decision));
        ModelFiles.save(regrouped, out);
        Logger.info(
                "Wrote model {} to {}, with {} classes",
                regrouped.id(),
                out,
                regrouped.network().decision().names().size());
    }

    private List<String> labels(Path file, Model model, Decision decision) {
        if (decision instanceof Readout || model.recipe().method().equals(RidgeTrainer.METHOD)) {
            throw new InputException(
                    modelFile + ": this model keeps no unit for each row. Use --rename, or train it again.");
        }
        List<String> labels = LabelFiles.read(file);
        if (labels.size() != decision.inputs()) {
            throw new InputException(file + ": has " + labels.size() + " labels, and the model has " + decision.inputs()
                    + " rows. Give one for each.");
        }
        return labels;
    }
}
