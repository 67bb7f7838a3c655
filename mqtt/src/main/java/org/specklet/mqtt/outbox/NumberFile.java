package org.specklet.mqtt.outbox;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;

/**
 * A few numbers in a file that is rewritten in place, so that a full disk cannot stop it. It holds two checksummed
 * copies, a page apart, and a power cut can tear only the one being written. A new version only adds numbers at the end.
 */
final class NumberFile implements AutoCloseable {
    private static final int MAGIC = 0x53504B4E; // "SPKN"
    private static final int PAGE_BYTES = 4096;

    private final Path path;
    private final int[] counts;
    private final int version;
    private final RandomAccessFile file;

    /**
     * @param counts how many numbers each version holds, from version 1 to the one that is written
     * @param initial what a new file holds
     */
    NumberFile(Path path, int[] counts, long... initial) throws IOException {
        this.path = path;
        this.counts = counts;
        version = counts.length;
        if (!Files.exists(path)) {
            byte[] page = Arrays.copyOf(encode(version, initial), PAGE_BYTES);
            AtomicFile.write(path, out -> {
                out.write(page);
                out.write(page);
            });
        }
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** Null if both copies are damaged. The numbers that an older version lacks are 0. */
    long @Nullable [] read() throws IOException {
        boolean later = false;
        for (int offset : new int[] {0, PAGE_BYTES}) {
            byte[] page = new byte[PAGE_BYTES];
            file.seek(offset);
            file.read(page);
            ByteBuffer fields = ByteBuffer.wrap(page);
            int stored = fields.getInt() == MAGIC ? fields.getInt() : 0;
            later |= stored > version;
            if (stored >= 1 && stored <= version) {
                long[] numbers = new long[counts[stored - 1]];
                fields.asLongBuffer().get(numbers);
                byte[] copy = encode(stored, numbers);
                if (Arrays.equals(copy, Arrays.copyOf(page, copy.length))) {
                    return Arrays.copyOf(numbers, counts[version - 1]);
                }
            }
        }
        if (later) {
            throw new JobException(path + ": was written by a later specklet. Upgrade to use it.");
        }
        return null;
    }

    /** Survives the death of the process, but a power cut may bring back earlier numbers. */
    void write(long... numbers) throws IOException {
        file.seek(0);
        file.write(encode(version, numbers));
    }

    void writeDurably(long... numbers) throws IOException {
        write(numbers);
        file.getFD().sync();
        file.seek(PAGE_BYTES);
        file.write(encode(version, numbers));
        file.getFD().sync();
    }

    private static byte[] encode(int version, long[] numbers) {
        ByteBuffer copy = ByteBuffer.allocate(3 * Integer.BYTES + numbers.length * Long.BYTES);
        copy.putInt(MAGIC).putInt(version);
        Arrays.stream(numbers).forEach(copy::putLong);
        CRC32C checksum = new CRC32C();
        checksum.update(copy.array(), 0, copy.position());
        return copy.putInt((int) checksum.getValue()).array();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
