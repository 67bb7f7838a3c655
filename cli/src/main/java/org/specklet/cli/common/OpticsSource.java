package org.specklet.cli.common;

import org.jspecify.annotations.Nullable;
import org.specklet.app.rig.Rig;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.recording.RecordedOptics;
import org.specklet.trainer.calibration.Calibration;
import org.specklet.trainer.calibration.Calibrator;
import org.tinylog.Logger;

/** The optics that a command trains on. Closing it turns a bench's laser off and releases the bench. */
public final class OpticsSource implements AutoCloseable {
    private final Optics optics;
    private final @Nullable Rig rig;
    private boolean lit;

    OpticsSource(Optics optics, @Nullable Rig rig) {
        this.optics = optics;
        this.rig = rig;
    }

    /** Turns a bench's laser on, so call it only once the user's input has been checked. */
    public Optics optics() {
        if (rig != null && !lit) {
            rig.bench().start();
            lit = true;
        }
        return optics;
    }

    public BenchSpec spec() {
        return optics.spec();
    }

    /** Null for a medium or a recording. */
    public @Nullable Rig rig() {
        return rig;
    }

    /** Where the readings come from, to stand beside a figure. */
    public String origin() {
        return rig == null
                ? (optics instanceof MediumOptics ? "computed from a medium file" : "from a recording")
                : rig.simulation() != null ? "on a simulated bench" : "on the bench";
    }

    /** The medium file, which may have more modes than the bench, or else a calibration of the bench. */
    public Medium medium(Progress progress) {
        if (optics instanceof MediumOptics file) {
            return file.medium();
        }
        if (optics instanceof RecordedOptics) {
            throw new InputException("This job needs the medium, which a recording lacks. Give --config or --medium.");
        }
        Calibration calibration = Calibrator.calibrate(optics(), null, progress);
        Logger.info("Calibrated {}", calibration.describe());
        return calibration.medium();
    }

    @Override
    public void close() {
        if (rig != null) {
            rig.close();
        }
    }
}
