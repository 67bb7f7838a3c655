package org.specklet.cli.memories;

import java.nio.file.Path;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelOutput;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Adds memories to a model. */
@Command(
        name = "extend",
        description = "Adds rows to a deep-ses or cam model. Its memories keep their modes and weights.",
        footer = {
            "%nExample:",
            "  specklet extend --config camera.toml --model ses.model --data more.csv --out more.model"
        })
public final class ExtendCommand implements Runnable {
    @Mixin
    private OpticsOptions source;

    @Option(names = "--model", required = true, paramLabel = "FILE", description = "The model to add to.")
    private Path modelFile;

    @Mixin
    private DataOptions dataOptions;

    @Mixin
    private ModelOutput output;

    @Override
    public void run() {
        output.requireWritable();
        Model model = Model.load(modelFile);
        if (!MemorySettings.describes(model.recipe())) {
            throw new InputException(
                    modelFile + ": was made by " + model.recipe().method()
                            + ". Only deep-ses and cam models can be added to; train this one again.");
        }
        MemorySettings settings = MemorySettings.of(model.recipe());
        Progress progress = new ConsoleProgress();
        try (OpticsSource opened = source.open()) {
            BenchSpec spec = opened.spec();
            model.requireFits(spec, modelFile.toString());
            Dataset more = settings.kind() == MemorySettings.Kind.CONTENT_ADDRESS
                    ? dataOptions.load(spec, model)
                    : dataOptions.loadLabelled(spec, model);
            MemoryTrainer.requireFeasible(spec, MemoryTrainer.rowsOf(model).size() + more.size(), settings.modes());
            Medium medium = opened.medium(progress);
            output.save(
                    MemoryTrainer.add(model, opened.optics(), medium, more, progress),
                    "through the calibrated medium, " + opened.origin());
        }
    }
}
