package org.specklet.trainer.classifier;

import java.util.List;
import org.specklet.core.pattern.Pattern;

/** Patterns that the modulator shows, or that objects cut out of the beam by passing or blocking whole cells. */
record PatternSpecimens(List<Pattern> patterns, boolean objects) implements Specimens {
    @Override
    public int size() {
        return patterns.size();
    }

    @Override
    public int cells() {
        return patterns.get(0).size();
    }

    @Override
    public boolean complex() {
        return false;
    }

    @Override
    public void factors(int row, float[] real, float[] imaginary) {
        Pattern pattern = patterns.get(row);
        int least = objects ? 0 : -1;
        for (int cell = 0; cell < real.length; cell++) {
            real[cell] = Math.max(least, pattern.get(cell));
        }
    }

    @Override
    public float noise(int row) {
        return 0;
    }
}
