package org.specklet.cli.record;

import org.specklet.app.input.Beam;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.SlicedOptics;

/** Uses the bench only while its beam is empty. Exposures that an object walked into are shown again. */
final class EmptyBeamOptics extends SlicedOptics {
    /** Few enough to fit between the objects on a belt. */
    private static final int SLICE_PATTERNS = 8;

    private final Beam beam;
    private final Runnable letObjectPass;

    EmptyBeamOptics(Optics bench, Beam beam, Runnable letObjectPass) {
        super(bench, SLICE_PATTERNS);
        this.beam = beam;
        this.letObjectPass = letObjectPass;
    }

    @Override
    protected void whileEmpty(Runnable exposures) {
        while (true) {
            long stamp = beam.stamp();
            if (stamp != Beam.OCCUPIED && undisturbed(exposures, stamp)) {
                return;
            }
            letObjectPass.run();
        }
    }

    private boolean undisturbed(Runnable exposures, long stamp) {
        try {
            exposures.run();
        } catch (BenchFault fault) {
            // An object that came in the meantime explains the dark.
            if (fault.reason() != Reason.NO_LIGHT || beam.stamp() == stamp) {
                throw fault;
            }
        }
        return beam.stamp() == stamp;
    }
}
