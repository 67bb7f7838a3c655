package org.specklet.benchmarks;

import java.nio.file.Path;
import java.util.List;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Configs;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.simulator.Speckle;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.trainer.classifier.ClassifierSettings;
import org.specklet.trainer.classifier.ClassifierTrainer;
import org.specklet.trainer.classifier.Policy;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;

/** What the benchmarks work on: the program's own digits and simulated media, at the sizes of the paper. */
final class Fixtures {
    static final int ROWS = 3969;
    static final int QUERIES = 500;
    static final int INPUTS = 81;
    static final int PIXELS = 65_536;

    private Fixtures() {}

    static Path example(String name) {
        return Measure.ROOT.resolve("examples/" + name + ".toml");
    }

    static Config config(String name, Path folder) {
        return Configs.load(example(name), List.of("device.state_dir=" + folder, "page.enabled=false"));
    }

    static MediumOptics optics(int modes) {
        return new MediumOptics(Speckle.gaussian(1, INPUTS, modes, 1, 0.7), BenchSpec.of(INPUTS, Levels.PHASE, modes));
    }

    static Model classifier(Optics optics, int rows) {
        return new ClassifierTrainer(optics, TiltedDigits.generate(rows, 1), Spread.over(8, 8), Progress.SILENT)
                .train(new ClassifierSettings(8, 1, ClassifierSettings.DEFAULT_STEPS, 1, Policy.DEFAULT))
                .model();
    }

    /** A classifier that was trained on the simulated bench of examples/photodiodes.toml, and what it reads there. */
    static Workload onPhotodiodes(Path folder, int rows) {
        try (Rig rig = Benches.open(config("photodiodes", folder))) {
            rig.bench().start();
            return Workload.of(classifier(rig.bench(), rows), rig.bench(), queries(QUERIES));
        }
    }

    static Model deepSes(MediumOptics optics, Dataset rows) {
        return MemoryTrainer.train(
                optics,
                optics.medium(),
                rows,
                new MemorySettings(MemorySettings.Kind.BEST_CLASS, 40, false, 0),
                Progress.SILENT);
    }

    static List<Pattern> queries(int count) {
        return TiltedDigits.generate(count, 2).patterns();
    }
}
