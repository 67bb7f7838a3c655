package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;

/** What a model that was made from pictures would have read of the objects in a recording. */
public final class RecordedObjects {
    private static final long SEED = 0x0b1ec7;

    /** For the worst detector. */
    private static final double SAME_SPECKLE = 0.9;

    private RecordedObjects() {}

    /**
     * The recording as the model's own bench would have read it.
     *
     * @param recovered the pictures that its readings were predicted from; null if they were measured
     */
    public record View(List<Stretch> stretches, @Nullable ObjectPictures recovered) {}

    /** Whether a recording's readings need this class to suit the model. */
    public static boolean needed(Model model, Setup setup) {
        return model.recipe().objects() != null && setup.emptyBeam() != null;
    }

    /** Uses the measured readings where the model's masks and speckle were recorded, and else recovers the pictures. */
    public static View readBy(Model model, List<Stretch> stretches, Progress progress) {
        ObjectKnowledge known = requireNonNull(model.recipe().objects());
        Stretch first = stretches.get(0);
        if (first.setup().bench().inputs() != model.bench().inputs()) {
            model.requireFits(first.setup().bench(), first.file().toString());
        }
        if (stretches.stream().allMatch(stretch -> readAsOnTheDevice(model, known, stretch.setup()))) {
            Stream<float[]> readings = stretches.stream().flatMap(stretch -> corrected(model, known, stretch));
            return new View(withReadings(model, stretches, readings.iterator()), null);
        }
        Recovery recovery = Recovery.of(stretches, known.pictures(), progress);
        if (recovery instanceof Recovery.Failed failed) {
            throw new InputException("The recording has other masks or another speckle than the model, so its objects'"
                    + " pictures are needed. " + failed.cause());
        }
        ObjectPictures pictures = ((Recovery.Recovered) recovery).pictures();
        Predictions predictions =
                new Predictions(pictures, model.plan().masks(), model.bench().levels());
        double noise = known.noise() * predictions.amplitudePassed(known.transmission());
        float[][] readings = predictions.readings(known.transmission(), noise, new SplittableRandom(SEED));
        return new View(withReadings(model, stretches, Arrays.asList(readings).iterator()), pictures);
    }

    private static List<Stretch> withReadings(Model model, List<Stretch> stretches, Iterator<float[]> readings) {
        List<Stretch> changed = new ArrayList<>();
        for (Stretch stretch : stretches) {
            List<Cycle> cycles = new ArrayList<>();
            for (Cycle cycle : stretch.cycles()) {
                cycles.add(cycle.withReadings(readings.next()));
            }
            Setup recorded = stretch.setup();
            Setup setup = new Setup(
                    recorded.device(), recorded.simulated(), model.bench(), model.plan(), model.probes(), null);
            changed.add(new Stretch(stretch.file(), setup, cycles));
        }
        return changed;
    }

    private static boolean readAsOnTheDevice(Model model, ObjectKnowledge known, Setup setup) {
        if (setup.emptyBeam() == null
                || !model.bench().misfits(setup.bench()).isEmpty()
                || !setup.plan().masks().equals(model.plan().masks())
                || !Arrays.equals(setup.plan().litModes(), model.plan().litModes())) {
            return false;
        }
        Transmission recorded = setup.emptyBeam().transmission();
        return recorded.alignedWith(known.transmission()).leastCorrelation(known.transmission()) >= SAME_SPECKLE;
    }

    private static Stream<float[]> corrected(Model model, ObjectKnowledge known, Stretch stretch) {
        float[] empty = requireNonNull(stretch.setup().emptyBeam()).readings();
        float toModelLight = Rows.mean(Predictions.squares(known.correction().expected())) / Rows.mean(empty);
        return stretch.cycles().stream().map(cycle -> {
            float[] readings = new float[model.plan().readings()];
            Rows.scale(cycle.readings(), cycle.inverseLightLevel(), readings);
            known.correction().apply(readings, empty, toModelLight);
            Rows.scale(readings, toModelLight, readings);
            return readings;
        });
    }
}
