package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.trainer.math.Cholesky;

/**
 * Finds the pictures that explain √readings, by alternating projections with momentum from the empty beam. All
 * pictures share one least-squares inverse. Safe to share between threads.
 */
final class Retrieval {
    static final int FULL_STEPS = 80;

    private static final int CALM_STEPS = 5;
    private static final float MOMENTUM = 0.85f;
    private static final float CALM_MOMENTUM = 0.3f;

    /** Faint objects settle long before the last step: once no picture's cells move by more than this, in RMS. */
    private static final float SETTLED = 0.004f;

    /** Holds a cell that no light reaches where it was, as a share of the mean cell's weight. */
    private static final double DAMPING = 0.01;

    private static final float TINY = 1e-9f;

    private final Transmission transmission;
    private final float[][] masks;
    private final float[][] inverse;
    private final float damping;

    /**
     * @param masks fields, indexed [mask][cell]; readings under further masks are left out of the fit
     * @param phase whether the objects may delay the light, as well as absorb it
     */
    Retrieval(Transmission transmission, float[][] masks, boolean phase) {
        this.transmission = transmission;
        this.masks = masks;
        double[][] gram = gram(phase);
        double trace = 0;
        for (int row = 0; row < gram.length; row++) {
            trace += gram[row][row];
        }
        damping = (float) (DAMPING * trace / gram.length) + TINY;
        for (int row = 0; row < gram.length; row++) {
            gram[row][row] += damping;
        }
        float[][] columns = requireNonNull(Cholesky.of(gram)).inverseColumns();
        float[][] rows = Rows.transpose(columns);
        inverse = new float[gram.length][gram.length];
        for (int row = 0; row < gram.length; row++) {
            Rows.addCombination(rows, columns[row], inverse[row]);
        }
    }

    /** The lower triangle of AᵀA, where A takes a picture's real parts, then its imaginary ones, to the fields. */
    private double[][] gram(boolean phase) {
        int cells = transmission.cells();
        double[][] gram = new double[phase ? 2 * cells : cells][phase ? 2 * cells : cells];
        float[][] real = transmission.real();
        float[][] imaginary = transmission.imaginary();
        for (int row = 0; row < cells; row++) {
            float[] shared = new float[cells];
            Rows.addCombination(masks, Rows.column(masks, row), shared);
            for (int column = 0; column < cells; column++) {
                double along = 0;
                double across = 0;
                for (int d = 0; d < real.length; d++) {
                    along +=
                            (double) real[d][row] * real[d][column] + (double) imaginary[d][row] * imaginary[d][column];
                    across +=
                            (double) real[d][row] * imaginary[d][column] - (double) imaginary[d][row] * real[d][column];
                }
                gram[row][column] = shared[column] * along;
                if (phase) {
                    gram[cells + row][cells + column] = shared[column] * along;
                    gram[cells + row][column] = shared[column] * across;
                }
            }
        }
        return gram;
    }

    /** The real numbers in a picture. */
    int unknowns() {
        return inverse.length;
    }

    /**
     * Returns the real part of each cell, then any imaginary parts, indexed [unknown][picture].
     *
     * @param amplitudes indexed [mask × detectors + detector][picture]
     */
    float[][] solve(float[][] amplitudes, int maxSteps) {
        int count = amplitudes[0].length;
        // Even a small sample gives two cores work.
        int blocks =
                Math.max(Math.min(2, count), (count + MaskedFields.BLOCK_PICTURES - 1) / MaskedFields.BLOCK_PICTURES);
        return Rows.transpose(IntStream.range(0, blocks)
                .parallel()
                .mapToObj(block -> solve(amplitudes, block * count / blocks, (block + 1) * count / blocks, maxSteps))
                .flatMap(pictures -> Arrays.stream(Rows.transpose(pictures)))
                .toArray(float[][]::new));
    }

    private float[][] solve(float[][] amplitudes, int from, int to, int maxSteps) {
        int count = to - from;
        int detectors = transmission.detectors();
        float[][] measured = new float[masks.length][detectors * count];
        for (int reading = 0; reading < masks.length * detectors; reading++) {
            System.arraycopy(
                    amplitudes[reading], from, measured[reading / detectors], reading % detectors * count, count);
        }
        MaskedFields fields = new MaskedFields(transmission, masks, count);
        float[][] pictures = new float[unknowns()][count];
        for (int cell = 0; cell < transmission.cells(); cell++) {
            Arrays.fill(pictures[cell], 1);
        }
        float[][] previous = Arrays.stream(pictures).map(float[]::clone).toArray(float[][]::new);
        float[][] sums = new float[unknowns()][count];
        int steps = maxSteps;
        for (int step = 0; step < steps; step++) {
            float moved = extrapolate(pictures, previous, step < steps - CALM_STEPS ? MOMENTUM : CALM_MOMENTUM);
            if (step > CALM_STEPS && moved < SETTLED) {
                steps = Math.min(steps, step + CALM_STEPS);
            }
            project(fields, measured, pictures, sums);
            invert(sums, pictures);
            forbidGain(pictures);
        }
        return pictures;
    }

    /** Gives each field its measured size, and brings it back to the cells. */
    private void project(MaskedFields fields, float[][] measured, float[][] pictures, float[][] sums) {
        for (int unknown = 0; unknown < sums.length; unknown++) {
            Rows.scale(pictures[unknown], damping, sums[unknown]);
        }
        fields.send(pictures);
        float[] gains = new float[measured[0].length];
        for (int mask = 0; mask < masks.length; mask++) {
            fields.amplitudes(mask, gains);
            divide(measured[mask], gains);
            Rows.multiply(fields.real[mask], gains, fields.real[mask]);
            Rows.multiply(fields.imaginary[mask], gains, fields.imaginary[mask]);
        }
        fields.addReturn(sums);
    }

    private static void divide(float[] wanted, float[] sizes) {
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = wanted[i] / (sizes[i] + TINY);
        }
    }

    /** A picture at a time, since its unknowns make a longer row than a block's pictures do. */
    private void invert(float[][] sums, float[][] pictures) {
        float[] sum = new float[unknowns()];
        float[] solved = new float[unknowns()];
        for (int picture = 0; picture < sums[0].length; picture++) {
            for (int unknown = 0; unknown < sum.length; unknown++) {
                sum[unknown] = sums[unknown][picture];
            }
            Arrays.fill(solved, 0);
            Rows.addCombination(inverse, sum, solved);
            for (int unknown = 0; unknown < sum.length; unknown++) {
                pictures[unknown][picture] = solved[unknown];
            }
        }
    }

    /** Returns the largest RMS step that any picture has just made. */
    private static float extrapolate(float[][] pictures, float[][] previous, float momentum) {
        float[] squares = new float[pictures[0].length];
        for (int unknown = 0; unknown < pictures.length; unknown++) {
            float[] now = pictures[unknown];
            float[] before = previous[unknown];
            for (int picture = 0; picture < now.length; picture++) {
                float step = now[picture] - before[picture];
                squares[picture] += step * step;
                before[picture] = now[picture];
                now[picture] += momentum * step;
            }
        }
        return (float) Math.sqrt(squares[Rows.highest(squares, 1)[0]] / pictures.length);
    }

    /** No object adds light. */
    private void forbidGain(float[][] pictures) {
        int cells = transmission.cells();
        for (int cell = 0; cell < cells; cell++) {
            float[] real = pictures[cell];
            if (pictures.length == cells) {
                for (int picture = 0; picture < real.length; picture++) {
                    real[picture] = Math.max(0, Math.min(1, real[picture]));
                }
                continue;
            }
            float[] imaginary = pictures[cells + cell];
            for (int picture = 0; picture < real.length; picture++) {
                float power = real[picture] * real[picture] + imaginary[picture] * imaginary[picture];
                float size = (float) Math.sqrt(Math.max(1, power));
                real[picture] /= size;
                imaginary[picture] /= size;
            }
        }
    }
}
