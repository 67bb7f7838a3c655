package org.specklet.cli.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Locale;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.OutputKind;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.formats.MediumFiles;
import org.specklet.trainer.calibration.Calibration;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.calibration.Ccmm;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures a bench's medium. */
@Command(
        name = "calibrate",
        description = "Measures the medium, and checks the result on frames that the fit did not use.",
        footer = {"%nExample:", "  specklet calibrate --config bench.toml --out medium.npy"})
public final class CalibrateCommand implements Runnable {
    enum Method {
        FAST,
        CCMM
    }

    @Mixin
    private ConfigOptions options;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The medium, as .npy.")
    private Path out;

    @Option(
            names = "--method",
            paramLabel = "fast|ccmm",
            description = "Hadamard frames (the default), or every input and pair of inputs.")
    private Method method = Method.FAST;

    @Override
    public void run() {
        Config config = options.load();
        OutputKind.MEDIUM.requireWritable(out);
        if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".npy")) {
            throw new InputException(out + ": a medium is written as .npy. End its name with that.");
        }
        Calibration calibration;
        try (Rig rig = Benches.open(config)) {
            rig.bench().start();
            Progress progress = new ConsoleProgress();
            calibration = method == Method.FAST
                    ? Calibrator.calibrate(rig.bench(), null, progress)
                    : Ccmm.calibrate(
                            rig.bench(), requireNonNull(out.toAbsolutePath().getParent()), progress);
        }
        MediumFiles.write(out, calibration.medium());
        Logger.info("Wrote {}: {}", out, calibration.describe());
    }
}
