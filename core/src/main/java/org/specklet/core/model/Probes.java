package org.specklet.core.model;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Spread;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.Stage;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.store.Document;

/** Patterns, and what they read when a model was fresh. Showing them again measures drift and laser power. */
public record Probes(ExposurePlan plan, float[] readings) {
    private static final int MAX_MODES = 256;
    private static final int MIN_PATTERNS = 8;
    private static final int MAX_PATTERNS = 64;
    private static final int WANTED_READINGS = 256;
    private static final long SEED = 0x5eed;
    private static final int MIN_PASSES = 2;
    private static final int MAX_PASSES = 48;

    /** Probes are averaged until noise is this share of their variance, so that it need not be stored with them. */
    private static final float CAPTURED_NOISE_SHARE = 0.005f;

    /** Allowing for more than this could make mere noise look like a match. */
    private static final float MAX_NOISE_SHARE = 0.25f;

    /**
     * How the light compares with the probes.
     *
     * @param lightLevel as a multiple of theirs
     */
    public record Match(float fieldCorrelation, float lightLevel) {}

    public Probes {
        if (readings.length != plan.readings()) {
            throw new IllegalArgumentException("the probes' readings do not match their patterns");
        }
    }

    /** Probes that pin the speckle of these optics, for a model with this plan. Null if none can be had. */
    public static @Nullable Probes of(Optics optics, ExposurePlan watched) {
        return optics instanceof StoredOptics stored ? stored.probes(watched) : capture(optics, watched);
    }

    /** Reads probes, with the beam empty, on the modes that {@code watched} depends on. */
    public static Probes capture(Optics optics, ExposurePlan watched) {
        return read(optics, planFor(watched));
    }

    /** Reads these exposures as probes, with the beam empty. */
    public static Probes read(Optics optics, ExposurePlan plan) {
        return new Probes(plan, average(optics, plan).mean());
    }

    /** Reads these probes again, with the beam empty, and compares. */
    public Match matchOn(Optics optics) {
        ProbeAverage live = average(optics, plan);
        return new Match(fieldCorrelation(live.mean(), live.noiseShare(), live.passes()), lightLevel(live.mean()));
    }

    private static ProbeAverage average(Optics optics, ExposurePlan plan) {
        ProbeAverage average = new ProbeAverage(plan);
        float[] readings = new float[plan.readings()];
        do {
            optics.read(plan, null, readings);
            average.add(readings);
        } while (average.passes() < MIN_PASSES
                || (average.passes() < MAX_PASSES && average.noiseShare() > CAPTURED_NOISE_SHARE * average.passes()));
        return average;
    }

    /** The probe exposures for a plan: always the same for the same plan, so that their frames can be exported. */
    public static ExposurePlan planFor(ExposurePlan watched) {
        SplittableRandom random = new SplittableRandom(SEED);
        List<Stage> stages = watched.stages();
        if (stages.get(0).routed()) {
            return new ExposurePlan(IntStream.range(0, MAX_PATTERNS)
                    .mapToObj(index -> stages.get(index * stages.size() / MAX_PATTERNS))
                    .map(stage -> new Stage(litPattern(watched.inputs(), random), stage.modes(), stage.mirrors()))
                    .toList());
        }
        int[] lit = watched.litModes();
        int[] modes = Arrays.stream(Spread.over(lit.length, MAX_MODES))
                .map(index -> lit[index])
                .toArray();
        int patterns = Math.max(MIN_PATTERNS, Math.min(MAX_PATTERNS, WANTED_READINGS / modes.length));
        return ExposurePlan.of(
                Stream.generate(() -> litPattern(watched.inputs(), random))
                        .limit(patterns)
                        .toList(),
                modes);
    }

    /** All -1 is darkness on an on/off modulator, and would look like a blocked beam. */
    private static Pattern litPattern(int inputs, SplittableRandom random) {
        int lit = random.nextInt(inputs);
        return Pattern.generate(inputs, input -> input == lit || random.nextBoolean() ? 1 : -1);
    }

    /** The light now, as a multiple of the light then. */
    public float lightLevel(float[] live) {
        double stored = 0;
        double now = 0;
        for (int i = 0; i < readings.length; i++) {
            stored += readings[i];
            now += live[i];
        }
        return stored > 0 ? (float) (now / stored) : 0;
    }

    /** The field correlation with readings whose noise is too small to matter, such as other captured probes. */
    public float fieldCorrelation(float[] live) {
        return fieldCorrelation(live, 0, 1);
    }

    /**
     * Estimates the field correlation with the medium as it was. Speckle intensities correlate as its square. Noise
     * adds to each side's variance and not to their covariance, so it is taken off, or it would pass for drift.
     *
     * @param live the mean of {@code passes} passes, each with the given {@link ProbeAverage#noiseShare}
     */
    public float fieldCorrelation(float[] live, float noiseShare, int passes) {
        double then =
                covariance(plan, readings, readings) * (1 - Math.min(noiseShare / MIN_PASSES, CAPTURED_NOISE_SHARE));
        double now = covariance(plan, live, live) * (1 - Math.min(noiseShare / passes, MAX_NOISE_SHARE));
        double shared = covariance(plan, readings, live);
        return then * now > 0 && shared > 0 ? (float) Math.min(1, Math.sqrt(shared / Math.sqrt(then * now))) : 0;
    }

    /** Each detector is centred by itself, or unequal gains would pass for speckle that never drifts. */
    static double covariance(ExposurePlan plan, float[] first, float[] second) {
        List<Stage> stages = plan.stages();
        int width = stages.get(0).readings();
        double products = 0;
        for (int detector = 0; detector < width; detector++) {
            double firstSum = 0;
            double secondSum = 0;
            for (int stage = 0; stage < stages.size(); stage++) {
                double weight = 1 / stages.get(stage).collectedModes();
                double a = weight * first[stage * width + detector];
                double b = weight * second[stage * width + detector];
                firstSum += a;
                secondSum += b;
                products += a * b;
            }
            products -= firstSum * secondSum / stages.size();
        }
        return products;
    }

    public Document toDocument() {
        return new Document().put("plan", plan.toDocument()).put("readings", readings);
    }

    public static Probes from(Document document) {
        return new Probes(ExposurePlan.from(document.child("plan")), document.floats("readings"));
    }
}
