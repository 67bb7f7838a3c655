package org.specklet.core.model;

import org.specklet.core.store.Document;

/** One step from readings towards a decision. */
public sealed interface Layer permits SparseLayer, ShortlistLayer, DirectionLayer, PrototypeLayer {
    int inputs();

    int units();

    /**
     * Fills one value a unit, without allocating.
     *
     * @return false if a sum lies within a comparator's noise margin, so that the values cannot be trusted
     */
    boolean apply(float[] in, float[] out);

    Document toDocument();

    static Layer from(Document document) {
        String type = document.text("type");
        return switch (type) {
            case SparseLayer.TYPE -> SparseLayer.from(document);
            case ShortlistLayer.TYPE -> ShortlistLayer.from(document);
            case DirectionLayer.TYPE -> DirectionLayer.from(document);
            case PrototypeLayer.TYPE -> PrototypeLayer.from(document);
            default -> throw new IllegalArgumentException("unknown layer type " + type);
        };
    }
}
