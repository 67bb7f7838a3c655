package org.specklet.core.recording;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.store.Archive;

/** Streams the cycles of a recording in constant memory. A tail that an interruption tore off is left out. */
public final class RecordingReader implements AutoCloseable {
    private final Path file;
    private final InputStream in;
    private @Nullable Setup setup;
    private long wholeBytes = RecordingFormat.PREAMBLE_BYTES;
    private boolean torn;

    private record Block(byte type, byte[] content) {}

    private RecordingReader(Path file, InputStream in) {
        this.file = file;
        this.in = in;
    }

    /** Whether a file that begins with these bytes is a recording. */
    public static boolean recognises(byte[] start) {
        int length = RecordingFormat.MAGIC.length;
        return start.length >= length && Arrays.equals(start, 0, length, RecordingFormat.MAGIC, 0, length);
    }

    public static RecordingReader open(Path file) {
        try {
            RecordingReader reader =
                    new RecordingReader(file, new BufferedInputStream(Files.newInputStream(file), 1 << 16));
            try {
                reader.readPreamble();
                return reader;
            } catch (IOException | InputException e) {
                reader.close();
                throw e;
            }
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private void readPreamble() throws IOException {
        byte[] preamble = in.readNBytes(RecordingFormat.PREAMBLE_BYTES);
        if (preamble.length < RecordingFormat.PREAMBLE_BYTES || !recognises(preamble)) {
            throw new InputException(
                    file + ": not a specklet recording. If it is a table of readings, `specklet convert " + file
                            + " NAME.rec` makes one.");
        }
        int version = RecordingFormat.littleEndian(preamble).getInt(RecordingFormat.MAGIC.length);
        if (version > RecordingFormat.VERSION) {
            throw new InputException(
                    file + ": is a version " + version + " recording, and this release reads up to version "
                            + RecordingFormat.VERSION + ". Upgrade specklet.");
        }
        Block first = readBlock();
        if (first == null || first.type() != RecordingFormat.SETUP) {
            throw new InputException(file + ": the recording ends before its first cycle. Record it again.");
        }
        setup = decodeSetup(first);
    }

    /** The setup of the cycle last returned; before any, the first setup. It is the same object until it changes. */
    public Setup setup() {
        return requireNonNull(setup);
    }

    /** The next cycle, or null at the end. */
    public @Nullable Cycle next() {
        try {
            for (Block block = readBlock(); block != null; block = readBlock()) {
                if (block.type() == RecordingFormat.CYCLE || block.type() == RecordingFormat.GATED_CYCLE) {
                    return checked(Cycle.decode(block.type(), block.content()));
                }
                setup = decodeSetup(block);
            }
            return null;
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw damaged();
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    /** Whether the file ended inside a block. Known once {@link #next} has returned null. */
    public boolean torn() {
        return torn;
    }

    long wholeBytes() {
        return wholeBytes;
    }

    private Cycle checked(Cycle cycle) {
        Pattern pattern = cycle.pattern();
        int count = cycle.readings().length;
        boolean mayBeShort = count == 0 ? cycle.withheld() != null : setup().model() != null;
        if (count > setup().plan().readings()
                || (count < setup().plan().readings() && !mayBeShort)
                || (pattern != null && pattern.size() != setup().bench().inputs())) {
            throw damaged();
        }
        return cycle;
    }

    private Setup decodeSetup(Block block) throws IOException {
        return RecordingFormat.SETUP_ARCHIVE.read(
                new ByteArrayInputStream(block.content()),
                file.toString(),
                Archive.MAX_BYTES,
                (document, version) -> Setup.from(document));
    }

    private @Nullable Block readBlock() throws IOException {
        byte[] head = in.readNBytes(RecordingFormat.HEAD_BYTES);
        if (head.length < RecordingFormat.HEAD_BYTES) {
            torn |= head.length > 0;
            return null;
        }
        ByteBuffer fields = RecordingFormat.littleEndian(head);
        byte type = fields.get();
        int length = fields.getInt();
        if (fields.getInt() != RecordingFormat.checksum(head, 1 + Integer.BYTES)
                || length < 0
                || length > Archive.MAX_BYTES) {
            return tornTail();
        }
        byte[] content = in.readNBytes(length);
        byte[] checksum = in.readNBytes(Integer.BYTES);
        if (checksum.length < Integer.BYTES
                || RecordingFormat.littleEndian(checksum).getInt() != RecordingFormat.checksum(content, length)) {
            return tornTail();
        }
        wholeBytes += (long) head.length + length + Integer.BYTES;
        return new Block(type, content);
    }

    /** A power cut leaves nothing, or zeros, after a broken block. Anything else is damage. */
    private @Nullable Block tornTail() throws IOException {
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (next != 0) {
                throw damaged();
            }
        }
        torn = true;
        return null;
    }

    private InputException damaged() {
        return new InputException(file + ": the recording is damaged after byte " + wholeBytes + ". Copy it again.");
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }
}
