package org.specklet.endtoend.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.specklet.app.device.Device;
import org.specklet.app.device.DeviceState;
import org.specklet.app.device.IdleStrategy;
import org.specklet.app.input.Doorbell;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.model.Model;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.station.demo.EmbeddedBroker;

class ThreadsTest extends CliTestBase {
    @Test
    void theLaserGoesOutWhenTheBenchThreadHangs() {
        try (Session session = Benches.session(cli.config(PHOTODIODES, "simulator.realtime=true"));
                Device device = session.open(Model.load(Digits.model()), null, null, results -> {})) {
            device.run(1, IdleStrategy.of(session.rig(), new Doorbell()), () -> {
                if (device.health().state() == DeviceState.RUNNING) {
                    assertThat(session.rig().simulation().isLaserLit()).isTrue();
                    await().atMost(Duration.ofSeconds(30))
                            .until(() -> device.health().state() == DeviceState.FAULT);
                    assertThat(session.rig().simulation().isLaserLit()).isFalse();
                    assertThat(device.health().alarm()).contains("hung");
                    device.stop();
                }
            });
        }
    }

    @Test
    void aRunThatHealedAndPublishedLeavesNoThreadBehind() {
        Path model = Digits.model();
        try (EmbeddedBroker broker = EmbeddedBroker.start()) {
            ThreadGroup group = new ThreadGroup("run");
            CompletableFuture<Cli.Outcome> run = CompletableFuture.supplyAsync(
                    () -> cli.run(
                            "run",
                            "--config",
                            PHOTODIODES,
                            "--model",
                            model,
                            "--inputs",
                            Digits.test(),
                            Cli.set("simulator.decorrelation=0.5", "mqtt.broker=" + broker.uri())),
                    task -> new Thread(group, task, "bench").start());
            assertThat(run.join().succeeded().err()).contains("replaces");

            // A pool counts as ended just before its last thread does.
            await().atMost(Duration.ofSeconds(5))
                    .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                            .filteredOn(thread -> group.equals(thread.getThreadGroup()))
                            .extracting(Thread::getName)
                            .isEmpty());
        }
    }
}
