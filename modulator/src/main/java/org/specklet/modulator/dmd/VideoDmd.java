package org.specklet.modulator.dmd;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.Ticker;
import org.specklet.modulator.CellGrid;

/** A DMD that shows the video output, one pixel a mirror. Nothing tells when a frame arrives, so it is waited for. */
public final class VideoDmd implements Dmd {
    private static final int CAPACITY = 1024;

    private final Framebuffer screen;
    private final CellGrid grid;
    private final Ticker ticker;
    private final long latencyNanos;
    private final int[] canvas;
    private Framebuffer.@Nullable Layout layout;
    private @Nullable MirrorFrames frames;
    private byte[] line = new byte[0];

    public VideoDmd(Framebuffer screen, CellGrid grid, Ticker ticker, int latencyMillis) {
        this.screen = screen;
        this.grid = grid;
        this.ticker = ticker;
        this.latencyNanos = latencyMillis * 1_000_000L;
        this.canvas = grid.newCanvas();
    }

    @Override
    public int capacity() {
        return CAPACITY;
    }

    @Override
    public boolean showsAnyFrame() {
        return true;
    }

    @Override
    public boolean canStopEarly() {
        return true;
    }

    @Override
    public void load(MirrorFrames frames) {
        this.frames = frames;
    }

    @Override
    public void show(int index) {
        Arrays.fill(canvas, 0);
        Objects.requireNonNull(frames).paint(index, canvas, 0xFF);
        try {
            if (layout == null) {
                layout = blank();
            }
            draw(layout);
        } catch (BusException e) {
            layout = null;
            throw new BenchFault(Reason.MODULATOR_FAULT, "The video output fails: " + e.getMessage(), e);
        }
        ticker.sleepNanos(latencyNanos);
    }

    private Framebuffer.Layout blank() {
        Framebuffer.Layout actual = screen.layout();
        if (actual.width() != grid.arrayWidth() || actual.height() != grid.arrayHeight()) {
            throw new BusException(
                    "it is " + actual.width() + "×" + actual.height() + " pixels and the DMD is " + grid.arrayWidth()
                            + "×" + grid.arrayHeight() + ". Correct size, or the video mode in cmdline.txt.");
        }
        line = new byte[actual.strideBytes()];
        for (int y = 0; y < actual.height(); y++) {
            screen.write(y * line.length, line, line.length);
        }
        return actual;
    }

    /** White is every bit set, in any pixel format. */
    private void draw(Framebuffer.Layout actual) {
        int pixelBytes = actual.pixelBytes();
        int width = grid.width();
        for (int y = 0; y < grid.height(); y++) {
            for (int x = 0; x < width; x++) {
                for (int part = 0; part < pixelBytes; part++) {
                    line[x * pixelBytes + part] = (byte) canvas[y * width + x];
                }
            }
            screen.write((grid.top() + y) * actual.strideBytes() + grid.left() * pixelBytes, line, width * pixelBytes);
        }
    }

    @Override
    public void confirm() {
        // A picture stays until the next one is drawn.
    }

    @Override
    public void finish() {
        // There is no sequence to slip.
    }

    @Override
    public void keep(MirrorFrames frames) {
        // Each frame is drawn when it is shown.
    }

    @Override
    public void rest() {
        // Its controller is out of reach from here.
    }
}
