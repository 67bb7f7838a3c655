package org.specklet.simulator.shapes;

import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Picture;

/** Grey pictures of six kinds of small part. Each lies at any angle, and differs in size and darkness. */
public final class Shapes {
    public static final int KINDS = Kind.values().length;
    private static final int PIXELS = 32;
    private static final double SIZE_SPREAD = 0.08;
    private static final double LEAST_DARKNESS = 0.7;
    private static final double MOST_DARKNESS = 0.9;

    /** Each kind is its distance from a point, negative inside, in a picture that reaches from -1 to 1. */
    private enum Kind {
        COIN((x, y) -> Math.hypot(x, y) - 0.55),
        WASHER((x, y) -> Math.abs(Math.hypot(x, y) - 0.58) - 0.17),
        PIN((x, y) -> bar(x, y, 0.7, 0.16)),
        CROSS((x, y) -> Math.min(bar(x, y, 0.65, 0.16), bar(y, x, 0.65, 0.16))),
        BEADS((x, y) -> Math.hypot(Math.abs(x) - 0.52, y) - 0.29),
        CHIP((x, y) -> Math.max(Math.abs(x), Math.abs(y)) - 0.26);

        @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
        private final DoubleBinaryOperator distance;

        Kind(DoubleBinaryOperator distance) {
            this.distance = distance;
        }
    }

    private Shapes() {}

    private static double bar(double along, double across, double halfLength, double halfWidth) {
        return Math.hypot(Math.max(0, Math.abs(along) - halfLength), across) - halfWidth;
    }

    /** The kinds take turns. The same index and seed give the same picture. */
    public static LabelledPicture draw(long index, long seed) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + index);
        Kind kind = Kind.values()[(int) (index % KINDS)];
        double angle = random.nextDouble(2 * Math.PI);
        double size = 1 + random.nextDouble(-SIZE_SPREAD, SIZE_SPREAD);
        double darkness = random.nextDouble(LEAST_DARKNESS, MOST_DARKNESS);
        double cos = Math.cos(angle) / size;
        double sin = Math.sin(angle) / size;
        double pixel = 2.0 / PIXELS;
        float[] pixels = new float[PIXELS * PIXELS];
        for (int row = 0; row < PIXELS; row++) {
            for (int column = 0; column < PIXELS; column++) {
                double x = (column + 0.5) * pixel - 1;
                double y = (row + 0.5) * pixel - 1;
                double outside = kind.distance.applyAsDouble(cos * x + sin * y, cos * y - sin * x);
                double covered = Math.max(0, Math.min(1, 0.5 - outside / pixel));
                pixels[row * PIXELS + column] = (float) (1 - darkness * covered);
            }
        }
        String label = kind.name().toLowerCase(Locale.ROOT);
        return new LabelledPicture(new Picture(PIXELS, PIXELS, pixels), label, null, label + "-" + index);
    }
}
