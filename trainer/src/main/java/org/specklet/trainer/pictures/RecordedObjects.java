package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;

/** What a model that was made from pictures would have read of the objects in a recording. */
public final class RecordedObjects {
    private static final long SEED = 0x0b1ec7;

    /** For the worst detector. */
    private static final double SAME_SPECKLE = 0.9;

    private RecordedObjects() {}

    /**
     * One cycle of the model's readings for each cycle recorded.
     *
     * @param predicted whether they follow from recovered pictures, since the model's masks or speckle were not recorded
     */
    public record Readings(List<float[]> cycles, boolean predicted) {}

    /** Whether the recording's readings need this class to suit the model. */
    public static boolean apply(Model model, Setup setup) {
        return model.recipe().objects() != null && setup.emptyBeam() != null;
    }

    /** Every stretch must be one that this class {@linkplain #apply applies} to. */
    public static Readings read(Model model, List<Stretch> stretches, Progress progress) {
        ObjectKnowledge known = requireNonNull(model.recipe().objects());
        if (stretches.stream().allMatch(stretch -> readAsOnTheDevice(model, known, stretch.setup()))) {
            return new Readings(
                    stretches.stream()
                            .flatMap(stretch -> corrected(model, known, stretch))
                            .toList(),
                    false);
        }
        if (stretches.get(0).setup().bench().inputs() != model.bench().inputs()) {
            model.requireFits(
                    stretches.get(0).setup().bench(), stretches.get(0).file().toString());
        }
        Recovery recovery = Recovery.of(stretches, known.pictures(), progress);
        if (recovery instanceof Recovery.Failed failed) {
            throw new InputException("The recording has other masks or another speckle than the model, so its objects'"
                    + " pictures are needed. " + failed.cause());
        }
        Predictions predictions = new Predictions(
                ((Recovery.Recovered) recovery).pictures(),
                model.plan().masks(),
                model.bench().levels());
        double noise = known.noise() * new DriftTrial(predictions, known.transmission()).amplitudePassed();
        return new Readings(
                List.of(predictions.readings(known.transmission(), noise, new SplittableRandom(SEED))), true);
    }

    private static boolean readAsOnTheDevice(Model model, ObjectKnowledge known, Setup setup) {
        if (!model.bench().misfits(setup.bench()).isEmpty()
                || !setup.plan().masks().equals(model.plan().masks())
                || !Arrays.equals(setup.plan().litModes(), model.plan().litModes())) {
            return false;
        }
        Transmission recorded = requireNonNull(setup.emptyBeam()).transmission();
        return recorded.alignedWith(known.transmission()).leastCorrelation(known.transmission()) >= SAME_SPECKLE;
    }

    private static Stream<float[]> corrected(Model model, ObjectKnowledge known, Stretch stretch) {
        float[] empty = requireNonNull(stretch.setup().emptyBeam()).readings();
        float toModelLight = Rows.mean(Predictions.squares(known.correction().expected())) / Rows.mean(empty);
        return stretch.cycles().stream().map(cycle -> {
            float[] readings = new float[model.plan().readings()];
            Rows.scale(cycle.readings(), cycle.lightScale(), readings);
            known.correction().apply(readings, empty, toModelLight);
            Rows.scale(readings, toModelLight, readings);
            return readings;
        });
    }
}
