package org.specklet.simulator;

import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;

/** A simulated board and the optics behind it, with the handles by which a test or a demo plays the world. */
public record Simulation(SimulatedBoard board, SimulatedOptics optics, Faults faults) {
    public SimulatedTicker ticker() {
        return board.ticker();
    }

    /** Lights the laser while {@code pin} is high. */
    public void attachLaser(int pin) {
        board.pin(pin).onChange(optics::lightLaser);
    }

    /** Holds {@code pin} low, but for {@link Fault#INTERLOCK_OPEN}. */
    public void attachInterlock(int pin) {
        board.pin(pin).follow(() -> faults.active(Fault.INTERLOCK_OPEN));
    }

    /** Puts an object in the beam, whose +1 passes light and whose -1 blocks it. Null empties the beam. */
    public void placeObject(@Nullable Pattern object) {
        if (object != null && object.size() != optics.inputs()) {
            throw new IllegalArgumentException("an object covers " + optics.inputs() + " inputs");
        }
        optics.placeObject(object);
    }

    /** Puts the object that a picture shows in the beam, stretched over the square of cells. */
    public void placePicture(Picture picture) {
        optics.placePicture(picture);
    }

    public void drivePin(int pin, boolean high) {
        board.pin(pin).drive(high);
    }

    public boolean isPinHigh(int pin) {
        return board.pin(pin).isHigh();
    }

    public boolean isLaserLit() {
        return optics.laserLit();
    }

    /** Leaves the medium with a field correlation of 1 − {@code amount} to what it was. */
    public void decorrelate(double amount) {
        optics.decorrelate(1 - amount);
    }

    /** Sets the minutes in which the field correlation falls to 0.9; 0 stops the drift. */
    public void setDriftMinutes(double minutes) {
        optics.driftTo90PercentIn(minutes);
    }

    /** Sets the laser's power, as a multiple of what it started with. */
    public void setLaserPower(double factor) {
        optics.scaleLaserPower(factor);
    }

    public void inject(Fault fault) {
        faults.inject(fault);
    }

    public void clear(Fault fault) {
        faults.clear(fault);
    }
}
