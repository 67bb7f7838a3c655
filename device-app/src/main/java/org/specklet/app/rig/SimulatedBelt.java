package org.specklet.app.rig;

import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.core.pattern.Pattern;
import org.specklet.simulator.Simulation;

/** Moves objects into and out of a simulated beam, and works the sensor as they pass. */
public final class SimulatedBelt {
    private final Simulation simulation;
    private final @Nullable Integer sensorPin;
    private final boolean activeHigh;

    SimulatedBelt(Config config, Simulation simulation) {
        this.simulation = simulation;
        this.sensorPin = config.find(DeviceKeys.TRIGGER_PIN);
        this.activeHigh = config.get(DeviceKeys.ACTIVE_HIGH);
    }

    /** Null empties the beam. */
    public void put(@Nullable Pattern object) {
        simulation.placeObject(object);
        if (sensorPin != null) {
            simulation.drivePin(sensorPin, (object != null) == activeHigh);
        }
    }
}
