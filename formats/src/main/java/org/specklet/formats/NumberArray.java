package org.specklet.formats;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;

/** A real or complex array from a user's file. Indices run row by row, whichever way the file stores it. */
public final class NumberArray {
    private final String source;
    private final int[] shape;
    private final int[] strides;
    private final IntToDoubleFunction real;
    private final @Nullable IntToDoubleFunction imaginary;

    private NumberArray(
            String source,
            int[] shape,
            int[] strides,
            IntToDoubleFunction real,
            @Nullable IntToDoubleFunction imaginary) {
        this.source = source;
        this.shape = shape;
        this.strides = strides;
        this.real = real;
        this.imaginary = imaginary;
    }

    /** {@code real} and {@code imaginary} take a position in the order of storage. */
    static NumberArray stored(
            String source,
            int[] shape,
            boolean columnMajor,
            IntToDoubleFunction real,
            @Nullable IntToDoubleFunction imaginary) {
        int[] strides = new int[shape.length];
        int stride = 1;
        for (int i = 0; i < shape.length; i++) {
            int axis = columnMajor ? i : shape.length - 1 - i;
            strides[axis] = stride;
            stride *= shape[axis];
        }
        NumberArray array = new NumberArray(source, shape, strides, real, imaginary);
        if (array.size() == 0) {
            throw array.refusal("is empty: its shape is " + array.shapeText() + ". Save it again with its data.");
        }
        return array;
    }

    /** The shape as numpy or MATLAB shows it. */
    public int[] shape() {
        return shape.clone();
    }

    public String shapeText() {
        return Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    public int size() {
        return Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    }

    public boolean isComplex() {
        return imaginary != null;
    }

    /** Refuses NaN and infinity. */
    public double real(int index) {
        return finite(real, index);
    }

    public double imaginary(int index) {
        return imaginary == null ? 0 : finite(imaginary, index);
    }

    /** Every value of a real array. */
    public double[] toDoubles() {
        requireReal();
        HeapBudget.require((long) Double.BYTES * size(), "Reading " + source);
        return IntStream.range(0, size()).mapToDouble(this::real).toArray();
    }

    /** An error that names the file. */
    public InputException refusal(String problemAndCure) {
        return new InputException(source + ": " + problemAndCure);
    }

    void requireReal() {
        if (isComplex()) {
            throw refusal("holds complex numbers. Save real ones.");
        }
    }

    String source() {
        return source;
    }

    /** Turns a MATLAB stack, (height, width, count), into (count, height, width). */
    NumberArray lastAxisFirst() {
        return withAxes(IntStream.range(0, shape.length)
                .map(axis -> (axis + shape.length - 1) % shape.length)
                .toArray());
    }

    /** The same values with the axes in this order. An axis of length 1 may be left out. */
    NumberArray withAxes(int... axes) {
        return new NumberArray(
                source,
                Arrays.stream(axes).map(axis -> shape[axis]).toArray(),
                Arrays.stream(axes).map(axis -> strides[axis]).toArray(),
                real,
                imaginary);
    }

    private double finite(IntToDoubleFunction values, int index) {
        int position = 0;
        int rest = index;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            position += rest % shape[axis] * strides[axis];
            rest /= shape[axis];
        }
        double value = values.applyAsDouble(position);
        if (!Float.isFinite((float) value)) {
            throw refusal("holds " + value + " in row " + index / (size() / (shape.length == 0 ? 1 : shape[0]))
                    + ", counting from 0. Replace or remove what is not a finite number.");
        }
        return value;
    }
}
