package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.Spread;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.pattern.ObjectPictures;

/** On a new medium, only live objects can say whether a detector's row or its conjugate is right. */
final class LiveConjugates {
    private static final int MAX_PICTURES = 1000;

    /** Strangers fit some choice a little better by chance, and must not overturn one that was made. */
    private static final double CLEARLY_BETTER = 0.6;

    private LiveConjugates() {}

    /** The detectors whose live readings lie nearer to the kept pictures under the conjugate row. */
    static BitSet wrong(Model model, ObjectKnowledge objects, List<float[]> liveCycles) {
        ObjectPictures pictures = objects.pictures();
        Predictions predictions = new Predictions(
                pictures.select(Spread.over(pictures.size(), MAX_PICTURES)),
                model.plan().masks(),
                model.bench().levels());
        Transmission transmission = objects.transmission();
        int detectors = transmission.detectors();
        float[][][] asIs = distances(predictions.amplitudes(transmission), liveCycles, detectors);
        float[][][] conjugated =
                distances(predictions.amplitudes(transmission.conjugated(all -> true)), liveCycles, detectors);
        BitSet alone = new BitSet();
        IntStream.range(0, detectors)
                .filter(detector -> nearest(conjugated[detector]) < nearest(asIs[detector]))
                .forEach(alone::set);
        BitSet opposite = (BitSet) alone.clone();
        opposite.flip(0, detectors);
        ToDoubleFunction<BitSet> misfit = choice -> jointMisfit(choice, asIs, conjugated);
        BitSet best = Stream.of(new BitSet(), alone, opposite)
                .map(start -> descend(start, detectors, misfit))
                .min(Comparator.comparingDouble(misfit))
                .orElseThrow();
        boolean convincing =
                objects.guessed() || misfit.applyAsDouble(best) < CLEARLY_BETTER * misfit.applyAsDouble(new BitSet());
        return convincing ? best : new BitSet();
    }

    /** Changes one detector at a time, for as long as that helps. */
    private static BitSet descend(BitSet choice, int detectors, ToDoubleFunction<BitSet> misfit) {
        double least = misfit.applyAsDouble(choice);
        int unchanged = 0;
        for (int detector = 0; unchanged < detectors; detector = (detector + 1) % detectors) {
            choice.flip(detector);
            double tried = misfit.applyAsDouble(choice);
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

    /** One picture must explain all the detectors of a cycle, which says far more than each does by itself. */
    private static double jointMisfit(BitSet choice, float[][][] asIs, float[][][] conjugated) {
        float[][] sums = new float[asIs[0].length][asIs[0][0].length];
        for (int detector = 0; detector < asIs.length; detector++) {
            for (int cycle = 0; cycle < sums.length; cycle++) {
                Rows.addScaled((choice.get(detector) ? conjugated : asIs)[detector][cycle], 1, sums[cycle]);
            }
        }
        return nearest(sums);
    }

    /** The sum over the cycles of the distance to the nearest picture. */
    private static double nearest(float[][] distances) {
        return Arrays.stream(distances)
                .mapToDouble(cycle -> IntStream.range(0, cycle.length)
                        .mapToDouble(row -> cycle[row])
                        .min()
                        .orElseThrow())
                .sum();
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
