package org.specklet.formats;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MATLAB's format 7.3: HDF5, with the axes in reverse order and complex numbers as compounds. */
final class Mat73Variables {
    private static final String NUMERIC = "double|single|logical|u?int\\d+";

    private Mat73Variables() {}

    static List<Variable> list(Path file) {
        List<Variable> variables = new ArrayList<>();
        try (HdfFile hdf = new HdfFile(file)) {
            for (Node node : hdf) {
                if (!node.isLink() && !matlabClass(node).isEmpty() && node.getAttribute("MATLAB_empty") == null) {
                    variables.add(variable(file, node));
                }
            }
        }
        return variables;
    }

    private static Variable variable(Path file, Node node) {
        String name = node.getName();
        String type = matlabClass(node);
        if (!(node instanceof Dataset dataset)) {
            return Variable.Unreadable.matlab(name, node.getAttribute("MATLAB_sparse") != null ? "sparse" : type);
        }
        int[] axes = dataset.getDimensions();
        int[] shape = IntStream.range(0, axes.length)
                .map(axis -> axes[axes.length - 1 - axis])
                .toArray();
        if (type.matches(NUMERIC)) {
            return MatFiles.numeric(file, name, shape, dataset.isCompound(), source -> load(file, name, shape, source));
        }
        return switch (type) {
            case "char" -> MatFiles.text(file, name, shape[0], () -> loadRows(file, name, shape[0]));
            case "cell" -> MatFiles.cells(file, name, shape, () -> loadCells(file, name));
            default -> Variable.Unreadable.matlab(name, type);
        };
    }

    private static String matlabClass(Node node) {
        Attribute type = node.getAttribute("MATLAB_class");
        return type == null ? "" : String.valueOf(type.getData());
    }

    private static List<String> loadRows(Path file, String name, int rows) {
        try (HdfFile hdf = new HdfFile(file)) {
            return rows(hdf.getDatasetByPath(name), rows);
        }
    }

    private static List<String> rows(Dataset chars, int rows) {
        IntToDoubleFunction codes = values(chars.getDataFlat());
        int[] all = IntStream.range(0, (int) chars.getSize())
                .map(index -> (int) codes.applyAsDouble(index))
                .toArray();
        return IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(0, all.length / rows)
                        .mapToObj(column -> Character.toString(all[column * rows + row]))
                        .collect(joining()))
                .toList();
    }

    /** Each cell is the address of a dataset in the group {@code #refs#}. */
    private static List<String> loadCells(Path file, String name) {
        try (HdfFile hdf = new HdfFile(file)) {
            Map<Long, Node> byAddress = new HashMap<>();
            for (Node node : (Group) hdf.getChild("#refs#")) {
                byAddress.put(node.getAddress(), node);
            }
            return Arrays.stream((long[]) hdf.getDatasetByPath(name).getDataFlat())
                    .mapToObj(address -> text(requireNonNull(byAddress.get(address))))
                    .toList();
        }
    }

    private static String text(Node cell) {
        if (cell.getAttribute("MATLAB_empty") != null) {
            return "";
        }
        if (cell instanceof Dataset chars && matlabClass(cell).equals("char")) {
            return rows(chars, 1).get(0);
        }
        if (cell instanceof Dataset number && matlabClass(cell).matches(NUMERIC) && number.getSize() == 1) {
            return Numbers.show(values(number.getDataFlat()).applyAsDouble(0));
        }
        throw new MatFiles.NotText();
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
