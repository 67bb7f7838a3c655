package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.store.Document;

/** Points at full precision, for rows whose differences are too fine for {@link BytePoints}. */
final class FloatPoints implements Points {
    /** As [feature][point]. */
    private final float[][] columns;

    private FloatPoints(float[][] columns) {
        this.columns = columns;
    }

    static FloatPoints of(RowSource points, int size, int features) {
        float[][] columns = new float[features][size];
        float[] values = new float[features];
        for (int point = 0; point < size; point++) {
            points.fill(point, values);
            for (int feature = 0; feature < features; feature++) {
                columns[feature][point] = values[feature];
            }
        }
        return new FloatPoints(columns);
    }

    @Override
    public int size() {
        return columns[0].length;
    }

    @Override
    public int features() {
        return columns.length;
    }

    @Override
    public void fill(int point, float[] into) {
        for (int feature = 0; feature < columns.length; feature++) {
            into[feature] = columns[feature][point];
        }
    }

    @Override
    public Ruler ruler(int[] prefixes, float[] weights, float floor) {
        return new Sums(prefixes, weights, floor);
    }

    @Override
    public Document toDocument() {
        return new Document().put("inputs", features()).putRows("features", columns);
    }

    static FloatPoints from(Document document) {
        return new FloatPoints(document.rows("features", document.integer("inputs")));
    }

    /** The same prefixes are summed in the same order, whichever are asked for, so that a replay rounds as the device did. */
    private final class Sums implements Ruler {
        private final int[] prefixes;
        private final float[] weights;
        private final float floor;

        /** What each prefix adds to each point's squared length. */
        private final float[][] addedLengths;

        /** |p|² - 2 p·x, which is half the arithmetic of |p - x|². {@link #inputSquare} is the rest. */
        private final float[] partial = new float[size()];

        private final float[] squares = new float[size()];
        private float inputSquare;
        private int summed;

        Sums(int[] prefixes, float[] weights, float floor) {
            this.prefixes = prefixes;
            this.weights = weights;
            this.floor = floor;
            addedLengths = new float[prefixes.length][size()];
            for (int prefix = 0; prefix < prefixes.length; prefix++) {
                for (int feature = start(prefix); feature < prefixes[prefix]; feature++) {
                    Rows.addProduct(columns[feature], columns[feature], addedLengths[prefix]);
                }
            }
        }

        private int start(int prefix) {
            return prefix == 0 ? 0 : prefixes[prefix - 1];
        }

        @Override
        public void restart() {
            Arrays.fill(partial, 0);
            inputSquare = 0;
            summed = 0;
        }

        @Override
        public void measure(int prefix, float[] input, int[] marks) {
            for (; summed <= prefix; summed++) {
                Rows.addScaled(addedLengths[summed], 1, partial);
                Rows.addCombination(columns, input, -2, start(summed), prefixes[summed], partial);
                for (int feature = start(summed); feature < prefixes[summed]; feature++) {
                    inputSquare += input[feature] * input[feature];
                }
            }
            weigh(inputSquare, floor * prefixes[prefix]);
            for (int point = 0; point < marks.length; point++) {
                marks[point] = markOf(squares[point]);
            }
        }

        /** Rounding can take a sum just below 0. */
        private void weigh(float rest, float floors) {
            for (int point = 0; point < squares.length; point++) {
                squares[point] = (Math.abs(partial[point] + rest) + floors) * weights[point];
            }
        }

        @Override
        public float squareOf(int mark) {
            return Float.intBitsToFloat(mark);
        }

        /** Floats that are not negative are in the order of their bits. */
        @Override
        public int markOf(float square) {
            return Float.floatToRawIntBits(square) & Integer.MAX_VALUE;
        }
    }
}
