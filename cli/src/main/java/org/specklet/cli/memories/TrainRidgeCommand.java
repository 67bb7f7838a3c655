package org.specklet.cli.memories;

import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelOutput;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.memories.ModeSelection;
import org.specklet.trainer.ridge.RidgeTrainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The baseline of Leonetti et al. */
@Command(
        name = "ridge",
        description = "Fits a linear readout of random modes: the baseline that Deep-SES is measured against.",
        footer = {
            "%nExample:",
            "  specklet train ridge --config camera.toml --data train.csv --modes 1600 --out ridge.model"
        })
public final class TrainRidgeCommand implements Runnable {
    @Mixin
    private OpticsOptions source;

    @Mixin
    private DataOptions dataOptions;

    @Option(names = "--modes", required = true, paramLabel = "K", description = "How many modes to read.")
    private int modes;

    @Mixin
    private ModelOutput output;

    @Override
    public void run() {
        output.requireWritable();
        try (OpticsSource opened = source.open()) {
            BenchSpec spec = opened.spec();
            Dataset data = dataOptions.loadLabelled(spec);
            int[] chosen = ModeSelection.atRandom(spec.modes(), modes, 1);
            output.save(RidgeTrainer.train(opened.optics(), data, chosen, new ConsoleProgress()), opened.origin());
        }
    }
}
