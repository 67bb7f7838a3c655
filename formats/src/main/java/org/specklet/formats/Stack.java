package org.specklet.formats;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One way to take an array as a stack of patterns or pictures.
 *
 * @param values with the axes item, row, column and colour, as far as there are any
 * @param height 1 for items that are vectors
 * @param orientation where the items lie in the file, in words
 */
record Stack(NumberArray values, int count, int height, int width, int colours, String orientation) {
    private static final int RGB = 3;
    private static final int MIN_PICTURE_SIDE = 4;
    private static final int MAX_LIKELY_ASPECT = 4;
    private static final int SAMPLED_ITEMS = 100;

    /** Every way, the most usual first. */
    static List<Stack> ways(NumberArray stored, boolean matlab) {
        NumberArray array = withoutLoneAxes(stored);
        int[] shape = array.shape();
        return switch (shape.length) {
            case 0, 1 ->
                List.of(
                        new Stack(array, 1, 1, array.size(), 1, "the whole vector"),
                        new Stack(array, array.size(), 1, 1, 1, "one a row"));
            case 2 -> waysOfMatrix(array);
            case 3 -> waysOfCube(array, matlab);
            case 4 -> waysInColour(array);
            default -> List.of();
        };
    }

    /** MATLAB keeps grey pictures as height × width × 1 × count, and PyTorch as (count, 1, height, width). */
    private static NumberArray withoutLoneAxes(NumberArray array) {
        int[] shape = array.shape();
        for (int lone = shape.length - 1; shape.length > 3 && lone > 0; lone--) {
            if (shape[lone] == 1) {
                int dropped = lone;
                return array.withAxes(IntStream.range(0, shape.length)
                        .filter(axis -> axis != dropped)
                        .toArray());
            }
        }
        return array;
    }

    private static List<Stack> waysOfMatrix(NumberArray array) {
        int[] shape = array.shape();
        Stack rows = new Stack(array, shape[0], 1, shape[1], 1, "one a row");
        Stack columns = new Stack(array.lastAxisFirst(), shape[1], 1, shape[0], 1, "one a column");
        Stack whole = new Stack(array, 1, shape[0], shape[1], 1, "the whole matrix, row by row");
        return shape[1] == 1 ? List.of(columns, rows) : List.of(rows, columns, whole);
    }

    /** MATLAB stacks pictures along the last axis; scipy's savemat keeps numpy's first. */
    private static List<Stack> waysOfCube(NumberArray array, boolean matlab) {
        int[] shape = array.shape();
        Stack first = along(array, "first");
        Stack last = along(array.lastAxisFirst(), "last");
        boolean lastIsUsual = matlab
                ? shape[0] == shape[1] || shape[1] != shape[2]
                : shape[0] == shape[1]
                        && Math.max(shape[1], shape[2]) > MAX_LIKELY_ASPECT * Math.min(shape[1], shape[2]);
        return lastIsUsual ? List.of(last, first) : List.of(first, last);
    }

    private static List<Stack> waysInColour(NumberArray array) {
        return Stream.of(
                        along(array, "first"),
                        along(array.lastAxisFirst(), "last"),
                        along(array.withAxes(0, 2, 3, 1), "first"))
                .filter(way -> way.colours == RGB)
                .toList();
    }

    private static Stack along(NumberArray array, String axis) {
        int[] shape = array.shape();
        int colours = shape.length > 3 ? shape[3] : 1;
        return new Stack(array, shape[0], shape[1], shape[2], colours, "along the " + axis + " axis, each row by row");
    }

    /** The way that gives as many items as there are labels, or else the first. */
    static Stack best(List<Stack> ways, int labels) {
        return ways.stream().filter(way -> way.count == labels).findFirst().orElse(ways.get(0));
    }

    /** The ways that give grey pictures: a vector must fold into a square, and a square matrix is one picture. */
    static List<Stack> greyWays(NumberArray stored, boolean matlab) {
        if (stored.isComplex() || ArrayShapes.isVector(stored.shape())) {
            return List.of();
        }
        boolean matrix = stored.shape().length == 2;
        return ways(stored, matlab).stream()
                .filter(way -> !matrix || way.height == 1 || way.height == way.width)
                .sorted(Comparator.comparing(way -> matrix && way.height == 1))
                .map(way -> way.height == 1 || way.width == 1 ? way.folded() : way)
                .filter(way -> way.count > 0 && way.isGrey())
                .toList();
    }

    /** The side of a square picture with so many pixels; 0 if there is none. */
    static int squareSide(int pixels) {
        int side = (int) Math.round(Math.sqrt(pixels));
        return side * side == pixels && side >= MIN_PICTURE_SIDE ? side : 0;
    }

    int size() {
        return height * width * colours;
    }

    double value(int item, int index) {
        return values.real(item * size() + index);
    }

    private Stack folded() {
        int side = squareSide(height * width);
        return new Stack(values, side == 0 ? 0 : count, side, side, colours, orientation);
    }

    private boolean isGrey() {
        int sampled = Math.min(count, SAMPLED_ITEMS);
        return shades(sampled).areGrey(sampled);
    }

    /** Of the first {@code items}. */
    Shades shades(int items) {
        Shades shades = new Shades();
        IntStream.range(0, items * size()).mapToDouble(values::real).forEach(shades::add);
        return shades;
    }
}
