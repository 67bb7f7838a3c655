package org.specklet.trainer.pictures;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;

/** A bench worked out on paper, with 16 on/off cells and 8 detectors. Its objects have no detail inside a cell. */
final class PaperBench {
    static final int CELLS = 16;
    static final int DETECTORS = 8;
    private static final int EXPOSURES = 24;

    final Transmission truth;
    final ExposurePlan plan;
    private final SplittableRandom random;
    private final BenchSpec spec = new BenchSpec(CELLS, Levels.ON_OFF, true, DETECTORS, 0, Map.of());

    PaperBench(long seed) {
        random = new SplittableRandom(seed);
        truth = new Transmission(gaussian(), gaussian());
        plan = ExposurePlan.of(
                Stream.generate(() -> Pattern.random(CELLS, random))
                        .limit(EXPOSURES)
                        .toList(),
                IntStream.range(0, DETECTORS).toArray());
    }

    private float[][] gaussian() {
        float[][] values = new float[DETECTORS][CELLS];
        for (float[] row : values) {
            for (int cell = 0; cell < CELLS; cell++) {
                row[cell] = (float) random.nextGaussian();
            }
        }
        return values;
    }

    static List<float[]> objects(int count, double absorption, double phaseRad) {
        return objects(count, absorption, phaseRad, Set.of(5, 6, 9, 10));
    }

    /** Real parts, then imaginary ones, of objects that have most of their matter in these cells. */
    static List<float[]> objects(int count, double absorption, double phaseRad, Set<Integer> dense) {
        SplittableRandom random = new SplittableRandom(count);
        return Stream.generate(() -> {
                    float[] parts = new float[2 * CELLS];
                    for (int cell = 0; cell < CELLS; cell++) {
                        double matter = random.nextDouble() * (dense.contains(cell) ? 1 : 0.3);
                        parts[cell] = (float) ((1 - absorption * matter) * Math.cos(phaseRad * matter));
                        parts[CELLS + cell] = (float) ((1 - absorption * matter) * Math.sin(phaseRad * matter));
                    }
                    return parts;
                })
                .limit(count)
                .toList();
    }

    /** Summed term by term, so that it checks the code under test. */
    float[] readings(float[] object) {
        float[] readings = new float[plan.readings()];
        for (int i = 0; i < readings.length; i++) {
            float[] a = truth.real()[i % DETECTORS];
            float[] b = truth.imaginary()[i % DETECTORS];
            double real = 0;
            double imaginary = 0;
            for (int cell = 0; cell < CELLS; cell++) {
                if (plan.masks().get(i / DETECTORS).get(cell) > 0) {
                    real += a[cell] * object[cell] - b[cell] * object[CELLS + cell];
                    imaginary += a[cell] * object[CELLS + cell] + b[cell] * object[cell];
                }
            }
            readings[i] = (float) (real * real + imaginary * imaginary);
        }
        return readings;
    }

    /** A recording of these readings, whose calibration has some rows conjugated by chance, as a real one does. */
    Stretch stretch(String file, List<float[]> readings) {
        long conjugated = random.nextLong();
        EmptyBeam beam = new EmptyBeam(
                truth.conjugated(detector -> (conjugated >> detector & 1) == 1),
                readings(objects(1, 0, 0).get(0)),
                0,
                new float[DETECTORS]);
        return new Stretch(
                Path.of(file),
                new Setup("paper", null, true, spec, plan, null, null, beam, null),
                readings.stream()
                        .map(read -> new Cycle(1, 0, null, "a", null, read, 1, null, null))
                        .toList());
    }

    Stretch record(String file, List<float[]> objects) {
        return stretch(file, objects.stream().map(this::readings).toList());
    }
}
