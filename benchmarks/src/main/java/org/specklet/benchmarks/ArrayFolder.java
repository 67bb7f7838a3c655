package org.specklet.benchmarks;

import java.nio.file.Path;
import java.util.List;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.formats.Npy;
import org.specklet.formats.NumberArray;
import org.specklet.formats.PatternFiles;

/** Named arrays on their way to a peer, or to the JVM that JMH starts. */
record ArrayFolder(Path path) {
    private Path file(String name) {
        return path.resolve(name + ".npy");
    }

    void save(String name, float[][] rows) {
        int width = rows[0].length;
        Npy.writeFloats(file(name), new int[] {rows.length, width}, index -> rows[index / width][index % width]);
    }

    void save(String name, float[] values) {
        Npy.writeFloats(file(name), new int[] {values.length}, index -> values[index]);
    }

    void save(String name, int[] values) {
        Npy.writeFloats(file(name), new int[] {values.length}, index -> values[index]);
    }

    void save(String name, double value) {
        save(name, new float[] {(float) value});
    }

    void save(String name, Transmission rows) {
        int cells = rows.cells();
        Npy.writeComplex(
                file(name),
                new int[] {rows.detectors(), cells},
                index -> rows.real()[index / cells][index % cells],
                index -> rows.imaginary()[index / cells][index % cells]);
    }

    void save(String name, List<Pattern> patterns) {
        PatternFiles.write(
                file(name),
                new Dataset(patterns.stream()
                        .map(pattern -> new Sample(pattern, null, null))
                        .toList()));
    }

    float[][] rows(String name) {
        NumberArray array = Npy.read(file(name));
        float[][] rows = new float[array.shape()[0]][array.shape()[1]];
        int width = rows[0].length;
        for (int index = 0; index < array.size(); index++) {
            rows[index / width][index % width] = (float) array.real(index);
        }
        return rows;
    }
}
