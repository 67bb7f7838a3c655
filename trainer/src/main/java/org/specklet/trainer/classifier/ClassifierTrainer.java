package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.calibration.Calibration;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.validation.RejectRules;

/** Trains the classifier for a few photodiodes: it calibrates them, learns masks, and stores each row's readings. */
public final class ClassifierTrainer {
    public static final String METHOD = "classifier";

    /** Masks need only a rough medium. Where that is not good enough for prototypes, they are read on the bench. */
    private static final int MAX_RANK = 4;

    private final Optics optics;
    private final Dataset data;
    private final int[] detectors;
    private final Progress progress;
    private final LabelledRows rows;

    public ClassifierTrainer(Optics optics, Dataset data, int[] detectors, Progress progress) {
        this.optics = optics;
        this.data = data;
        this.detectors = detectors;
        this.progress = progress;
        rows = LabelledRows.of(data);
    }

    public TrainedClassifier train(ClassifierSettings settings) {
        HeapBudget.require(
                (long) Float.BYTES * data.size() * (3L * settings.exposures() * detectors.length + 3L * data.inputs()),
                "A classifier of " + data.size() + " rows");
        List<Pattern> masks = MaskLearner.learn(problem(medium(calibrate())), settings, progress);
        // The speckle may have moved while the masks were learnt, so this calibrates again.
        return withMasks(masks, !optics.spec().objectInBeam());
    }

    /** Makes prototypes for given masks. With {@code showHeldRows}, validation reads its rows on the bench. */
    TrainedClassifier withMasks(List<Pattern> masks, boolean showHeldRows) {
        BenchSpec spec = optics.spec();
        ExposurePlan plan = ExposurePlan.of(masks, detectors);
        Calibration calibration = calibrate();
        Probes probes = Probes.of(optics, plan);
        List<Pattern> held = Arrays.stream(rows.holdout().held())
                .mapToObj(row -> data.samples().get(row).pattern())
                .toList();
        List<Pattern> strangers = RejectRules.strangers(spec.inputs());
        boolean trusted = calibration.fits() || spec.objectInBeam();
        Function<List<Pattern>, float[][]> predicted = patterns ->
                clipped(MaskedRows.of(medium(calibration), spec, patterns).readings(masks));
        Function<List<Pattern>, List<float[]>> cycles = patterns -> List.of(
                trusted && !showHeldRows
                        ? Rows.transpose(predicted.apply(patterns))
                        : show(plan, patterns, "Validating"));
        float[][] readings = trusted
                ? predicted.apply(data.patterns())
                : Rows.transpose(show(plan, data.patterns(), "Reading prototypes"));
        return new Prototypes(rows, data, readings, detectors.length)
                .toModel(
                        spec,
                        plan,
                        probes,
                        new Recipe(METHOD, Map.of(), data),
                        cycles.apply(held),
                        cycles.apply(strangers));
    }

    /** Objects cannot be shown, so their prototypes must come from a medium that is right at whatever rank. */
    private Calibration calibrate() {
        return optics.spec().objectInBeam()
                ? Calibrator.calibrate(optics, detectors, progress)
                : Calibrator.upToRank(MAX_RANK, optics, detectors, progress);
    }

    private static FactoredMedium medium(Calibration calibration) {
        return (FactoredMedium) calibration.medium();
    }

    private MaskLearner.Problem problem(FactoredMedium medium) {
        int[] kept = rows.holdout().kept();
        float[] levels = new float[detectors.length];
        float[] saturation = new float[detectors.length];
        for (float[][] factor : medium.factors()) {
            for (float[] byDetector : factor) {
                Rows.addProduct(byDetector, byDetector, levels);
            }
        }
        for (int detector = 0; detector < detectors.length; detector++) {
            saturation[detector] = optics.saturationLevel(detectors[detector]);
        }
        return new MaskLearner.Problem(
                MaskedRows.of(
                        medium,
                        optics.spec(),
                        Arrays.stream(kept)
                                .mapToObj(row -> data.samples().get(row).pattern())
                                .toList()),
                Arrays.stream(kept).map(row -> rows.classes()[row]).toArray(),
                Arrays.stream(kept).map(row -> rows.holdout().specimens()[row]).toArray(),
                Prototypes.gains(levels),
                saturation);
    }

    private float[][] clipped(float[][] readings) {
        for (int reading = 0; reading < readings.length; reading++) {
            float ceiling = optics.saturationLevel(detectors[reading % detectors.length]);
            for (int row = 0; row < readings[reading].length; row++) {
                readings[reading][row] = Math.min(readings[reading][row], ceiling);
            }
        }
        return readings;
    }

    /** A cycle's readings for each pattern. A bench gets them as one series, which a DMD uploads in bulk. */
    private float[][] show(ExposurePlan plan, List<Pattern> patterns, String task) {
        float[][] cycles = new float[patterns.size()][plan.readings()];
        if (optics instanceof MediumOptics) {
            IntStream.range(0, cycles.length).forEach(row -> optics.read(plan, patterns.get(row), cycles[row]));
            return cycles;
        }
        List<Pattern> masks = plan.masks();
        List<Pattern> products = new java.util.AbstractList<>() {
            @Override
            public Pattern get(int index) {
                Pattern row = patterns.get(index / masks.size());
                Pattern mask = masks.get(index % masks.size());
                return Pattern.generate(row.size(), input -> row.get(input) * mask.get(input));
            }

            @Override
            public int size() {
                return patterns.size() * masks.size();
            }
        };
        optics.expose(products, (index, frame) -> {
            System.arraycopy(
                    Rows.pick(frame, detectors),
                    0,
                    cycles[index / masks.size()],
                    index % masks.size() * detectors.length,
                    detectors.length);
            progress.report(task, index + 1, products.size());
        });
        return cycles;
    }
}
