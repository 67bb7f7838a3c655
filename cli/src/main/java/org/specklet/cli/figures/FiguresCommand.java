package org.specklet.cli.figures;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.plot.Chart;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.core.store.AtomicFile;
import org.specklet.formats.PatternFiles;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;
import org.specklet.trainer.ridge.RidgeTrainer;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Redraws the figures of Leonetti et al. from this program's own methods. */
@Command(
        name = "figures",
        description =
                "Redraws figures 2, 3 and 4f of Leonetti et al. on a simulated medium, beside the published points.",
        footer = {"%nExample:", "  specklet figures --out figures"})
public final class FiguresCommand implements Runnable {
    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "Where the SVG files go.")
    private Path out;

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "Labelled rows for figure 4f. By default, the program's own digits.")
    private @Nullable Path dataFile;

    @Option(names = "--quick", description = "A small medium and few patterns: seconds instead of minutes.")
    private boolean quick;

    @Override
    public void run() {
        out.toFile().mkdirs();
        AtomicFile.requireWritable(out.resolve("figure-2.svg"));
        Dataset data = dataFile == null ? TiltedDigits.generate(quick ? 200 : 3969, 1) : PatternFiles.read(dataFile);
        if (data.samples().stream().anyMatch(row -> row.label() == null)) {
            throw new InputException(dataFile + ": has rows with no label. Add a column with \"label\" in its header.");
        }
        Progress progress = new ConsoleProgress();
        StorageFigures storage = new StorageFigures(quick ? 2048 : 65_536, quick ? 1 : 10, progress);
        AtomicFile.write(out.resolve("figure-2.svg"), storage.hebbStorage());
        AtomicFile.write(out.resolve("figure-3.svg"), storage.emergentStorage());
        AtomicFile.write(out.resolve("figure-4f.svg"), classification(storage.medium(data.inputs()), data, progress));
        Logger.info("Wrote figure-2.svg, figure-3.svg and figure-4f.svg to {}", out);
    }

    private String classification(Medium medium, Dataset data, Progress progress) {
        Optics optics = new MediumOptics(medium, BenchSpec.of(medium.inputs(), Levels.PHASE, medium.modes()));
        double[] sizes = quick ? new double[] {12, 40} : new double[] {4, 12, 40, 120};
        double[] ridgeSizes = quick ? new double[] {12, 120} : new double[] {4, 12, 40, 120, 400, 1600};
        Chart chart = new Chart(
                        "4f  Classifying "
                                + (dataFile == null ? "generated digits" : String.valueOf(dataFile.getFileName())),
                        "Modes M",
                        "Held-out accuracy (%)")
                .logX()
                .yRange(0, 100);
        for (MemorySettings.Kind kind :
                List.of(MemorySettings.Kind.BEST_CLASS, MemorySettings.Kind.THRESHOLD_AND_INTEGRATE)) {
            chart.markedLine(
                    kind == MemorySettings.Kind.BEST_CLASS ? "Deep-SES, best memory" : "Deep-SES, paper's rule",
                    sizes,
                    Arrays.stream(sizes)
                            .map(size -> percent(MemoryTrainer.train(
                                    optics, medium, data, new MemorySettings(kind, (int) size, false, 0), progress)))
                            .toArray());
        }
        return chart.markedLine(
                        "ridge",
                        ridgeSizes,
                        Arrays.stream(ridgeSizes)
                                .map(size -> {
                                    int count = (int) size;
                                    return percent(RidgeTrainer.train(
                                            new MediumOptics(
                                                    medium.select(Spread.over(count, count)),
                                                    BenchSpec.of(medium.inputs(), Levels.PHASE, count)),
                                            data,
                                            Spread.over(count, count),
                                            progress));
                                })
                                .toArray())
                .markers("published Deep-SES", new double[] {40, 120}, new double[] {90, 91.7})
                .markers("published ridge", new double[] {1600}, new double[] {90})
                .svg();
    }

    private static double percent(Model model) {
        Validation validation = model.validation();
        return validation == null ? Double.NaN : 100 * validation.accuracy();
    }
}
