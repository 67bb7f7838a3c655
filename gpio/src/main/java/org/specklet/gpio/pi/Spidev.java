package org.specklet.gpio.pi;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.SpiDevice;

/** Linux's spidev. A batch of frames is one system call, where Pi4J would make one a frame and allocate for each. */
final class Spidev implements SpiDevice {
    private static final int READ_WRITE_CLOSE_ON_EXEC = 0x80002;
    private static final int WRITE_MODE = 0x40016B01;
    private static final int READ_MODE = 0x80016B01;
    private static final int MESSAGE = 0x40006B00;
    private static final int CLOCK_PHASE = 0x01;
    private static final int CLOCK_IDLES_HIGH = 0x02;
    private static final int LOW_BIT_FIRST = 0x08;

    private static final int BUFFER_BYTES = 4096;
    /** The kernel pads each frame in its buffer to the DMA alignment, which is at most this. */
    private static final int FRAME_ALIGNMENT = 128;

    // The layout of struct spi_ioc_transfer.
    private static final int TRANSFER_BYTES = 32;
    private static final int RECEIVE_AT = 8;
    private static final int LENGTH_AT = 16;
    private static final int CLOCK_AT = 20;
    private static final int BITS_AT = 26;
    private static final int RELEASE_AT = 27;

    private static final class Libc {
        static {
            Native.register(com.sun.jna.Platform.C_LIBRARY_NAME);
        }

        static native int open(String path, int flags);

        static native int ioctl(int descriptor, int request, Pointer argument);

        static native int close(int descriptor);

        private Libc() {}
    }

    private final String path;
    private final int clockHz;
    private final int descriptor;
    private final Memory outgoing = new Memory(BUFFER_BYTES);
    private final Memory incoming = new Memory(BUFFER_BYTES);
    private final Memory transfers = new Memory(BUFFER_BYTES / FRAME_ALIGNMENT * TRANSFER_BYTES);
    private int describedBytes;
    private int describedFrames;

    Spidev(String path, int clockHz, Board.SpiMode mode) {
        this.path = path;
        this.clockHz = clockHz;
        descriptor = Libc.open(path, READ_WRITE_CLOSE_ON_EXEC);
        if (descriptor < 0) {
            throw new BusException(path + " cannot be opened (errno " + Native.getLastError()
                    + "). Enable SPI with raspi-config, and check that this user is in the group spi.");
        }
        int modeBits = mode == Board.SpiMode.MODE_2 ? CLOCK_IDLES_HIGH : 0;
        outgoing.setByte(0, (byte) modeBits);
        if (Libc.ioctl(descriptor, WRITE_MODE, outgoing) < 0
                || Libc.ioctl(descriptor, READ_MODE, incoming) < 0
                || (incoming.getByte(0) & (CLOCK_PHASE | CLOCK_IDLES_HIGH | LOW_BIT_FIRST)) != modeBits) {
            Libc.close(descriptor);
            throw new BusException(
                    path + " does not take SPI mode " + modeBits + ". Check the overlays in config.txt.");
        }
    }

    @Override
    public void transfer(byte[] sent, byte[] received, int frameBytes, int frameCount) {
        int framesPerCall = BUFFER_BYTES / ((frameBytes + FRAME_ALIGNMENT - 1) / FRAME_ALIGNMENT * FRAME_ALIGNMENT);
        for (int first = 0; first < frameCount; first += framesPerCall) {
            int frames = Math.min(framesPerCall, frameCount - first);
            int bytes = frames * frameBytes;
            describe(frameBytes, frames);
            outgoing.write(0, sent, first * frameBytes, bytes);
            // A failed call leaves the last reading in the buffer.
            if (Libc.ioctl(descriptor, MESSAGE | (frames * TRANSFER_BYTES) << 16, transfers) != bytes) {
                throw new BusException("A transfer on " + path + " failed (errno " + Native.getLastError() + ").");
            }
            incoming.read(0, received, first * frameBytes, bytes);
        }
    }

    private void describe(int frameBytes, int frames) {
        if (frameBytes == describedBytes && frames == describedFrames) {
            return;
        }
        transfers.clear();
        for (int frame = 0; frame < frames; frame++) {
            long at = (long) frame * TRANSFER_BYTES;
            transfers.setLong(at, Pointer.nativeValue(outgoing) + (long) frame * frameBytes);
            transfers.setLong(at + RECEIVE_AT, Pointer.nativeValue(incoming) + (long) frame * frameBytes);
            transfers.setInt(at + LENGTH_AT, frameBytes);
            transfers.setInt(at + CLOCK_AT, clockHz);
            transfers.setByte(at + BITS_AT, (byte) Byte.SIZE);
            // On the last frame this flag means the opposite: it would keep the chip selected.
            transfers.setByte(at + RELEASE_AT, (byte) (frame < frames - 1 ? 1 : 0));
        }
        describedBytes = frameBytes;
        describedFrames = frames;
    }

    void close() {
        Libc.close(descriptor);
    }
}
