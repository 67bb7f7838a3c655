package org.specklet.trainer.ridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.HeapBudget;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.validation.Holdout;
import org.specklet.trainer.validation.RejectRules;
import org.specklet.trainer.validation.Trial;

/** Ridge regression on speckles, the baseline of Leonetti et al.: a linear readout of √intensity on given modes. */
public final class RidgeTrainer {
    public static final String METHOD = "ridge";

    private static final double[] PENALTIES = {0.1, 0.01, 1, 0.001};
    private static final double HELD_SHARE = 0.2;
    private static final int MAX_HELD_ROWS = 1000;

    private final Dataset data;
    private final List<String> names;
    private final int[] classOfRow;
    private final float[][] features;
    private final float[] means;

    private RidgeTrainer(Dataset data, float[][] features) {
        this.data = data;
        this.features = features;
        List<String> classes = data.classes();
        names = classes;
        classOfRow = data.samples().stream()
                .mapToInt(row -> Collections.binarySearch(classes, Objects.requireNonNull(row.label())))
                .toArray();
        means = new float[features[0].length];
        for (float[] row : features) {
            Rows.addScaled(row, 1f / features.length, means);
        }
        for (float[] row : features) {
            Rows.addScaled(means, -1, row);
        }
    }

    /** Shows each labelled row once. Only objects in the beam, which cannot be shown, need a calibration. */
    public static Model train(Optics optics, Dataset data, int[] modes, Progress progress) {
        HeapBudget.require(
                (long) Float.BYTES * data.size() * modes.length
                        + NormalEquations.bytes(modes.length, data.classes().size()),
                "Ridge regression on " + modes.length + " modes");
        ExposurePlan plan = ExposurePlan.of(List.of(Pattern.ones(data.inputs())), modes);
        Probes probes = Probes.of(optics, plan);
        float[][] features = read(optics, data.patterns(), modes, progress);
        for (float[] row : features) {
            Transform.SQUARE_ROOT.apply(row, 1, row);
        }
        return new RidgeTrainer(data, features).fit(optics.spec(), plan, probes, progress);
    }

    private static float[][] read(Optics optics, List<Pattern> patterns, int[] modes, Progress progress) {
        float[][] readings = new float[patterns.size()][modes.length];
        BenchSpec spec = optics.spec();
        if (spec.objectInBeam()) {
            Medium medium = Calibrator.calibrate(optics, modes, progress).medium();
            byte[] fields = new byte[spec.inputs()];
            for (int row = 0; row < readings.length; row++) {
                spec.fields(patterns.get(row), Pattern.ones(fields.length), fields);
                medium.intensities(fields, readings[row]);
            }
            return readings;
        }
        optics.expose(patterns, (row, all) -> {
            for (int i = 0; i < modes.length; i++) {
                readings[row][i] = all[modes[i]];
            }
            progress.report("Reading rows", row + 1, readings.length);
        });
        return readings;
    }

    /** Chooses the penalty by held-out rows, then learns from all. */
    private Model fit(BenchSpec spec, ExposurePlan plan, @Nullable Probes probes, Progress progress) {
        Holdout holdout = Holdout.of(data.samples(), HELD_SHARE, MAX_HELD_ROWS, 1);
        BestClass decision = new BestClass(
                names, IntStream.range(0, names.size()).toArray(), BestClass.Pooling.MAX, RejectRule.NONE, 0);
        NormalEquations equations = new NormalEquations(means.length, names.size());
        equations.add(features, classOfRow, holdout.kept(), progress);
        double penalty = PENALTIES[0];
        List<Trial> best = List.of();
        for (int index = 0; index < PENALTIES.length; index++) {
            progress.report("Choosing the penalty", index, PENALTIES.length);
            List<Trial> trials = judge(layer(equations.solve(PENALTIES[index])), decision, holdout.held());
            if (index == 0 || correct(trials) > correct(best)) {
                best = trials;
                penalty = PENALTIES[index];
            }
        }
        progress.report("Choosing the penalty", PENALTIES.length, PENALTIES.length);
        int[] rest = IntStream.range(0, data.size())
                .filter(row -> Arrays.binarySearch(holdout.kept(), row) < 0)
                .toArray();
        equations.add(features, classOfRow, rest, Progress.SILENT);
        RejectRule rule = RejectRules.fit(best, new double[0]);
        Network network = new Network(
                Transform.SQUARE_ROOT, List.of(layer(equations.solve(penalty))), decision.withRejectRule(rule));
        return new Model(
                spec,
                plan,
                network,
                new Recipe(METHOD, Map.of(), data),
                probes,
                best.isEmpty() ? null : Trial.validation(best, rule));
    }

    /** The layer takes features as they are read, so their means go into its biases. */
    private SparseLayer layer(float[][] weights) {
        int[] all = IntStream.range(0, means.length).toArray();
        double[] biases = new double[weights.length];
        Arrays.stream(classOfRow).forEach(index -> biases[index] += 1.0 / classOfRow.length);
        List<SparseLayer.Unit> units = new ArrayList<>();
        for (float[] row : weights) {
            double atMean = Arrays.stream(all)
                    .mapToDouble(i -> (double) row[i] * means[i])
                    .sum();
            units.add(new SparseLayer.Unit(all, row, (float) (biases[units.size()] - atMean)));
        }
        return SparseLayer.of(all.length, units, SparseLayer.Output.SUM, List.of());
    }

    private List<Trial> judge(SparseLayer layer, BestClass decision, int[] rows) {
        float[] scores = new float[names.size()];
        List<Trial> trials = new ArrayList<>();
        for (int row : rows) {
            float[] asRead = means.clone();
            Rows.addScaled(features[row], 1, asRead);
            layer.apply(asRead, scores);
            trials.add(Trial.of(decision, scores, row, names.get(classOfRow[row])));
        }
        return trials;
    }

    private static long correct(List<Trial> trials) {
        return trials.stream().filter(Trial::correct).count();
    }
}
