package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.math.Rows;
import org.specklet.core.store.Document;

/** Gives minus the squared distance to each prototype of a version 1 classifier, so that the nearest scores best. */
final class PrototypeLayer implements Layer {
    static final String TYPE = "prototypes";

    private final float[][] prototypes;
    private final float[] minusSquares;

    /** {@code prototypes} is [reading][prototype]: the JIT vectorises a loop across prototypes, but not a sum along one. */
    PrototypeLayer(float[][] prototypes) {
        if (Arrays.stream(prototypes).mapToInt(row -> row.length).distinct().count() != 1
                || prototypes[0].length == 0) {
            throw new IllegalArgumentException("every prototype needs every reading");
        }
        this.prototypes = prototypes;
        minusSquares = new float[prototypes[0].length];
        for (float[] reading : prototypes) {
            subtractSquares(reading, minusSquares);
        }
    }

    private static void subtractSquares(float[] values, float[] sums) {
        for (int unit = 0; unit < sums.length; unit++) {
            sums[unit] -= values[unit] * values[unit];
        }
    }

    @Override
    public int inputs() {
        return prototypes.length;
    }

    @Override
    public int units() {
        return minusSquares.length;
    }

    /** As 2 p·x - |p|² - |x|², which is half the arithmetic. */
    @Override
    public boolean apply(float[] in, float[] out) {
        float squares = 0;
        for (int reading = 0; reading < prototypes.length; reading++) {
            squares += in[reading] * in[reading];
        }
        for (int unit = 0; unit < minusSquares.length; unit++) {
            out[unit] = minusSquares[unit] - squares;
        }
        Rows.addCombination(prototypes, in, 2, out);
        return true;
    }

    @Override
    public Document toDocument() {
        return new Document().put("type", TYPE).put("inputs", inputs()).putRows("prototypes", prototypes);
    }

    static PrototypeLayer from(Document document) {
        return new PrototypeLayer(document.rows("prototypes", document.integer("inputs")));
    }
}
