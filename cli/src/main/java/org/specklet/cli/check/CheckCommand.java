package org.specklet.cli.check;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.gate.GateRule;
import org.specklet.app.publish.Publisher;
import org.specklet.app.rig.DmdWiring;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.RandomMasks;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.InputPin;
import org.specklet.core.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The bring-up tool. Each step runs only if those that it relies on have passed. */
@Command(
        name = "check",
        description = "Tests the wiring, the light and the broker, and says what to change. It turns the laser on.",
        footer = {
            "%nExamples:",
            "  specklet check --config bench.toml",
            "  specklet check --config bench.toml --model belt.model",
            "  specklet check --config bench.toml --live"
        })
public final class CheckCommand implements Runnable {
    /** Outlasts liquid crystal and most shutters. */
    private static final long LONG_WAIT_NANOS = 200_000_000;

    /** The share of full scale below which there is no light to speak of. */
    private static final double MIN_LIGHT = 0.001;

    @Mixin
    private ConfigOptions options;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "Time this model's exposures. By default device.model, once that file exists.")
    private @Nullable Path modelFile;

    @Option(
            names = "--exposures",
            paramLabel = "E",
            description = "Time this many instead. With no model either, 16, or 1 for a camera.")
    private @Nullable Integer exposures;

    @Option(names = "--live", description = "Show moving bars for aligning the optics, until Ctrl-C.")
    private boolean live;

    @Option(names = "--count", paramLabel = "N", description = "With --live, stop after this many refreshes.")
    private long refreshes = Long.MAX_VALUE;

    private int failures;

    @Override
    public void run() {
        Config config = options.load();
        Publisher.check(config);
        List<GateRule> gates = GateRule.all(config);
        if (modelFile != null && exposures != null) {
            throw new InputException(
                    "--model and --exposures both say how many exposures to time. Give one of the two.");
        }
        ExposurePlan usualPlan = RandomMasks.plan(Rig.spec(config), exposures);
        try (Rig rig = Benches.open(config)) {
            long settleNanos = rig.bench().settings().settleNanos();
            BareBench bench = new BareBench(rig);
            if (live) {
                LiveBars.show(bench, settleNanos, refreshes);
                return;
            }
            report(Finding.ok("bench", config.simulated() ? "simulated" : "real"));
            try {
                if (checkLight(config, rig, bench, settleNanos)) {
                    ExposurePlan plan = requireNonNullElse(modelsPlan(config), usualPlan);
                    new PaceChecks(config, rig, plan).findings(gates).forEach(this::report);
                }
            } catch (BenchFault | BusException fault) {
                report(Finding.fail("bench", "stopped", String.valueOf(fault.getMessage())));
            }
        }
        if (config.has(MqttKeys.BROKER)) {
            try {
                report(Finding.ok("broker", Publisher.proveDelivery(config)));
            } catch (JobException e) {
                report(Finding.fail("broker", "no delivery", String.valueOf(e.getMessage())));
            }
        }
        if (failures > 0) {
            throw new JobException(failures + (failures == 1 ? " check" : " checks") + " failed.");
        }
    }

    /** Null if there is no model to time, or if it does not suit the bench and its gates. */
    private @Nullable ExposurePlan modelsPlan(Config config) {
        Path file = modelFile != null ? modelFile : config.find(DeviceKeys.MODEL);
        if (exposures != null || file == null || (modelFile == null && Files.notExists(file))) {
            return null;
        }
        try {
            Model model = Session.requireUsable(config, Rig.spec(config), Model.load(file), file.toString());
            report(Finding.ok("model", file + " suits the bench"));
            return model.plan();
        } catch (InputException e) {
            report(Finding.fail("model", "cannot run here", String.valueOf(e.getMessage())));
            return null;
        }
    }

    /** Says whether the light is sound enough to time a cycle. */
    private boolean checkLight(Config config, Rig rig, BareBench bench, long settleNanos) {
        DarkChecks.chips(rig.detector()).forEach(this::report);
        if (failures > 0 || !report(DarkChecks.darkLevel(bench))) {
            return false;
        }
        if (!rig.modulator().showsAnyPattern()) {
            report(Finding.ok("modulator", "holds exported frames, so no test pattern can be shown")
                    .warnIf(true, "`specklet record` and `specklet run` test its triggers and its light."));
            return false;
        }
        InputPin sensor = rig.objectSensor();
        if (sensor != null) {
            boolean active = sensor.isHigh() == config.get(DeviceKeys.ACTIVE_HIGH);
            report(Finding.ok("sensor", active ? "sees an object" : "sees an empty beam")
                    .failIf(
                            active,
                            "Empty the beam. If it is empty, check the sensor's power and object.active_high."));
        }
        double[] flicker = bench.isCamera() ? null : DarkChecks.flickerAmplitudes(bench);
        bench.light();
        DmdWiring dmd = DmdWiring.modulator(config);
        long longWaitNanos = longWaitNanos(bench, dmd, settleNanos);
        TimingChecks timing = new TimingChecks(bench, longWaitNanos);
        if (timing.light() < MIN_LIGHT) {
            return report(
                    Finding.fail(
                            "light",
                            "none reaches the detectors",
                            "Check the laser's power and its line, and that nothing blocks the beam. `check --live` helps to align it."));
        }
        if ((dmd != null && dmd.isVideo() && !report(timing.mirrorsHold())) || !report(timing.inStep())) {
            return false;
        }
        if (flicker != null) {
            report(timing.settling(settleNanos));
            report(DarkChecks.flicker(flicker, timing.light()));
        }
        new SpeckleChecks(bench, Math.min(longWaitNanos, Math.max(settleNanos, timing.advisedNanos())))
                .findings()
                .forEach(this::report);
        return failures == 0;
    }

    /** A wait after which the light has surely settled, and a triggered DMD is still lit. */
    private static long longWaitNanos(BareBench bench, @Nullable DmdWiring dmd, long settleNanos) {
        if (bench.isCamera()) {
            return settleNanos;
        }
        long longNanos = settleNanos + LONG_WAIT_NANOS;
        return dmd == null ? longNanos : Math.max(settleNanos, Math.min(longNanos, dmd.litNanos() / 3));
    }

    /** Says whether it passed. */
    private boolean report(Finding finding) {
        System.out.println(finding);
        failures += finding.level() == Finding.Level.FAIL ? 1 : 0;
        return finding.level() != Finding.Level.FAIL;
    }
}
