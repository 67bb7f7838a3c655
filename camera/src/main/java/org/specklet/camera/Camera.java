package org.specklet.camera;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.Detector;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.FrameFormat;
import org.specklet.core.bus.FrameSource;

/** A camera's pixels as modes. It starts the capture at the first reading, and again after a failure. */
public final class Camera implements Detector, AutoCloseable {
    private final FrameSource source;
    private final CameraSettings settings;
    private final Region region;
    private @Nullable FrameFormat format;
    private byte[] frame = new byte[0];

    public Camera(FrameSource source, CameraSettings settings) {
        this.source = source;
        this.settings = settings;
        this.region = settings.region();
    }

    @Override
    public int modes() {
        return region.modes();
    }

    @Override
    public Map<String, String> settings() {
        return settings.remembered();
    }

    @Override
    public void read(float[] readings) {
        try {
            FrameFormat layout = format == null ? start() : format;
            for (int stale = source.backlog(); stale > 0; stale--) {
                source.skip();
            }
            source.read(frame);
            if (region.binning() == 1) {
                copyPixels(layout, readings);
            } else {
                binPixels(layout, readings);
            }
        } catch (BusException e) {
            close();
            throw new BenchFault(Reason.DETECTOR_FAULT, "The camera gives no frames: " + e.getMessage(), e);
        }
    }

    private FrameFormat start() {
        FrameFormat given = source.start();
        if (given.width() != settings.width() || given.height() != settings.height()) {
            throw new BusException("it gives " + given.width() + "×" + given.height() + " pixels, not "
                    + settings.width() + "×" + settings.height()
                    + ". Either it has no such mode, or that mode is too slow for the frame rate. Set camera.size = ["
                    + given.width() + ", " + given.height() + "], or lower camera.frames_per_second.");
        }
        if (given.strideBytes() < given.width() * given.sampleBytes()) {
            throw new BusException("its rows are packed or compressed. Choose another camera.bits.");
        }
        if (frame.length != given.frameBytes()) {
            frame = new byte[given.frameBytes()];
        }
        format = given;
        return given;
    }

    private void copyPixels(FrameFormat layout, float[] readings) {
        int fullScale = layout.fullScale();
        int width = region.width();
        for (int row = 0; row < region.height(); row++) {
            int first = offset(layout, 0, row);
            for (int column = 0; column < width; column++) {
                readings[row * width + column] = Math.min(sample(layout, first, column), fullScale) / (float) fullScale;
            }
        }
    }

    /** One clipped pixel clips its whole mode, or the mean would hide it. */
    private void binPixels(FrameFormat layout, float[] readings) {
        int side = region.binning();
        int columns = region.columns();
        float fullSum = (float) layout.fullScale() * side * side;
        for (int mode = 0; mode < region.modes(); mode++) {
            int sum = 0;
            int brightest = 0;
            for (int row = 0; row < side; row++) {
                int first = offset(layout, mode % columns * side, mode / columns * side + row);
                for (int column = 0; column < side; column++) {
                    int sample = sample(layout, first, column);
                    sum += sample;
                    brightest = Math.max(brightest, sample);
                }
            }
            readings[mode] = brightest >= layout.fullScale() ? 1 : sum / fullSum;
        }
    }

    private int offset(FrameFormat layout, int column, int row) {
        return (region.top() + row) * layout.strideBytes() + (region.left() + column) * layout.sampleBytes();
    }

    private int sample(FrameFormat layout, int first, int column) {
        if (layout.sampleBytes() == 1) {
            return frame[first + column] & 0xFF;
        }
        int at = first + 2 * column;
        return (frame[at] & 0xFF) | (frame[at + 1] & 0xFF) << 8;
    }

    @Override
    public void close() {
        format = null;
        source.close();
    }
}
