package org.specklet.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;

class SimulatedObjectsTest {
    private static final int SIDE = 4;
    private static final int MODES = 500;
    private static final ObjectSettings STAINED = new ObjectSettings(1, 0, 0, 0);

    private final SimulatedTicker ticker = new SimulatedTicker(false);

    private SimulatedOptics optics(ObjectSettings objects) {
        SimulatedOptics optics = new SimulatedOptics(
                Speckle.gaussian(1, SIDE * SIDE, MODES, 1, 100),
                MODES,
                new OpticsSettings(1, 0, 0, 0, 0, 0, 0, List.of(), objects),
                1,
                2,
                ticker,
                new Faults(ticker));
        optics.lightLaser(true);
        optics.show(Pattern.ones(SIDE * SIDE).toArray());
        return optics;
    }

    private static float[] light(SimulatedOptics optics) {
        float[] light = new float[MODES];
        optics.sampleAll(light);
        return light;
    }

    private static Picture picture(int side, IntPredicate white) {
        float[] pixels = new float[side * side];
        IntStream.range(0, pixels.length).filter(white).forEach(pixel -> pixels[pixel] = 1);
        return new Picture(side, side, pixels);
    }

    private static double difference(float[] a, float[] b) {
        return Math.sqrt(Rows.squaredDistance(a, b) / MODES);
    }

    @Test
    void aGreyFilterPassesItsShareOfTheLight() {
        SimulatedOptics optics = optics(new ObjectSettings(0.5, 3, 0, 0));
        float[] expected = light(optics);
        Rows.scale(expected, 1 - 0.5f * (1 - 0.2f), expected);

        optics.placePicture(new Picture(1, 1, new float[] {0.2f}));

        assertThat(light(optics)).containsExactly(expected, within(1e-4f));
    }

    @Test
    void aPictureOfWholeCellsIsItsPattern() {
        SimulatedOptics optics = optics(STAINED);
        optics.placeObject(Pattern.generate(SIDE * SIDE, cell -> cell % 3 == 0 ? 1 : -1));
        float[] expected = light(optics);

        optics.placePicture(picture(SIDE, cell -> cell % 3 == 0));

        assertThat(light(optics)).containsExactly(expected, within(1e-4f));
    }

    @Test
    void detailInsideCellsScattersAllTheLightThatItPasses() {
        SimulatedOptics optics = optics(STAINED);
        float empty = Rows.mean(light(optics));

        // The cells' mean fields alone would give a quarter.
        optics.placePicture(picture(2 * SIDE, pixel -> pixel % 2 == 0));

        assertThat(Rows.mean(light(optics)) / empty).isBetween(0.45f, 0.55f);
    }

    @Test
    void aClearObjectChangesTheSpeckleAndNotTheBrightness() {
        SimulatedOptics optics = optics(new ObjectSettings(0, 2, 0, 0));
        float[] empty = light(optics);

        optics.placePicture(picture(32, pixel -> pixel % 32 < 13));

        assertThat(Rows.mean(light(optics)) / Rows.mean(empty)).isBetween(0.85f, 1.15f);
        assertThat(difference(light(optics), empty)).isGreaterThan(0.5);
    }

    @Test
    void anObjectLandsAnewEachTimeAndThenLiesStill() {
        SimulatedOptics optics = optics(new ObjectSettings(1, 0, 0.5, 0));
        Picture half = picture(SIDE, cell -> cell % SIDE < 2);
        optics.placePicture(half);
        float[] first = light(optics);
        ticker.sleepNanos(1_000_000_000);
        optics.show(Pattern.ones(SIDE * SIDE).toArray());
        assertThat(light(optics)).containsExactly(first, within(1e-4f));

        optics.placePicture(half);

        assertThat(difference(light(optics), first)).isGreaterThan(0.05);
    }

    @Test
    void aMovingObjectIsOneCellFurtherOnAfterItsTime() {
        SimulatedOptics optics = optics(new ObjectSettings(1, 0, 0, 10));
        optics.placePicture(picture(SIDE, cell -> cell != 6));
        float[] expected = light(optics);

        optics.placePicture(picture(SIDE, cell -> cell != 5));
        ticker.sleepNanos(100_000_000);

        assertThat(light(optics)).containsExactly(expected, within(1e-4f));
    }
}
