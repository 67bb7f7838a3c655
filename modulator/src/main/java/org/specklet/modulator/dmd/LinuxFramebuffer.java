package org.specklet.modulator.dmd;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.Framebuffer;

/** A video output through Linux's {@code /dev/fb*}. */
public final class LinuxFramebuffer implements Framebuffer {
    private final Path device;
    private final Path attributes;
    private @Nullable RandomAccessFile file;

    /** {@code root} is "/" on a board. */
    public LinuxFramebuffer(Path root, Path device) {
        this.device = device;
        this.attributes = root.resolve("sys/class/graphics").resolve(device.getFileName());
    }

    @Override
    public Layout layout() {
        try {
            String[] size = attribute("virtual_size").split(",", 2);
            return new Layout(
                    Integer.parseInt(size[0]),
                    Integer.parseInt(size[1]),
                    Integer.parseInt(attribute("stride")),
                    Integer.parseInt(attribute("bits_per_pixel")) / Byte.SIZE);
        } catch (IOException e) {
            throw new BusException(
                    device + " is missing. Plug in the video cable and power the DMD before the Pi boots.", e);
        }
    }

    private String attribute(String name) throws IOException {
        return Files.readString(attributes.resolve(name)).strip();
    }

    @Override
    public void write(int offset, byte[] bytes, int length) {
        try {
            if (file == null) {
                file = new RandomAccessFile(device.toRealPath().toFile(), "rw");
            }
            file.seek(offset);
            file.write(bytes, 0, length);
        } catch (IOException e) {
            close();
            throw new BusException(device + " cannot be written. Check that this user is in the group video.", e);
        }
    }

    @Override
    public void close() {
        RandomAccessFile open = file;
        file = null;
        if (open != null) {
            try {
                open.close();
            } catch (IOException e) {
                // Nothing is buffered, so nothing is lost.
            }
        }
    }
}
