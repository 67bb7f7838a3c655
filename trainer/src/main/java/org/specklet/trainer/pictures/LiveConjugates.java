package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Healer;
import org.specklet.trainer.math.Vectors;

/** On a new medium, only live objects can say whether a detector's row or its conjugate is right. */
final class LiveConjugates {
    /** Strangers fit some choice a little better by chance, and must not overturn one that was made. */
    private static final double CLEARLY_BETTER = 0.6;

    /** About one object in ten fits the mirrored phase better, so the best choice must lead by this many standard errors. */
    private static final double CLEAR_LEAD = 2.5;

    private final int detectors;
    private final int cycles;
    private final float[][][] asIs;
    private final float[][][] conjugated;

    /** The detectors whose live readings lie nearer to the kept pictures under the conjugate row. */
    private final BitSet best;

    LiveConjugates(Predictions predictions, Transmission transmission, List<float[]> liveCycles) {
        detectors = transmission.detectors();
        cycles = liveCycles.size();
        asIs = distances(predictions.amplitudes(transmission), liveCycles, detectors);
        conjugated = distances(predictions.amplitudes(transmission.conjugated(all -> true)), liveCycles, detectors);
        BitSet alone = new BitSet();
        IntStream.range(0, detectors)
                .filter(detector -> Vectors.sum(nearest(conjugated[detector])) < Vectors.sum(nearest(asIs[detector])))
                .forEach(alone::set);
        best = Stream.of(new BitSet(), alone, flipped(alone, 0, detectors))
                .map(this::descend)
                .min(Comparator.comparingDouble(this::misfit))
                .orElseThrow();
    }

    /** The detectors to conjugate in a calibration that was guessed; null until the objects leave no doubt. */
    @Nullable
    BitSet choice() {
        // A guess that the objects bear out in every detector needs no lead: chance seldom agrees so well.
        boolean sure = best.isEmpty()
                || cycles >= Healer.ENOUGH_LIVE_CYCLES
                || (leads(flipped(best, 0, detectors))
                        && IntStream.range(0, detectors).allMatch(one -> leads(flipped(best, one, one + 1))));
        return sure ? best : null;
    }

    /** The detectors to conjugate in a calibration that was settled before; null if it stands. */
    @Nullable
    BitSet correction() {
        return misfit(best) < CLEARLY_BETTER * misfit(new BitSet()) ? best : null;
    }

    /** A paired t-test, object by object. */
    private boolean leads(BitSet rival) {
        double[] leads = misfits(rival);
        Vectors.addScaled(misfits(best), -1, leads);
        double mean = Vectors.sum(leads) / cycles;
        double variance = (Vectors.dot(leads, leads) - cycles * mean * mean) / (cycles - 1);
        return mean * Math.abs(mean) * cycles >= CLEAR_LEAD * CLEAR_LEAD * variance;
    }

    private static BitSet flipped(BitSet choice, int from, int to) {
        BitSet other = (BitSet) choice.clone();
        other.flip(from, to);
        return other;
    }

    /** Changes one detector at a time, for as long as that helps. */
    private BitSet descend(BitSet choice) {
        double least = misfit(choice);
        int unchanged = 0;
        for (int detector = 0; unchanged < detectors; detector = (detector + 1) % detectors) {
            choice.flip(detector);
            double tried = misfit(choice);
            if (tried < least) {
                least = tried;
                unchanged = 0;
            } else {
                choice.flip(detector);
                unchanged++;
            }
        }
        return choice;
    }

    private double misfit(BitSet choice) {
        return Vectors.sum(misfits(choice));
    }

    /** One picture must explain all the detectors of a cycle, which says far more than each does by itself. */
    private double[] misfits(BitSet choice) {
        float[][] sums = new float[cycles][asIs[0][0].length];
        for (int detector = 0; detector < detectors; detector++) {
            for (int cycle = 0; cycle < cycles; cycle++) {
                Rows.addScaled((choice.get(detector) ? conjugated : asIs)[detector][cycle], 1, sums[cycle]);
            }
        }
        return nearest(sums);
    }

    /** Each cycle's distance to its nearest picture. */
    private static double[] nearest(float[][] distances) {
        return Arrays.stream(distances)
                .mapToDouble(cycle -> IntStream.range(0, cycle.length)
                        .mapToDouble(row -> cycle[row])
                        .min()
                        .orElseThrow())
                .toArray();
    }

    /** Squared distances, indexed [detector][cycle][picture]. */
    private static float[][][] distances(float[][] predicted, List<float[]> liveCycles, int detectors) {
        float[][][] distances = new float[detectors][liveCycles.size()][predicted.length];
        for (int cycle = 0; cycle < liveCycles.size(); cycle++) {
            float[] live = MaskedFields.roots(liveCycles.get(cycle), 1);
            for (int row = 0; row < predicted.length; row++) {
                for (int i = 0; i < live.length; i++) {
                    distances[i % detectors][cycle][row] +=
                            (live[i] - predicted[row][i]) * (live[i] - predicted[row][i]);
                }
            }
        }
        return distances;
    }
}
