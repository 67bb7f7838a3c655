package org.specklet.simulator;

import java.util.SplittableRandom;
import org.specklet.core.HeapBudget;

/**
 * The medium below the size of a cell. Each cell is a square of patches that scatter independently and add up to the
 * cell's own transmission. The empty beam never shows them, but an object with detail inside a cell does.
 */
final class FineStructure {
    /** Patches along a cell's side. Finer detail leaves at angles that miss the medium. */
    static final int PATCHES = 4;

    private static final int PER_CELL = PATCHES * PATCHES;

    private final SplittableRandom random;
    private final int cells;

    /** Unit Gaussians, indexed [factor][mode][cell × patches + patch]. */
    private final float[][][] patches;

    FineStructure(long seed, int factors, int cells, int modes) {
        HeapBudget.require((long) Float.BYTES * factors * modes * cells * PER_CELL, "Simulating detailed objects");
        this.random = new SplittableRandom(seed);
        this.cells = cells;
        this.patches = new float[factors][modes][cells * PER_CELL];
        decorrelate(0);
    }

    void decorrelate(double correlation) {
        double fresh = Math.sqrt(1 - correlation * correlation);
        for (float[][] factor : patches) {
            for (float[] mode : factor) {
                for (int patch = 0; patch < mode.length; patch++) {
                    mode[patch] = (float) (correlation * mode[patch] + fresh * random.nextGaussian());
                }
            }
        }
    }

    /**
     * The factors of the medium with an object before it. Factors come in pairs, the real and imaginary parts of one
     * speckle grain.
     *
     * @param object one value for each patch of the square of cells
     * @param cellPowers the mean intensity that each cell gives a mode
     * @param modeScales each mode's field, against the mean mode's
     */
    float[][][] behind(ObjectField object, float[][][] factors, float[] cellPowers, float[] modeScales) {
        int modes = patches[0].length;
        int side = object.width() / PATCHES;
        float[][][] behind = new float[factors.length][cells][modes];
        float[] real = new float[PER_CELL];
        float[] imaginary = new float[PER_CELL];
        for (int cell = 0; cell < cells; cell++) {
            int corner = PATCHES * (cell / side * object.width() + cell % side);
            float meanReal = takeDetail(object.real(), corner, object.width(), real);
            float meanImaginary = takeDetail(object.imaginary(), corner, object.width(), imaginary);
            for (int grain = 0; grain < factors.length; grain += 2) {
                for (int mode = 0; mode < modes; mode++) {
                    float a = factors[grain][cell][mode];
                    float b = factors[grain + 1][cell][mode];
                    float detailReal = 0;
                    float detailImaginary = 0;
                    for (int patch = 0; patch < PER_CELL; patch++) {
                        float patchA = patches[grain][mode][cell * PER_CELL + patch];
                        float patchB = patches[grain + 1][mode][cell * PER_CELL + patch];
                        detailReal += patchA * real[patch] - patchB * imaginary[patch];
                        detailImaginary += patchA * imaginary[patch] + patchB * real[patch];
                    }
                    float spread = modeScales[mode] * (float) Math.sqrt(cellPowers[cell] / factors.length) / PATCHES;
                    behind[grain][cell][mode] = a * meanReal - b * meanImaginary + spread * detailReal;
                    behind[grain + 1][cell][mode] = a * meanImaginary + b * meanReal + spread * detailImaginary;
                }
            }
        }
        return behind;
    }

    /** Fills {@code detail} with one cell's values less their mean, and returns the mean. */
    private static float takeDetail(float[] values, int corner, int width, float[] detail) {
        float mean = 0;
        for (int patch = 0; patch < PER_CELL; patch++) {
            detail[patch] = values[corner + patch / PATCHES * width + patch % PATCHES];
            mean += detail[patch] / PER_CELL;
        }
        for (int patch = 0; patch < PER_CELL; patch++) {
            detail[patch] -= mean;
        }
        return mean;
    }
}
