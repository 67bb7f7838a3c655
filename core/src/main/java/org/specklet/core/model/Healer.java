package org.specklet.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;

/**
 * Makes a model anew after its medium drifted, from its recipe and the optics alone. The beam is empty meanwhile. Its
 * methods throw {@link JobException}, with what a person must do, when they cannot.
 */
public interface Healer {
    /** Given this many live cycles, {@link #reconsider} settles a guessed calibration, however close the choice. */
    int ENOUGH_LIVE_CYCLES = 64;

    /** Follows the drift, and keeps what was costly to learn, such as masks. The result has fresh probes and validation. */
    Model heal(Model stale, Optics optics, Progress progress);

    /** Learns everything again. Called only when a healed model validates clearly worse than the original. */
    Model retrain(Model stale, Optics optics, Progress progress);

    /**
     * Another reading of the same calibration that fits the live inputs better; null if there is none, or none is sure yet.
     *
     * @param liveCycles the readings of recent inputs, scaled to the model's light, many of which it did not know
     */
    default @Nullable Model reconsider(Model misfit, List<float[]> liveCycles, Progress progress) {
        return null;
    }
}
