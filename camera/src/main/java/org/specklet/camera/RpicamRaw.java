package org.specklet.camera;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.FrameFormat;
import org.tinylog.Logger;

/** A Raspberry Pi camera, through {@code rpicam-raw}. */
public record RpicamRaw(String executable, CameraSettings settings) implements CaptureProgram {
    private static final int BUFFERS = 6;
    private static final String BAYER_PREFIX = "S";
    private static final Pattern STREAM =
            Pattern.compile("Raw stream: (\\d{1,5})x(\\d{1,5}) stride (\\d{1,5}) format (\\S+)\\s");
    private static final Pattern UNPACKED = Pattern.compile("(?:R|S[RGB]{4})(8|10|12|14|16)");

    @Override
    public List<String> prepare() {
        return List.of(
                executable,
                "--mode=" + settings.width() + ":" + settings.height() + ":" + settings.bits() + ":U",
                "--shutter=" + settings.exposureMicros(),
                "--gain=" + Objects.requireNonNullElse(settings.gain(), 1.0),
                "--framerate=" + 1e9 / settings.framePeriodNanos(),
                "--buffer-count=" + BUFFERS,
                "--timeout=0",
                "--nopreview",
                "--flush",
                "--verbose=1",
                "--output=-");
    }

    @Override
    public @Nullable FrameFormat format(String log) {
        Matcher stream = STREAM.matcher(log);
        if (!stream.find()) {
            return null;
        }
        Matcher unpacked = UNPACKED.matcher(stream.group(4));
        if (!unpacked.matches()) {
            throw new BusException(
                    executable + " gives " + stream.group(4)
                            + ", which is packed or compressed. Choose a camera.bits that `rpicam-hello --list-cameras` lists.");
        }
        if (stream.group(4).startsWith(BAYER_PREFIX) && settings.region().binning() % 2 != 0) {
            Logger.warn("The camera has a colour filter, which dims three pixels in four under a red laser. Use a"
                    + " monochrome one, or an even camera.binning with speckle grains of two pixels or more.");
        }
        // A Pi 5 names every unpacked format 16 bits deep, and puts the sensor's bits at the top.
        int depth = Integer.parseInt(unpacked.group(1));
        int bits = depth == 16 ? settings.bits() : depth;
        return new FrameFormat(
                Integer.parseInt(stream.group(1)),
                Integer.parseInt(stream.group(2)),
                Integer.parseInt(stream.group(3)),
                depth == 8 ? 1 : 2,
                ((1 << bits) - 1) << (depth - bits));
    }

    @Override
    public int buffers() {
        return BUFFERS;
    }

    @Override
    public String cure() {
        return "Check the ribbon cable, and that `rpicam-hello --list-cameras` (package rpicam-apps) lists the camera.";
    }
}
