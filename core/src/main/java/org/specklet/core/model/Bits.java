package org.specklet.core.model;

import java.util.List;
import org.specklet.core.store.Document;

/** Reads each value as a named output bit. The label is the bits in order, such as "1" or "010". */
public record Bits(List<String> names) implements LayerDecision {
    public static final int MAX_BITS = 30;
    static final String TYPE = "bits";

    public Bits {
        names = List.copyOf(names);
        if (names.isEmpty() || names.size() > MAX_BITS) {
            throw new IllegalArgumentException("a model has 1 to " + MAX_BITS + " output bits");
        }
    }

    @Override
    public int inputs() {
        return names.size();
    }

    public boolean isSet(int outcome, int bit) {
        return ((outcome >> (names.size() - 1 - bit)) & 1) == 1;
    }

    @Override
    public String label(int outcome) {
        return Integer.toBinaryString(outcome | (1 << names.size())).substring(1);
    }

    @Override
    public void decide(float[] values, Classification result) {
        int outcome = 0;
        for (int bit = 0; bit < names.size(); bit++) {
            result.scores()[bit] = values[bit];
            outcome = (outcome << 1) | (values[bit] > 0.5f ? 1 : 0);
        }
        result.accept(outcome, 1);
    }

    @Override
    public Document toDocument() {
        return new Document().put("type", TYPE).putTexts("names", names);
    }

    static Bits from(Document document) {
        return new Bits(document.texts("names"));
    }
}
