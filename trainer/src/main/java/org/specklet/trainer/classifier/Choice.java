package org.specklet.trainer.classifier;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Scorer;

/** A readout and its tuning, as validation chose them. Healing keeps the choice and learns the rest again. */
sealed interface Choice {
    /** The name of the {@link Variation} that it learns with. */
    String variation();

    /** The prototypes vote. */
    record Voting(Scorer.Vote vote) implements Choice {
        private static final int USUAL_SHARPNESS = 4;

        static Voting of(int sharpness, int prefixes) {
            int[] all = new int[prefixes];
            Arrays.fill(all, sharpness);
            return new Voting(new Scorer.Vote(all));
        }

        @Override
        public String variation() {
            return Variation.NONE.name();
        }

        static Voting usual(int prefixes) {
            return of(USUAL_SHARPNESS, prefixes);
        }
    }

    /**
     * A network scores the classes.
     *
     * @param jitter the noise that is added to its inputs in training, as a share of their spread
     * @param start a network to go on from, which has learnt from too many rows to be made anew at each healing
     */
    record Learning(float jitter, String variation, Scorer.@Nullable Perceptron start) implements Choice {}
}
