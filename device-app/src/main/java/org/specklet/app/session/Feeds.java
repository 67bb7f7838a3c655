package org.specklet.app.session;

import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Feed;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputSource;
import org.specklet.app.input.ObjectTrigger;
import org.specklet.app.rig.Rig;
import org.specklet.app.rig.SimulatedBelt;

/** Chooses where the inputs of a bench come from. */
public final class Feeds {
    /** For a device whose inputs all come as commands. */
    private static final InputSource NONE = new InputSource() {
        @Override
        public @Nullable Input poll() {
            return null;
        }

        @Override
        public boolean patient() {
            return false;
        }

        @Override
        public long nanosUntilDue() {
            return UNKNOWN;
        }

        @Override
        public boolean ended() {
            return false;
        }
    };

    private Feeds() {}

    /** {@code rows} are shown on the modulator, or carried through a simulated beam; a real beam takes none. */
    public static Feed of(Config config, Rig rig, @Nullable InputSource rows) {
        if (!config.has(DeviceKeys.OBJECT)) {
            return new Feed(rows == null ? NONE : rows, Beam.EMPTY);
        }
        ObjectTrigger trigger = new ObjectTrigger(config, rig.objectSensor(), rig.ticker());
        SimulatedBelt belt = rig.simulatedBelt();
        if (rows == null || belt == null) {
            return new Feed(trigger, trigger);
        }
        SimulatedConveyor conveyor = new SimulatedConveyor(rows, trigger, belt, rig.ticker());
        return new Feed(conveyor, conveyor);
    }
}
