package org.specklet.trainer.classifier;

import java.util.List;
import org.specklet.core.math.RowSource;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;

/** Patterns that the modulator shows, or that objects cut out of the beam by passing or blocking whole cells. */
record PatternSpecimens(RowSource values, int size, int cells, boolean objects) implements Specimens {
    static PatternSpecimens of(Dataset data, boolean objects) {
        return new PatternSpecimens(data.values(), data.size(), data.inputs(), objects);
    }

    static PatternSpecimens of(List<Pattern> patterns, boolean objects) {
        return new PatternSpecimens(
                (row, into) -> patterns.get(row).copyTo(into),
                patterns.size(),
                patterns.get(0).size(),
                objects);
    }

    @Override
    public boolean complex() {
        return false;
    }

    @Override
    public void factors(int row, float[] real, float[] imaginary) {
        values.fill(row, real);
        for (int cell = 0; objects && cell < real.length; cell++) {
            real[cell] = Math.max(0, real[cell]);
        }
    }

    @Override
    public float noise(int row) {
        return 0;
    }
}
