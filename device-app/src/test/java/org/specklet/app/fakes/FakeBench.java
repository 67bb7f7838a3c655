package org.specklet.app.fakes;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.EarlyStop;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.LiveOptics;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/**
 * Real speckle for probes, and a toy for inputs: under the plan of {@link #model}, an input of class "a" or "b" lights
 * its own detector, and a stranger lights none.
 */
public final class FakeBench implements LiveOptics {
    private static final int INPUTS = 16;
    private static final int MODES = 8;
    private static final ExposurePlan PLAN = ExposurePlan.of(
            List.of(Pattern.ones(INPUTS)), IntStream.range(0, MODES).toArray());

    public static final Pattern A = Pattern.generate(INPUTS, input -> input == 0 ? 1 : -1);
    public static final Pattern B = Pattern.generate(INPUTS, input -> input == 1 ? 1 : -1);
    public static final Pattern STRANGER = Pattern.generate(INPUTS, input -> input == 15 ? 1 : -1);

    public final FakeClock clock = new FakeClock();
    public Pattern object = A;
    public double noise = 0.01;
    public double brightInput = 1;
    public double power = 1;
    public volatile BenchFault fault;
    public boolean opaque;
    public boolean tripped;
    public boolean lit;
    public boolean unattended;
    public int darkLevels;
    public long exposures;
    public Runnable beforeFault = () -> {};
    public Runnable afterEachRead = () -> {};

    private final SplittableRandom random = new SplittableRandom(1);
    private final double[][][] medium = new double[MODES][2][INPUTS];
    private final boolean objects;

    public FakeBench(boolean objects) {
        this.objects = objects;
        driftTo(0);
    }

    /** Leaves the medium with this field correlation to what it was. */
    public void driftTo(double correlation) {
        for (double[][] mode : medium) {
            for (double[] part : mode) {
                Arrays.setAll(
                        part,
                        input -> correlation * part[input]
                                + Math.sqrt(1 - correlation * correlation) * random.nextGaussian());
            }
        }
    }

    /** A model of the speckle as it is now, with two rows that it labels rightly. */
    public Model model() {
        boolean wasLit = lit;
        lit = true;
        Model model = model(this, List.of("a", "b"));
        lit = wasLit;
        return model;
    }

    /** {@code names} are what it calls the two classes. */
    public static Model model(Optics optics, List<String> names) {
        int[] classOfMode =
                IntStream.range(0, MODES).map(mode -> mode % names.size()).toArray();
        BestClass decision =
                new BestClass(names, classOfMode, BestClass.Pooling.MAX, new RejectRule(0.5f, 0, 10, 0), 0);
        List<Sample> rows = IntStream.range(0, 16)
                .mapToObj(row -> row % 2 == 0 ? new Sample(A, "a", null) : new Sample(B, "b", null))
                .toList();
        return new Model(
                optics.spec(),
                PLAN,
                new Network(Transform.NONE, List.of(), decision),
                new Recipe("fake", Map.of(), new Dataset(rows)),
                Probes.capture(optics, PLAN),
                null);
    }

    @Override
    public void read(ExposurePlan plan, Pattern input, float[] readings) {
        keepLit();
        BenchFault cause = fault;
        if (cause != null) {
            beforeFault.run();
            throw cause;
        }
        assertThat(lit).as("the laser is lit for an exposure").isTrue();
        int next = 0;
        for (Stage stage : plan.stages()) {
            for (int mode : stage.modes()) {
                double light = plan.equals(PLAN) ? toy(objects ? object : input, mode) : speckle(stage.mask(), mode);
                readings[next++] = (float) (power * light * (1 + noise * random.nextGaussian()));
            }
            exposures++;
            clock.pass(Duration.ofMillis(1));
        }
        afterEachRead.run();
    }

    private double toy(Pattern input, int mode) {
        return input.get(mode) > 0 ? brightInput : 0.1;
    }

    private double speckle(Pattern mask, int mode) {
        double intensity = 0;
        for (double[] part : medium[mode]) {
            double field = 0;
            for (int input = 0; input < INPUTS; input++) {
                field += part[input] * mask.get(input);
            }
            intensity += field * field / (2 * INPUTS);
        }
        return intensity;
    }

    @Override
    public int readInput(ExposurePlan plan, Pattern input, float[] readings, EarlyStop stop) {
        stop.restart();
        if (spec().objectInBeam()) {
            return readObject(plan, readings) ? readings.length : OPAQUE;
        }
        read(plan, input, readings);
        return readings.length;
    }

    @Override
    public boolean readObject(ExposurePlan plan, float[] readings) {
        read(plan, null, readings);
        return !opaque;
    }

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {
        float[] readings = new float[MODES];
        for (int index = 0; index < patterns.size(); index++) {
            read(ExposurePlan.of(List.of(patterns.get(index)), PLAN.litModes()), null, readings);
            sink.accept(index, readings);
        }
    }

    @Override
    public void start() {
        darkLevels++;
        keepLit();
        lit = true;
    }

    @Override
    public void rest() {
        lit = false;
    }

    @Override
    public void keepLit() {
        if (tripped) {
            throw new BenchFault(Reason.LASER_TRIPPED, "The laser is latched off.");
        }
    }

    @Override
    public boolean unattended() {
        return unattended;
    }

    @Override
    public void keep(List<ExposurePlan> plans) {
        // It has no uploads to spare.
    }

    @Override
    public void prepare(ExposurePlan plan) {
        // Nothing here is slow to load.
    }

    @Override
    public BenchSpec spec() {
        return new BenchSpec(INPUTS, Levels.PHASE, objects, MODES, 0, Map.of());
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
        return reading;
    }
}
