package org.specklet.core.pattern;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.store.Document;

/**
 * What each specimen multiplies the field of each cell by. Unlike speckle, that does not drift. A factor's parts are
 * kept in steps of 1/127, specimen after specimen.
 *
 * @param imaginary empty if the specimens only absorb
 * @param noise for each specimen, how far a √reading lies from what its picture predicts, as a share of the empty
 *     beam's root mean square: detail that is finer than a cell, and any movement
 * @param groups for each specimen; empty text for one that has none
 */
public record ObjectPictures(
        int cells, byte[] real, byte[] imaginary, float[] noise, List<String> labels, List<String> groups) {
    private static final float STEPS = Byte.MAX_VALUE;

    public ObjectPictures {
        labels = List.copyOf(labels);
        groups = List.copyOf(groups);
        if (labels.isEmpty()
                || real.length != (long) cells * labels.size()
                || (imaginary.length != 0 && imaginary.length != real.length)
                || noise.length != labels.size()
                || groups.size() != labels.size()) {
            throw new IllegalArgumentException("the pictures do not match their labels");
        }
    }

    /** One part of a factor, from -1 to 1, as it is kept. */
    public static byte pack(float part) {
        return (byte) Math.round(STEPS * Math.max(-1, Math.min(1, part)));
    }

    public int size() {
        return labels.size();
    }

    /** Whether the specimens delay the light, as well as absorb it. */
    public boolean hasPhase() {
        return imaginary.length > 0;
    }

    /** Fills one specimen's factors. */
    public void unpack(int row, float[] realParts, float[] imaginaryParts) {
        for (int cell = 0; cell < cells; cell++) {
            realParts[cell] = real[row * cells + cell] / STEPS;
            imaginaryParts[cell] = hasPhase() ? imaginary[row * cells + cell] / STEPS : 0;
        }
    }

    /** One specimen for the eye: white where the light passes untouched, and darker the more it is absorbed or delayed. */
    public Picture shades(int row) {
        int side = (int) Math.ceil(Math.sqrt(cells));
        float[] realParts = new float[cells];
        float[] imaginaryParts = new float[cells];
        unpack(row, realParts, imaginaryParts);
        double[] delays = IntStream.range(0, cells)
                .mapToDouble(cell -> Math.atan2(imaginaryParts[cell], realParts[cell]))
                .toArray();
        double least = Arrays.stream(delays).min().orElseThrow();
        float[] pixels = new float[(cells + side - 1) / side * side];
        for (int cell = 0; cell < cells; cell++) {
            double passed =
                    Math.min(1, realParts[cell] * realParts[cell] + imaginaryParts[cell] * imaginaryParts[cell]);
            pixels[cell] = (float) (passed * Math.max(0, 1 - (delays[cell] - least) / Math.PI));
        }
        return new Picture(side, pixels.length / side, pixels);
    }

    public ObjectPictures select(int[] rows) {
        float[] selectedNoise = new float[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selectedNoise[i] = noise[rows[i]];
        }
        return new ObjectPictures(
                cells,
                select(real, rows),
                hasPhase() ? select(imaginary, rows) : imaginary,
                selectedNoise,
                Arrays.stream(rows).mapToObj(labels::get).toList(),
                Arrays.stream(rows).mapToObj(groups::get).toList());
    }

    private byte[] select(byte[] parts, int[] rows) {
        byte[] selected = new byte[rows.length * cells];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(parts, rows[i] * cells, selected, i * cells, cells);
        }
        return selected;
    }

    public ObjectPictures withLabels(List<String> others) {
        return new ObjectPictures(cells, real, imaginary, noise, others, groups);
    }

    public Document toDocument() {
        return new Document()
                .put("cells", cells)
                .put("real", real)
                .put("imaginary", imaginary)
                .put("noise", noise)
                .putTexts("labels", labels)
                .putTexts("groups", groups);
    }

    public static ObjectPictures from(Document document) {
        return new ObjectPictures(
                document.integer("cells"),
                document.bytes("real"),
                document.bytes("imaginary"),
                document.floats("noise"),
                document.texts("labels"),
                document.texts("groups"));
    }
}
