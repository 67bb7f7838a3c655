package org.specklet.formats;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;

/** A numeric variable of a MATLAB file, not yet loaded. Its shape is as MATLAB shows it. */
record MatVariable(String name, int[] shape, boolean complex, Function<String, NumberArray> loader) {
    private static final long MAX_VALUES = 1 << 27;

    /** {@code source} names the variable in errors. */
    NumberArray load(String source) {
        if (size() > MAX_VALUES) {
            throw new InputException(source + ": passes the limit of " + MAX_VALUES + " values. Save a part of it.");
        }
        HeapBudget.require((long) (size() * (complex ? 40 : 20)), "Reading " + source);
        return loader.apply(source);
    }

    double size() {
        return Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    String describe() {
        return name + " (" + (complex ? "complex " : "")
                + Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining("×")) + ")";
    }
}
