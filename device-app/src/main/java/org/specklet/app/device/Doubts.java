package org.specklet.app.device;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.specklet.app.drift.Freshness;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.drift.ModelSupervisor;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.ComparatorReference;

/** Puts into words why a sound bench gives no labels. */
final class Doubts {
    private Doubts() {}

    /** Null if the light is trusted. */
    static @Nullable Reason reason(LightWatch light) {
        if (light.trusted()) {
            return null;
        }
        return light.freshness() == Freshness.WRONG_REFERENCES ? Reason.COMPARATOR_REFERENCE : Reason.DRIFT;
    }

    /** Null if the light is trusted. */
    static @Nullable String detail(LightWatch light, ModelSupervisor caretaker) {
        if (light.trusted()) {
            return null;
        }
        String alarm = alarm(light, caretaker);
        if (alarm != null) {
            return alarm;
        }
        return light.freshness() == Freshness.STALE
                ? "The speckle has drifted, and the device is healing."
                : "The light is being checked against the model's probes, which needs an empty beam.";
    }

    /** What a person must do; null if the device can manage alone. Any thread may ask. */
    static @Nullable String alarm(LightWatch light, ModelSupervisor caretaker) {
        BenchFault fault = light.fault();
        if (fault != null) {
            return fault.getMessage();
        }
        if (light.freshness() == Freshness.WRONG_REFERENCES) {
            return light.misset().stream()
                    .map(ComparatorReference::toString)
                    .collect(Collectors.joining(", ", "Set ", "."));
        }
        if (light.blind()) {
            return "No probes have matched within drift.blind_limit_s. Leave the beam empty between objects; if it is"
                    + " empty and has no sensor, recalibrate.";
        }
        return caretaker.failure();
    }
}
