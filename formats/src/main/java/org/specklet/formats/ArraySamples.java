package org.specklet.formats;

import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** The rows of an array: one pattern, (rows, N), (rows, height, width) or MATLAB's height × width × rows. */
final class ArraySamples implements RawSamples {
    private final NumberArray array;
    private final int rows;
    private final int inputs;
    private int row = -1;

    ArraySamples(String name, int expected) {
        NumberArray stored = ArrayFiles.read(name, variable -> suits(variable, expected));
        stored.requireReal();
        int[] shape = stored.shape();
        if (shape.length < 1 || shape.length > 3) {
            throw stored.refusal("has the shape " + stored.shapeText() + ". Give (rows, N) or (rows, height, width).");
        }
        array = ArrayFiles.isMatlab(name) && isMatlabStack(shape, expected) ? stored.lastAxisFirst() : stored;
        boolean single = array.size() == expected || (LabelFiles.isVector(shape) && expected != 1);
        rows = single ? 1 : array.shape()[0];
        inputs = array.size() / rows;
    }

    @Override
    public @Nullable Sample next() {
        if (row + 1 == rows) {
            return null;
        }
        row++;
        return new Sample(Pattern.generate(inputs, this::value), null, null);
    }

    @Override
    public InputException refusal(String problemAndCure) {
        return array.refusal("row " + row + ", counting from 0: " + problemAndCure);
    }

    @Override
    public void close() {}

    private static boolean suits(MatVariable variable, int expected) {
        int[] shape = variable.shape();
        return expected == PatternFiles.ANY_SIZE
                ? variable.size() > 1
                : variable.size() == expected
                        || variable.size() / shape[0] == expected
                        || isMatlabStack(shape, expected);
    }

    /** MATLAB stacks pictures along the last axis; scipy's savemat keeps numpy's first. */
    private static boolean isMatlabStack(int[] shape, int expected) {
        return shape.length == 3
                && (expected == PatternFiles.ANY_SIZE
                        ? shape[0] == shape[1] || shape[1] != shape[2]
                        : shape[0] * shape[1] == expected);
    }

    private int value(int input) {
        double value = array.real(row * inputs + input);
        if (value != 1 && value != -1 && value != 0) {
            throw refusal(Numbers.show(value) + " is not 1, -1 or 0. Binarise the array first.");
        }
        return (int) value;
    }
}
