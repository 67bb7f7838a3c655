package org.specklet.trainer.classifier;

import java.util.Arrays;
import org.specklet.core.model.Points;
import org.specklet.core.model.Ruler;

/** Finds the few points that lie nearest to an input, leaving out its own kin. It allocates nothing, and one thread owns it. */
final class Neighbours {
    private final Ruler ruler;
    private final int[] kin;
    private final int[] marks;

    /** The nearest first. */
    private final int[] found;

    /** {@code kin} has a number for each point. */
    Neighbours(Points points, int[] kin, int most) {
        this.kin = kin;
        float[] equal = new float[points.size()];
        Arrays.fill(equal, 1);
        ruler = points.ruler(new int[] {points.features()}, equal, 0);
        marks = new int[points.size()];
        found = new int[most];
    }

    /** Gives the number that it found. */
    int find(float[] input, int ownKin) {
        ruler.restart();
        ruler.measure(0, input, marks);
        int count = 0;
        int bound = Integer.MAX_VALUE;
        for (int point = 0; point < marks.length; point++) {
            if (marks[point] < bound && kin[point] != ownKin) {
                count = Math.min(count + 1, found.length);
                insert(point, count - 1);
                bound = count == found.length ? marks[found[count - 1]] : bound;
            }
        }
        return count;
    }

    private void insert(int point, int last) {
        int rank = last;
        for (; rank > 0 && marks[point] < marks[found[rank - 1]]; rank--) {
            found[rank] = found[rank - 1];
        }
        found[rank] = point;
    }

    int point(int rank) {
        return found[rank];
    }

    float distance(int rank) {
        return (float) Math.sqrt(ruler.squareOf(marks[found[rank]]));
    }
}
