package org.specklet.cli.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.specklet.adc.AdcDetector;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.Detector;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.Ticker;
import org.specklet.core.math.Rows;

/** What can be seen with the laser off: the chips, the dark level and mains flicker. */
final class DarkChecks {
    private static final long FLICKER_NANOS = 200_000_000;
    private static final long FLICKER_STEP_NANOS = 700_000;

    private DarkChecks() {}

    static List<Finding> chips(Detector detector) {
        if (detector instanceof AdcDetector adcs) {
            return adcs.chips().stream()
                    .map(chip -> answers(
                            "chip",
                            chip.name() + ", " + chip.channels() + " photodiodes",
                            () -> chip.scan(new float[chip.channels()], 0)))
                    .toList();
        }
        return List.of(
                answers("camera", detector.modes() + " modes", () -> detector.read(new float[detector.modes()])));
    }

    private static Finding answers(String subject, String name, Runnable read) {
        try {
            read.run();
            return Finding.ok(subject, name);
        } catch (BusException | BenchFault e) {
            return Finding.fail(subject, name, String.valueOf(e.getMessage()));
        }
    }

    static Finding darkLevel(BareBench bench) {
        double level = Rows.mean(bench.scan());
        return Finding.ok("dark level", Finding.percent(level) + " of full scale")
                .failIf(
                        level > 0.9,
                        "The detectors are saturated with the laser off. Shield them from room light, or check the amplifiers' wiring.")
                .warnIf(
                        level > 0.1,
                        "This costs range. Shield the detectors from room light, or trim the amplifiers' offset.");
    }

    /** Lamps flicker at twice the mains frequency. {@code light} is the mean laser light, against which it counts. */
    static Finding flicker(double[] amplitudes, double light) {
        double share = Math.max(amplitudes[0], amplitudes[1]) / light;
        return Finding.ok(
                        "flicker",
                        Finding.percent(share) + " of the light, at " + (amplitudes[0] > amplitudes[1] ? 100 : 120)
                                + " Hz")
                .warnIf(
                        share > 0.02,
                        "Room light reaches the detectors. Close the enclosure, or fit a filter for the laser's line.");
    }

    /** The amplitudes at 100 Hz and at 120 Hz. */
    static double[] flickerAmplitudes(BareBench bench) {
        List<double[]> samples = new ArrayList<>();
        Ticker ticker = bench.ticker();
        for (long start = ticker.nanos();
                ticker.nanos() - start < FLICKER_NANOS;
                ticker.sleepNanos(FLICKER_STEP_NANOS)) {
            samples.add(new double[] {(ticker.nanos() - start) / 1e9, bench.scan()[0]});
        }
        double mean =
                samples.stream().mapToDouble(sample -> sample[1]).average().orElseThrow();
        return DoubleStream.of(100, 120)
                .map(hertz -> 2
                        * Math.hypot(
                                samples.stream()
                                        .mapToDouble(sample ->
                                                (sample[1] - mean) * Math.sin(2 * Math.PI * hertz * sample[0]))
                                        .sum(),
                                samples.stream()
                                        .mapToDouble(sample ->
                                                (sample[1] - mean) * Math.cos(2 * Math.PI * hertz * sample[0]))
                                        .sum())
                        / samples.size())
                .toArray();
    }
}
