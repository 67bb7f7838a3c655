package org.specklet.core.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.store.Document;

/**
 * Weighted sums in compressed rows: unit u sums {@code weights[k] * in[sources[k]]} for k from {@code starts[u]} up to
 * {@code starts[u + 1]}, plus its bias.
 *
 * @param thresholds one a unit; empty when the output is the plain sum
 */
public record SparseLayer(
        int inputs,
        int[] starts,
        int[] sources,
        float[] weights,
        float[] biases,
        Output output,
        List<Threshold> thresholds)
        implements Layer {
    public static final float LOWEST = -1e38f;
    static final String TYPE = "sparse";

    /** What a unit passes on. */
    public enum Output {
        SUM,
        /** 1 when the comparator is high, else 0. */
        BIT,
        /** The sum when the comparator is high, else 0. */
        GATED_SUM,
        /** The sum when the comparator is high, else {@link #LOWEST}, which loses even to a negative sum. */
        SUM_OR_LOWEST
    }

    /** One weighted sum, for building a layer. */
    public record Unit(int[] sources, float[] weights, float bias) {}

    public SparseLayer {
        thresholds = List.copyOf(thresholds);
        int units = biases.length;
        if (units == 0
                || starts.length != units + 1
                || starts[0] != 0
                || starts[units] != sources.length
                || weights.length != sources.length
                || IntStream.range(0, units).anyMatch(unit -> starts[unit] > starts[unit + 1])
                || Arrays.stream(sources).anyMatch(source -> source < 0 || source >= inputs)
                || thresholds.size() != (output == Output.SUM ? 0 : units)) {
            throw new IllegalArgumentException("the arrays of a sparse layer do not match");
        }
    }

    public static SparseLayer of(int inputs, List<Unit> units, Output output, List<Threshold> thresholds) {
        int[] starts = new int[units.size() + 1];
        float[] biases = new float[units.size()];
        int[] sources = units.stream()
                .flatMapToInt(unit -> Arrays.stream(unit.sources()))
                .toArray();
        float[] weights = new float[sources.length];
        for (int index = 0; index < units.size(); index++) {
            Unit unit = units.get(index);
            System.arraycopy(unit.weights(), 0, weights, starts[index], unit.sources().length);
            starts[index + 1] = starts[index] + unit.sources().length;
            biases[index] = unit.bias();
        }
        return new SparseLayer(inputs, starts, sources, weights, biases, output, thresholds);
    }

    public Unit unit(int index) {
        return new Unit(
                Arrays.copyOfRange(sources, starts[index], starts[index + 1]),
                Arrays.copyOfRange(weights, starts[index], starts[index + 1]),
                biases[index]);
    }

    @Override
    public int units() {
        return biases.length;
    }

    @Override
    public boolean apply(float[] in, float[] out) {
        for (int unit = 0; unit < biases.length; unit++) {
            out[unit] = sum(in, unit);
        }
        return output == Output.SUM || compare(out);
    }

    /** One unit's sum, before any comparator. */
    float sum(float[] in, int unit) {
        int from = starts[unit];
        int to = starts[unit + 1];
        // A layer of gains has one term a unit, which costs less than entering a loop.
        return biases[unit] + (to - from == 1 ? weights[from] * in[sources[from]] : sum(in, from, to));
    }

    /** Four sums, so that an addition need not wait for the one before it. */
    private float sum(float[] in, int from, int to) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        int k = from;
        for (; k < to - 3; k += 4) {
            s0 += weights[k] * in[sources[k]];
            s1 += weights[k + 1] * in[sources[k + 1]];
            s2 += weights[k + 2] * in[sources[k + 2]];
            s3 += weights[k + 3] * in[sources[k + 3]];
        }
        for (; k < to; k++) {
            s0 += weights[k] * in[sources[k]];
        }
        return (s0 + s1) + (s2 + s3);
    }

    private boolean compare(float[] sums) {
        float low = output == Output.SUM_OR_LOWEST ? LOWEST : 0;
        boolean trusted = true;
        for (int unit = 0; unit < biases.length; unit++) {
            Threshold threshold = thresholds.get(unit);
            trusted &= threshold.trusts(sums[unit]);
            sums[unit] = !threshold.isHigh(sums[unit]) ? low : output == Output.BIT ? 1 : sums[unit];
        }
        return trusted;
    }

    @Override
    public Document toDocument() {
        return new Document()
                .put("type", TYPE)
                .put("inputs", inputs)
                .put("starts", starts)
                .put("sources", sources)
                .put("weights", weights)
                .put("biases", biases)
                .put("output", output)
                .putAll("thresholds", thresholds, Threshold::toDocument);
    }

    static SparseLayer from(Document document) {
        return new SparseLayer(
                document.integer("inputs"),
                document.ints("starts"),
                document.ints("sources"),
                document.floats("weights"),
                document.floats("biases"),
                document.choice("output", Output.class),
                document.all("thresholds", Threshold::from));
    }
}
