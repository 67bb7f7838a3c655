package org.specklet.cli.record;

import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.core.Progress;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Transmission;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.trainer.calibration.Calibration;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.pictures.CalibratedBench;
import org.tinylog.Logger;

/**
 * Keeps a sitting's knowledge of the empty beam up to date. Slight drift needs only the empty beam's readings again,
 * which cancel most of it. More needs a new calibration.
 */
final class BeamSurvey {
    private static final double REREAD_BELOW = 0.999;
    private static final double RECALIBRATE_BELOW = 0.99;

    /** Noise scatters a measured correlation by less than this many times its square. */
    private static final double NOISE_MARGIN = 2;

    private final Optics optics;
    private final ExposurePlan plan;
    private @Nullable EmptyBeam last;
    private double sinceCalibration;

    BeamSurvey(Optics optics, ExposurePlan plan) {
        this.optics = optics;
        this.plan = plan;
    }

    /** Whether probes that were read with the last survey have drifted too far. */
    boolean outdated(double fieldCorrelation) {
        return last == null || fieldCorrelation < REREAD_BELOW - NOISE_MARGIN * last.noise() * last.noise();
    }

    /** Surveys again, given the field correlation with the last survey, or 0 if that is not known. */
    EmptyBeam take(double fieldCorrelation) {
        sinceCalibration *= fieldCorrelation;
        Transmission transmission =
                last == null || sinceCalibration < RECALIBRATE_BELOW ? calibrate() : last.transmission();
        last = EmptyBeam.read(optics, plan, transmission);
        return last;
    }

    private Transmission calibrate() {
        Calibration calibration = Calibrator.upToRank(
                CalibratedBench.RANK, optics, plan.litModes(), last == null ? new ConsoleProgress() : Progress.SILENT);
        if (last == null) {
            Logger.info("Calibrated {}", calibration.describe());
            if (!calibration.isUsable()) {
                Logger.warn(
                        "That is too poor for pictures, so a model from this recording may not heal. Run `specklet check`: each photodiode should see one speckle grain.");
            }
        }
        sinceCalibration = 1;
        return Transmission.of((FactoredMedium) calibration.medium());
    }
}
