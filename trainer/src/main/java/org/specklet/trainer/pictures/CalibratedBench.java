package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.core.recording.Setup;
import org.specklet.trainer.calibration.Calibration;
import org.specklet.trainer.calibration.Calibrator;

/**
 * All that predicting a bench's readings takes.
 *
 * @param detectors the modes that the transmission's rows belong to
 * @param guessed whether nothing says which conjugate of each row is right
 * @param saturation the reading at which each of them clips
 * @param noise of one √reading, as a share of its size
 */
public record CalibratedBench(
        BenchSpec spec, int[] detectors, Transmission transmission, boolean guessed, float[] saturation, float noise) {
    /** One speckle grain on each detector. */
    public static final int RANK = 2;

    /** Calibrates the empty beam. */
    public static CalibratedBench measure(Optics optics, int[] detectors, Progress progress) {
        Calibration calibration =
                Calibrator.upToRank(RANK, optics, detectors, progress).requireUsable();
        ExposurePlan plan = Probes.planFor(
                ExposurePlan.of(List.of(Pattern.ones(optics.spec().inputs())), detectors));
        EmptyBeam beam = EmptyBeam.read(optics, plan, Transmission.of((FactoredMedium) calibration.medium()));
        return new CalibratedBench(
                optics.spec(), detectors, beam.transmission(), true, beam.saturation(), beam.noise());
    }

    /** At most {@code maxDetectors} of a recording's, with its transmission as recovery reads it. */
    public static CalibratedBench of(Setup setup, Recovery.Recovered recovered, int maxDetectors) {
        EmptyBeam beam = requireNonNull(setup.emptyBeam());
        int[] recorded = setup.plan().litModes();
        int[] used = Spread.over(recorded.length, maxDetectors);
        return new CalibratedBench(
                setup.bench(),
                Arrays.stream(used).map(index -> recorded[index]).toArray(),
                recovered.transmission().select(used),
                recovered.guessed(),
                Rows.pick(beam.saturation(), used),
                beam.noise());
    }

    /** The bench as a model that was made from pictures knows it. */
    static CalibratedBench of(Model model) {
        ObjectKnowledge known = requireNonNull(model.recipe().objects());
        return new CalibratedBench(
                model.bench(),
                model.plan().litModes(),
                known.transmission(),
                known.guessed(),
                known.saturation(),
                known.noise());
    }

    CalibratedBench through(Transmission other, boolean stillGuessed) {
        return new CalibratedBench(spec, detectors, other, stillGuessed, saturation, noise);
    }

    /** The empty beam's √readings. */
    float[] emptyAmplitudes(List<Pattern> masks) {
        return MaskedFields.emptyBeam(transmission, MaskedFields.of(masks, spec.levels()));
    }

    /** A model's own masks, whose readings correct those of its objects, and then as many usual probes as are left. */
    ExposurePlan probePlan(List<Pattern> masks) {
        List<Pattern> usual = Probes.planFor(ExposurePlan.of(masks, detectors)).masks();
        int more = Math.max(usual.size() / 2, usual.size() - masks.size());
        return ExposurePlan.of(
                Stream.concat(masks.stream(), usual.stream().limit(more)).toList(), detectors);
    }

    Probes predictedProbes(List<Pattern> masks) {
        ExposurePlan plan = probePlan(masks);
        float[] readings = Predictions.squares(emptyAmplitudes(plan.masks()));
        for (int i = 0; i < readings.length; i++) {
            readings[i] = Math.min(readings[i], saturation[i % detectors.length]);
        }
        return new Probes(plan, readings);
    }
}
