package org.specklet.trainer.pictures;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;

/**
 * Sends a block of pictures through masks to the detectors, and back. Every detector sees the same masks, so their fields
 * lie side by side in one long row, at detector × pictures + picture. One thread owns each instance.
 */
final class MaskedFields {
    /** Few enough for their fields to stay in the cache. */
    static final int BLOCK_PICTURES = 64;

    /** The fields under each mask. */
    final float[][] real;

    final float[][] imaginary;

    private final Transmission transmission;
    private final float[][] cellReal;
    private final float[][] cellImaginary;
    private final List<MaskProduct> forward;
    private final List<MaskProduct> backward;
    private final float[] noPhase;
    private final float[] unwanted;

    /** {@code masks} are fields, indexed [mask][cell]. */
    MaskedFields(Transmission transmission, float[][] masks, int pictures) {
        this.transmission = transmission;
        int row = transmission.detectors() * pictures;
        real = new float[masks.length][row];
        imaginary = new float[masks.length][row];
        cellReal = new float[transmission.cells()][row];
        cellImaginary = new float[transmission.cells()][row];
        noPhase = new float[pictures];
        unwanted = new float[pictures];
        float[][] byCell = Rows.transpose(masks);
        forward = List.of(new MaskProduct(masks, cellReal, real), new MaskProduct(masks, cellImaginary, imaginary));
        backward = List.of(new MaskProduct(byCell, real, cellReal), new MaskProduct(byCell, imaginary, cellImaginary));
    }

    /** Fills the fields. {@code pictures} holds the real part of each cell, then any imaginary parts. */
    void send(float[][] pictures) {
        int cells = cellReal.length;
        for (int cell = 0; cell < cells; cell++) {
            float[] delayed = pictures.length > cells ? pictures[cells + cell] : noPhase;
            for (int detector = 0; detector < transmission.detectors(); detector++) {
                send(cell, detector, pictures[cell], delayed);
            }
        }
        forward.forEach(MaskProduct::apply);
    }

    private void send(int cell, int detector, float[] x, float[] y) {
        float a = transmission.real()[detector][cell];
        float b = transmission.imaginary()[detector][cell];
        float[] along = cellReal[cell];
        float[] across = cellImaginary[cell];
        int first = detector * x.length;
        for (int picture = 0; picture < x.length; picture++) {
            along[first + picture] = a * x[picture] - b * y[picture];
            across[first + picture] = b * x[picture] + a * y[picture];
        }
    }

    /** Adds the adjoint of {@link #send}, applied to the fields as they are now. */
    void addReturn(float[][] pictures) {
        backward.forEach(MaskProduct::apply);
        int cells = cellReal.length;
        for (int cell = 0; cell < cells; cell++) {
            float[] delayed = pictures.length > cells ? pictures[cells + cell] : unwanted;
            for (int detector = 0; detector < transmission.detectors(); detector++) {
                addReturn(cell, detector, pictures[cell], delayed);
            }
        }
    }

    private void addReturn(int cell, int detector, float[] x, float[] y) {
        float a = transmission.real()[detector][cell];
        float b = transmission.imaginary()[detector][cell];
        float[] along = cellReal[cell];
        float[] across = cellImaginary[cell];
        int first = detector * x.length;
        for (int picture = 0; picture < x.length; picture++) {
            x[picture] += a * along[first + picture] + b * across[first + picture];
            y[picture] += a * across[first + picture] - b * along[first + picture];
        }
    }

    /** The size of each field under one mask. */
    void amplitudes(int mask, float[] into) {
        float[] along = real[mask];
        float[] across = imaginary[mask];
        for (int i = 0; i < into.length; i++) {
            into[i] = (float) Math.sqrt(along[i] * along[i] + across[i] * across[i]);
        }
    }

    /** √reading for each picture, indexed [mask × detectors + detector][picture]. */
    static float[][] amplitudes(Transmission transmission, float[][] masks, float[][] pictures) {
        int detectors = transmission.detectors();
        int count = pictures[0].length;
        int size = Math.min(count, BLOCK_PICTURES);
        MaskedFields fields = new MaskedFields(transmission, masks, size);
        float[][] block = new float[pictures.length][size];
        float[] row = new float[detectors * size];
        float[][] amplitudes = new float[masks.length * detectors][count];
        for (int first = 0; first < count; first += size) {
            int filled = Math.min(size, count - first);
            for (int part = 0; part < block.length; part++) {
                System.arraycopy(pictures[part], first, block[part], 0, filled);
            }
            fields.send(block);
            for (int mask = 0; mask < masks.length; mask++) {
                fields.amplitudes(mask, row);
                for (int detector = 0; detector < detectors; detector++) {
                    System.arraycopy(row, detector * size, amplitudes[mask * detectors + detector], first, filled);
                }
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

    /** The size that each reading's field would have, on average, through media of the same power. Noise is on this scale. */
    static float[] rmsFields(Transmission transmission, float[][] masks) {
        int detectors = transmission.detectors();
        float[] powers = new float[masks.length * detectors];
        for (int i = 0; i < powers.length; i++) {
            for (int cell = 0; cell < transmission.cells(); cell++) {
                powers[i] += Math.abs(masks[i / detectors][cell]) * transmission.power(i % detectors, cell);
            }
        }
        return roots(powers, 1);
    }

    static float[] roots(float[] readings, float scale) {
        float[] roots = new float[readings.length];
        Transform.SQUARE_ROOT.apply(readings, scale, roots);
        return roots;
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
