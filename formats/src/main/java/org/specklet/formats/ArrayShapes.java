package org.specklet.formats;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** The shapes of arrays. */
final class ArrayShapes {
    private ArrayShapes() {}

    /** A double, since a damaged header can claim any size. */
    static double size(int[] shape) {
        return Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    static boolean isVector(int[] shape) {
        return Arrays.stream(shape).filter(length -> length > 1).count() <= 1;
    }

    static String text(int[] shape) {
        return shape.length == 0
                ? "1"
                : Arrays.stream(shape).mapToObj(Integer::toString).collect(joining("×"));
    }
}
