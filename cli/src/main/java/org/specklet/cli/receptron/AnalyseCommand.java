package org.specklet.cli.receptron;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.common.OutputKind;
import org.specklet.cli.common.Summary;
import org.specklet.cli.plot.Chart;
import org.specklet.core.pattern.Levels;
import org.specklet.core.store.AtomicFile;
import org.specklet.trainer.receptron.Analysis;
import org.specklet.trainer.receptron.Multiplicity;
import org.specklet.trainer.receptron.Reach;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures a bench as Paroli et al. do. */
@Command(
        name = "analyse",
        aliases = "analyze",
        description = "Measures an on/off bench's weight tensors, non-linearity and reachable Boolean functions.",
        footer = {"%nExample:", "  specklet analyse --config receptron.toml --out analysis.svg"})
public final class AnalyseCommand implements Runnable {
    private static final int BINS = 20;
    private static final int PRINTED_TENSORS = 8;

    @Mixin
    private OpticsOptions source;

    @Option(names = "--out", paramLabel = "FILE", description = "The plots, as SVG. By default ${DEFAULT-VALUE}.")
    private Path out = Path.of("analysis.svg");

    @Mixin
    private Summary summary;

    @Override
    public void run() {
        OutputKind.PLOT.requireWritable(out);
        try (OpticsSource opened = source.open(Levels.ON_OFF)) {
            Analysis analysis = Analysis.of(opened.optics(), new ConsoleProgress());
            AtomicFile.write(out, Chart.figure(2, charts(analysis)));
            Logger.info("The plots are in {}", out);
            summary.print(figures(analysis, opened.origin()));
        }
    }

    private static Map<String, Object> figures(Analysis analysis, String origin) {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("origin", origin);
        figures.put("inputs", analysis.inputs());
        figures.put("detectors", analysis.detectors().size());
        figures.put("noise", analysis.noise());
        figures.put("mean_mu", Arrays.stream(analysis.mus()).average().orElseThrow());
        figures.put("rms_i_d", analysis.superpositionErrorRms());
        figures.put("rms_weight_by_order", rounded(analysis.rmsByOrder()));
        figures.put("functions_single", analysis.reach().single());
        figures.put("functions_window", analysis.reach().window());
        figures.put("functions_safe", analysis.reach().safe());
        figures.put("functions_perceptron", analysis.reach().perceptron());
        figures.put(
                "distance_from_binomial",
                rounded(analysis.multiplicities().stream()
                        .mapToDouble(Multiplicity::distanceFromBinomial)
                        .toArray()));
        for (int index = 0; index < Math.min(PRINTED_TENSORS, analysis.tensors().size()); index++) {
            figures.put(
                    "tensor_of_detector_" + analysis.detectors().get(index),
                    Arrays.stream(analysis.tensors().get(index).matrix())
                            .map(AnalyseCommand::rounded)
                            .toList());
        }
        return figures;
    }

    private static List<Double> rounded(double[] values) {
        return Arrays.stream(values)
                .mapToObj(value -> Math.rint(value * 1e4) / 1e4)
                .toList();
    }

    private static List<Chart> charts(Analysis analysis) {
        List<String> inputs = IntStream.range(0, analysis.inputs())
                .mapToObj(input -> Character.toString('a' + input))
                .toList();
        Reach reach = analysis.reach();
        List<Chart> charts = new ArrayList<>(List.of(
                new Chart("Weight tensor of detector " + analysis.detectors().get(0), "Input k", "Input j")
                        .heatMap(analysis.tensors().get(0).matrix(), inputs, inputs),
                new Chart("Reachable functions", "", "Count")
                        .logY()
                        .withValues()
                        .categories(List.of("perceptron", "single", "window", "safe window"))
                        .bars("", new double[] {0, 1, 2, 3}, new double[] {
                            (double) reach.perceptron(), reach.single(), reach.window(), reach.safe()
                        }),
                histogram("Non-linearity μ", "μ", analysis.mus()),
                histogram(
                        "Departure from superposition",
                        "I_D, as a share of full scale",
                        analysis.superpositionErrors())));
        for (Multiplicity multiplicity : analysis.multiplicities()) {
            double[] highRows = IntStream.range(0, multiplicity.shares().length)
                    .asDoubleStream()
                    .toArray();
            charts.add(new Chart(
                            String.format(
                                    Locale.ROOT,
                                    "Multiplicity, %s, p = %.2f",
                                    Double.isFinite(multiplicity.upper()) ? "window" : "one threshold",
                                    multiplicity.probability()),
                            "Rows that are high",
                            "Share of detectors")
                    .countsX()
                    .bars("measured", highRows, multiplicity.shares())
                    .markedLine("binomial", highRows, multiplicity.binomial()));
        }
        return charts;
    }

    private static Chart histogram(String title, String label, double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        double width = Math.max(1e-9, (range.getMax() - range.getMin()) / BINS);
        double[] counts = new double[BINS];
        Arrays.stream(values).forEach(value -> counts[Math.min(BINS - 1, (int) ((value - range.getMin()) / width))]++);
        return new Chart(title, label, "Detectors")
                .countsY()
                .bars(
                        "",
                        IntStream.range(0, BINS)
                                .mapToDouble(bin -> range.getMin() + (bin + 0.5) * width)
                                .toArray(),
                        counts);
    }
}
