package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Picture;
import org.specklet.core.pattern.PictureSource;

/** Takes a user's own pictures for grey objects: a pixel's brightness is the share of the light that it passes. */
public final class KnownPictures {
    /** Detail is looked for on this many squares along a cell's side. */
    private static final int DETAIL = 4;

    private KnownPictures() {}

    /** Reads every picture, stretched over the square of cells. {@code source} names them in errors. */
    public static ObjectPictures read(PictureSource pictures, int cells, String source) {
        HeapBudget.require(2L * pictures.count() * cells, "Loading " + source);
        int side = (int) Math.ceil(Math.sqrt(cells));
        byte[] real = new byte[pictures.count() * cells];
        float[] noise = new float[pictures.count()];
        List<String> labels = new ArrayList<>();
        List<String> groups = new ArrayList<>();
        for (LabelledPicture row = pictures.next(); row != null; row = pictures.next()) {
            if (row.label() == null) {
                throw new InputException(source + ": " + row.name()
                        + " has no label. Keep a folder for each class, or give --labels FILE.");
            }
            Picture light = row.picture();
            Picture field = new Picture(light.width(), light.height(), MaskedFields.roots(light.pixels(), 1));
            float[] means = field.scaled(side, side);
            for (int cell = 0; cell < cells; cell++) {
                real[labels.size() * cells + cell] = ObjectPictures.pack(means[cell]);
            }
            boolean finer = field.width() > side || field.height() > side;
            double detail = finer ? meanSquare(field.scaled(DETAIL * side, DETAIL * side)) - meanSquare(means) : 0;
            // Half of a random field lies along the light that it meets, and changes the √reading.
            noise[labels.size()] = (float) Math.sqrt(Math.max(0, detail) / 2);
            labels.add(row.label());
            groups.add(requireNonNullElse(row.group(), ""));
        }
        return new ObjectPictures(cells, real, new byte[0], noise, labels, groups);
    }

    private static double meanSquare(float[] values) {
        return Rows.squaredDistance(values, new float[values.length]) / values.length;
    }
}
