package org.specklet.app.device;

import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Model;

/**
 * What the bench thread knows, published whenever any of it changes.
 *
 * @param fieldCorrelation NaN while the light is not being measured, like {@code lightLevel}
 */
record BenchStatus(
        DeviceState state, @Nullable String alarm, Model model, long heals, float fieldCorrelation, float lightLevel) {
    private static final String HUNG = "The bench has hung in the middle of a step, so the laser was turned off."
            + " Check the buses' wires and the board's load.";

    /** The same for a bench thread that can no longer speak for itself. */
    BenchStatus hung() {
        return new BenchStatus(DeviceState.FAULT, HUNG, model, heals, Float.NaN, Float.NaN);
    }
}
