package org.specklet.trainer.pictures;

import java.util.BitSet;
import java.util.List;
import org.specklet.core.math.Rows;

/**
 * How to read the calibrations of one speckle pattern. They leave open, for each detector, whether its row or the
 * conjugate is right. That matters once objects delay the light, and then the specimens decide.
 *
 * @param conjugated the detectors whose rows must be conjugated to agree with the others
 * @param phase whether the specimens delay the light, as well as absorb it
 */
record Interpretation(BitSet conjugated, boolean phase, PictureCheck check) {
    private static final int MAX_PASSES = 3;

    /** A choice must miss less than this share of what the one before it missed. */
    private static final double BETTER = 0.995;

    /** Phase doubles the unknowns, and the choice of conjugates can fit the fine detail of like specimens. */
    private static final double PHASE_BETTER = 0.7;

    /** A rough fit tells which of two choices is better. */
    private static final int TRIAL_STEPS = 16;

    static Interpretation of(List<Sightings> sample) {
        int detectors = sample.get(0).transmission().detectors();
        BitSet conjugated = new BitSet();
        double least = misfit(conjugate(sample, conjugated));
        // Each row that joins the majority improves the fit, so one change at a time finds the best.
        int unchanged = 0;
        for (int trial = 0; trial < MAX_PASSES * detectors && unchanged < detectors; trial++) {
            conjugated.flip(trial % detectors);
            double tried = misfit(conjugate(sample, conjugated));
            if (tried < BETTER * least) {
                least = tried;
                unchanged = 1;
            } else {
                conjugated.flip(trial % detectors);
                unchanged++;
            }
        }
        PictureCheck delaying = PictureCheck.of(conjugate(sample, conjugated), true);
        PictureCheck absorbing = PictureCheck.of(sample, false);
        // Each unknown of a cell also takes up its share of the detail inside that cell.
        double byChance = (detectors - 1) / (detectors - 0.5);
        boolean phase = delaying.missed() < absorbing.missed()
                && delaying.missed() - delaying.noise()
                        < PHASE_BETTER * byChance * (absorbing.missed() - absorbing.noise());
        return phase
                ? new Interpretation(conjugated, true, delaying)
                : new Interpretation(new BitSet(), false, absorbing);
    }

    private static List<Sightings> conjugate(List<Sightings> sample, BitSet conjugated) {
        return sample.stream()
                .map(part -> part.through(part.transmission().conjugated(conjugated::get)))
                .toList();
    }

    /** Every choice has the same unknowns, so all exposures can judge it, the fitted ones too. */
    private static double misfit(List<Sightings> sample) {
        return sample.parallelStream()
                .mapToDouble(part -> {
                    float[][] pictures = new Retrieval(part.transmission(), part.masks(), true)
                            .solve(part.amplitudes(), TRIAL_STEPS);
                    return part.size() * Rows.mean(part.squaredErrors(pictures, 0));
                })
                .sum();
    }
}
