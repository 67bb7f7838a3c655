package org.specklet.trainer.receptron;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;

/** Random speckle with relative noise, quick enough to try many media and table sizes. */
final class NoisyOptics implements Optics {
    private final MediumOptics exact;
    private final double noise;
    private final Random random = new Random(1);
    float power = 1;

    NoisyOptics(BenchSpec spec, double noise, long seed) {
        Random speckle = new Random(seed);
        float[][][] factors = new float[2][spec.inputs()][spec.modes()];
        for (float[][] part : factors) {
            for (float[] input : part) {
                for (int mode = 0; mode < input.length; mode++) {
                    input[mode] = (float) (0.1 * speckle.nextGaussian());
                }
            }
        }
        this.exact = new MediumOptics(new FactoredMedium(factors), spec);
        this.noise = noise;
    }

    static NoisyOptics photodiodes(int inputs, int count, long seed) {
        return new NoisyOptics(BenchSpec.of(inputs, Levels.ON_OFF, count), 0.01, seed);
    }

    /** The label that the model gives each row, with ? for none. */
    List<String> labels(Model model) {
        Classifier classifier = new Classifier(model.network());
        float[] readings = new float[model.plan().readings()];
        List<String> labels = new ArrayList<>();
        for (Pattern input : new Beams(spec(), spec().inputs()).patterns()) {
            read(model.plan(), input, readings);
            labels.add(
                    Objects.requireNonNullElse(classifier.classify(readings, 1).label(), "?"));
        }
        return labels;
    }

    String column(Model model) {
        return String.join("", labels(model));
    }

    @Override
    public BenchSpec spec() {
        return exact.spec();
    }

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {
        exact.expose(patterns, (index, readings) -> {
            disturb(readings);
            sink.accept(index, readings);
        });
    }

    @Override
    public void read(ExposurePlan plan, Pattern input, float[] readings) {
        exact.read(plan, input, readings);
        disturb(readings);
    }

    private void disturb(float[] readings) {
        for (int i = 0; i < readings.length; i++) {
            readings[i] =
                    (float) (power * readings[i] * (1 + noise * random.nextGaussian()) + 1e-4 * random.nextGaussian());
        }
    }

    @Override
    public float saturationLevel(int mode) {
        return Float.POSITIVE_INFINITY;
    }

    @Override
    public List<Integer> comparatorPhotodiodes() {
        return List.of();
    }

    @Override
    public float volts(int mode, float reading) {
        return 3.3f * reading;
    }
}
