package org.specklet.cli.check;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Pattern;

/** Whether readings belong to their masks, and how long the light takes to settle. */
final class TimingChecks {
    private static final int PAIRS = 8;
    private static final long SHORTEST_WAIT_NANOS = 10_000;

    /** The search for the settling time ends once it is known to this factor. */
    private static final double WAIT_PRECISION = 1.1;

    /** Light has settled once it lies within this share of its mean, or within its noise, of where it ends up. */
    private static final double SETTLED_SHARE = 0.03;

    private static final double ADVISED_MARGIN = 1.5;

    private static final int HELD_SCANS = 64;
    private static final long HELD_STEP_NANOS = 700_000;
    private static final double MAX_HELD_SPREAD = 0.05;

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

    /** Holds one pattern for a few video frames. The two halves of the detectors share the mirrors, but not their noise. */
    Finding mirrorsHold() {
        float[][] scans = bench.hold(twice.get(0), HELD_SCANS, HELD_STEP_NANOS);
        int middle = scans[0].length / 2;
        float[] left = meansOf(scans, 0, Math.max(1, middle));
        float[] right = meansOf(scans, middle, scans[0].length);
        double products = IntStream.range(0, scans.length)
                .mapToDouble(scan -> left[scan] * right[scan])
                .average()
                .orElseThrow();
        double spread = Math.sqrt(Math.max(0, products / Rows.mean(left) / Rows.mean(right) - 1));
        return Finding.ok("mirrors", "the light of a still picture varies by " + Finding.percent(spread))
                .failIf(
                        spread > MAX_HELD_SPREAD,
                        "The mirrors do not stay on. Put the DMD in video-pattern mode, or give a camera an exposure of whole"
                                + " video frames, and set the Pi's output to full range.");
    }

    private static float[] meansOf(float[][] scans, int fromChannel, int toChannel) {
        float[] means = new float[scans.length];
        for (int scan = 0; scan < means.length; scan++) {
            means[scan] = Rows.mean(Arrays.copyOfRange(scans[scan], fromChannel, toChannel));
        }
        return means;
    }

    /** Narrows the settling time down between a wait that is too short and one that is long enough. */
    Finding settling(long configuredNanos) {
        double tolerance = Math.max(2 * BareBench.difference(steady, 0, 2, 1), SETTLED_SHARE * light());
        settledNanos = settlesIn(0, tolerance) ? 0 : longWaitNanos;
        for (long tooShort = SHORTEST_WAIT_NANOS / 2; settledNanos > WAIT_PRECISION * tooShort; ) {
            long wait = Math.round(Math.sqrt((double) tooShort * settledNanos));
            if (settlesIn(wait, tolerance)) {
                settledNanos = wait;
            } else {
                tooShort = wait;
            }
        }
        String cure = "Set modulator.settle_us = " + TimeUnit.NANOSECONDS.toMicros(advisedNanos()) + ".";
        return Finding.ok(
                        "settling", Finding.time(settledNanos) + "; the config waits " + Finding.time(configuredNanos))
                .failIf(configuredNanos < settledNanos / ADVISED_MARGIN, "Readings still hold the mask before. " + cure)
                .warnIf(configuredNanos < settledNanos, "That leaves no margin. " + cure);
    }

    /** Each pattern is read after this wait, and again after a long one. */
    private boolean settlesIn(long waitNanos, double tolerance) {
        float[][] frames = bench.show(twice, index -> index % 2 == 0 ? waitNanos : longWaitNanos);
        return BareBench.difference(frames, 0, 2, 1) <= tolerance;
    }

    /** The settling time with a margin. */
    long advisedNanos() {
        return Math.max(SHORTEST_WAIT_NANOS, Math.round(ADVISED_MARGIN * settledNanos));
    }
}
