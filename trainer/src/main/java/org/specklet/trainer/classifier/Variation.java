package org.specklet.trainer.classifier;

import java.util.SplittableRandom;

/** A way in which a specimen may lie differently in the beam, such as turned. Safe to share between threads. */
public interface Variation {
    /** Leaves every picture as it is. */
    Variation NONE = new Variation() {
        @Override
        public String name() {
            return "none";
        }

        @Override
        public void apply(float[] real, float[] imaginary, SplittableRandom random) {}
    };

    /** A model keeps this name, to heal with the same variation. */
    String name();

    /** Changes a picture into one random copy, in place. */
    void apply(float[] real, float[] imaginary, SplittableRandom random);
}
