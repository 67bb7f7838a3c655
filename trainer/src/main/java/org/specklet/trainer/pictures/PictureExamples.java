package org.specklet.trainer.pictures;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.trainer.classifier.Examples;
import org.specklet.trainer.classifier.LabelledRows;
import org.specklet.trainer.classifier.Specimens;

/** Pictures as the classifier's trainer takes them. */
record PictureExamples(ObjectPictures pictures) implements Specimens {
    /** The same detail scatters more or less under other masks and media. Rows must vary as much, or live objects would seem strange. */
    private static final double NOISE_SPREAD = 0.2;

    static Examples of(ObjectPictures pictures) {
        return new Examples(
                LabelledRows.of(pictures.labels(), specimenKeys(pictures)),
                new PictureExamples(pictures),
                Copies.of(pictures.cells()));
    }

    /** Equal for the rows of one group, which validation keeps together. */
    static List<Object> specimenKeys(ObjectPictures pictures) {
        return IntStream.range(0, pictures.size())
                .<Object>mapToObj(row -> pictures.groups().get(row).isEmpty()
                        ? row
                        : pictures.groups().get(row))
                .toList();
    }

    @Override
    public int size() {
        return pictures.size();
    }

    @Override
    public int cells() {
        return pictures.cells();
    }

    @Override
    public boolean complex() {
        return pictures.hasPhase();
    }

    @Override
    public void factors(int row, float[] real, float[] imaginary) {
        pictures.unpack(row, real, imaginary);
    }

    @Override
    public float noise(int row) {
        return pictures.noise()[row] * (float) Math.exp(NOISE_SPREAD * new SplittableRandom(row).nextGaussian());
    }
}
