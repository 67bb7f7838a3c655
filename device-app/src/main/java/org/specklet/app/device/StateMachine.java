package org.specklet.app.device;

/** The device's life cycle. Once a step the bench thread names the condition that holds, and the state follows. */
final class StateMachine {
    /** What holds now. Where several do, the earliest counts. */
    enum Condition {
        STOP_ASKED,
        PAUSE_ASKED,
        FAULTY,
        JOB_RUNNING,
        DISTRUSTED,
        /** The probes are being read, and nothing is yet known against the model. */
        CHECKING,
        TRUSTED
    }

    private DeviceState state = DeviceState.STARTING;

    DeviceState state() {
        return state;
    }

    void advance(Condition condition) {
        if (state == DeviceState.STOPPED) {
            return;
        }
        state = switch (condition) {
            case STOP_ASKED -> DeviceState.STOPPED;
            case PAUSE_ASKED -> DeviceState.PAUSED;
            case FAULTY -> DeviceState.FAULT;
            case JOB_RUNNING -> DeviceState.RETRAINING;
            case DISTRUSTED -> DeviceState.DEGRADED;
            // A routine check changes nothing, but after the laser was off the device starts again.
            case CHECKING -> state == DeviceState.PAUSED || state == DeviceState.FAULT ? DeviceState.STARTING : state;
            case TRUSTED -> DeviceState.RUNNING;
        };
    }
}
