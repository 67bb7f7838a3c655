package org.specklet.app.gate;

import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.EdgeLog;
import org.specklet.core.bus.InputPin;

/** When objects reached the beam, by the sensor's own edges. Those include the objects that got no result. */
record Arrivals(@Nullable InputPin sensor) {
    /** When the object of a cycle arrived. With no sensor, that is the cycle's start. */
    long before(long cycleStartNanos) {
        if (sensor == null) {
            return cycleStartNanos;
        }
        long latest = sensor.edges();
        for (long edge = latest; edge > Math.max(0, latest - EdgeLog.KEPT); edge--) {
            if (sensor.edgeNanos(edge) <= cycleStartNanos) {
                return sensor.edgeNanos(edge);
            }
        }
        return cycleStartNanos;
    }

    /** When the next object came, or {@link Gate#NEVER}. If that edge is forgotten, it may have come at once. */
    long after(long arrivalNanos) {
        if (sensor == null) {
            return Gate.NEVER;
        }
        long latest = sensor.edges();
        long next = Gate.NEVER;
        for (long edge = latest; edge > 0 && sensor.edgeNanos(edge) > arrivalNanos; edge--) {
            if (latest - edge == EdgeLog.KEPT - 1) {
                return arrivalNanos;
            }
            next = sensor.edgeNanos(edge);
        }
        return next;
    }
}
