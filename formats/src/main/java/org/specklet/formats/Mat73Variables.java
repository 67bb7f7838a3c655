package org.specklet.formats;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MATLAB's format 7.3: HDF5, with the axes in reverse order and complex numbers as compounds. */
final class Mat73Variables {
    private Mat73Variables() {}

    static List<MatVariable> list(Path file) {
        List<MatVariable> variables = new ArrayList<>();
        try (HdfFile hdf = new HdfFile(file)) {
            for (Node node : hdf) {
                if (!node.isLink() && node instanceof Dataset dataset && isNumeric(dataset)) {
                    String name = dataset.getName();
                    int[] axes = dataset.getDimensions();
                    int[] shape = IntStream.range(0, axes.length)
                            .map(axis -> axes[axes.length - 1 - axis])
                            .toArray();
                    variables.add(new MatVariable(
                            name, shape, dataset.isCompound(), source -> load(file, name, shape, source)));
                }
            }
        }
        return variables;
    }

    private static boolean isNumeric(Dataset dataset) {
        Attribute type = dataset.getAttribute("MATLAB_class");
        return type != null
                && dataset.getAttribute("MATLAB_empty") == null
                && String.valueOf(type.getData()).matches("double|single|logical|u?int\\d+");
    }

    private static NumberArray load(Path file, String name, int[] shape, String source) {
        try (HdfFile hdf = new HdfFile(file)) {
            Object data = hdf.getDatasetByPath(name).getDataFlat();
            return data instanceof Map<?, ?> parts
                    ? NumberArray.stored(source, shape, true, values(parts.get("real")), values(parts.get("imag")))
                    : NumberArray.stored(source, shape, true, values(data), null);
        }
    }

    private static IntToDoubleFunction values(@Nullable Object flat) {
        if (flat instanceof double[] doubles) {
            return index -> doubles[index];
        }
        if (flat instanceof float[] floats) {
            return index -> floats[index];
        }
        Object integers = Objects.requireNonNull(flat);
        return index -> ((Number) java.lang.reflect.Array.get(integers, index)).doubleValue();
    }
}
