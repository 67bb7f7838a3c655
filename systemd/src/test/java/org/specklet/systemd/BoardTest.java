package org.specklet.systemd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.rig.Configs;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Picture;
import org.specklet.simulator.shapes.Shapes;

/** The packaged program with no [simulator], on an ARM64 Java, through Pi4J's providers and spidev. Only the kernel is a stand-in. */
@Tag("system")
@Timeout(300)
class BoardTest extends Unpacked {
    private static final Path ARM64 = ROOT.resolve("systemd/target/arm64");
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int LASER = 17;
    private static final int INTERLOCK = 27;
    private static final int SENSOR = 23;
    private static final int GATE = 25;
    private static final int READY = 26;

    @BeforeAll
    static void makeRoot() throws Exception {
        Process make = new ProcessBuilder(
                        ROOT.resolve("systemd/src/test/sh/make-arm64-root").toString(), ARM64.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(make.getInputStream().readAllBytes(), UTF_8);
        assertThat(make.waitFor()).as(output).isZero();
    }

    /** Serves the chips of bench.toml, and writes pi.toml: the same file without its simulator. */
    private ShimmedKernel kernel() throws IOException {
        String config = Files.readString(folder.resolve("bench.toml"));
        Files.writeString(folder.resolve("pi.toml"), config.substring(0, config.indexOf("[simulator]")));
        return new ShimmedKernel(
                Configs.load(folder.resolve("bench.toml"), List.of("device.state_dir=" + folder.resolve("chips"))),
                folder.resolve("kernel"));
    }

    private ProcessBuilder onPi(String arguments) {
        ProcessBuilder builder = specklet(arguments + " --config pi.toml");
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        ARM64.toString(),
                        "SHIM_SOCKET",
                        folder.resolve("kernel").toString()));
        return builder;
    }

    private static void awaitLaser(ShimmedKernel kernel, boolean lit) {
        await().atMost(PATIENCE).until(() -> kernel.world.isLaserLit() == lit);
    }

    @Test
    void anAd7606TakesOneTransferAndThreePinCallsForAScanAndShiftRegistersOneForAMask() throws Exception {
        trainDigits();
        edit(
                folder.resolve("bench.toml"),
                "chip = \"mcp3208\"",
                "chip = \"ad7606\"\nconvert_pin = 5\nbusy_pin = 6\nreset_pin = 13");
        try (ShimmedKernel kernel = kernel()) {
            String results = finish(onPi("run --model digits.model --inputs test.csv --print"));
            assertThat(results).doesNotContain("simulated");
            assertThat(rightDigits(results)).as(results).isGreaterThan(26);
            assertThat(kernel.world.isLaserLit()).isFalse();
            long exposures = kernel.calls(ShimmedKernel.Request.SET, 23) / 2;
            long scans = exposures + 32 * kernel.world.board().pin(LASER).risingEdges();
            assertThat(exposures).isGreaterThan(30 * 2);
            assertThat(kernel.calls(ShimmedKernel.Request.SPI, 1)).as("masks").isEqualTo(exposures);
            assertThat(kernel.calls(ShimmedKernel.Request.SPI, 0)).as("scans").isEqualTo(scans);
            assertThat(kernel.calls(ShimmedKernel.Request.SET, 5) / 2)
                    .as("CONVST pulses")
                    .isEqualTo(scans);
            assertThat(kernel.calls(ShimmedKernel.Request.GET, 6)).as("BUSY").isEqualTo(scans);
        }
    }

    @Test
    void theReferenceBenchSortsObjectsAndADeadDevicePassesNothing() throws Exception {
        finish(specklet("init lcd --out bench.toml"));
        edit(
                folder.resolve("bench.toml"),
                "[modulator]",
                "[[output]]\npin = 25\npass = 'coin'\npulse_ms = 60000\n[modulator]");
        finish(specklet("shapes --count 120 --out parts"));
        finish(specklet("record --config bench.toml --inputs parts --out parts.rec"));
        finish(specklet("train classifier --recording parts.rec --starts 1 --steps 30 --no-report --out parts.model"));
        try (ShimmedKernel kernel = kernel()) {
            Path printed = folder.resolve("printed");
            Process device = start(onPi("run --model parts.model --print").redirectOutput(printed.toFile()));
            await().atMost(PATIENCE).until(() -> kernel.world.isPinHigh(READY));

            for (int part : new int[] {0, 1, 2, 6}) {
                LabelledPicture object = Shapes.draw(part, 1);
                int before = labels(Files.readString(printed)).size();
                carry(kernel, object.picture());
                await().atMost(PATIENCE).until(() -> Files.readAllLines(printed).size() > before);
                carry(kernel, null);

                assertThat(labels(Files.readString(printed))).as(log()).endsWith(object.label());
                assertThat(kernel.world.isPinHigh(GATE))
                        .isEqualTo(object.label().equals("coin"));
            }

            device.destroyForcibly().waitFor();
            assertThat(List.of(LASER, GATE, READY)).allMatch(kernel.world::isPinHigh);
            finish(onPi("laser-off"));
            assertThat(List.of(LASER, GATE, READY)).noneMatch(kernel.world::isPinHigh);
        }
    }

    /** Puts an object in the beam, or takes it away, while no call is being served. */
    private static void carry(ShimmedKernel kernel, Picture object) {
        synchronized (kernel) {
            if (object != null) {
                kernel.world.placePicture(object);
            } else {
                kernel.world.placeObject(null);
            }
            kernel.world.drivePin(SENSOR, object != null);
        }
    }

    @Test
    void aReceptronRunsOverI2cAndGpioAndItsLaserIsOffAfterASignalOrABriefInterlock() throws Exception {
        Files.writeString(
                folder.resolve("bench.toml"),
                finish(specklet("init receptron"))
                        .replace("20000", "200")
                        .replace(
                                "chip = \"mcp3208\"\nbus = 0\nchip_select = 0",
                                "chip = \"ads1115\"\n[[detector.adc]]\nchip = \"ads1115\"\naddress = 0x49\n[[output]]\npin = 5"));
        Files.writeString(folder.resolve("rows.csv"), "0,0,0,1\n0,1,1,0\n1,1,1,0\n1,1,1,1\n");
        finish(specklet("train receptron --config bench.toml --expression a^b^c^d --no-report --out parity.model"));
        try (ShimmedKernel kernel = kernel()) {
            assertThat(labels(finish(onPi("run --model parity.model --inputs rows.csv --print"))))
                    .containsExactly("1", "0", "1", "0");
            assertThat(kernel.world.board().pin(5).risingEdges()).isEqualTo(2);

            Process signalled = start(onPi("run --model parity.model"));
            awaitLaser(kernel, true);
            signalled.destroy();
            signalled.waitFor();
            assertThat(kernel.world.isLaserLit()).isFalse();

            start(onPi("run --model parity.model"));
            awaitLaser(kernel, true);
            // Too brief for a look at the level: only the edge event can tell.
            synchronized (kernel) {
                kernel.world.drivePin(INTERLOCK, true);
                kernel.world.drivePin(INTERLOCK, false);
            }
            awaitLaser(kernel, false);
            Path state = folder.resolve("specklet")
                    .resolve(Configs.load(folder.resolve("pi.toml"), List.of()).get(DeviceKeys.ID));
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(state.resolve("laser-trip.json"))
                            .content()
                            .contains("interlock"));
        }
    }
}
