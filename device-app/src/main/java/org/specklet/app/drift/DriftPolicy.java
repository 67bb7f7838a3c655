package org.specklet.app.drift;

import java.util.Objects;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.input.Beam;
import org.specklet.core.model.DriftLimits;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;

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

    /** The policy with a model's own limits, where they are stricter. {@code sensed} is {@link Beam#sensed}. */
    public DriftPolicy forModel(Model model, boolean sensed) {
        ObjectKnowledge objects = model.recipe().objects();
        if (objects == null) {
            return this;
        }
        DriftLimits own = sensed ? objects.limits() : objects.unsensedLimits();
        return new DriftPolicy(
                heal,
                Math.max(healBelow, own.healBelow()),
                Math.max(withholdBelow, own.withholdBelow()),
                guard,
                probePeriodNanos,
                blindLimitNanos,
                darkPeriodNanos,
                retrainPeriodNanos);
    }

    private static long nanos(double seconds) {
        return Math.round(seconds * 1e9);
    }
}
