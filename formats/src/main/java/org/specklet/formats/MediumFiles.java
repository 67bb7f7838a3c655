package org.specklet.formats;

import java.nio.file.Path;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.MatrixMedium;
import org.specklet.core.medium.Medium;

/** Media on disk: real (modes, N, N) coupling matrices, or complex (modes, N) transmission rows. */
public final class MediumFiles {
    private static final double MAX_ASYMMETRY = 0.5;
    private static final int SAMPLED_MATRICES = 4;
    private static final int SAMPLED_VALUES = 1 << 16;

    private MediumFiles() {}

    /** Reads a .npy, .npz or MATLAB file, or {@code file:variable}. */
    public static Medium read(String name) {
        ArrayFile file = new ArrayFile(name);
        NumberArray array = file.chooseNumbers(
                "the medium",
                variable -> hasShape(variable.shape(), variable.complex()) && ArrayShapes.size(variable.shape()) > 1);
        int[] shape = array.shape();
        if (!hasShape(shape, array.isComplex())) {
            throw array.refusal("is " + (array.isComplex() ? "complex " : "real ") + array.shapeText()
                    + ", which is no medium. Give real (modes, N, N) coupling matrices or complex (modes, N) rows.");
        }
        HeapBudget.require((array.isComplex() ? 8L : 4L) * array.size(), "Reading " + name);
        if (array.isComplex()) {
            Remarks.say(array.source(), "read as " + shape[0] + " modes of " + shape[1] + " inputs, a mode a row.");
            return transmission(array, shape[0], shape[1]);
        }
        NumberArray stack = modesFirst(array, file.isMatlab());
        if (looksLikePictures(stack)) {
            throw array.refusal("has no negative value and is not symmetric, so it holds pictures and no medium."
                    + " Give the file that `specklet calibrate` wrote.");
        }
        Remarks.say(
                array.source(),
                "read as " + stack.shape()[0] + " modes of " + stack.shape()[1] + " inputs, a coupling matrix each.");
        return matrices(stack);
    }

    /** Whether just one variable of the file is a medium, and not a stack of square pictures or patterns. */
    public static boolean holdsMedium(String name) {
        ArrayFile file = new ArrayFile(name);
        return file.numeric().filter(variable -> isMedium(file, variable)).count() == 1;
    }

    private static boolean isMedium(ArrayFile file, Variable.Numeric variable) {
        if (!hasShape(variable.shape(), variable.complex()) || ArrayShapes.size(variable.shape()) < 2) {
            return false;
        }
        if (variable.complex()) {
            return true;
        }
        NumberArray stack = modesFirst(file.load(variable), file.isMatlab());
        // Patterns and a camera's counts may be symmetric, and pictures that were centred have both signs.
        boolean counts = start(stack).allMatch(value -> value >= 0 && value == Math.rint(value));
        return !looksLikePictures(stack)
                && !counts
                && !start(stack).allMatch(Shades::isLevel)
                && asymmetry(stack) < MAX_ASYMMETRY;
    }

    private static boolean hasShape(int[] shape, boolean complex) {
        return complex ? shape.length == 2 : shape.length == 3 && (shape[0] == shape[1] || shape[1] == shape[2]);
    }

    /** MATLAB stacks matrices along the last axis, but scipy's savemat keeps numpy's first. In a cube, symmetry tells. */
    private static NumberArray modesFirst(NumberArray array, boolean matlab) {
        int[] shape = array.shape();
        boolean modesLast = shape[1] != shape[2]
                || (shape[0] == shape[1] && matlab && asymmetry(array.lastAxisFirst()) <= asymmetry(array));
        return modesLast ? array.lastAxisFirst() : array;
    }

    /** Couplings have both signs, and are symmetric but for noise. */
    private static boolean looksLikePictures(NumberArray stack) {
        return start(stack).allMatch(value -> value >= 0) && asymmetry(stack) > 0;
    }

    private static DoubleStream start(NumberArray array) {
        return IntStream.range(0, Math.min(array.size(), SAMPLED_VALUES)).mapToDouble(array::real);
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

    /** How far the first few matrices lie from their transposes, as a share of their size. */
    private static double asymmetry(NumberArray stack) {
        int side = stack.shape()[1];
        int area = side * side;
        double gaps = 0;
        double size = Double.MIN_NORMAL;
        for (int i = 0; i < Math.min(stack.shape()[0], SAMPLED_MATRICES) * area; i++) {
            gaps += Math.abs(stack.real(i) - stack.real(i - i % area + i % side * side + i % area / side));
            size += Math.abs(stack.real(i));
        }
        return gaps / size;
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
