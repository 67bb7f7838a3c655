package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;
import org.specklet.simulator.Speckle;
import org.specklet.trainer.pictures.Recovery;

/** Recovers the pictures of objects that absorb and delay the light, from 64 masks of 64 on/off cells and 8 photodiodes. */
final class Pictures {
    private static final int OBJECTS = 1000;
    private static final int SIDE = 8;
    private static final int CELLS = SIDE * SIDE;
    private static final int DETECTORS = 8;
    private static final float NOISE = 0.01f;
    private static final double ABSORPTION = 0.5;
    private static final double PHASE_RAD = 2;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Transmission medium = Transmission.of(Speckle.gaussian(1, CELLS, DETECTORS, 1, 0.7));
    private final List<Pattern> masks =
            Stream.generate(() -> Pattern.random(CELLS, random)).limit(CELLS).toList();
    /** One complex row an object. */
    private final Transmission objects = new Transmission(new float[OBJECTS][CELLS], new float[OBJECTS][CELLS]);

    private Pictures() {
        for (int object = 0; object < OBJECTS; object++) {
            drawBlob(objects.real()[object], objects.imaginary()[object]);
        }
    }

    static void run(Path folder) throws IOException, InterruptedException {
        new Pictures().compare(new ArrayFolder(folder));
    }

    private void compare(ArrayFolder arrays) throws IOException, InterruptedException {
        Transmission calibrated = medium.conjugated(detector -> detector % 3 == 1);
        float[][] readings = IntStream.range(0, OBJECTS)
                .mapToObj(object -> read(objects.real()[object], objects.imaginary()[object]))
                .toArray(float[][]::new);
        List<Stretch> recording = List.of(recording(calibrated, readings));
        arrays.save("transmission", calibrated);
        arrays.save("masks", masks);
        arrays.save("readings", readings);
        arrays.save("objects", objects);

        Runnable recover = () -> Recovery.of(recording, null, Progress.SILENT);
        recover.run();
        double likeness = likeness(((Recovery.Recovered) Recovery.of(recording, null, Progress.SILENT)).pictures());
        try (Peer numpy = new Peer("pictures", arrays.path())) {
            Ratio ratio = Ratio.of(numpy::seconds, () -> Measure.seconds(recover));
            Measure.row(
                    "Recovering 1,000 pictures, against numpy",
                    "twice as fast",
                    ratio.median() >= 2,
                    "%s as fast: %.2f s against %.2f; a likeness to the objects of %.4f against %.4f",
                    ratio,
                    ratio.lower(),
                    ratio.upper(),
                    likeness,
                    numpy.answer());
        }
    }

    private void drawBlob(float[] real, float[] imaginary) {
        double x = random.nextDouble(2, 5);
        double y = random.nextDouble(2, 5);
        double radius = random.nextDouble(1, 3);
        for (int cell = 0; cell < CELLS; cell++) {
            double distance = Math.hypot(cell % SIDE - x, Math.floorDiv(cell, SIDE) - y) / radius;
            double matter = Math.exp(-distance * distance);
            real[cell] = (float) ((1 - ABSORPTION * matter) * Math.cos(PHASE_RAD * matter));
            imaginary[cell] = (float) ((1 - ABSORPTION * matter) * Math.sin(PHASE_RAD * matter));
        }
    }

    private float[] read(float[] real, float[] imaginary) {
        float[] readings = new float[masks.size() * DETECTORS];
        for (int reading = 0; reading < readings.length; reading++) {
            float[] a = medium.real()[reading % DETECTORS];
            float[] b = medium.imaginary()[reading % DETECTORS];
            double along = 0;
            double across = 0;
            for (int cell = 0; cell < CELLS; cell++) {
                int open = Levels.ON_OFF.field(masks.get(reading / DETECTORS).get(cell));
                along += open * (a[cell] * real[cell] - b[cell] * imaginary[cell]);
                across += open * (a[cell] * imaginary[cell] + b[cell] * real[cell]);
            }
            readings[reading] = (float) ((along * along + across * across) * random.nextGaussian(1, NOISE));
        }
        return readings;
    }

    private Stretch recording(Transmission calibrated, float[][] readings) {
        float[] clear = new float[CELLS];
        Arrays.fill(clear, 1);
        return new Stretch(
                Path.of("objects.rec"),
                new Setup(
                        "benchmark",
                        null,
                        true,
                        new BenchSpec(CELLS, Levels.ON_OFF, true, DETECTORS, 0, Map.of()),
                        ExposurePlan.of(masks, Spread.over(DETECTORS, DETECTORS)),
                        null,
                        null,
                        new EmptyBeam(calibrated, read(clear, new float[CELLS]), NOISE, new float[DETECTORS]),
                        null),
                Arrays.stream(readings)
                        .map(cycle -> new Cycle(1, 0, null, "blob", null, cycle, 1, null, null))
                        .toList());
    }

    /** The mean correlation with the objects, or with their conjugates, which give the same light. */
    private double likeness(ObjectPictures pictures) {
        Transmission found = new Transmission(new float[1][CELLS], new float[1][CELLS]);
        double sum = 0;
        for (int object = 0; object < OBJECTS; object++) {
            pictures.unpack(object, found.real()[0], found.imaginary()[0]);
            Transmission truth = objects.select(new int[] {object});
            sum += found.alignedWith(truth).leastCorrelation(truth);
        }
        return sum / OBJECTS;
    }
}
