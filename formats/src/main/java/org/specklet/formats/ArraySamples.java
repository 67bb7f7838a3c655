package org.specklet.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** The patterns of an array, whichever way it holds them. */
final class ArraySamples implements RawSamples {
    private final Stack stack;
    private int row = -1;

    /** {@code fits} tells which sizes a pattern may have. */
    ArraySamples(ArrayFile file, IntPredicate fits, int labels) {
        NumberArray stored = file.chooseNumbers("the patterns", variable -> holdsPatterns(file, variable, fits));
        stored.requireReal();
        List<Stack> ways = Stack.ways(stored, file.isMatlab());
        if (ways.isEmpty()) {
            throw stored.refusal("has the shape " + stored.shapeText() + ". Give (rows, N) or (rows, height, width).");
        }
        List<Stack> fitting = ways.stream().filter(way -> fits.test(way.size())).toList();
        stack = Stack.best(fitting.isEmpty() ? ways : fitting, labels);
        if (!fitting.isEmpty()) {
            Remarks.say(
                    stored.source(),
                    "read as " + Remarks.count(stack.count(), "pattern") + " of " + stack.size() + " values: "
                            + stack.orientation() + ".");
        }
    }

    /** Whether its shape fits, and its first values are those of patterns. */
    static boolean holdsPatterns(ArrayFile file, Variable.Numeric variable, IntPredicate fits) {
        if (variable.complex() || ArrayShapes.size(variable.shape()) < 2) {
            return false;
        }
        NumberArray array = file.load(variable);
        // With no size to go by, a vector with a value for each item of another array is that one's labels.
        boolean labels = ArrayShapes.isVector(variable.shape())
                && fits.test(1)
                && file.numeric()
                        .filter(other -> !ArrayShapes.isVector(other.shape()))
                        .anyMatch(other -> countsItems(other.shape(), array.size()));
        return !labels
                && Stack.ways(array, file.isMatlab()).stream()
                        .anyMatch(way -> fits.test(way.size())
                                && IntStream.range(0, way.size())
                                        .allMatch(index -> Shades.isLevel(way.value(0, index))));
    }

    /** Items lie along the first or the last axis, but not along one of a square's. */
    private static boolean countsItems(int[] shape, int count) {
        return (shape[0] == count || shape[shape.length - 1] == count)
                && Arrays.stream(shape).filter(length -> length == count).count() == 1;
    }

    @Override
    public @Nullable Sample next() {
        if (row + 1 == stack.count()) {
            return null;
        }
        row++;
        return new Sample(Pattern.generate(stack.size(), this::value), null, null);
    }

    @Override
    public InputException refusal(String problemAndCure) {
        return stack.values().refusal("row " + row + ", counting from 0: " + problemAndCure);
    }

    @Override
    public void close() {}

    private int value(int input) {
        double value = stack.value(row, input);
        if (!Shades.isLevel(value)) {
            throw refusal(Numbers.show(value) + " is not 1, -1 or 0. Give patterns of those, or grey pictures as"
                    + " (count, height, width) with no negative values.");
        }
        return (int) value;
    }
}
