package org.specklet.formats;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.specklet.core.InputException;

/** MNIST's format, plain or gzipped: an array of unsigned bytes, read from first item to last. */
final class IdxFile implements AutoCloseable {
    private static final int GZIP_MAGIC = 0x1f8b;
    private static final int UNSIGNED_BYTE = 0x08;
    private static final int MAX_ITEM_BYTES = 1 << 22;

    private final Path file;
    private final DataInputStream in;
    private final int[] shape;
    private int nextItem;

    private IdxFile(Path file, DataInputStream in, int axes) throws IOException {
        this.file = file;
        this.in = in;
        if (in.readInt() != (UNSIGNED_BYTE << 8 | axes)) {
            throw new InputException(
                    file + ": is not an IDX file of " + (axes == 1 ? "labels (idx1-ubyte)" : "images (idx3-ubyte)")
                            + ". Name that file; unpack a gzipped file of any other kind.");
        }
        shape = new int[axes];
        for (int axis = 0; axis < axes; axis++) {
            shape[axis] = in.readInt();
        }
        double bytes = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
        if (Arrays.stream(shape).anyMatch(length -> length < 1)
                || bytes > Integer.MAX_VALUE
                || bytes / shape[0] > MAX_ITEM_BYTES) {
            throw new InputException(file + ": its shape " + Arrays.toString(shape)
                    + " is empty, or passes the limit of 2 GiB in all or 4 MiB a picture. Use a smaller file.");
        }
    }

    /** Never reads from a pipe, whose bytes would be lost. */
    static boolean recognises(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            int start = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(4), 4)).getInt();
            return start >>> 16 == GZIP_MAGIC || start >>> 8 == UNSIGNED_BYTE;
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    static IdxFile open(Path file, int axes) {
        try {
            InputStream raw = new BufferedInputStream(Files.newInputStream(file), 1 << 16);
            try {
                raw.mark(1);
                boolean gzipped = raw.read() == GZIP_MAGIC >> 8;
                raw.reset();
                return new IdxFile(file, new DataInputStream(gzipped ? new GZIPInputStream(raw, 1 << 16) : raw), axes);
            } catch (IOException | InputException e) {
                raw.close();
                throw e;
            }
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    int length(int axis) {
        return shape[axis];
    }

    /** Whether an item has yet to pass. */
    boolean reaches(int index) {
        return index >= nextItem;
    }

    byte[] item(int index) {
        byte[] item = new byte[shape.length == 1 ? 1 : shape[1] * shape[2]];
        try {
            for (; nextItem <= index; nextItem++) {
                in.readFully(item);
            }
            // Reading past the end also makes gzip check its CRC.
            if (nextItem == shape[0] && in.read() >= 0) {
                throw new EOFException();
            }
            return item;
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private static InputException failure(Path file, IOException cause) {
        return cause instanceof EOFException || cause instanceof ZipException
                ? new InputException(file + ": is damaged or cut short. Copy it again.", cause)
                : InputException.unreadable(file, cause);
    }
}
