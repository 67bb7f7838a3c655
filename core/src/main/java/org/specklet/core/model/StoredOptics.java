package org.specklet.core.model;

import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;

/** Optics that come from a file and not from light, so that probes cannot simply be read from them. */
public interface StoredOptics extends Optics {
    /** Probes that pin the speckle of these readings, for a model with this plan. Null if none can be had. */
    @Nullable
    Probes probes(ExposurePlan watched);
}
