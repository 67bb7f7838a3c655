package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Medium;
import org.specklet.trainer.math.Vectors;

/** One mode's matrix V, in whichever form its medium keeps it. */
sealed interface Coupling {
    static Coupling of(Medium medium, int mode) {
        if (!(medium instanceof FactoredMedium factored)) {
            return new Whole(medium.inputs(), Vectors.widen(medium.couplings(mode)));
        }
        double[][] factors = new double[factored.rank()][medium.inputs()];
        for (int factor = 0; factor < factors.length; factor++) {
            float[][] byInput = factored.factors()[factor];
            for (int input = 0; input < byInput.length; input++) {
                factors[factor][input] = byInput[input][mode];
            }
        }
        return new Factored(factors);
    }

    static long bytes(Medium medium) {
        return (long) Double.BYTES
                * medium.inputs()
                * (1 + (medium instanceof FactoredMedium factored ? factored.rank() : medium.inputs()));
    }

    double[] times(double[] vector);

    double[] diagonal();

    /** Adds {@code weight} times V to a matrix. */
    void addTo(double[] matrix, double weight);

    /** The sum of the products of V's entries with a matrix's. */
    double overlap(double[] matrix);

    /** The same with another mode. */
    double overlap(Coupling other);

    /** V = Σ f fᵀ. */
    record Factored(double[][] factors) implements Coupling {
        @Override
        public double[] times(double[] vector) {
            double[] product = new double[vector.length];
            for (double[] factor : factors) {
                Vectors.addScaled(factor, Vectors.dot(factor, vector), product);
            }
            return product;
        }

        @Override
        public double[] diagonal() {
            double[] diagonal = new double[factors[0].length];
            for (double[] factor : factors) {
                for (int input = 0; input < diagonal.length; input++) {
                    diagonal[input] += factor[input] * factor[input];
                }
            }
            return diagonal;
        }

        @Override
        public void addTo(double[] matrix, double weight) {
            for (double[] factor : factors) {
                Vectors.addOuter(matrix, weight, factor);
            }
        }

        @Override
        public double overlap(double[] matrix) {
            return Arrays.stream(factors)
                    .mapToDouble(factor -> Vectors.dot(factor, Vectors.times(matrix, factor)))
                    .sum();
        }

        @Override
        public double overlap(Coupling other) {
            double sum = 0;
            for (double[] factor : factors) {
                sum += Vectors.dot(factor, other.times(factor));
            }
            return sum;
        }
    }

    /** V row by row. */
    record Whole(int inputs, double[] entries) implements Coupling {
        @Override
        public double[] times(double[] vector) {
            return Vectors.times(entries, vector);
        }

        @Override
        public double[] diagonal() {
            return IntStream.range(0, inputs)
                    .mapToDouble(input -> entries[input * (inputs + 1)])
                    .toArray();
        }

        @Override
        public void addTo(double[] matrix, double weight) {
            Vectors.addScaled(entries, weight, matrix);
        }

        @Override
        public double overlap(double[] matrix) {
            return Vectors.dot(entries, matrix);
        }

        @Override
        public double overlap(Coupling other) {
            return other.overlap(entries);
        }
    }
}
