package org.specklet.cli.check;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.Key;
import org.specklet.app.gate.GateRule;
import org.specklet.app.input.ObjectTrigger;
import org.specklet.app.rig.Rig;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Pattern;

/** Times whole cycles as {@code run} takes them, with the bench's safeguards, and says what that allows on a belt. */
final class PaceChecks {
    private static final long TIMED_NANOS = 500_000_000;
    private static final int MIN_CYCLES = 3;

    /** How far an object may move while the masks are shown. Beyond it, its picture smears. */
    private static final double MAX_MOVE_CELLS = 0.5;

    private final Config config;
    private final ExposurePlan plan;
    private final boolean objects;
    private final long scanNanos;

    /** From the first mask to the last reading, in rising order. */
    private final List<Long> cycleNanos = new ArrayList<>();

    /** The same, with the guard exposure and whatever readies the next cycle. */
    private final List<Long> resultNanos = new ArrayList<>();

    PaceChecks(Config config, Rig rig, ExposurePlan plan) {
        this.config = config;
        this.plan = plan;
        this.objects = rig.bench().spec().objectInBeam();
        long beforeScan = rig.ticker().nanos();
        rig.detector().read(new float[rig.detector().modes()]);
        scanNanos = rig.ticker().nanos() - beforeScan;
        timeCycles(rig.bench(), rig.ticker());
    }

    private void timeCycles(Bench bench, Ticker ticker) {
        ExposurePlan probes = Probes.planFor(plan);
        ExposurePlan guard = new ExposurePlan(probes.stages().subList(0, 1));
        float[] readings = new float[Math.max(plan.readings(), guard.readings())];
        SplittableRandom random = new SplittableRandom(0);
        bench.keep(objects ? List.of(probes, plan) : List.of(probes));
        bench.start();
        // The first cycle also tests the bench and loads the modulator, so it is not counted.
        for (long cycle = 0, timed = 0; cycle <= MIN_CYCLES || timed < TIMED_NANOS; cycle++) {
            long start = ticker.nanos();
            bench.read(plan, Pattern.random(plan.inputs(), random), readings);
            long masksDone = ticker.nanos();
            if (config.get(DeviceKeys.GUARD)) {
                bench.read(guard, null, readings);
            }
            if (objects) {
                bench.prepare(plan);
            }
            if (cycle > 0) {
                cycleNanos.add(masksDone - start);
                resultNanos.add(ticker.nanos() - start);
                timed += ticker.nanos() - start;
            }
        }
        Collections.sort(cycleNanos);
        Collections.sort(resultNanos);
    }

    List<Finding> findings(List<GateRule> gates) {
        List<Finding> findings = new ArrayList<>(List.of(rate()));
        if (objects) {
            findings.add(belt());
        }
        gates.stream().filter(gate -> gate.delayNanos() > 0).map(this::gate).forEach(findings::add);
        return findings;
    }

    private static long median(List<Long> sorted) {
        return sorted.get(sorted.size() / 2);
    }

    private long worstCycleNanos() {
        return cycleNanos.get(cycleNanos.size() - 1);
    }

    private Finding rate() {
        int exposures = plan.stages().size();
        return Finding.ok(
                "rate",
                String.format(
                        Locale.ROOT,
                        "%.1f cycles of %d %s a second; an exposure takes %s, its scan %s; the worst cycle took %s",
                        1e9 / median(resultNanos),
                        exposures,
                        exposures == 1 ? "exposure" : "exposures",
                        Finding.time(median(cycleNanos) / exposures),
                        Finding.time(scanNanos),
                        Finding.time(worstCycleNanos())));
    }

    private Finding belt() {
        double cellsPerSecond = MAX_MOVE_CELLS * 1e9 / worstCycleNanos();
        Double cellMm = config.find(DeviceKeys.CELL_MM);
        String speed = cellMm == null
                ? threeDigits(cellsPerSecond) + " cells a second"
                : threeDigits(cellsPerSecond * cellMm) + " mm/s";
        long objectNanos = config.nanos(DeviceKeys.DELAY_MS) + median(resultNanos) + ObjectTrigger.CLEARANCE_NANOS;
        String rests = Finding.time(worstCycleNanos());
        return Finding.ok(
                        "belt",
                        "at most " + speed + ", or a stop of " + rests + " for each object; at most "
                                + TimeUnit.MINUTES.toNanos(1) / objectNanos + " objects a minute")
                .failIf(
                        isShorter(DeviceKeys.DWELL_MS, worstCycleNanos()),
                        "No object would get a label: object.dwell_ms is shorter than a cycle. Slow the belt, or use fewer exposures.")
                .warnIf(
                        isShorter(DeviceKeys.PERIOD_MS, median(resultNanos)),
                        "The timer would skip cycles. Raise object.period_ms, or use fewer exposures.");
    }

    private boolean isShorter(Key<Double> millis, long nanos) {
        return config.has(millis) && config.nanos(millis) < nanos;
    }

    private static String threeDigits(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
    }

    private Finding gate(GateRule gate) {
        long decidedNanos =
                config.nanos(DeviceKeys.DELAY_MS) + worstCycleNanos() + median(resultNanos) - median(cycleNanos);
        return Finding.ok(
                        "gate",
                        "GPIO " + gate.pin() + " acts " + Finding.time(gate.delayNanos())
                                + " after an object arrives; its result takes " + Finding.time(decidedNanos))
                .failIf(
                        gate.delayNanos() < decidedNanos,
                        "Objects reach the gate before their results. Move it further from the beam and raise output.delay_ms, or use fewer exposures.");
    }
}
