package org.specklet.endtoend.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.app.config.Config;
import org.specklet.app.device.DeviceState;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.Reason;
import org.specklet.core.pattern.Sample;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.simulator.Fault;

class FaultTest extends CliTestBase {
    private static final String NO_PROBES_MEANWHILE = "drift.probe_period_s=3600";
    private static final Sample ROW = Digits.TEST.samples().get(0);

    @ParameterizedTest
    @CsvSource({
        "photodiodes, ADC_UNPLUGGED, DETECTOR_FAULT, DETECTOR_FAULT",
        "photodiodes, ADC_STUCK, DETECTOR_FAULT, DETECTOR_FAULT",
        "photodiodes, TRANSFER_FAILED, MODULATOR_FAULT, DETECTOR_FAULT",
        "photodiodes, SATURATION, SATURATED, SATURATED",
        "photodiodes, BEAM_BLOCKED, NO_LIGHT, NO_LIGHT",
        "photodiodes, TRIGGER_LOST, MODULATOR_FAULT, MODULATOR_FAULT",
        "dmd, TRIGGER_LOST, MODULATOR_FAULT, MODULATOR_FAULT",
        "dmd, SEQUENCE_SLIP, MODULATOR_FAULT, MODULATOR_FAULT",
        "dmd, TRANSFER_FAILED, MODULATOR_FAULT, DETECTOR_FAULT"
    })
    void aFaultGivesNoLabelUntilItClears(String bench, Fault fault, Reason first, Reason standing) {
        assertWithheld(cli.config(Cli.example(bench), NO_PROBES_MEANWHILE), Digits.model(), fault, first, standing);
    }

    @Test
    void aDeadCameraGivesNoLabelUntilItIsBack() {
        Path config = cli.edited("camera", "256", "4");
        assertWithheld(
                cli.config(config),
                trainDigits(config, 4),
                Fault.CAMERA_DEAD,
                Reason.DETECTOR_FAULT,
                Reason.DETECTOR_FAULT);
    }

    @Test
    void aPanelThatLosesPowerGivesNoLabelUntilItHasBeenSetUpAgain() {
        Path config =
                cli.edited("lcd", "[object]\ntrigger_pin = 23", "#", "cell_mm =", "#", "inputs = 64", "inputs = 81");
        assertWithheld(
                cli.config(config, NO_PROBES_MEANWHILE),
                trainDigits(config, 16),
                Fault.PANEL_UNPOWERED,
                Reason.MODULATOR_FAULT,
                Reason.MODULATOR_FAULT);
    }

    /** A cycle meets the modulator first, and the checks that follow it meet the detector first. */
    private static void assertWithheld(Config config, Path model, Fault fault, Reason first, Reason standing) {
        try (LiveDevice live = new LiveDevice(config, model).reach(DeviceState.RUNNING)) {
            assertThat(live.classify(ROW.pattern()).label()).isEqualTo(ROW.label());
            live.world.inject(fault);
            Reason expected = first;
            for (Sample row : Digits.TEST.samples().subList(1, 4)) {
                Result result = live.classify(row.pattern());
                assertThat(result.label()).isNull();
                assertThat(result.reason()).as(result.detail()).isEqualTo(expected);
                expected = standing;
            }
            assertThat(live.reach(DeviceState.FAULT).device.health().alarm()).isNotBlank();
            await().until(() -> !live.world.isLaserLit());
            live.world.clear(fault);
            assertThat(live.reach(DeviceState.RUNNING).classify(ROW.pattern()).label())
                    .isEqualTo(ROW.label());
            assertThat(live.device.health().heals()).isZero();
        }
    }

    @Test
    void aFaultInTheMiddleOfAFileSpoilsOnlyItsOwnRows() {
        Path config = cli.edited(
                "photodiodes",
                "noise = 0.01",
                "[[simulator.fault]]\nkind = \"beam-blocked\"\nstart_s = 0.15\nlength_s = 2.5");
        List<Map<String, Object>> results = results(config, Digits.model(), Digits.test());
        assertThat(results).extracting(result -> result.get("reason")).contains("no_light");
        assertThat(Digits.accuracy(results, Digits.TEST)).isGreaterThan(0.85);
    }

    @Test
    void theLaserIsOffBeforeTheStartAndAfterTheStop() {
        try (Rig rig = Benches.open(cli.config(PHOTODIODES))) {
            assertThat(rig.simulation().isLaserLit()).isFalse();
        }
        LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model()).reach(DeviceState.RUNNING);
        assertThat(live.world.isLaserLit()).isTrue();
        live.close();
        assertThat(live.world.isLaserLit()).isFalse();
    }

    @Test
    void aTripOutlastsTheOpeningARestartAndResumeUntilItIsCleared() {
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model()).reach(DeviceState.RUNNING)) {
            live.world.inject(Fault.INTERLOCK_OPEN);
            assertThat(live.reach(DeviceState.FAULT).world.isLaserLit()).isFalse();
            live.world.clear(Fault.INTERLOCK_OPEN);
        }
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model()).reach(DeviceState.FAULT)) {
            assertThat(live.device.resume().join()).contains("the laser stays off");
            assertThat(live.classify(ROW.pattern()).reason()).isEqualTo(Reason.LASER_TRIPPED);
            assertThat(live.world.board().pin(17).risingEdges()).isZero();
            assertThat(cli.run("clear", "--config", PHOTODIODES).succeeded().err())
                    .contains("the interlock opened");
            assertThat(live.reach(DeviceState.RUNNING).classify(ROW.pattern()).label())
                    .isEqualTo(ROW.label());
        }
    }
}
