package org.specklet.trainer.classifier;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.specklet.core.InputException;
import org.specklet.core.Spelling;
import org.specklet.core.model.Labels;
import org.specklet.core.model.Model;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Stakes;

/**
 * What a user wants of a classifier. A model keeps it through every healing.
 *
 * @param rejectRate the share of good inputs that may be turned away as unknown
 * @param costs for some classes, how many times worse than usual it is to miss one
 * @param minConfidence a less certain result gets no label
 */
public record Policy(double rejectRate, Map<String, Double> costs, double minConfidence, ReadoutKind readout) {
    public static final double DEFAULT_REJECT_RATE = 0.01;
    public static final Policy DEFAULT = new Policy(DEFAULT_REJECT_RATE, Map.of(), 0, ReadoutKind.BEST);

    private static final String REJECT_RATE = "reject_rate";
    private static final String READOUT = "readout";

    public Policy {
        costs = Map.copyOf(costs);
    }

    /** A version 1 model has the default. */
    static Policy of(Model model) {
        if (!(model.network().decision() instanceof Readout readout)) {
            return DEFAULT;
        }
        Stakes stakes = readout.stakes();
        Map<String, Double> costs = new HashMap<>();
        for (int unit = 0; unit < stakes.logCosts().length; unit++) {
            costs.merge(stakes.names().get(stakes.classOfUnit()[unit]), Math.exp(stakes.logCosts()[unit]), Math::max);
        }
        return new Policy(
                Double.parseDouble(model.recipe().setting(REJECT_RATE)),
                costs,
                stakes.minConfidence(),
                ReadoutKind.valueOf(model.recipe().setting(READOUT).toUpperCase(Locale.ROOT)));
    }

    /** What a recipe keeps. The rest is in the {@link Stakes}. */
    Map<String, String> settings() {
        return Map.of(
                REJECT_RATE,
                Double.toString(rejectRate),
                READOUT,
                readout.name().toLowerCase(Locale.ROOT));
    }

    /** Refuses a cost for a label that is no class. */
    Stakes stakes(List<String> names) {
        float[] logCosts = new float[names.size()];
        costs.forEach((label, cost) -> {
            List<String> meant = Labels.matching(label, names);
            if (meant.isEmpty()) {
                throw new InputException("A cost is given for \"" + label + "\", which is no class. Did you mean \""
                        + Spelling.nearest(label, names) + "\"?");
            }
            meant.forEach(name -> logCosts[names.indexOf(name)] = (float) Math.log(cost));
        });
        return new Stakes(names, IntStream.range(0, names.size()).toArray(), logCosts, (float) minConfidence);
    }
}
