package org.specklet.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;

/** Optics that come from a file and not from light. They never clip, have no comparators, and cannot simply read probes. */
public interface StoredOptics extends Optics {
    /** Probes that pin the speckle of these readings, for a model with this plan. Null if none can be had. */
    @Nullable
    Probes probes(ExposurePlan watched);

    @Override
    default float saturationLevel(int mode) {
        return Float.POSITIVE_INFINITY;
    }

    @Override
    default List<Integer> comparatorPhotodiodes() {
        return List.of();
    }

    @Override
    default float volts(int mode, float reading) {
        throw noComparators();
    }

    static InputException noComparators() {
        return new InputException("Hardware comparators need the bench itself. Leave out --medium and --recording.");
    }
}
