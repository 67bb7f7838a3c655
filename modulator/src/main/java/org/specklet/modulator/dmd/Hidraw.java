package org.specklet.modulator.dmd;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.HidDevice;

/** A USB HID device through Linux's {@code /dev/hidraw*}. It is looked for anew after each failure. */
public final class Hidraw implements HidDevice {
    private static final int REPLY_SECONDS = 5;
    private static final int QUEUED_REPORTS = 16;

    private final Supplier<Path> finder;
    private final ByteBuffer outgoing = ByteBuffer.allocateDirect(1 + REPORT_BYTES);
    private @Nullable Connection connection;

    private record Connection(
            Path node, FileChannel out, FileChannel in, BlockingQueue<byte[]> reports, Thread reader) {}

    public Hidraw(Supplier<Path> finder) {
        this.finder = finder;
    }

    /** The node of the one device with these ids. {@code root} is "/" on a board. */
    public static Path find(Path root, int vendor, int product) {
        String id = String.format(Locale.ROOT, "HID_ID=0003:%08X:%08X", vendor, product);
        List<Path> nodes = new ArrayList<>();
        try (DirectoryStream<Path> devices = Files.newDirectoryStream(root.resolve("sys/class/hidraw"))) {
            for (Path device : devices) {
                String description = Files.readString(device.resolve("device/uevent"));
                if (description.contains(id) && description.contains("/input0\n")) {
                    nodes.add(root.resolve("dev").resolve(device.getFileName()));
                }
            }
        } catch (IOException e) {
            throw new BusException("no USB HID device can be listed. Check its USB cable and its power.", e);
        }
        if (nodes.size() != 1) {
            throw new BusException(
                    nodes.isEmpty()
                            ? String.format(
                                    Locale.ROOT,
                                    "no USB device %04x:%04x is plugged in. Check its USB cable and its power.",
                                    vendor,
                                    product)
                            : "several are plugged in. Set device to one of " + nodes + ".");
        }
        return nodes.get(0);
    }

    @Override
    public void write(byte[] report) {
        Connection open = open();
        try {
            // The leading 0 tells the kernel that reports are unnumbered.
            open.out.write(outgoing.clear().put((byte) 0).put(report).flip());
        } catch (IOException e) {
            throw lost(open, "cannot be written");
        }
    }

    @Override
    public void read(byte[] report) {
        Connection open = open();
        try {
            byte[] next = open.reports.poll(REPLY_SECONDS, TimeUnit.SECONDS);
            if (next == null) {
                throw lost(open, "does not answer");
            }
            System.arraycopy(next, 0, report, 0, REPORT_BYTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw lost(open, "was interrupted");
        }
    }

    private BusException lost(Connection open, String what) {
        close();
        return new BusException(open.node + " " + what + ". Check its USB cable and its power.");
    }

    private Connection open() {
        if (connection == null) {
            Path node = finder.get();
            try {
                // Two channels, since a read in progress locks its own.
                connection = connect(node, FileChannel.open(node, StandardOpenOption.READ));
            } catch (IOException e) {
                throw new BusException(
                        node
                                + " cannot be opened. Check its USB cable, and that a udev rule lets this user write to it.",
                        e);
            }
        }
        return connection;
    }

    private static Connection connect(Path node, FileChannel in) throws IOException {
        try {
            FileChannel out = FileChannel.open(node, StandardOpenOption.WRITE);
            BlockingQueue<byte[]> reports = new ArrayBlockingQueue<>(QUEUED_REPORTS);
            return new Connection(node, out, in, reports, Threads.start("hidraw", () -> queueReports(in, reports)));
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Java cannot time a read out, so it happens on a thread that closing the channel ends. */
    private static void queueReports(FileChannel in, BlockingQueue<byte[]> reports) {
        try {
            for (byte[] report = new byte[REPORT_BYTES];
                    in.read(ByteBuffer.wrap(report)) > 0;
                    report = new byte[REPORT_BYTES]) {
                reports.offer(report);
            }
        } catch (IOException e) {
            // Closed or unplugged: whoever waits for a reply reports it.
        }
    }

    @Override
    public void close() {
        Connection open = connection;
        connection = null;
        if (open != null) {
            try {
                open.in.close();
                open.out.close();
            } catch (IOException e) {
                // Nothing is buffered, so nothing is lost.
            }
            Threads.join(open.reader, Duration.ofSeconds(REPLY_SECONDS));
        }
    }
}
