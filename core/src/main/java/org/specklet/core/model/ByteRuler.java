package org.specklet.core.model;

import java.util.Arrays;

/**
 * Measures against {@link BytePoints} as |p|² - 2 p·x + |x|², in whole numbers, so that every processor and every order of
 * summing gives the same. The unit of these sums is a step times two parts of one.
 */
final class ByteRuler implements Ruler {
    /** An input is rounded to this many parts of a step. */
    private static final int PARTS = 8;

    /** In parts: four times as far out as any point. Beyond it, an input's own length decides its distance. */
    private static final int FARTHEST_PARTS = 4 * BytePoints.BIAS * PARTS;

    /** In units. A longer input counts as this long, which is still a hundred times as far out as any point. */
    private static final int LONGEST_INPUT = 1 << 30;

    /** A mark is a weight of 9 bits times the highest 22 bits of a sum. */
    private static final int HEAVIEST = (1 << 9) - 1;

    private static final int SUM_BITS = 22;

    private final BytePoints points;
    private final int[] prefixes;
    private final float partsPerLength;
    private final double floorUnits;
    private final int[] weights;
    private final float squarePerUnitWeight;

    /** After each prefix, each point's squared length in units. */
    private final int[][] lengths;

    private final int longestPoint;
    private final int[] products;
    private final int[] scales = new int[BytePoints.PER_WORD];

    /** What the bias has added to every product. */
    private int surplus;

    private double inputUnits;
    private int summed;
    private float squarePerMark;

    ByteRuler(BytePoints points, float step, int[] prefixes, float[] weights, float floor) {
        this.points = points;
        this.prefixes = prefixes;
        float unit = step * step * 2 / PARTS;
        float weightStep = weights[BestClass.best(weights)] / HEAVIEST;
        partsPerLength = PARTS / step;
        floorUnits = floor / unit;
        squarePerUnitWeight = unit * weightStep;
        this.weights = new int[weights.length];
        Arrays.setAll(this.weights, point -> Math.max(1, Math.round(weights[point] / weightStep)));
        products = new int[points.size()];
        lengths = new int[prefixes.length][];
        int feature = 0;
        for (int prefix = 0; prefix < prefixes.length; prefix++) {
            lengths[prefix] = prefix == 0 ? new int[points.size()] : lengths[prefix - 1].clone();
            for (; feature < prefixes[prefix]; feature++) {
                addSquares(feature, lengths[prefix]);
            }
        }
        longestPoint = Arrays.stream(lengths[prefixes.length - 1]).max().orElseThrow();
    }

    private void addSquares(int feature, int[] sums) {
        for (int point = 0; point < sums.length; point++) {
            int steps = points.steps(feature, point);
            sums[point] += steps * steps * (PARTS / 2);
        }
    }

    @Override
    public void restart() {
        Arrays.fill(products, 0);
        surplus = 0;
        inputUnits = 0;
        summed = 0;
    }

    @Override
    public void measure(int prefix, float[] input, int[] marks) {
        while (summed < prefixes[prefix]) {
            addWord(input, prefixes[prefix]);
        }
        double rest = Math.ceil(inputUnits + floorUnits * summed);
        int restUnits = rest < LONGEST_INPUT ? (int) rest : LONGEST_INPUT;
        long greatestSum = 2L * longestPoint + 2L * restUnits;
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatestSum) - SUM_BITS);
        squarePerMark = squarePerUnitWeight * (1 << shift);
        // Rounding up keeps the floor, however small.
        weigh(lengths[prefix], restUnits + surplus + (1 << shift) - 1, shift, marks);
    }

    /** Takes in the rest of the next word, or of the prefix if that ends sooner. */
    private void addWord(float[] input, int end) {
        int word = summed / scales.length;
        Arrays.fill(scales, 0);
        for (; summed < Math.min(end, (word + 1) * scales.length); summed++) {
            double parts = Math.rint(input[summed] * partsPerLength);
            int scale = Math.max(-FARTHEST_PARTS, Math.min(FARTHEST_PARTS, (int) parts));
            scales[summed % scales.length] = scale;
            surplus += BytePoints.BIAS * scale;
            inputUnits += parts * parts / (2 * PARTS);
        }
        points.addProducts(word, scales, products);
    }

    private void weigh(int[] ofPrefix, int rest, int shift, int[] marks) {
        for (int point = 0; point < marks.length; point++) {
            marks[point] = ((ofPrefix[point] - products[point] + rest) >> shift) * weights[point];
        }
    }

    @Override
    public float squareOf(int mark) {
        return mark * squarePerMark;
    }

    @Override
    public int markOf(float square) {
        return (int) (square / squarePerMark);
    }
}
