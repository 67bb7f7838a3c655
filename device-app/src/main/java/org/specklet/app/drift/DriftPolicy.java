package org.specklet.app.drift;

import java.util.Objects;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.core.model.Model;

/**
 * The config's {@code [drift]} table.
 *
 * @param retrainPeriodNanos 0 to retrain only when the speckle has drifted
 */
public record DriftPolicy(
        boolean heal,
        float healBelow,
        float withholdBelow,
        boolean guard,
        long probePeriodNanos,
        long blindLimitNanos,
        long darkPeriodNanos,
        long retrainPeriodNanos) {
    public static DriftPolicy of(Config config) {
        float withholdBelow = config.get(DeviceKeys.WITHHOLD_BELOW).floatValue();
        return new DriftPolicy(
                config.get(DeviceKeys.HEAL),
                Math.max(config.get(DeviceKeys.HEAL_BELOW).floatValue(), withholdBelow),
                withholdBelow,
                config.get(DeviceKeys.GUARD),
                nanos(config.get(DeviceKeys.PROBE_PERIOD_S)),
                nanos(config.get(DeviceKeys.BLIND_LIMIT_S)),
                nanos(config.get(DeviceKeys.DARK_PERIOD_S)),
                nanos(Objects.requireNonNullElse(config.find(DeviceKeys.RETRAIN_PERIOD_S), 0.0)));
    }

    /** The policy with the limits that hold for this model. */
    DriftPolicy forModel(Model model) {
        return this;
    }

    private static long nanos(double seconds) {
        return Math.round(seconds * 1e9);
    }
}
