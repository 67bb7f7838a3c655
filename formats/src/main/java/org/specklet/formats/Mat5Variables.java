package org.specklet.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** MATLAB's format 5, which {@code save} writes by default and with -v6 or -v7. */
final class Mat5Variables {
    private static final Set<MatlabType> NUMERIC = EnumSet.range(MatlabType.Double, MatlabType.UInt64);

    private Mat5Variables() {}

    static List<MatVariable> list(Path file) {
        List<MatVariable> variables = new ArrayList<>();
        read(file, header -> {
            String name = header.getName();
            if (NUMERIC.contains(header.getType()) && !name.isEmpty()) {
                variables.add(new MatVariable(
                        name, header.getDimensions(), header.isComplex(), source -> load(file, name, source)));
            }
            return false;
        });
        return variables;
    }

    private static NumberArray load(Path file, String name, String source) {
        Matrix matrix = read(file, header -> header.getName().equals(name)).getMatrix(name);
        return NumberArray.stored(
                source,
                matrix.getDimensions(),
                true,
                matrix::getDouble,
                matrix.isComplex() ? matrix::getImaginaryDouble : null);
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
