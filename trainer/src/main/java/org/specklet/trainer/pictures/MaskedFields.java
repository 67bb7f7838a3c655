package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;

/**
 * Sends a block of pictures through masks to one detector, and back. The last index of every array is the picture, so
 * each step is a loop over a row. One thread owns each instance.
 */
final class MaskedFields {
    /** The field at the detector under each mask. */
    final float[][] real;

    final float[][] imaginary;

    private final Transmission transmission;
    private final float[][] cellReal;
    private final float[][] cellImaginary;
    private final Sum[] forward;
    private final Sum[] backward;

    /** A weighted sum of rows, which leaves out those of weight 0: half of them on an on/off modulator. */
    private record Sum(float[][] real, float[][] imaginary, float[] weights) {
        static Sum of(float[][] real, float[][] imaginary, float[] weights) {
            int[] used = IntStream.range(0, weights.length)
                    .filter(row -> weights[row] != 0)
                    .toArray();
            return new Sum(
                    Arrays.stream(used).mapToObj(row -> real[row]).toArray(float[][]::new),
                    Arrays.stream(used).mapToObj(row -> imaginary[row]).toArray(float[][]::new),
                    Rows.pick(weights, used));
        }

        void into(float[] sumReal, float[] sumImaginary) {
            Arrays.fill(sumReal, 0);
            Arrays.fill(sumImaginary, 0);
            Rows.addCombination(real, weights, sumReal);
            Rows.addCombination(imaginary, weights, sumImaginary);
        }
    }

    /** {@code masks} are fields, indexed [mask][cell]. */
    MaskedFields(Transmission transmission, float[][] masks, int pictures) {
        this.transmission = transmission;
        real = new float[masks.length][pictures];
        imaginary = new float[masks.length][pictures];
        cellReal = new float[transmission.cells()][pictures];
        cellImaginary = new float[transmission.cells()][pictures];
        forward = Arrays.stream(masks)
                .map(mask -> Sum.of(cellReal, cellImaginary, mask))
                .toArray(Sum[]::new);
        backward = Arrays.stream(Rows.transpose(masks))
                .map(cell -> Sum.of(real, imaginary, cell))
                .toArray(Sum[]::new);
    }

    /** Fills the fields. {@code pictures} holds the real part of each cell, then any imaginary parts. */
    void send(float[][] pictures, int detector) {
        int cells = cellReal.length;
        for (int cell = 0; cell < cells; cell++) {
            float a = transmission.real()[detector][cell];
            float b = transmission.imaginary()[detector][cell];
            Rows.scale(pictures[cell], a, cellReal[cell]);
            Rows.scale(pictures[cell], b, cellImaginary[cell]);
            if (pictures.length > cells) {
                Rows.addScaled(pictures[cells + cell], -b, cellReal[cell]);
                Rows.addScaled(pictures[cells + cell], a, cellImaginary[cell]);
            }
        }
        for (int mask = 0; mask < forward.length; mask++) {
            forward[mask].into(real[mask], imaginary[mask]);
        }
    }

    /** Adds the adjoint of {@link #send}, applied to the fields as they are now. */
    void addReturn(float[][] pictures, int detector) {
        int cells = cellReal.length;
        for (int cell = 0; cell < cells; cell++) {
            backward[cell].into(cellReal[cell], cellImaginary[cell]);
            float a = transmission.real()[detector][cell];
            float b = transmission.imaginary()[detector][cell];
            Rows.addScaled(cellReal[cell], a, pictures[cell]);
            Rows.addScaled(cellImaginary[cell], b, pictures[cell]);
            if (pictures.length > cells) {
                Rows.addScaled(cellImaginary[cell], a, pictures[cells + cell]);
                Rows.addScaled(cellReal[cell], -b, pictures[cells + cell]);
            }
        }
    }

    /** The size of the field under one mask, for each picture. */
    void amplitudes(int mask, float[] into) {
        Rows.multiply(real[mask], real[mask], into);
        Rows.addProduct(imaginary[mask], imaginary[mask], into);
        for (int picture = 0; picture < into.length; picture++) {
            into[picture] = (float) Math.sqrt(into[picture]);
        }
    }

    /** √reading for each picture, indexed [mask × detectors + detector][picture]. */
    static float[][] amplitudes(Transmission transmission, float[][] masks, float[][] pictures) {
        int detectors = transmission.detectors();
        MaskedFields fields = new MaskedFields(transmission, masks, pictures[0].length);
        float[][] amplitudes = new float[masks.length * detectors][pictures[0].length];
        for (int detector = 0; detector < detectors; detector++) {
            fields.send(pictures, detector);
            for (int mask = 0; mask < masks.length; mask++) {
                fields.amplitudes(mask, amplitudes[mask * detectors + detector]);
            }
        }
        return amplitudes;
    }

    /** √reading of the empty beam. */
    static float[] emptyBeam(Transmission transmission, float[][] masks) {
        float[][] clear = new float[transmission.cells()][];
        Arrays.fill(clear, new float[] {1});
        return Rows.column(amplitudes(transmission, masks, clear), 0);
    }

    /** The fields that a modulator makes of masks. */
    static float[][] of(List<Pattern> masks, Levels levels) {
        float[][] fields = new float[masks.size()][masks.get(0).size()];
        for (int mask = 0; mask < fields.length; mask++) {
            for (int cell = 0; cell < fields[mask].length; cell++) {
                fields[mask][cell] = levels.field(masks.get(mask).get(cell));
            }
        }
        return fields;
    }
}
