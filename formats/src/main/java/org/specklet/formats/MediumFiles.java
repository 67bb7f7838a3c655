package org.specklet.formats;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.MatrixMedium;
import org.specklet.core.medium.Medium;

/** Media on disk: real (modes, N, N) coupling matrices, or complex (modes, N) transmission rows. */
public final class MediumFiles {
    private MediumFiles() {}

    /** Reads {@code file.npy}, {@code file.mat} or {@code file.mat:variable}. */
    public static Medium read(String name) {
        NumberArray array = ArrayFiles.read(name, variable -> isMedium(variable.shape(), variable.complex()));
        int[] shape = array.shape();
        if (!isMedium(shape, array.isComplex())) {
            throw array.refusal("is " + (array.isComplex() ? "complex " : "real ") + array.shapeText()
                    + ", which is no medium. Give real (modes, N, N) coupling matrices or complex (modes, N) rows.");
        }
        HeapBudget.require((array.isComplex() ? 8L : 4L) * array.size(), "Reading " + name);
        if (array.isComplex()) {
            return transmission(array, shape[0], shape[1]);
        }
        // MATLAB stacks matrices along the last axis, but scipy's savemat keeps numpy's first. In a cube, symmetry
        // tells.
        boolean modesLast = shape[1] != shape[2]
                || (shape[0] == shape[1]
                        && ArrayFiles.isMatlab(name)
                        && asymmetry(array.lastAxisFirst()) <= asymmetry(array));
        return matrices(modesLast ? array.lastAxisFirst() : array);
    }

    /** Whether an array of this shape, as numpy or MATLAB shows it, can be a medium. */
    public static boolean isMedium(int[] shape, boolean complex) {
        return complex ? shape.length == 2 : shape.length == 3 && (shape[0] == shape[1] || shape[1] == shape[2]);
    }

    /** Writes .npy: complex rows up to rank 2, and matrices above it. */
    public static void write(Path file, Medium medium) {
        int inputs = medium.inputs();
        if (medium instanceof FactoredMedium factored && factored.rank() <= 2) {
            float[][][] factors = factored.factors();
            Npy.writeComplex(
                    file,
                    new int[] {medium.modes(), inputs},
                    index -> factors[0][index % inputs][index / inputs],
                    index -> factors.length == 1 ? 0 : factors[1][index % inputs][index / inputs]);
            return;
        }
        float[] matrix = new float[inputs * inputs];
        Npy.writeFloats(file, new int[] {medium.modes(), inputs, inputs}, index -> {
            if (index % matrix.length == 0) {
                System.arraycopy(medium.couplings(index / matrix.length), 0, matrix, 0, matrix.length);
            }
            return matrix[index % matrix.length];
        });
    }

    private static Medium transmission(NumberArray array, int modes, int inputs) {
        float[][] real = new float[inputs][modes];
        float[][] imaginary = new float[inputs][modes];
        for (int mode = 0; mode < modes; mode++) {
            for (int input = 0; input < inputs; input++) {
                real[input][mode] = (float) array.real(mode * inputs + input);
                imaginary[input][mode] = (float) array.imaginary(mode * inputs + input);
            }
        }
        return FactoredMedium.ofTransmission(real, imaginary);
    }

    private static double asymmetry(NumberArray cube) {
        int side = cube.shape()[0];
        return IntStream.range(0, side * side)
                .mapToDouble(i -> Math.abs(cube.real(i) - cube.real(i % side * side + i / side)))
                .sum();
    }

    /** Keeps each matrix's symmetric part, which is all that φ·V·φ depends on. */
    private static Medium matrices(NumberArray array) {
        int modes = array.shape()[0];
        int inputs = array.shape()[1];
        float[][] matrices = new float[modes][inputs * inputs];
        for (int mode = 0; mode < modes; mode++) {
            int start = mode * inputs * inputs;
            for (int row = 0; row < inputs; row++) {
                for (int column = row; column < inputs; column++) {
                    int upper = row * inputs + column;
                    int lower = column * inputs + row;
                    matrices[mode][upper] = (float) ((array.real(start + upper) + array.real(start + lower)) / 2);
                    matrices[mode][lower] = matrices[mode][upper];
                }
            }
        }
        return new MatrixMedium(inputs, matrices);
    }
}
