package org.specklet.app.rig;

import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;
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

    /** Puts a picture's object in the beam, or else a pattern's. With neither, it empties the beam. */
    public void put(@Nullable Picture picture, @Nullable Pattern pattern) {
        if (picture != null) {
            simulation.placePicture(picture);
        } else {
            simulation.placeObject(pattern);
        }
        if (sensorPin != null) {
            simulation.drivePin(sensorPin, (picture != null || pattern != null) == activeHigh);
        }
    }

    public void clear() {
        put(null, null);
    }
}
