package org.specklet.trainer.pictures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.Progress;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Picture;
import org.specklet.core.pattern.PictureSource;
import org.specklet.core.recording.Stretch;

class RecoveryTest {
    private static final int CELLS = PaperBench.CELLS;

    private static Recovery.Recovered recovered(Stretch... stretches) {
        Recovery recovery = Recovery.of(List.of(stretches), null, Progress.SILENT);
        assertThat(recovery).isInstanceOf(Recovery.Recovered.class);
        return (Recovery.Recovered) recovery;
    }

    /** 1 if they are the same but for their size and overall phase. */
    private static double likeness(ObjectPictures pictures, int row, float[] object) {
        float[] real = new float[CELLS];
        float[] imaginary = new float[CELLS];
        pictures.unpack(row, real, imaginary);
        Transmission found = new Transmission(new float[][] {real}, new float[][] {imaginary});
        return found.leastCorrelation(new Transmission(
                new float[][] {Arrays.copyOf(object, CELLS)},
                new float[][] {Arrays.copyOfRange(object, CELLS, 2 * CELLS)}));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void stainedObjectsComeBackWithoutPhase(long seed) {
        List<float[]> objects = PaperBench.objects(30, 0.9, 0);

        Recovery.Recovered recovered = recovered(new PaperBench(seed).record("a", objects));

        assertThat(recovered.pictures().hasPhase()).isFalse();
        assertThat(recovered.explained()).isGreaterThan(0.99);
        float[] real = new float[CELLS];
        for (int row = 0; row < objects.size(); row++) {
            recovered.pictures().unpack(row, real, new float[CELLS]);
            assertThat(real).containsExactly(Arrays.copyOf(objects.get(row), CELLS), within(0.02f));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void clearObjectsFromTwoBenchesComeBackWithOneSignOfPhase(long seed) {
        List<float[]> objects = PaperBench.objects(30, 0, 1.5);
        PaperBench last = new PaperBench(-seed);

        Recovery.Recovered recovered = recovered(new PaperBench(seed).record("a", objects), last.record("b", objects));

        for (int row = 0; row < 2 * objects.size(); row++) {
            assertThat(likeness(recovered.pictures(), row, objects.get(row % objects.size())))
                    .isGreaterThan(0.995);
        }
        assertThat(recovered.transmission().leastCorrelation(last.truth)).isGreaterThan(0.999);
    }

    @Test
    void aClassOfAnotherShapeFromAnotherBenchGetsTheSameSignOfPhase() {
        List<float[]> first = PaperBench.objects(30, 0, 1.5, Set.of(5, 6));
        List<float[]> added = PaperBench.objects(30, 0, 1.5, Set.of(9, 10));

        ObjectPictures pictures = recovered(new PaperBench(1).record("a", first), new PaperBench(2).record("b", added))
                .pictures();

        assertThat(likeness(pictures, 0, first.get(0))).isGreaterThan(0.995);
        assertThat(likeness(pictures, 30, added.get(0))).isGreaterThan(0.995);
    }

    @Test
    void lightThatTheCalibrationCannotExplainGivesNoPictures() {
        PaperBench other = new PaperBench(2);
        Stretch mismatched = new PaperBench(1)
                .stretch(
                        "belt.rec",
                        PaperBench.objects(30, 0.9, 0).stream()
                                .map(other::readings)
                                .toList());

        assertThat(Recovery.of(List.of(mismatched), null, Progress.SILENT))
                .isInstanceOfSatisfying(
                        Recovery.Failed.class,
                        failed -> assertThat(failed.cause()).contains("belt.rec", "predict only"));
    }

    @Test
    void anOpaqueSpecimenIsABlackPicture() {
        List<float[]> objects = new ArrayList<>(PaperBench.objects(10, 0.9, 0));
        objects.add(0, new float[2 * CELLS]);

        ObjectPictures pictures =
                recovered(new PaperBench(1).record("a", objects)).pictures();

        assertThat(Arrays.copyOf(pictures.real(), CELLS)).containsOnly(0);
    }

    @Test
    void aUsersPictureGivesEachCellItsMeanFieldAndTheRestAsNoise() {
        Iterator<LabelledPicture> rows = List.of(
                        new LabelledPicture(new Picture(2, 1, new float[] {1, 0.25f}), "a", null, "a.png"))
                .iterator();
        PictureSource source = new PictureSource() {
            @Override
            public int count() {
                return 1;
            }

            @Override
            public LabelledPicture next() {
                return rows.hasNext() ? rows.next() : null;
            }

            @Override
            public void close() {}
        };

        ObjectPictures pictures = KnownPictures.read(source, 1, "pictures");

        assertThat(pictures.real()).containsExactly(ObjectPictures.pack(0.75f));
        assertThat(pictures.noise()[0]).isCloseTo(0.25f / (float) Math.sqrt(2), within(1e-4f));
    }
}
