package org.specklet.trainer.pictures;

import java.util.List;
import java.util.SplittableRandom;
import org.specklet.trainer.classifier.Variation;

/**
 * Copies of a picture as the same specimen might lie another time.
 *
 * @param side cells along the picture's side
 * @param poses 1 to leave it as it lies, 2 to mirror it too, 8 for every quarter turn of both
 */
record Copies(String name, int side, int poses, boolean shifted) implements Variation {
    private static final double MAX_SHIFT_CELLS = 0.5;
    private static final int MIRROR = 1;
    private static final int FLIP = 2;
    private static final int TRANSPOSE = 4;
    private static final int EVERY_POSE = 8;

    /** Those for validation to choose from: none unless the cells make a square. */
    static List<Variation> of(int cells) {
        int side = (int) Math.round(Math.sqrt(cells));
        return side * side != cells || side < 2
                ? List.of()
                : List.of(
                        new Copies("shifted", side, 1, true),
                        new Copies("mirrored", side, 2, false),
                        new Copies("turned and mirrored", side, EVERY_POSE, false),
                        new Copies("turned, mirrored and shifted", side, EVERY_POSE, true));
    }

    @Override
    public void apply(float[] real, float[] imaginary, SplittableRandom random) {
        int pose = random.nextInt(poses);
        double right = shifted ? random.nextDouble(-MAX_SHIFT_CELLS, MAX_SHIFT_CELLS) : 0;
        double down = shifted ? random.nextDouble(-MAX_SHIFT_CELLS, MAX_SHIFT_CELLS) : 0;
        move(real, pose, right, down);
        if (imaginary.length == real.length) {
            move(imaginary, pose, right, down);
        }
    }

    private void move(float[] parts, int pose, double right, double down) {
        float[] source = parts.clone();
        int last = side - 1;
        int stepX = right > 0 ? -1 : 1;
        int stepY = down > 0 ? -1 : 1;
        float shareX = (float) Math.abs(right);
        float shareY = (float) Math.abs(down);
        for (int y = 0; y < side; y++) {
            int row = y * side;
            int nextRow = Math.max(0, Math.min(last, y + stepY)) * side;
            for (int x = 0; x < side; x++) {
                int nextX = Math.max(0, Math.min(last, x + stepX));
                float near = source[row + x] + shareX * (source[row + nextX] - source[row + x]);
                float far = source[nextRow + x] + shareX * (source[nextRow + nextX] - source[nextRow + x]);
                int toX = (pose & MIRROR) == 0 ? x : last - x;
                int toY = (pose & FLIP) == 0 ? y : last - y;
                parts[(pose & TRANSPOSE) == 0 ? toY * side + toX : toX * side + toY] = near + shareY * (far - near);
            }
        }
    }
}
