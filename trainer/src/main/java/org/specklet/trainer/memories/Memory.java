package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Eigenpair;

/**
 * Modes and their weights λ. Together they make the operator J = Σ λV, which reads the transformed intensity Σ λI.
 *
 * @param label the memory's name or class, if it has one
 */
public record Memory(
        int[] modes, double[] weights, @Nullable String label) {
    /** A trained weight has 4 bits: it is a level from 0 to this, divided by this. */
    public static final int TOP_LEVEL = 15;

    public Memory {
        if (modes.length == 0 || modes.length != weights.length) {
            throw new IllegalArgumentException("a memory needs modes, each with a weight");
        }
    }

    public static Memory ofLevels(int[] modes, int[] levels) {
        return new Memory(
                modes,
                Arrays.stream(levels)
                        .mapToDouble(level -> (double) level / TOP_LEVEL)
                        .toArray(),
                null);
    }

    public static Memory ofEqualWeights(int[] modes) {
        return ofLevels(modes, Arrays.stream(modes).map(mode -> TOP_LEVEL).toArray());
    }

    /** The level nearest to a weight. */
    public static int levelOf(double weight) {
        return (int) Math.round(weight * TOP_LEVEL);
    }

    /** Allows for weights that were written with three decimals. */
    public boolean hasFourBitWeights() {
        return Arrays.stream(weights)
                .allMatch(
                        weight -> weight >= 0 && weight <= 1 && Math.abs(weight * TOP_LEVEL - levelOf(weight)) <= 0.02);
    }

    public Memory renumbered(IntUnaryOperator newMode) {
        return new Memory(Arrays.stream(modes).map(newMode).toArray(), weights, label);
    }

    public Memory labelled(@Nullable String name) {
        return new Memory(modes, weights, name);
    }

    /** The transformed intensity, from the readings of all modes. */
    public double response(float[] readings) {
        double sum = 0;
        for (int i = 0; i < modes.length; i++) {
            sum += weights[i] * readings[modes[i]];
        }
        return sum;
    }

    /** The transformed intensity that a medium gives for these fields. */
    public double response(Medium medium, byte[] fields) {
        double sum = 0;
        for (int i = 0; i < modes.length; i++) {
            sum += weights[i] * medium.intensity(modes[i], fields);
        }
        return sum;
    }

    /** J, row by row. */
    public double[] operator(Medium medium) {
        double[] operator = new double[medium.inputs() * medium.inputs()];
        for (int i = 0; i < modes.length; i++) {
            Coupling.of(medium, modes[i]).addTo(operator, weights[i]);
        }
        return operator;
    }

    /** The stored pattern: see {@link #storedIn}. */
    public Pattern recall(Medium medium) {
        return storedIn(operator(medium), medium.inputs());
    }

    /**
     * The sign of an operator's top eigenvector. Light cannot tell a pattern from its negative, so this gives the one
     * with more -1, as a figure on a ground has.
     */
    public static Pattern storedIn(double[] operator, int inputs) {
        double[] vector = Eigenpair.top(operator, inputs).vector();
        double balance = Arrays.stream(vector).map(Math::signum).sum();
        double sign = balance == 0 ? vector[0] : -balance;
        return Pattern.generate(inputs, input -> vector[input] * sign >= 0 ? 1 : -1);
    }

    /** The pixels in which the stored pattern differs from {@code wanted} or its negative, whichever is nearer. */
    public int wrongPixels(Medium medium, Pattern wanted) {
        Pattern stored = recall(medium);
        int differing = (int) IntStream.range(0, wanted.size())
                .filter(i -> stored.get(i) != wanted.get(i))
                .count();
        return Math.min(differing, wanted.size() - differing);
    }
}
