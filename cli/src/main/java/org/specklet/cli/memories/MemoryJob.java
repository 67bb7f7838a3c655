package org.specklet.cli.memories;

import org.specklet.app.rig.Rig;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.Limits;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelOutput;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the work that {@code train deep-ses} and {@code train cam} share. */
final class MemoryJob {
    @Mixin
    private OpticsOptions source;

    @Mixin
    private DataOptions dataOptions;

    @Option(names = "--modes", required = true, paramLabel = "K", description = "Modes for each memory.")
    private int modes;

    @Option(names = "--analog", description = "Let the selector apply the weights, one exposure a memory.")
    private boolean analog;

    @Mixin
    private ModelOutput output;

    void train(MemorySettings.Kind kind, int matches) {
        Limits.require("--matches", matches, 0, 100);
        output.requireWritable();
        Progress progress = new ConsoleProgress();
        try (OpticsSource opened = source.open()) {
            BenchSpec spec = opened.spec();
            Dataset data = kind == MemorySettings.Kind.CONTENT_ADDRESS
                    ? dataOptions.load(spec)
                    : dataOptions.loadLabelled(spec);
            Rig rig = opened.rig();
            if (analog && rig != null && !rig.hasSelector()) {
                throw new InputException("--analog needs a [selector] table in the config. See examples/analog.toml.");
            }
            MemoryTrainer.requireFeasible(spec, data.size(), modes);
            Medium medium = opened.medium(progress);
            output.save(
                    MemoryTrainer.train(
                            opened.optics(), medium, data, new MemorySettings(kind, modes, analog, matches), progress),
                    "through the calibrated medium, " + opened.origin());
        }
    }
}
