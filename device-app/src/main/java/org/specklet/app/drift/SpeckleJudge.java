package org.specklet.app.drift;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;

/** Says what a set of probes means for one model. */
final class SpeckleJudge {
    /** A step in the light of this size may be the room's lamps. */
    static final float LIGHT_STEP = 0.1f;

    /** Below this field correlation, the voltages that a model asks for are out of date themselves. */
    private static final float SAME_SPECKLE = 0.995f;

    private final Optics bench;
    private final DriftPolicy policy;
    private final @Nullable BenchTrial truthTable;
    private final Supplier<List<ComparatorReference>> missetReferences;
    private @Nullable String referenceAdvice;

    /** For probes that belong to no model. */
    SpeckleJudge(Optics bench, DriftPolicy policy) {
        this.bench = bench;
        this.policy = policy;
        this.truthTable = null;
        this.missetReferences = List::of;
    }

    SpeckleJudge(Optics bench, DriftPolicy policy, Model model, Healers healers) {
        this.bench = bench;
        this.policy = policy;
        this.truthTable = BenchTrial.isTruthTable(model) ? new BenchTrial(model) : null;
        this.missetReferences = () -> healers.missetReferences(model, bench);
    }

    /** A truth table is shown in full as well, since little drift can turn one of its rows. */
    Freshness judge(float fieldCorrelation, float lightLevel) {
        referenceAdvice = null;
        if (!(fieldCorrelation >= policy.withholdBelow() && lightLevel > 0)) {
            return Freshness.STALE;
        }
        if (truthTable == null || truthTable.failure(bench, lightLevel) == null) {
            return fieldCorrelation < policy.healBelow() ? Freshness.AGEING : Freshness.FRESH;
        }
        boolean sameLight = fieldCorrelation > SAME_SPECKLE && Math.abs(lightLevel - 1) < LIGHT_STEP;
        List<ComparatorReference> misset = sameLight ? missetReferences.get() : List.of();
        if (misset.isEmpty()) {
            return Freshness.STALE;
        }
        referenceAdvice =
                misset.stream().map(ComparatorReference::toString).collect(Collectors.joining(", ", "Set ", "."));
        return Freshness.WRONG_REFERENCES;
    }

    boolean watchesTruthTable() {
        return truthTable != null;
    }

    /** The voltages to set, if the last verdict was {@link Freshness#WRONG_REFERENCES}. */
    @Nullable
    String referenceAdvice() {
        return referenceAdvice;
    }
}
