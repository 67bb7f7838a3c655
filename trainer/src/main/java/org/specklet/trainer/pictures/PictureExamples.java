package org.specklet.trainer.pictures;

import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.trainer.classifier.Examples;
import org.specklet.trainer.classifier.LabelledRows;
import org.specklet.trainer.classifier.Specimens;

/** Pictures as the classifier's trainer takes them. */
record PictureExamples(ObjectPictures pictures) implements Specimens {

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
        return pictures.noise()[row];
    }
}
