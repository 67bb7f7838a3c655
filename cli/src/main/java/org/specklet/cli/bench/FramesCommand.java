package org.specklet.cli.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.rig.DmdWiring;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.RandomMasks;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.modulator.dmd.ExportedFrames;
import org.specklet.modulator.dmd.MirrorFrames;
import org.specklet.modulator.dmd.PatternFrames;
import org.specklet.modulator.dmd.SelectorFrames;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Exports frames for a DMD that other software loads. */
@Command(
        name = "frames",
        description = "Exports a model's masks, or an analog model's selector frames, as PNG files for a DMD.",
        footer = {"%nExample:", "  specklet frames --config bench.toml --model belt.model --out frames"})
public final class FramesCommand implements Runnable {
    @Mixin
    private ConfigOptions options;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "The model. Without it, the masks that `record` shows.")
    private @Nullable Path modelFile;

    @Option(names = "--exposures", paramLabel = "E", description = "As for `record`, when there is no model.")
    private @Nullable Integer exposures;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FOLDER",
            description = "Where the frames go. Earlier ones there are replaced.")
    private Path out;

    @Override
    public void run() {
        Config config = options.load();
        BenchSpec bench = Rig.spec(config);
        Model model = modelFile == null ? null : Model.load(modelFile);
        if (model != null) {
            model.requireFits(bench, String.valueOf(modelFile));
        }
        ExposurePlan plan = model != null ? model.plan() : RandomMasks.plan(bench, exposures);
        Probes probes = model == null ? null : model.probes();
        List<Stage> stages = Stream.of(plan, probes != null ? probes.plan() : Probes.planFor(plan))
                .flatMap(each -> each.stages().stream())
                .toList();
        boolean routed = stages.get(0).routed();
        DmdWiring dmd = routed ? DmdWiring.selector(config) : DmdWiring.modulator(config);
        if (dmd == null) {
            throw new InputException(config.source() + ": has no [" + (routed ? "selector" : "dmd")
                    + "] table to say where the mirrors are. Add one.");
        }
        MirrorFrames frames = routed
                ? new SelectorFrames(dmd.grid()).of(stages, 0, stages.size())
                : new PatternFrames(dmd.grid(), bench.levels()).of(fields(bench, stages), stages.size());
        ExportedFrames exported = ExportedFrames.write(out, frames, new ConsoleProgress());
        Logger.info(
                "Wrote {} frames to {}. Upload them in order, as a loop with one frame for each trigger.",
                exported.keys().size(),
                out);
    }

    private static byte[][] fields(BenchSpec bench, List<Stage> stages) {
        byte[][] fields = new byte[stages.size()][bench.inputs()];
        for (int stage = 0; stage < fields.length; stage++) {
            bench.fields(null, stages.get(stage).mask(), fields[stage]);
        }
        return fields;
    }
}
