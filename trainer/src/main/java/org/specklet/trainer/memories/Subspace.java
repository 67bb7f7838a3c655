package org.specklet.trainer.memories;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Medium;
import org.specklet.trainer.math.Vectors;

/**
 * The coupling matrices of a few modes, in the space that they span. M modes of rank 2 span only 2M dimensions, where
 * every step of a search is cheaper. Measured matrices have noise in all N, which decides the pixels nearest to zero,
 * so they are kept whole.
 */
final class Subspace {
    private static final double DEPENDENT = 1e-7;

    private final int inputs;
    private final int size;
    /** Orthonormal rows; empty when the space is that of the inputs. */
    private final List<double[]> basis;

    private final double[][] matrices;

    Subspace(Medium medium, int[] modes) {
        inputs = medium.inputs();
        List<Coupling> couplings =
                Arrays.stream(modes).mapToObj(mode -> Coupling.of(medium, mode)).toList();
        basis = medium instanceof FactoredMedium factored && factored.rank() * modes.length < inputs
                ? span(couplings)
                : List.of();
        size = basis.isEmpty() ? inputs : basis.size();
        matrices = couplings.stream().map(this::projected).toArray(double[][]::new);
    }

    static long bytes(Medium medium, int modes) {
        long size = medium instanceof FactoredMedium factored
                ? Math.min(medium.inputs(), (long) factored.rank() * modes)
                : medium.inputs();
        return Double.BYTES * (modes + 4L) * (size * size + 2L * medium.inputs());
    }

    private static List<double[]> span(List<Coupling> couplings) {
        List<double[]> basis = new ArrayList<>();
        for (Coupling coupling : couplings) {
            for (double[] factor : ((Coupling.Factored) coupling).factors()) {
                double[] vector = factor.clone();
                Vectors.normalise(vector);
                basis.forEach(axis -> Vectors.addScaled(axis, -Vectors.dot(axis, vector), vector));
                if (Vectors.normalise(vector) > DEPENDENT) {
                    basis.add(vector);
                }
            }
        }
        return basis;
    }

    private double[] projected(Coupling coupling) {
        if (coupling instanceof Coupling.Whole whole) {
            return whole.entries();
        }
        double[] matrix = new double[size * size];
        for (double[] factor : ((Coupling.Factored) coupling).factors()) {
            Vectors.addOuter(
                    matrix,
                    1,
                    basis.isEmpty()
                            ? factor
                            : basis.stream()
                                    .mapToDouble(axis -> Vectors.dot(axis, factor))
                                    .toArray());
        }
        return matrix;
    }

    int size() {
        return size;
    }

    int modes() {
        return matrices.length;
    }

    double[] matrix(int mode) {
        return matrices[mode];
    }

    /** A vector of this space, as one value an input. */
    double[] toInputs(double[] vector) {
        if (basis.isEmpty()) {
            return vector;
        }
        double[] values = new double[inputs];
        for (int axis = 0; axis < size; axis++) {
            Vectors.addScaled(basis.get(axis), vector[axis], values);
        }
        return values;
    }
}
