package org.specklet.trainer.pictures;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.Spread;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.pattern.ObjectPictures;

/** On a new medium, only live objects can say whether a detector's row or its conjugate is right. */
final class LiveConjugates {
    private static final int MAX_PICTURES = 1000;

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
        double[] asIs = distances(predictions.amplitudes(transmission), liveCycles, detectors);
        double[] conjugated =
                distances(predictions.amplitudes(transmission.conjugated(all -> true)), liveCycles, detectors);
        BitSet wrong = new BitSet();
        IntStream.range(0, detectors)
                .filter(detector -> conjugated[detector] < asIs[detector])
                .forEach(wrong::set);
        return wrong;
    }

    /** For each detector by itself, the squared distances from the live cycles to their nearest predictions. */
    private static double[] distances(float[][] predicted, List<float[]> liveCycles, int detectors) {
        double[] sums = new double[detectors];
        for (float[] cycle : liveCycles) {
            float[] live = Sightings.roots(cycle, 1);
            for (int detector = 0; detector < detectors; detector++) {
                double nearest = Double.POSITIVE_INFINITY;
                for (float[] row : predicted) {
                    double distance = 0;
                    for (int i = detector; i < live.length; i += detectors) {
                        distance += (live[i] - row[i]) * (live[i] - row[i]);
                    }
                    nearest = Math.min(nearest, distance);
                }
                sums[detector] += nearest;
            }
        }
        return sums;
    }
}
