package org.specklet.cli.check;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Pattern;

/** What random patterns show of the light, the detectors and the inputs. */
final class SpeckleChecks {
    private static final int PATTERNS = 128;
    private static final int CAMERA_PATTERNS = 16;
    private static final int MAX_LISTED = 16;
    /** With fewer inputs than this, patterns are too few for speckle statistics. */
    private static final int MIN_SPECKLE_INPUTS = 16;

    private final BareBench bench;
    private final long waitNanos;
    /** As [channel][pattern]. */
    private final float[][] first;

    private final float[][] second;
    private final double light;

    SpeckleChecks(BareBench bench, long waitNanos) {
        this.bench = bench;
        this.waitNanos = waitNanos;
        List<Pattern> patterns = bench.patterns(bench.isCamera() ? CAMERA_PATTERNS : PATTERNS, 4);
        first = Rows.transpose(bench.show(patterns, index -> waitNanos));
        second = Rows.transpose(bench.show(patterns, index -> waitNanos));
        light = channels()
                .mapToDouble(channel -> Rows.mean(first[channel]))
                .average()
                .orElseThrow();
    }

    List<Finding> findings() {
        return List.of(saturation(), noise(), contrast(), deadOrDuplicate(), deadInputs());
    }

    private IntStream channels() {
        return IntStream.range(0, first.length);
    }

    private double noiseVariance(int channel) {
        return BareBench.meanSquare(first[channel], second[channel]) / 2;
    }

    private double covariance(int channel, int other) {
        float mean = Rows.mean(first[channel]);
        return IntStream.range(0, first[channel].length)
                        .mapToDouble(i -> (first[channel][i] - mean) * first[other][i])
                        .sum()
                / (first[channel].length - 1);
    }

    private Finding saturation() {
        double clipped = channels()
                .mapToDouble(channel -> IntStream.range(0, first[channel].length)
                        .mapToDouble(i -> first[channel][i] + bench.dark()[channel] >= 0.998 ? 1 : 0)
                        .average()
                        .orElseThrow())
                .average()
                .orElseThrow();
        String dimmer = "Lower the laser's power or the gain, until the mean is near 8%.";
        return Finding.ok(
                        "light",
                        "mean " + Finding.percent(light) + " of full scale; " + Finding.percent(clipped)
                                + " of readings are saturated")
                .failIf(clipped > 0.02, dimmer)
                .warnIf(clipped > 0.005, dimmer)
                .warnIf(light < 0.01, "Raise the laser's power or the gain, until the mean is near 8%.");
    }

    private Finding noise() {
        double share =
                Math.sqrt(channels().mapToDouble(this::noiseVariance).average().orElseThrow()) / light;
        String cure = "Raise detector.oversampling or the light, shorten the analog wires, and let the laser warm up.";
        return Finding.ok("noise", Finding.percent(share) + " of the mean light")
                .failIf(share > 0.25, cure)
                .warnIf(share > 0.06, cure);
    }

    private Finding contrast() {
        double squared = channels()
                        .mapToDouble(channel -> covariance(channel, channel) - noiseVariance(channel))
                        .sum()
                / channels()
                        .mapToDouble(channel -> Math.pow(Rows.mean(first[channel]), 2))
                        .sum();
        String contrast = String.format(Locale.ROOT, "%.2f", Math.sqrt(Math.max(0, squared)));
        if (bench.spec().inputs() < MIN_SPECKLE_INPUTS) {
            return Finding.ok("contrast", contrast + "; too few inputs to count grains");
        }
        // Half of an on/off pattern's light is the same in every pattern.
        long grains = Math.max(1, Math.round(bench.spec().levels().hasPhase() ? 1 / squared : 0.75 / squared - 0.25));
        return Finding.ok(
                        "contrast",
                        contrast + ", or about " + grains + (grains == 1 ? " grain" : " grains") + " on a detector")
                .warnIf(
                        grains > 3,
                        "Move the detectors away from the medium, or put pinholes and a polariser before them.");
    }

    private Finding deadOrDuplicate() {
        int[] dead = channels()
                .filter(channel -> covariance(channel, channel) <= 4 * noiseVariance(channel))
                .map(channel -> bench.channels()[channel])
                .toArray();
        if (bench.isCamera()) {
            return Finding.ok("channels", dead.length + " of " + first.length + " sampled pixels are dead")
                    .warnIf(10 * dead.length > first.length, "Set camera.region to where the speckle falls.");
        }
        if (dead.length > 0) {
            return Finding.fail(
                    "channels",
                    "dead: " + list(dead),
                    "Check their photodiodes and wires, or leave them out of detector.adc.channels.");
        }
        String pairs = channels()
                .boxed()
                .flatMap(channel -> IntStream.range(0, channel)
                        .filter(other -> areDuplicates(channel, other))
                        .mapToObj(other -> bench.channels()[other] + " and " + bench.channels()[channel]))
                .limit(MAX_LISTED)
                .collect(joining(", "));
        return pairs.isEmpty()
                ? Finding.ok("channels", "all " + first.length + " are alive and differ")
                : Finding.fail(
                        "channels",
                        "duplicates: " + pairs,
                        "They see the same light. Space the photodiodes further apart, and look for a short or an open ADC input.");
    }

    private boolean areDuplicates(int channel, int other) {
        double unexplained =
                1 - Math.pow(covariance(channel, other), 2) / covariance(channel, channel) / covariance(other, other);
        double byNoise =
                noiseVariance(channel) / covariance(channel, channel) + noiseVariance(other) / covariance(other, other);
        return unexplained < Math.min(0.1, 3 * byNoise + 0.002);
    }

    /** An input is dead if flipping it changes the light no more than showing the same pattern again. */
    private Finding deadInputs() {
        int inputs = bench.spec().inputs();
        double[] change = new double[inputs];
        double unchanged = 0;
        for (Pattern base : bench.patterns(bench.isCamera() ? 1 : 8, 5)) {
            Stream<Pattern> flips = IntStream.range(0, inputs)
                    .mapToObj(flipped ->
                            Pattern.generate(inputs, input -> input == flipped ? -base.get(input) : base.get(input)));
            float[][] frames =
                    bench.show(Stream.concat(flips, Stream.of(base, base)).toList(), index -> waitNanos);
            Arrays.setAll(change, input -> change[input] + BareBench.meanSquare(frames[input], frames[inputs]));
            unchanged += BareBench.meanSquare(frames[inputs + 1], frames[inputs]);
        }
        double floor = 3 * unchanged;
        int[] dead = IntStream.range(0, inputs)
                .filter(input -> change[input] <= floor)
                .toArray();
        return Finding.ok("inputs", dead.length == 0 ? "all " + inputs + " move the light" : "dead: " + list(dead))
                .warnIf(dead.length > 0, "Check their wires, and widen or centre the beam so that it covers them.");
    }

    private static String list(int[] numbers) {
        return Arrays.stream(numbers)
                        .limit(MAX_LISTED)
                        .mapToObj(Integer::toString)
                        .collect(joining(", "))
                + (numbers.length > MAX_LISTED ? " and " + (numbers.length - MAX_LISTED) + " more" : "");
    }
}
