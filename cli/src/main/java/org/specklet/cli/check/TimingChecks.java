package org.specklet.cli.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bus.Ticker;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Pattern;

/** Whether readings belong to their masks, how long the light takes to settle, and the rate that the bench reaches. */
final class TimingChecks {
    private static final int PAIRS = 8;
    private static final int CYCLE_EXPOSURES = 8;
    private static final long FIRST_WAIT_NANOS = 10_000;
    private static final long RATE_NANOS = 500_000_000;

    private final BareBench bench;
    private final long longWaitNanos;
    private final List<Pattern> twice;
    private final float[][] steady;
    private long settledNanos;

    /** The light is taken to be steady after {@code longWaitNanos}. */
    TimingChecks(BareBench bench, long longWaitNanos) {
        this.bench = bench;
        this.longWaitNanos = longWaitNanos;
        twice = bench.patterns(PAIRS, 1).stream()
                .flatMap(pattern -> Stream.of(pattern, pattern))
                .toList();
        steady = bench.show(twice, index -> longWaitNanos);
        settledNanos = longWaitNanos;
    }

    double light() {
        return Arrays.stream(steady).mapToDouble(Rows::mean).average().orElseThrow();
    }

    Finding inStep() {
        double samePattern = BareBench.difference(steady, 0, 2, 1);
        double nextPattern = BareBench.difference(steady, 1, 2, 1);
        if (samePattern > 2 * nextPattern) {
            return Finding.fail(
                    "in step",
                    "readings are one mask behind",
                    "Check that the trigger comes after the data, and the latch wire. For a video DMD, raise latency_ms.");
        }
        return nextPattern > 2 * samePattern
                ? Finding.ok("in step", "each reading follows its own mask")
                : Finding.fail(
                        "in step",
                        "the light does not follow the masks",
                        "Check the modulator's power, data and trigger wires, and that the beam passes through it.");
    }

    /** A pattern is read after a short wait, and again after a long one. */
    Finding settling(long configuredNanos) {
        double tolerance = Math.max(2 * BareBench.difference(steady, 0, 2, 1), 0.03 * light());
        for (long wait = 0; wait < longWaitNanos; wait = Math.max(FIRST_WAIT_NANOS, wait * 3 / 2)) {
            long early = wait;
            if (BareBench.difference(bench.show(twice, index -> index % 2 == 0 ? early : longWaitNanos), 0, 2, 1)
                    <= tolerance) {
                settledNanos = wait;
                break;
            }
        }
        String cure = "Set modulator.settle_us = " + Math.max(10, settledNanos * 3 / 2 / 1000) + ".";
        return Finding.ok(
                        "settling",
                        Finding.micros(settledNanos) + "; the config waits " + Finding.micros(configuredNanos))
                .failIf(configuredNanos < settledNanos * 2 / 3, "Readings still hold the mask before. " + cure)
                .warnIf(configuredNanos < settledNanos, "That leaves no margin. " + cure);
    }

    long settledNanos() {
        return settledNanos;
    }

    /** Runs cycles as {@code run} would, with all of the bench's safeguards. */
    Finding rate(Bench guarded) {
        ExposurePlan plan = ExposurePlan.of(bench.patterns(CYCLE_EXPOSURES, 2), bench.channels());
        List<Pattern> inputs = bench.patterns(2, 3);
        float[] readings = new float[plan.readings()];
        Ticker ticker = bench.ticker();
        long beforeScan = ticker.nanos();
        bench.scan();
        long scanNanos = ticker.nanos() - beforeScan;
        guarded.start();
        guarded.read(plan, inputs.get(1), readings);
        List<Long> cycles = new ArrayList<>();
        for (long start = ticker.nanos(), last = start; last - start < RATE_NANOS; last = ticker.nanos()) {
            guarded.read(plan, inputs.get(cycles.size() % 2), readings);
            cycles.add(ticker.nanos() - last);
        }
        Collections.sort(cycles);
        long median = cycles.get(cycles.size() / 2);
        return Finding.ok(
                "rate",
                String.format(
                        Locale.ROOT,
                        "%.1f cycles of %d exposures a second; an exposure takes %s, its scan %s; the worst cycle took %s",
                        1e9 / median,
                        CYCLE_EXPOSURES,
                        Finding.micros(median / CYCLE_EXPOSURES),
                        Finding.micros(scanNanos),
                        Finding.micros(cycles.get(cycles.size() - 1))));
    }
}
