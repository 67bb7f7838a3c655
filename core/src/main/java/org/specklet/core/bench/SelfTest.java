package org.specklet.core.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.Reason;
import org.specklet.core.pattern.Pattern;

/** Settles a doubt about the light by showing test patterns. Dark or unchanging readings can be honest. */
final class SelfTest {
    private static final int PATTERNS = 6;
    private static final long SEED = 0x7e57;
    /** Patterns must move the readings this many times more than noise does. */
    private static final float RESPONSE_OVER_NOISE = 2.5f;
    /** And by this share of the light, in case there is no noise to see. */
    private static final float MIN_RESPONSE = 0.02f;

    private final BenchParts parts;
    private final Sequencer sequencer;
    private final Photometer photometer;
    private final Pattern[] patterns;
    private final int[] modes;
    private final float[] last;
    private float light;
    private float noise;
    private float response;

    SelfTest(BenchSpec spec, BenchParts parts, Sequencer sequencer, Photometer photometer) {
        this.parts = parts;
        this.sequencer = sequencer;
        this.photometer = photometer;
        this.modes = RepresentativeModes.among(spec.modes());
        this.last = new float[modes.length];
        SplittableRandom random = new SplittableRandom(SEED);
        this.patterns = IntStream.range(0, Math.min(PATTERNS, sequencer.capacity(false) / 2))
                .mapToObj(index -> index == 0 ? Pattern.ones(spec.inputs()) : testPattern(spec.inputs(), index, random))
                .toArray(Pattern[]::new);
    }

    /** Never all +1, so that it differs from the first pattern however few inputs there are. */
    private static Pattern testPattern(int inputs, int index, SplittableRandom random) {
        return Pattern.generate(
                inputs,
                input -> input != index % inputs && (input == (index + 1) % inputs || random.nextBoolean()) ? 1 : -1);
    }

    List<Pattern> patterns() {
        return List.of(patterns);
    }

    /** Throws unless lit patterns give light. The first one nearly always settles it. */
    void requireLight() {
        if (!parts.modulator().showsAnyPattern()) {
            throw noLight();
        }
        measure(1);
        if (!photometer.isLit(light, modes.length)) {
            measureLit();
        }
    }

    /** Throws unless there is light, and it follows the patterns. */
    void requireResponse() {
        if (!parts.modulator().showsAnyPattern()) {
            throw new BenchFault(
                    Reason.MODULATOR_FAULT,
                    "The readings do not change from one frame to the next. Check the trigger wire, that the"
                            + " modulator's sequence is running, and that the detector is not stuck.");
        }
        measureLit();
        if (response > RESPONSE_OVER_NOISE * noise && response > MIN_RESPONSE * light * modes.length) {
            return;
        }
        if (noise == 0 && response == 0) {
            throw stuckDetector();
        }
        throw new BenchFault(
                Reason.MODULATOR_FAULT,
                "The light does not change with the pattern. Check the modulator's power, data and trigger wires,"
                        + " and that modulator.settle_us is long enough.");
    }

    /** A live detector in the dark still shows its noise, if it has any. */
    private void measureLit() {
        measure(patterns.length);
        if (!photometer.isLit(light, modes.length * patterns.length)) {
            boolean frozen = noise == 0
                    && response == 0
                    && (photometer.hasDarkNoise() || photometer.isLit(-light, modes.length));
            throw frozen ? stuckDetector() : noLight();
        }
    }

    /** Shows each pattern twice, which tells the response to patterns from the noise. */
    private void measure(int count) {
        light = 0;
        noise = 0;
        response = 0;
        for (int entry = 0; entry < 2 * count; entry++) {
            sequencer.put(entry, null, patterns[entry / 2]);
        }
        sequencer.begin(2 * count);
        for (int entry = 0; entry < 2 * count; entry++) {
            sequencer.show(entry);
            float step = scanChange();
            sequencer.confirm();
            if (entry % 2 == 1) {
                noise += step / count;
                light += lastMean() / count;
            } else if (entry > 0) {
                response += step / (count - 1);
            }
        }
        sequencer.finish();
    }

    private float scanChange() {
        photometer.scan();
        parts.laser().requireSafe();
        float change = 0;
        for (int i = 0; i < modes.length; i++) {
            change += Math.abs(photometer.light(modes[i]) - last[i]);
            last[i] = photometer.light(modes[i]);
        }
        return change;
    }

    private float lastMean() {
        float sum = 0;
        for (float value : last) {
            sum += value;
        }
        return sum / last.length;
    }

    private static BenchFault noLight() {
        return new BenchFault(
                Reason.NO_LIGHT,
                "No light reaches the detector. Check that the laser is powered and that nothing blocks the beam.");
    }

    private static BenchFault stuckDetector() {
        return new BenchFault(
                Reason.DETECTOR_FAULT,
                "The readings stand still to the last bit, so the detector is stuck. Check its power and wires.");
    }
}
