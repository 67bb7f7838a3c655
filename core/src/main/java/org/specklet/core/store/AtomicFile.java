package org.specklet.core.store;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Shutdown;

/** Writes a file whole or not at all, and durably: temporary file, sync, rename, sync of the folder. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes the content of a file. It need not close the stream. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    public static void write(Path file, Content content) {
        requireWritable(file);
        Path target = file.toAbsolutePath();
        Path partial = target.resolveSibling("." + target.getFileName() + ".partial");
        try (Shutdown.Step cleanUp = Shutdown.at(Shutdown.Stage.CLEAN_UP, partial.toFile()::delete)) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial), 1 << 16)) {
                content.writeTo(out);
            }
            sync(partial);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            sync(target.resolveSibling("."));
        } catch (IOException e) {
            throw new JobException(file + ": cannot be written (" + e.getMessage() + ").", e);
        } finally {
            partial.toFile().delete();
        }
    }

    /** Lets a long job refuse a bad output path before it starts. */
    public static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException(file + ": is a folder or a device. Name a file to write.");
        }
        if (folder == null || !Files.isDirectory(folder)) {
            throw new InputException(file + ": its folder does not exist. Create it first.");
        }
        if (!Files.isWritable(folder)) {
            throw new InputException(file + ": this user may not write in its folder. Choose another.");
        }
    }

    /** Makes a file's content, or a folder's list of names, survive a power cut. */
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
