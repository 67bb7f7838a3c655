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
    private static final int REPEATS = 2;
    private static final long SEED = 0x5eed;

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
        ExposurePlan plan = planFor(watched);
        float[] mean = new float[plan.readings()];
        float[] readings = new float[mean.length];
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            optics.read(plan, null, readings);
            for (int i = 0; i < mean.length; i++) {
                mean[i] += readings[i] / REPEATS;
            }
        }
        return new Probes(plan, mean);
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
    public float lightRatio(float[] live) {
        double stored = 0;
        double now = 0;
        for (int i = 0; i < readings.length; i++) {
            stored += readings[i];
            now += live[i];
        }
        return stored > 0 ? (float) (now / stored) : 0;
    }

    /** Estimates the field correlation with the medium as it was. Speckle intensities correlate as its square. */
    public float fieldCorrelation(float[] live) {
        double squaresThen = 0;
        double squaresNow = 0;
        double products = 0;
        List<Stage> stages = plan.stages();
        int width = stages.get(0).readings();
        // Each detector is centred by itself, or unequal gains would pass for speckle that never drifts.
        for (int detector = 0; detector < width; detector++) {
            double sumThen = 0;
            double sumNow = 0;
            for (int stage = 0; stage < stages.size(); stage++) {
                double weight = 1 / stages.get(stage).collectedModes();
                double then = weight * readings[stage * width + detector];
                double now = weight * live[stage * width + detector];
                sumThen += then;
                sumNow += now;
                squaresThen += then * then;
                squaresNow += now * now;
                products += then * now;
            }
            squaresThen -= sumThen * sumThen / stages.size();
            squaresNow -= sumNow * sumNow / stages.size();
            products -= sumThen * sumNow / stages.size();
        }
        double spread = squaresThen * squaresNow;
        return spread > 0 && products > 0 ? (float) Math.sqrt(products / Math.sqrt(spread)) : 0;
    }

    public Document toDocument() {
        return new Document().put("plan", plan.toDocument()).put("readings", readings);
    }

    public static Probes from(Document document) {
        return new Probes(ExposurePlan.from(document.child("plan")), document.floats("readings"));
    }
}
