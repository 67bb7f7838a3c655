package org.specklet.core.model;

import java.util.List;
import org.specklet.core.store.Document;

/** Turns the last layer's values into an outcome, or a reason for none. */
public sealed interface Decision permits LayerDecision, Readout {
    /** How many values it takes. */
    int inputs();

    /** The classes or output bits: one for each of {@link Classification#scores}. */
    List<String> names();

    String label(int outcome);

    Document toDocument();

    static Decision from(Document document) {
        String type = document.text("type");
        return switch (type) {
            case BestClass.TYPE -> BestClass.from(document);
            case Bits.TYPE -> Bits.from(document);
            case Readout.TYPE -> Readout.from(document);
            default -> throw new IllegalArgumentException("unknown decision type " + type);
        };
    }
}
