package org.specklet.app.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.app.fakes.FakeBeam;
import org.specklet.app.fakes.FakeBench;
import org.specklet.app.fakes.Policies;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;

class LightWatchTest {
    private final FakeBeam beam = new FakeBeam();
    private FakeBench bench;
    private LightWatch light;

    private void watch(boolean objects, double noise) {
        bench = new FakeBench(objects);
        bench.noise = noise;
        light = new LightWatch(bench, bench.clock, beam, Policies.standard(true));
        light.watch(bench.model().probes());
    }

    /** Lets time pass, and does whatever is then due. */
    private void after(Duration span) {
        bench.clock.pass(span);
        for (int steps = 0; light.tend(); steps++) {
            assertThat(steps).as("the watch comes to rest").isLessThan(2000);
        }
    }

    private void start(boolean objects) {
        watch(objects, 0.01);
        after(Duration.ZERO);
        assertThat(light.trusted()).isTrue();
    }

    @Test
    void nothingIsTrustedBeforeTheProbesAreRead() {
        watch(false, 0.01);
        assertThat(bench.lit).isFalse();
        assertThat(light.tend()).isTrue();

        assertThat(bench.lit).isTrue();
        assertThat(light.trusted()).isFalse();
        assertThat(light.distrusted()).isFalse();
    }

    @Test
    void theLaserIsNotLitWhileAnObjectStandsInTheBeam() {
        watch(true, 0.01);
        beam.occupied = true;
        after(Duration.ofSeconds(1));

        assertThat(bench.lit).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"0.995, FRESH, true", "0.965, AGEING, true", "0.9, STALE, false", "0, STALE, false"})
    void driftIsMeasuredAndJudged(double correlation, Freshness verdict, boolean trusted) {
        start(false);
        bench.driftTo(correlation);
        after(Duration.ofSeconds(6));

        assertThat(light.freshness()).isEqualTo(verdict);
        assertThat(light.trusted()).isEqualTo(trusted);
    }

    @Test
    void noiseDoesNotLowerTheCorrelationNorHideDrift() {
        watch(false, 0.3);
        double sum = 0;
        for (int probes = 0; probes < 50; probes++) {
            after(Duration.ofSeconds(6));
            assertThat(light.freshness()).isEqualTo(Freshness.FRESH);
            sum += light.fieldCorrelation();
        }
        assertThat(sum / 50).isGreaterThan(0.997);
        assertThat(IntStream.range(0, 200).filter(input -> light.confirm()).count())
                .isGreaterThan(196);

        bench.driftTo(0.9);
        after(Duration.ofSeconds(6));
        float noisy = light.fieldCorrelation();
        bench.noise = 0;
        after(Duration.ofSeconds(6));
        assertThat(noisy).isLessThan(0.95f).isCloseTo(light.fieldCorrelation(), within(0.015f));
    }

    @Test
    void quietProbesTakeOnePassAndAtMostATenthOfTheTime() {
        start(false);
        long before = bench.exposures;
        after(Duration.ofSeconds(4));
        assertThat(bench.exposures).isEqualTo(before);

        after(Duration.ofSeconds(2));
        assertThat(bench.exposures - before).isEqualTo(32);
    }

    @Test
    void aKnockBetweenTwoPassesIsNotTakenForNoise() {
        watch(false, 0.01);
        bench.afterEachRead = () -> {
            bench.afterEachRead = () -> {};
            bench.driftTo(0.8);
        };
        after(Duration.ZERO);

        assertThat(light.freshness()).isEqualTo(Freshness.STALE);
    }

    @Test
    void theGuardCatchesAKnockBeforeTheNextProbes() {
        start(false);
        assertThat(light.confirm()).isTrue();
        bench.driftTo(0.8);

        assertThat(light.confirm()).isFalse();
        assertThat(light.trusted()).isFalse();
    }

    @Test
    void betweenObjectsTheGuardRunsByItself() {
        start(true);
        bench.driftTo(0.8);
        after(Duration.ofMillis(150));

        assertThat(light.freshness()).isEqualTo(Freshness.STALE);
    }

    @Test
    void aCreepBetweenObjectsCallsForProbesAndCostsNoLabels() {
        start(true);
        bench.power = 1.07;
        bench.clock.pass(Duration.ofMillis(150));

        light.tend();

        assertThat(light.settled()).isFalse();
        assertThat(light.trusted()).isTrue();
    }

    @Test
    void aStepInPowerIsBelievedAfterANewDarkLevelAndScaledAway() {
        start(false);
        bench.power = 0.5;
        after(Duration.ofSeconds(6));

        assertThat(bench.darkLevels).isEqualTo(2);
        assertThat(light.trusted()).isTrue();
        assertThat(light.inverseLightLevel()).isCloseTo(2, within(0.02f));
    }

    @Test
    void theDarkLevelIsRenewedOnItsPeriod() {
        start(false);
        after(Duration.ofSeconds(599));
        assertThat(bench.darkLevels).isEqualTo(1);
        after(Duration.ofSeconds(2));
        assertThat(bench.darkLevels).isEqualTo(2);
    }

    @Test
    void aSliceThatAnObjectWalkedIntoDoesNotCount() {
        start(true);
        bench.power = 0.01;
        bench.afterEachRead = () -> {
            bench.afterEachRead = () -> {};
            bench.power = 1;
            beam.arrivals++;
        };
        after(Duration.ofSeconds(6));

        assertThat(light.fieldCorrelation()).isGreaterThan(0.998f);
        assertThat(bench.darkLevels).isEqualTo(1);
    }

    @Test
    void withNoSensorThereIsNoLabelOnceTheProbesStopMatching() {
        beam.sensed = false;
        start(true);
        bench.driftTo(0.9);
        after(Duration.ofSeconds(6));
        assertThat(light.trusted()).isFalse();
        assertThat(light.alarm()).as("it may be an object that passes").isNull();

        after(Duration.ofSeconds(15));
        assertThat(light.alarm()).contains("no sensor", "recalibrate");
    }

    @Test
    void objectsThatKeepTheProbesOutEndTheTrust() {
        start(true);
        beam.occupied = true;
        after(Duration.ofSeconds(299));
        assertThat(light.trusted()).isTrue();
        after(Duration.ofSeconds(2));
        assertThat(light.trusted()).isFalse();
        assertThat(light.alarm()).contains("drift.blind_limit_s");

        beam.occupied = false;
        after(Duration.ZERO);
        assertThat(light.trusted()).isTrue();
    }

    @Test
    void aFaultKeepsTheLaserOffButForARetryEachSecond() {
        start(false);
        bench.fault = new BenchFault(Reason.DETECTOR_FAULT, "No ADC.");
        after(Duration.ofSeconds(6));
        assertThat(bench.lit).isFalse();
        assertThat(light.alarm()).isEqualTo("No ADC.");

        after(Duration.ofMillis(900));
        assertThat(light.failures()).isEqualTo(1);
        after(Duration.ofMillis(200));
        assertThat(light.failures()).isEqualTo(2);
        assertThat(bench.lit).isFalse();

        bench.fault = null;
        bench.clock.pass(Duration.ofSeconds(2));
        assertThat(light.tend()).isTrue();
        assertThat(light.usable()).as("a lit laser alone proves nothing").isFalse();
        after(Duration.ZERO);
        assertThat(light.trusted()).isTrue();
    }

    @Test
    void aTripIsNoticedEvenWhileAnObjectStandsInTheBeam() {
        start(true);
        beam.occupied = true;
        bench.tripped = true;
        after(Duration.ZERO);

        assertThat(light.fault().reason()).isEqualTo(Reason.LASER_TRIPPED);
        assertThat(bench.lit).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"SATURATED, 1", "NO_LIGHT, 1", "DETECTOR_FAULT, 2", "LASER_TRIPPED, 2"})
    void afterAFaultInOneCycleTheBenchIsCheckedBeforeTheNext(Reason reason, int darkLevels) {
        start(false);
        light.report(new BenchFault(reason, "Once."));
        assertThat(light.settled()).isFalse();

        after(Duration.ofSeconds(2));
        assertThat(light.trusted()).isTrue();
        assertThat(bench.darkLevels).isEqualTo(darkLevels);
    }

    @Test
    void anObjectThatDarkensAProbeIsNoFault() {
        start(true);
        bench.fault = new BenchFault(Reason.NO_LIGHT, "Dark.");
        bench.beforeFault = () -> {
            bench.fault = null;
            beam.arrivals++;
        };
        after(Duration.ofSeconds(6));

        assertThat(light.failures()).isZero();
        assertThat(light.trusted()).isTrue();
    }
}
