package org.specklet.core.pattern;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Rows of ±1 at a bit a value, as a model stores them. Each is unpacked when it is asked for, so a device holds 60,000 in 2 MB. */
final class PackedSamples extends AbstractList<Sample> implements RandomAccess {
    private final int inputs;
    private final byte[] bits;
    private final List<String> labels;
    private final List<String> groups;

    /** A column is empty if no row has a cell in it. */
    PackedSamples(int inputs, byte[] bits, List<String> labels, List<String> groups) {
        if (inputs < 1 || bits.length == 0 || bits.length % rowBytes(inputs) != 0) {
            throw new IllegalArgumentException(bits.length + " bytes do not make patterns of " + inputs);
        }
        this.inputs = inputs;
        this.bits = bits;
        this.labels = shared(labels);
        this.groups = shared(groups);
    }

    /** The same texts, with one copy of each. */
    private static List<String> shared(List<String> column) {
        Map<String, String> copies = new HashMap<>();
        return column.stream()
                .map(text -> copies.computeIfAbsent(text, first -> first))
                .toList();
    }

    private static int rowBytes(int inputs) {
        return (inputs - 1) / Byte.SIZE + 1;
    }

    /** A set bit is +1, and each row starts a new byte. Null if a pattern holds a 0. */
    static byte @Nullable [] pack(List<Sample> samples) {
        if (samples instanceof PackedSamples packed) {
            return packed.bits;
        }
        int rowBytes = rowBytes(samples.get(0).pattern().size());
        byte[] bits = new byte[samples.size() * rowBytes];
        for (int row = 0; row < samples.size(); row++) {
            Pattern pattern = samples.get(row).pattern();
            for (int input = 0; input < pattern.size(); input++) {
                if (pattern.get(input) == 0) {
                    return null;
                }
                bits[row * rowBytes + input / Byte.SIZE] |=
                        (byte) (Math.max(0, pattern.get(input)) << (input % Byte.SIZE));
            }
        }
        return bits;
    }

    @Override
    public Sample get(int row) {
        int start = Objects.checkIndex(row, size()) * rowBytes(inputs);
        byte[] values = new byte[inputs];
        for (int input = 0; input < inputs; input++) {
            values[input] = (byte) value(start, input);
        }
        return new Sample(Pattern.owning(values), Dataset.cell(labels, row), Dataset.cell(groups, row));
    }

    void unpack(int row, float[] values) {
        int start = row * rowBytes(inputs);
        for (int input = 0; input < inputs; input++) {
            values[input] = value(start, input);
        }
    }

    private int value(int start, int input) {
        return ((bits[start + (input >> 3)] >> (input & 7)) & 1) * 2 - 1;
    }

    @Override
    public int size() {
        return bits.length / rowBytes(inputs);
    }
}
