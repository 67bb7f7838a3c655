package org.specklet.cli.check;

import org.specklet.app.config.Config;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.publish.Publisher;
import org.specklet.app.rig.DmdWiring;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.BusException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The bring-up tool. Each step runs only if those that it relies on have passed. */
@Command(
        name = "check",
        description = "Tests the wiring, the light and the broker, and says what to change. It turns the laser on.",
        footer = {"%nExamples:", "  specklet check --config bench.toml", "  specklet check --config bench.toml --live"})
public final class CheckCommand implements Runnable {
    /** Outlasts liquid crystal and most shutters. */
    private static final long LONG_WAIT_NANOS = 60_000_000;

    @Mixin
    private ConfigOptions options;

    @Option(names = "--live", description = "Show moving bars for aligning the optics, until Ctrl-C.")
    private boolean live;

    @Option(names = "--count", paramLabel = "N", description = "With --live, stop after this many refreshes.")
    private long refreshes = Long.MAX_VALUE;

    private int failures;

    @Override
    public void run() {
        Config config = options.load();
        Publisher.check(config);
        try (Rig rig = Benches.open(config)) {
            long settleNanos = rig.bench().settings().settleNanos();
            BareBench bench = new BareBench(rig);
            if (live) {
                LiveBars.show(bench, settleNanos, refreshes);
                return;
            }
            report(Finding.ok("bench", config.simulated() ? "simulated" : "real"));
            try {
                checkBench(config, rig, bench, settleNanos);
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

    private void checkBench(Config config, Rig rig, BareBench bench, long settleNanos) {
        DarkChecks.chips(rig.detector()).forEach(this::report);
        if (failures > 0 || !report(DarkChecks.darkLevel(bench))) {
            return;
        }
        if (!rig.modulator().showsAnyPattern()) {
            report(Finding.ok("modulator", "holds exported frames, so no test pattern can be shown")
                    .warnIf(true, "`specklet record` and `specklet run` test its triggers and its light."));
            return;
        }
        double[] flicker = bench.isCamera() ? null : DarkChecks.flickerAmplitudes(bench);
        bench.light();
        DmdWiring dmd = DmdWiring.modulator(config);
        long longWait = bench.isCamera()
                ? settleNanos
                : Math.max(settleNanos, dmd == null ? LONG_WAIT_NANOS : Math.min(LONG_WAIT_NANOS, dmd.litNanos() / 3));
        TimingChecks timing = new TimingChecks(bench, longWait);
        if (timing.light() < 0.001) {
            report(
                    Finding.fail(
                            "light",
                            "none reaches the detectors",
                            "Check the laser's power and its line, and that nothing blocks the beam. `check --live` helps to align it."));
            return;
        }
        if (!report(timing.inStep())) {
            return;
        }
        if (!bench.isCamera()) {
            report(timing.settling(settleNanos));
        }
        if (flicker != null) {
            report(DarkChecks.flicker(flicker, timing.light()));
        }
        new SpeckleChecks(bench, Math.min(longWait, Math.max(settleNanos, 2 * timing.settledNanos())))
                .findings()
                .forEach(this::report);
        if (failures == 0) {
            report(timing.rate(rig.bench()));
        }
    }

    /** Says whether it passed. */
    private boolean report(Finding finding) {
        System.out.println(finding);
        failures += finding.level() == Finding.Level.FAIL ? 1 : 0;
        return finding.level() != Finding.Level.FAIL;
    }
}
