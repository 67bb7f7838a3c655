package org.specklet.app.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.specklet.app.fakes.FakeBench;
import org.specklet.core.JobException;
import org.specklet.core.Threads;
import org.specklet.core.model.Model;
import org.specklet.core.result.Result;

class StoppingTest {
    private final SteppedDevice rig = new SteppedDevice(false).reach(DeviceState.RUNNING);

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void aStopDarkensTheBenchAndAnswersEveryCommandThatWaits() {
        CompletableFuture<Result> pattern = rig.device.classify(FakeBench.A);
        CompletableFuture<String> job = rig.device.recalibrate();
        CompletableFuture<String> pause = rig.device.pause();
        rig.close();

        assertThat(rig.bench.lit).isFalse();
        assertThat(rig.device.health().state()).isEqualTo(DeviceState.STOPPED);
        assertThat(pattern).isCompletedExceptionally();
        assertThat(job).isCompletedExceptionally();
        assertThat(pause).as("it was accepted, and a restart remembers it").isCompleted();
        assertThat(rig.device.classify(FakeBench.A)).isCompletedExceptionally();
    }

    @Test
    void aResumeThatIsRefusedLeavesThePauseRemembered() {
        rig.finish(rig.device.pause());
        rig.device.stop();

        assertThat(rig.device.resume()).isCompletedExceptionally();
        assertThat(rig.rememberedPauses).containsExactly(true);
    }

    @Test
    void aLongHealingIsCancelledAndJoinedAndThePatternThatWaitedIsAnswered() {
        AtomicReference<Thread> healer = new AtomicReference<>();
        rig.healers.whileHealing = progress -> {
            healer.set(Thread.currentThread());
            while (true) {
                progress.report("Learning", 0, 1);
                LockSupport.parkNanos(1_000_000);
            }
        };
        rig.bench.driftTo(0.5);
        CompletableFuture<Result> pattern = rig.device.classify(FakeBench.A);
        rig.stepUntil(() -> healer.get() != null);
        rig.close();

        assertThat(pattern).isCompletedExceptionally();
        assertThat(rig.device.health().alarm())
                .as("a healing that the stop ended has not failed")
                .isNull();
        assertThat(Threads.join(healer.get(), Duration.ofSeconds(10))).isTrue();
    }

    @Test
    void anInstallThatIsBeingStoredAtTheStopIsReportedAsDone() {
        Model candidate = rig.bench.model();
        AtomicBoolean storing = new AtomicBoolean();
        rig.models.whileInstalling = () -> {
            storing.set(true);
            await().until(() -> rig.device.health().state() == DeviceState.STOPPED);
        };
        CompletableFuture<String> reply = rig.device.install(candidate);
        rig.stepUntil(storing::get);
        rig.close();

        assertThat(rig.models.base()).isSameAs(candidate);
        assertThat(reply).isCompletedWithValue("Model " + candidate.id() + " is in use.");
    }

    @Test
    void anInstallThatTheStopCutsShortIsReportedAsFailedAndStoresNothing() {
        CompletableFuture<String> reply = rig.device.install(rig.bench.model());
        rig.reach(DeviceState.RETRAINING).close();

        assertThat(reply).isCompletedExceptionally();
        assertThat(rig.models.base()).isSameAs(rig.models.original());
    }

    @Test
    void aWriterThatFailsLeavesNoCommandWaiting() {
        rig.cardFailure = new JobException("The card is gone.");
        CompletableFuture<Result> pattern = rig.device.classify(FakeBench.A);
        rig.stepUntil(() -> rig.gate != null);

        assertThatThrownBy(rig::close).hasMessage("The card is gone.");
        assertThat(pattern).isCompletedExceptionally();
    }
}
