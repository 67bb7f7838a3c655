package org.specklet.trainer.classifier;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.calibration.Calibration;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.RejectRules;

/** Trains a classifier of patterns on a bench: it calibrates the detectors, and shows the patterns that a calibration cannot stand in for. */
public final class ClassifierTrainer {
    public static final String METHOD = "classifier";

    /** Masks need only a rough medium. Where that is not good enough for the readout, every row is read on the bench. */
    private static final int MAX_RANK = 4;

    private static final int MAX_SHOWN_ROWS = 600;
    private static final int SHOWN_RANDOM_PATTERNS = 250;

    /** Training holds a few copies of about this many rows' features at a time. */
    private static final int ROWS_IN_MEMORY = 6 * 4096;

    private final Optics optics;
    private final Dataset data;
    private final int[] detectors;
    private final Progress progress;
    private final Examples examples;

    public ClassifierTrainer(Optics optics, Dataset data, int[] detectors, Progress progress) {
        this.optics = optics;
        this.data = data;
        this.detectors = detectors;
        this.progress = progress;
        examples = Examples.of(data, optics.spec());
    }

    public TrainedClassifier train(ClassifierSettings settings) {
        HeapBudget.require(
                (long) Float.BYTES
                        * Math.min(6L * data.size(), ROWS_IN_MEMORY)
                        * settings.exposures()
                        * detectors.length,
                "A classifier of " + data.size() + " rows");
        Design design =
                new ReadoutTrainer(settings, progress).design(examples, Light.of(optics, calibrate(), detectors));
        // The speckle may have moved while the masks were learnt, so this calibrates again.
        return fit(design, settings, !optics.spec().objectInBeam());
    }

    /** With {@code showHeldRows}, validation reads its rows on the bench. */
    TrainedClassifier fit(Design design, ClassifierSettings settings, boolean showHeldRows) {
        BenchSpec spec = optics.spec();
        ExposurePlan plan = ExposurePlan.of(design.masks(), detectors);
        Calibration calibration = calibrate();
        Probes probes = Probes.of(optics, plan);
        ReadoutTrainer trainer = new ReadoutTrainer(settings, progress);
        TrainedReadout readout;
        if (calibration.fits() || spec.objectInBeam()) {
            readout = trainer.fit(
                    design,
                    examples,
                    Light.of(optics, calibration, detectors),
                    showHeldRows ? showHeldRows(plan) : Map.of());
        } else {
            HeapBudget.require((long) Float.BYTES * data.size() * plan.readings(), "Reading " + data.size() + " rows");
            readout = trainer.fit(
                    design,
                    examples.rows(),
                    MeasuredFeatures.of(
                            show(plan, data.patterns(), "Reading rows"), detectors.length, examples.specimens()),
                    detectors.length,
                    show(plan, RejectRules.strangers(spec.inputs(), SHOWN_RANDOM_PATTERNS), "Reading random patterns"));
        }
        return readout.toClassifier(spec, plan, probes, new Recipe(METHOD, Map.of(), data));
    }

    /** Objects cannot be shown, so their readings must come from a medium that is right at whatever rank. */
    private Calibration calibrate() {
        return optics.spec().objectInBeam()
                ? Calibrator.calibrate(optics, detectors, progress)
                : Calibrator.upToRank(MAX_RANK, optics, detectors, progress);
    }

    private Map<Integer, float[]> showHeldRows(ExposurePlan plan) {
        int[] rows = examples.rows().splits().stream()
                .limit(1)
                .flatMapToInt(split -> Arrays.stream(Draws.some(split.held(), MAX_SHOWN_ROWS, new SplittableRandom(1))))
                .toArray();
        float[][] cycles = show(
                plan,
                Arrays.stream(rows)
                        .mapToObj(row -> data.samples().get(row).pattern())
                        .toList(),
                "Validating");
        return IntStream.range(0, rows.length).boxed().collect(Collectors.toMap(i -> rows[i], i -> cycles[i]));
    }

    /** A cycle's readings for each pattern. A bench gets them as one series, which a DMD uploads in bulk. */
    private float[][] show(ExposurePlan plan, List<Pattern> patterns, String task) {
        float[][] cycles = new float[patterns.size()][plan.readings()];
        if (optics instanceof MediumOptics) {
            IntStream.range(0, cycles.length).forEach(row -> optics.read(plan, patterns.get(row), cycles[row]));
            return cycles;
        }
        List<Pattern> masks = plan.masks();
        List<Pattern> products = new AbstractList<>() {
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
