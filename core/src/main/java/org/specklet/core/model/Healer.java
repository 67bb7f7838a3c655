package org.specklet.core.model;

import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;

/**
 * Makes a model anew after its medium drifted, from its recipe and the optics alone. The beam is empty meanwhile. Both
 * methods throw {@link JobException}, with what a person must do, when they cannot.
 */
public interface Healer {
    /** The cheap repair: keeps what was costly to learn, such as masks. The result has fresh probes and validation. */
    Model refresh(Model stale, Optics optics, Progress progress);

    /** Learns everything again. Called only when a refreshed model validates clearly worse than the original. */
    Model relearn(Model stale, Optics optics, Progress progress);
}
