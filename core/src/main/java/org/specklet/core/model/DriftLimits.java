package org.specklet.core.model;

import org.specklet.core.store.Document;

/** The field correlations below which a model must be healed, and must give no labels. */
public record DriftLimits(float healBelow, float withholdBelow) {
    Document toDocument() {
        return new Document().put("heal_below", healBelow).put("withhold_below", withholdBelow);
    }

    static DriftLimits from(Document document) {
        return new DriftLimits(document.decimal("heal_below"), document.decimal("withhold_below"));
    }
}
