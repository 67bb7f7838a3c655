package org.specklet.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;

/** NumPy's .npz format: a zip of .npy files. */
final class Npz {
    private static final String ENDING = ".npy";

    private Npz() {}

    static List<Variable> list(Path file) {
        return withZip(file, zip -> {
            List<Variable> variables = new ArrayList<>();
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (name.endsWith(ENDING)) {
                    byte[] start = zip.getInputStream(entry).readNBytes(Npy.MAX_HEADER_BYTES);
                    variables.add(Npy.variable(
                            file + ":" + name,
                            name.substring(0, name.length() - ENDING.length()),
                            ByteBuffer.wrap(start),
                            () -> unpack(file, name)));
                }
            }
            return variables;
        });
    }

    private static ByteBuffer unpack(Path file, String name) {
        return withZip(file, zip -> {
            ZipEntry entry = zip.getEntry(name);
            Npy.requireWithinLimit(file + ":" + name, entry.getSize());
            HeapBudget.require(entry.getSize(), "Reading " + file);
            byte[] bytes = new byte[(int) entry.getSize()];
            CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
            if (in.readNBytes(bytes, 0, bytes.length) < bytes.length
                    || in.getChecksum().getValue() != entry.getCrc()) {
                throw new EOFException();
            }
            return ByteBuffer.wrap(bytes);
        });
    }

    private interface Reading<T> {
        T from(ZipFile zip) throws IOException;
    }

    private static <T> T withZip(Path file, Reading<T> reading) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return reading.from(zip);
        } catch (ZipException | EOFException e) {
            throw new InputException(file + ": is damaged, or no .npz file. Save it again with numpy.savez.", e);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }
}
