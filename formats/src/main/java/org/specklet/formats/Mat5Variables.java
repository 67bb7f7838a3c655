package org.specklet.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Opaque;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** MATLAB's format 5, which {@code save} writes by default and with -v6 or -v7. */
final class Mat5Variables {
    private Mat5Variables() {}

    static List<Variable> list(Path file) {
        List<Variable> variables = new ArrayList<>();
        MatFile rest = read(file, header -> {
            if (!header.getName().isEmpty()) {
                variables.add(variable(file, header));
            }
            return false;
        });
        // Objects, such as a categorical, have no header for the filter to see.
        for (MatFile.Entry entry : rest.getEntries()) {
            if (entry.getValue() instanceof Opaque object) {
                variables.add(Variable.Unreadable.matlab(entry.getName(), object.getClassName()));
            }
        }
        return variables;
    }

    private static Variable variable(Path file, Mat5Reader.EntryHeader header) {
        String name = header.getName();
        int[] shape = header.getDimensions();
        return switch (header.getType()) {
            case Character -> MatFiles.text(file, name, shape[0], () -> rows((Char) load(file, name)));
            case Cell -> MatFiles.cells(file, name, shape, () -> cells((Cell) load(file, name)));
            case Sparse -> Variable.Unreadable.matlab(name, "sparse");
            case Structure -> Variable.Unreadable.matlab(name, "struct");
            case Object, Function, Opaque -> Variable.Unreadable.matlab(name, "object");
            default ->
                MatFiles.numeric(
                        file, name, shape, header.isComplex(), source -> numbers((Matrix) load(file, name), source));
        };
    }

    private static NumberArray numbers(Matrix matrix, String source) {
        return NumberArray.stored(
                source,
                matrix.getDimensions(),
                true,
                matrix::getDouble,
                matrix.isComplex() ? matrix::getImaginaryDouble : null);
    }

    private static List<String> rows(Char matrix) {
        return IntStream.range(0, matrix.getNumRows()).mapToObj(matrix::getRow).toList();
    }

    private static List<String> cells(Cell cells) {
        List<String> texts = new ArrayList<>();
        for (int index = 0; index < cells.getNumElements(); index++) {
            Array cell = cells.get(index);
            if (cell instanceof Char text && text.getNumRows() <= 1) {
                texts.add(text.asCharSequence().toString());
            } else if (cell instanceof Matrix number && number.getNumElements() == 1) {
                texts.add(Numbers.show(number.getDouble(0)));
            } else {
                throw new MatFiles.NotText();
            }
        }
        return texts;
    }

    private static Array load(Path file, String name) {
        return read(file, header -> header.getName().equals(name)).getArray(name);
    }

    private static MatFile read(Path file, Mat5Reader.EntryFilter wanted) {
        try (Source source = Sources.openFile(file.toFile())) {
            return Mat5.newReader(source)
                    .disableSubsystemProcessing()
                    .setEntryFilter(wanted)
                    .readMat();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
