package org.specklet.gpio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.Ticker;

class LaserLineTest {
    private static final long STEP_NANOS = Duration.ofSeconds(4).toNanos();

    @TempDir
    Path folder;

    private final Wires wires = new Wires();

    /** The laser's pin, the interlock's, and a clock. */
    private static final class Wires implements OutputPin, InputPin, Ticker {
        boolean lit;
        boolean open;
        boolean broken;
        long openings;
        long nanos;

        @Override
        public void set(boolean high) {
            requireWhole();
            lit = high;
        }

        @Override
        public boolean isHigh() {
            requireWhole();
            return open;
        }

        private void requireWhole() {
            if (broken) {
                throw new BusException("The line is gone.");
            }
        }

        @Override
        public long edges() {
            return openings;
        }

        @Override
        public long edgeNanos(long edge) {
            return nanos;
        }

        @Override
        public long nanos() {
            return nanos;
        }

        @Override
        public long epochMillis() {
            return 0;
        }

        @Override
        public void sleepNanos(long span) {
            nanos += span;
        }
    }

    private TripLatch latch() {
        return new TripLatch(folder.resolve("laser-trip.json"));
    }

    /** A new one each time, as after a restart. */
    private LaserLine laser() {
        return new LaserLine(wires, new Interlock(wires), latch(), wires);
    }

    private LaserLine lit() {
        LaserLine laser = laser();
        laser.on(STEP_NANOS);
        assertThat(wires.lit).isTrue();
        return laser;
    }

    private void assertRefusesToLight(LaserLine laser, String cause) {
        assertThatThrownBy(() -> laser.on(STEP_NANOS))
                .isInstanceOf(BenchFault.class)
                .hasMessageContaining(cause);
        assertThat(wires.lit).isFalse();
    }

    @Test
    void aBriefOpeningLatchesItOffThroughARestartUntilItIsCleared() {
        LaserLine laser = lit();
        wires.openings++;

        assertThatThrownBy(laser::requireSafe).hasMessageContaining("the interlock opened");
        assertRefusesToLight(laser, "the interlock opened");
        assertRefusesToLight(laser(), "the interlock opened");

        wires.openings++;
        latch().clear();
        laser.on(STEP_NANOS);
        assertThat(wires.lit).isTrue();
    }

    @Test
    void theLevelTripsItWhenTheEdgeWasLost() {
        LaserLine laser = lit();
        wires.open = true;
        wires.sleepNanos(Duration.ofMillis(50).toNanos());
        laser.watch();

        assertThat(wires.lit).isFalse();
        latch().clear();
        assertRefusesToLight(laser, "the interlock opened");
    }

    @Test
    void anInterlockThatCannotBeReadIsOpen() {
        wires.broken = true;
        assertRefusesToLight(laser(), "the interlock opened");
    }

    @Test
    void aTripOnAFullDiskOutlastsARestart() throws IOException {
        LaserLine laser = lit();
        Files.createSymbolicLink(folder.resolve(".laser-trip.json.partial"), Path.of("/dev/full"));
        wires.openings++;
        laser.watch();

        assertRefusesToLight(laser(), "the disk was full");
        latch().clear();
        lit();
    }

    @Test
    void itIsNotLitWhereATripCouldNotBeLatched() {
        TripLatch nowhere = new TripLatch(folder.resolve("gone/laser-trip.json"));
        assertRefusesToLight(new LaserLine(wires, new Interlock(wires), nowhere, wires), "could not be latched");
    }

    @Test
    void aTripThatCouldNotBeStoredStillHoldsInThisProcess() {
        LaserLine laser = new LaserLine(wires, null, new TripLatch(folder.resolve("gone/laser-trip.json")), wires);
        laser.on(STEP_NANOS);
        laser.trip("too bright");

        assertRefusesToLight(laser, "too bright");
    }

    @Test
    void itGoesOutWithinThreeSecondsBeyondTheLongestStepUnlessItIsRenewed() {
        LaserLine laser = lit();
        for (int step = 0; step < 5; step++) {
            wires.sleepNanos(STEP_NANOS + Duration.ofSeconds(2).toNanos());
            laser.watch();
            laser.requireSafe();
        }
        assertThat(wires.lit).isTrue();

        wires.sleepNanos(STEP_NANOS + Duration.ofMillis(2900).toNanos());
        laser.watch();
        assertThat(wires.lit).isFalse();
        assertThat(laser.lapsed()).isTrue();
        assertThatThrownBy(laser::requireSafe).as("readings taken meanwhile").hasMessageContaining("went out");

        laser.on(STEP_NANOS);
        assertThat(wires.lit).as("a lapse is no trip").isTrue();
    }

    @Test
    void aLaserThatWasTurnedOffDoesNotLapseAndSoIsNotLitAgain() {
        LaserLine laser = lit();
        laser.off();
        wires.sleepNanos(10 * STEP_NANOS);
        laser.watch();

        assertThat(laser.lapsed()).isFalse();
    }

    @Test
    void onceClosedItStaysOffAndSpoilsTheCycleUnderWay() {
        LaserLine laser = lit();
        laser.close();

        assertThatThrownBy(laser::requireSafe).hasMessageContaining("stopping");
        assertRefusesToLight(laser, "stopping");
    }

    @Test
    void aPinThatFailsIsAFaultAndTurningOffNeverThrows() {
        LaserLine laser = new LaserLine(wires, null, latch(), wires);
        wires.broken = true;
        laser.off();

        assertRefusesToLight(laser, "cannot be turned on");
    }
}
