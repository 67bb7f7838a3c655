package org.specklet.app.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.specklet.app.fakes.FakeBench.A;
import static org.specklet.app.fakes.FakeBench.B;
import static org.specklet.app.fakes.FakeBench.STRANGER;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Threshold;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.result.Result;

class DeviceTest {
    private static SteppedDevice running(boolean objects) {
        return new SteppedDevice(objects).reach(DeviceState.RUNNING);
    }

    @Test
    void aPatternWaitsForTheFirstProbesAndTheSnapshotHoldsItsWholeCycle() {
        try (SteppedDevice rig = new SteppedDevice(false)) {
            assertThat(rig.device.health().state()).isEqualTo(DeviceState.STARTING);
            Result result = rig.finish(rig.device.classify(B));

            DeviceSnapshot now = rig.device.snapshot();
            assertThat(result.label()).isEqualTo("b").isEqualTo(rig.gate);
            assertThat(now.recent()).containsExactly(result);
            assertThat(now.latest().result()).isEqualTo(result);
            assertThat(now.latest().input()).isEqualTo(B);
            assertThat(now.health().results()).isEqualTo(1);
            assertThat(rig.ready).isTrue();
        }
    }

    @Test
    void aKnockDuringACycleNeverBecomesAStaleLabel() {
        try (SteppedDevice rig = running(false)) {
            rig.bench.driftTo(0.5);
            Result result = rig.finish(rig.device.classify(A));

            assertThat(result.label()).isEqualTo("a");
            assertThat(result.model()).isNotEqualTo(rig.models.original().id());
        }
    }

    @Test
    void anObjectThatComesWhileTheModelIsStaleOrThatMovesGetsNoLabelAndNoGate() {
        try (SteppedDevice rig = running(true)) {
            rig.beam.objectStays = false;
            assertThat(rig.pass(A).reason()).isEqualTo(Reason.OBJECT_MOVED);
            assertThat(rig.gate).isNull();

            rig.beam.objectStays = true;
            rig.healers.healable = false;
            rig.bench.driftTo(0.5);
            rig.bench.clock.pass(Duration.ofSeconds(6));
            rig.stepUntil(() -> rig.device.health().alarm() != null);
            assertThat(rig.pass(A).reason()).isEqualTo(Reason.DRIFT);
            assertThat(rig.gate).isNull();
            assertThat(rig.ready).isFalse();
            assertThat(rig.bench.lit).as("the laser rests until a person comes").isFalse();
        }
    }

    @Test
    void withNoSensorItNeverCalibratesUnasked() {
        try (SteppedDevice rig = running(true)) {
            rig.beam.sensed = false;
            rig.bench.driftTo(0.5);
            rig.bench.clock.pass(Duration.ofSeconds(6));
            assertThat(rig.reach(DeviceState.DEGRADED).pass(A).label()).isNull();
            assertThat(rig.healers.healings).hasValue(0);

            assertThat(rig.finish(rig.device.recalibrate())).contains("is in use");
            assertThat(rig.pass(A).label()).isEqualTo("a");
        }
    }

    @Test
    void aHealedModelThatDoesNotFitTheObjectsIsWithheldWithAnAlarm() {
        try (SteppedDevice rig = running(true)) {
            rig.knock();
            IntStream.range(0, 7).forEach(object -> rig.pass(STRANGER));

            assertThat(rig.pass(A).reason()).isEqualTo(Reason.MODEL_MISFIT);
            assertThat(rig.gate).isNull();
            assertThat(rig.reach(DeviceState.DEGRADED).device.health().alarm()).contains("does not fit");
        }
    }

    @Test
    void aMisfitGivesWayToItsHealersSecondOpinion() {
        try (SteppedDevice rig = running(true)) {
            rig.knock();
            Model better = rig.bench.model();
            rig.healers.secondOpinion = cycles -> cycles.size() == 7 ? better : null;
            IntStream.range(0, 7).forEach(object -> rig.pass(STRANGER));
            rig.stepUntil(() -> rig.device.model().equals(better));

            assertThat(rig.reach(DeviceState.RUNNING).pass(A).label()).isEqualTo("a");
            assertThat(rig.models.healed).endsWith(better);
        }
    }

    @Test
    void aProvenModelThatRejectsMostInputsRaisesAnAlarmAndGoesOnLabelling() {
        try (SteppedDevice rig = running(true)) {
            IntStream.range(0, 16).forEach(object -> rig.pass(STRANGER));

            assertThat(rig.device.health().alarm()).contains("Most inputs get no label");
            assertThat(rig.pass(A).label()).isEqualTo("a");
        }
    }

    @Test
    void aFaultShowsNoOldLightLevelAndRefusesJobs() {
        try (SteppedDevice rig = running(false)) {
            assertThat(rig.device.health().lightLevel()).isCloseTo(1, within(0.01f));
            rig.bench.fault = new BenchFault(Reason.NO_LIGHT, "Blocked.");

            assertThat(rig.finish(rig.device.classify(A)).reason()).isEqualTo(Reason.NO_LIGHT);
            assertThat(rig.reach(DeviceState.FAULT).device.health().fields())
                    .containsEntry("light_level", null)
                    .containsEntry("field_correlation", null);
            assertThatThrownBy(() -> rig.finish(rig.device.recalibrate())).hasMessageEndingWith("Blocked.");
        }
    }

    @Test
    void aPauseDarkensTheBenchBeforeItsReplyAndAnswersWhatWaits() {
        try (SteppedDevice rig = running(false)) {
            rig.finish(rig.device.classify(A));
            List<CompletableFuture<Result>> waiting =
                    Stream.generate(() -> rig.device.classify(A)).limit(17).toList();
            CompletableFuture<Boolean> litAtReply = rig.device.pause().thenApply(reply -> rig.bench.lit);
            rig.step();

            assertThat(litAtReply).isCompletedWithValue(false);
            assertThat(waiting).allMatch(CompletableFuture::isCompletedExceptionally);
            assertThat(rig.gate).isNull();
            assertThatThrownBy(() -> rig.finish(rig.device.recalibrate())).hasMessageContaining("paused");

            rig.finish(rig.device.resume());
            assertThat(rig.reach(DeviceState.RUNNING).bench.lit).isTrue();
            assertThat(rig.rememberedPauses).containsExactly(true, false);
        }
    }

    @Test
    void aStalledWriterRaisesAnAlarmStarvesTheWatchdogAndInTheEndDarkensTheBench() {
        try (SteppedDevice rig = running(true)) {
            rig.card.acquireUninterruptibly();
            rig.waitingObjects = 1;
            rig.stepUntil(rig.card::hasQueuedThreads);
            rig.wallClock.pass(Duration.ofSeconds(6));
            int heartbeats = rig.heartbeats;

            assertThat(rig.reach(DeviceState.FAULT).device.health().alarm()).contains("Results cannot be written");
            assertThat(rig.bench.lit).as("there is still room for results").isTrue();
            rig.waitingObjects = 1000;
            rig.stepUntil(() -> rig.waitingObjects == 0);
            assertThat(rig.bench.lit).isFalse();
            assertThat(rig.heartbeats).isEqualTo(heartbeats);

            rig.card.release();
            assertThat(rig.reach(DeviceState.RUNNING).device.health().alarm()).isNull();
            assertThat(rig.heartbeats).isGreaterThan(heartbeats);
        }
    }

    @Test
    void aBenchThreadThatHasHungIsReportedWithoutItsHelp() {
        try (SteppedDevice rig = running(false)) {
            rig.bench.unattended = true;

            assertThat(rig.device.health().state()).isEqualTo(DeviceState.FAULT);
            assertThat(rig.device.health().alarm()).contains("hung");
        }
    }

    @Test
    void aHealingThatIsNotSavedAtOnceIsSavedAtTheStop() {
        SteppedDevice rig = running(false);
        try (rig) {
            rig.knock();
            rig.knock();
            assertThat(rig.models.healed).hasSize(1);
        }
        assertThat(rig.models.healed).hasSize(2).endsWith(rig.device.model());
    }

    @Test
    void theBenchThreadDoesNotHashAModelThatWasNotSaved() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (SteppedDevice rig = running(false)) {
            rig.knock();
            int modelBytes = 2_000_000;
            rig.healers.names = List.of("a", "b", "c".repeat(modelBytes));
            rig.bench.driftTo(0.5);
            rig.bench.clock.pass(Duration.ofSeconds(6));
            Model before = rig.device.model();
            long mostBytes = 0;
            while (rig.device.model().equals(before)) {
                long bytes = threads.getCurrentThreadAllocatedBytes();
                rig.step();
                mostBytes = Math.max(mostBytes, threads.getCurrentThreadAllocatedBytes() - bytes);
            }

            assertThat(rig.models.healed).hasSize(1);
            assertThat(mostBytes).isLessThan(modelBytes / 4);
        }
    }

    @Test
    void anOpaqueObjectIsLabelledOnceTheEmptyBeamReadsNormallyAndAStopMeanwhileLosesNoResult() {
        SteppedDevice rig = running(true);
        try (rig) {
            rig.bench.opaque = true;
            assertThat(rig.pass(A).label()).isEqualTo("a");

            rig.beam.occupied = true;
            rig.waitingObjects++;
            rig.step();
        }
        assertThat(rig.results).extracting(Result::reason).containsExactly(null, Reason.NO_LIGHT);
    }

    @Test
    void aFaultDuringAHealingFailsItAndItIsTriedAgain() {
        try (SteppedDevice rig = running(false)) {
            rig.healers.whileHealing = progress -> {
                rig.healers.whileHealing = next -> {};
                rig.bench.fault = new BenchFault(Reason.DETECTOR_FAULT, "Loose wire.");
            };
            rig.bench.driftTo(0.5);
            rig.bench.clock.pass(Duration.ofSeconds(6));
            rig.stepUntil(() -> rig.device.health().alarm() != null);
            assertThat(rig.device.health().alarm()).isEqualTo("Healing failed: Loose wire.");

            rig.bench.fault = null;
            rig.bench.clock.pass(Duration.ofSeconds(2));
            assertThat(rig.finish(rig.device.classify(A)).label()).isEqualTo("a");
        }
    }

    @Test
    void aCalibrationSliceThatAnObjectWalkedIntoIsShownAgain() {
        try (SteppedDevice rig = running(true)) {
            CompletableFuture<String> reply = rig.device.recalibrate();
            rig.reach(DeviceState.RETRAINING);
            assertThatThrownBy(() -> rig.finish(rig.device.rollBack())).hasMessageContaining("is retraining");
            rig.bench.fault = new BenchFault(Reason.NO_LIGHT, "Dark.");
            rig.bench.beforeFault = () -> {
                rig.bench.fault = null;
                rig.beam.arrivals++;
            };

            assertThat(rig.finish(reply)).contains("is in use");
            assertThat(rig.beam.arrivals).isEqualTo(1);
        }
    }

    @Test
    void aHealerThatRunsOutOfMemoryLeavesTheModelInUse() {
        try (SteppedDevice rig = running(false)) {
            rig.healers.whileHealing = progress -> {
                throw new OutOfMemoryError();
            };

            assertThatThrownBy(() -> rig.finish(rig.device.recalibrate())).hasMessageContaining("Raise -Xmx");
            assertThat(rig.finish(rig.device.classify(A)).label()).isEqualTo("a");
        }
    }

    @Test
    void whatTheBenchCannotShowOrRunIsRefusedAtOnce() {
        try (SteppedDevice patterns = running(false);
                SteppedDevice objects = running(true)) {
            assertThatThrownBy(patterns.device.classify(Pattern.ones(3))::join).hasMessageContaining("has 3 values");
            assertThatThrownBy(objects.device.classify(A)::join).hasMessageContaining("cannot show a pattern");
            assertThatThrownBy(patterns.device.install(objects.device.model())::join)
                    .hasMessageContaining("does not fit");
        }
    }

    @Test
    void aTruthTableWhoseSumComesNearItsBoundIsCheckedAndGivesNoWrongBit() {
        try (SteppedDevice rig = running(false)) {
            Model sound = rig.bench.model();
            SparseLayer comparator = SparseLayer.of(
                    8,
                    List.of(new SparseLayer.Unit(new int[] {0}, new float[] {1}, 0)),
                    SparseLayer.Output.BIT,
                    List.of(new Threshold(0.5f, Float.POSITIVE_INFINITY, false, 0.2f)));
            Dataset table = new Dataset(List.of(new Sample(A, "1", null), new Sample(B, "0", null)));
            rig.finish(rig.device.install(new Model(
                    sound.bench(),
                    sound.plan(),
                    new Network(Transform.NONE, List.of(comparator), new Bits(List.of("out"))),
                    new Recipe("fake", Map.of(), table),
                    sound.probes(),
                    null)));
            rig.healers.healable = false;
            assertThat(rig.finish(rig.device.classify(A)).label()).isEqualTo("1");

            rig.bench.brightInput = 0.45;
            assertThat(rig.finish(rig.device.classify(A)).reason()).isEqualTo(Reason.DRIFT);
        }
    }
}
