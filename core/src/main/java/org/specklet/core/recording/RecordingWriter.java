package org.specklet.core.recording;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;

/** Appends to a recording. What was added is durable after {@link #commit}. One thread owns each instance. */
public final class RecordingWriter implements AutoCloseable {
    private final Path file;
    private final FileOutputStream raw;
    private final OutputStream out;
    private long bytes;

    private RecordingWriter(Path file) {
        this.file = file;
        try {
            bytes = Files.size(file);
            raw = new FileOutputStream(file.toFile(), true);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
        out = new BufferedOutputStream(raw, 1 << 16);
    }

    /** Starts a recording, in place of any file of that name. */
    public static RecordingWriter create(Path file, Setup setup) {
        writeWhole(file, setup, sink -> {});
        return new RecordingWriter(file);
    }

    /** Writes a recording whole or not at all. {@code cycles} hands each of them to its argument. */
    public static void writeWhole(Path file, Setup setup, Consumer<Consumer<Cycle>> cycles) {
        AtomicFile.write(file, out -> {
            writeStart(out, setup);
            cycles.accept(cycle -> {
                try {
                    writeBlock(out, cycle.blockType(), cycle.encode());
                } catch (IOException e) {
                    throw unwritable(file, e);
                }
            });
        });
    }

    /** Copies a recording whole or not at all, with each cycle as {@code edit} gives it back. Null leaves one out. */
    @SuppressWarnings("ReferenceEquality") // The reader gives the same object until the setup changes.
    public static void copy(Path from, Path to, Function<Cycle, @Nullable Cycle> edit) {
        AtomicFile.write(to, out -> {
            try (RecordingReader reader = RecordingReader.open(from)) {
                Setup setup = reader.setup();
                writeStart(out, setup);
                for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                    if (setup != reader.setup()) {
                        setup = reader.setup();
                        writeBlock(out, RecordingFormat.SETUP, encode(setup));
                    }
                    Cycle edited = edit.apply(cycle);
                    if (edited != null) {
                        writeBlock(out, edited.blockType(), edited.encode());
                    }
                }
            }
        });
    }

    private static void writeStart(OutputStream out, Setup setup) throws IOException {
        out.write(RecordingFormat.MAGIC);
        writeInt(out, RecordingFormat.VERSION);
        writeBlock(out, RecordingFormat.SETUP, encode(setup));
    }

    /** Goes on after the last whole block of a recording, under its last setup. */
    public static RecordingWriter append(Path file) {
        try (RecordingReader reader = RecordingReader.open(file);
                FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            while (reader.next() != null) {
                // Reads on to the end, to find where a torn tail starts.
            }
            channel.truncate(reader.wholeBytes());
        } catch (IOException e) {
            throw unwritable(file, e);
        }
        return new RecordingWriter(file);
    }

    /** Changes the setup for the cycles to come. */
    public void begin(Setup setup) {
        try {
            bytes += writeBlock(out, RecordingFormat.SETUP, encode(setup));
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public void add(Cycle cycle) {
        try {
            bytes += writeBlock(out, cycle.blockType(), cycle.encode());
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    /** The size of the file, once flushed. */
    public long bytes() {
        return bytes;
    }

    /** Makes what was added survive the death of this process, though not a power cut. */
    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public void commit() {
        try {
            out.flush();
            raw.getFD().sync();
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    @Override
    public void close() {
        try (raw) {
            commit();
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    private static byte[] encode(Setup setup) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        RecordingFormat.SETUP_ARCHIVE.write(setup.toDocument(), content);
        return content.toByteArray();
    }

    private static int writeBlock(OutputStream out, byte type, byte[] content) throws IOException {
        byte[] head = new byte[RecordingFormat.HEAD_BYTES];
        RecordingFormat.littleEndian(head)
                .put(type)
                .putInt(content.length)
                .putInt(RecordingFormat.checksum(head, 1 + Integer.BYTES));
        out.write(head);
        out.write(content);
        writeInt(out, RecordingFormat.checksum(content, content.length));
        return head.length + content.length + Integer.BYTES;
    }

    private static void writeInt(OutputStream out, int value) throws IOException {
        byte[] bytes = new byte[Integer.BYTES];
        RecordingFormat.littleEndian(bytes).putInt(value);
        out.write(bytes);
    }

    private static JobException unwritable(Path file, IOException cause) {
        return new JobException(file + ": cannot be written (" + cause.getMessage() + ").", cause);
    }
}
