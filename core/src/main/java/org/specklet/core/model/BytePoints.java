package org.specklet.core.model;

import org.specklet.core.math.RowSource;
import org.specklet.core.store.Document;

/**
 * Points on a grid, at a byte a feature. Measuring is bound by the bytes that it reads, so this is three times as fast as
 * floats. Four features share an int, since Java 17 vectorises no loop that widens bytes.
 */
final class BytePoints implements Points {
    static final String STEP = "step";

    /** With more, a sum of products could overflow. */
    static final int MAX_FEATURES = 1024;

    static final int PER_WORD = Integer.BYTES;

    /** Added to each stored number of steps, so that none is negative. */
    static final int BIAS = 128;

    /** As [feature / 4][point], with the first feature in the lowest byte. */
    private final int[][] words;

    private final int features;
    private final float step;

    private BytePoints(int size, int features, float step) {
        if (!(step > 0) || features > MAX_FEATURES) {
            throw new IllegalArgumentException("points need a step above 0, and at most " + MAX_FEATURES + " features");
        }
        this.features = features;
        this.step = step;
        words = new int[(features + PER_WORD - 1) / PER_WORD][size];
    }

    /** The finest step that reaches all these points. */
    static float step(RowSource points, int size, int features) {
        float[] values = new float[features];
        float farthest = 0;
        for (int point = 0; point < size; point++) {
            points.fill(point, values);
            for (float value : values) {
                farthest = Math.max(farthest, Math.abs(value));
            }
        }
        return farthest > 0 ? farthest / Byte.MAX_VALUE : Float.POSITIVE_INFINITY;
    }

    static BytePoints of(RowSource points, int size, int features, float step) {
        BytePoints made = new BytePoints(size, features, step);
        float[] values = new float[features];
        for (int point = 0; point < size; point++) {
            points.fill(point, values);
            for (int feature = 0; feature < features; feature++) {
                made.set(feature, point, (int) Math.rint(values[feature] / step));
            }
        }
        return made;
    }

    private void set(int feature, int point, int steps) {
        words[feature / PER_WORD][point] |= (steps + BIAS) << (feature % PER_WORD * Byte.SIZE);
    }

    int steps(int feature, int point) {
        return ((words[feature / PER_WORD][point] >>> (feature % PER_WORD * Byte.SIZE)) & 0xFF) - BIAS;
    }

    @Override
    public int size() {
        return words[0].length;
    }

    @Override
    public int features() {
        return features;
    }

    @Override
    public void fill(int point, float[] into) {
        for (int feature = 0; feature < features; feature++) {
            into[feature] = step * steps(feature, point);
        }
    }

    @Override
    public Ruler ruler(int[] prefixes, float[] weights, float floor) {
        return new ByteRuler(this, step, prefixes, weights, floor);
    }

    @Override
    public Document toDocument() {
        byte[] steps = new byte[features * size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = (byte) steps(i / size(), i % size());
        }
        return new Document().put("inputs", features).put("features", steps).put(STEP, step);
    }

    static BytePoints from(Document document) {
        int features = document.integer("inputs");
        byte[] steps = document.bytes("features");
        if (features < 1 || steps.length == 0 || steps.length % features != 0) {
            throw new IllegalArgumentException(steps.length + " bytes do not make points of " + features);
        }
        int size = steps.length / features;
        BytePoints read = new BytePoints(size, features, document.decimal(STEP));
        for (int i = 0; i < steps.length; i++) {
            read.set(i / size, i % size, steps[i]);
        }
        return read;
    }

    /**
     * Adds each point's four bytes of one word, bias included, times four scales. A shifted word still holds its higher bytes,
     * so each scale is lessened by what the one before it has already counted. Overflows on the way cancel.
     */
    void addProducts(int word, int[] scales, int[] sums) {
        int[] packed = words[word];
        int first = scales[0];
        int second = scales[1] - (scales[0] << Byte.SIZE);
        int third = scales[2] - (scales[1] << Byte.SIZE);
        int fourth = scales[3] - (scales[2] << Byte.SIZE);
        for (int i = 0; i < sums.length; i++) {
            int bytes = packed[i];
            sums[i] += bytes * first + (bytes >>> 8) * second + (bytes >>> 16) * third + (bytes >>> 24) * fourth;
        }
    }
}
