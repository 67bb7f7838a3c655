package org.specklet.core.pattern;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * N values in {-1, 0, +1}; immutable. Two-valued patterns are always kept as ±1, whatever the hardware: {@link Levels}
 * says what light a value becomes.
 */
public final class Pattern {
    private final byte[] values;

    private Pattern(byte[] values) {
        for (byte value : values) {
            if (value < -1 || value > 1) {
                throw new IllegalArgumentException("a pattern holds -1, 0 and 1, not " + value);
            }
        }
        this.values = values;
    }

    public static Pattern of(byte[] values) {
        return new Pattern(values.clone());
    }

    /** Keeps the array itself. */
    static Pattern owning(byte[] values) {
        return new Pattern(values);
    }

    public static Pattern of(int... values) {
        return generate(values.length, input -> values[input]);
    }

    public static Pattern generate(int size, IntUnaryOperator valueAt) {
        byte[] values = new byte[size];
        for (int input = 0; input < size; input++) {
            values[input] = (byte) valueAt.applyAsInt(input);
        }
        return new Pattern(values);
    }

    /** All +1: the mask that leaves an input as it is. */
    public static Pattern ones(int size) {
        return generate(size, input -> 1);
    }

    public static Pattern random(int size, SplittableRandom random) {
        return generate(size, input -> random.nextBoolean() ? 1 : -1);
    }

    /** Undoes {@link #flatten}. */
    public static List<Pattern> split(byte[] flat, int size) {
        if (size <= 0 || flat.length % size != 0) {
            throw new IllegalArgumentException(flat.length + " values do not make patterns of " + size);
        }
        return IntStream.range(0, flat.length / size)
                .mapToObj(row -> new Pattern(Arrays.copyOfRange(flat, row * size, (row + 1) * size)))
                .toList();
    }

    /** The values of all patterns, one after another. */
    public static byte[] flatten(List<Pattern> patterns) {
        ByteBuffer flat =
                ByteBuffer.allocate(patterns.stream().mapToInt(Pattern::size).sum());
        patterns.forEach(pattern -> flat.put(pattern.values));
        return flat.array();
    }

    public int size() {
        return values.length;
    }

    public byte get(int input) {
        return values[input];
    }

    public void copyTo(float[] into) {
        for (int input = 0; input < into.length; input++) {
            into[input] = values[input];
        }
    }

    public byte[] toArray() {
        return values.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pattern pattern && Arrays.equals(values, pattern.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(values.length);
        for (byte value : values) {
            text.append("-0+".charAt(value + 1));
        }
        return text.toString();
    }
}
