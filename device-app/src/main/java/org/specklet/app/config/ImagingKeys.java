package org.specklet.app.config;

import java.nio.file.Path;
import java.util.List;

/** DMDs and cameras. */
public final class ImagingKeys {
    private static final int MAX_PIXELS = 8192;

    private static final ValueType<List<Integer>> SIZE = numbers("[width, height]", 2, 1);

    public static final Section CAMERA =
            Section.single("camera", "With this table the detector is a camera, whose pixels are the modes.");
    public static final Key<Path> CAMERA_DEVICE = CAMERA.key(
            "device",
            ValueType.PATH,
            "A monochrome V4L2 camera, such as `/dev/video0`. Without it, the Pi's own camera is read by `rpicam-raw`.");
    public static final Key<List<Integer>> CAMERA_SIZE = CAMERA.key("size", SIZE, "The sensor mode, in pixels.");
    public static final Key<Integer> CAMERA_BITS =
            CAMERA.key("bits", ValueType.integer(8, 16), 10, "The depth of a sample: 8, 10, 12, 14 or 16.");
    public static final Key<Integer> CAMERA_EXPOSURE_US =
            CAMERA.key("exposure_us", ValueType.integer(1, 1_000_000), 1000, "How long each frame gathers light.");
    public static final Key<Double> CAMERA_GAIN = CAMERA.key(
            "gain", ValueType.decimal(0, 1000), "The analogue gain. By default 1, or what a V4L2 camera was left at.");
    public static final Key<Integer> CAMERA_RATE = CAMERA.key(
            "frames_per_second",
            ValueType.integer(1, 2000),
            30,
            "The frame rate. A reading takes up to eight frames, since buffered ones are dropped.");
    public static final Key<List<Integer>> CAMERA_REGION = CAMERA.key(
            "region", numbers("[left, top, width, height]", 4, 0), "The pixels to use. By default all of them.");
    public static final Key<Integer> CAMERA_BINNING = CAMERA.key(
            "binning", ValueType.integer(1, 64), 1, "The side of the square of pixels that is averaged into one mode.");

    public static final DmdKeys DMD = DmdKeys.of(
            Section.single("dmd", "With this table the modulator is a DMD, with a square cell for each input."));
    public static final Key<Integer> DMD_CELL_MIRRORS = DMD.section()
            .key(
                    "cell_mirrors",
                    ValueType.integer(1, MAX_PIXELS),
                    16,
                    "The side of a cell. For phase it is a multiple of 4, the height of a superpixel.");
    public static final Key<Integer> DMD_COLUMNS = DMD.section()
            .key("columns", ValueType.integer(1, MAX_PIXELS), "The cells in a row. By default the grid is square.");

    public static final DmdKeys SELECTOR = DmdKeys.of(Section.single(
            "selector",
            "A second DMD, with 4×4 mirrors for each of the camera's modes, that feeds the one ADC channel."));

    public static final Key<Double> SELECTOR_FULL_SCALE = SELECTOR.section()
            .key(
                    "full_scale",
                    ValueType.decimal(0.01, 10_000),
                    32.0,
                    "How many saturated pixels' worth of light saturates the photodiode.");

    public static final Section SIMULATED_CAMERA =
            Section.single("simulator.camera", "How the simulated speckle falls on a camera.");
    public static final Key<Double> GRAIN_PIXELS = SIMULATED_CAMERA.key(
            "grain_pixels",
            ValueType.decimal(1, 100),
            1.0,
            "The width of a speckle grain. At 1, pixels are independent.");
    public static final Key<Double> CORNER_LIGHT = SIMULATED_CAMERA.key(
            "corner_light",
            ValueType.decimal(0.001, 1),
            1.0,
            "The light in a corner, as a share of that in the middle.");

    public static final List<Section> SECTIONS = List.of(CAMERA, DMD.section(), SELECTOR.section(), SIMULATED_CAMERA);

    private ImagingKeys() {}

    /** How frames reach a DMD. */
    public enum DmdType {
        DLPC900,
        EXPORTED,
        VIDEO
    }

    /** The keys that the modulator's DMD and the selector share. */
    public record DmdKeys(
            Section section,
            Key<DmdType> type,
            Key<List<Integer>> size,
            Key<List<Integer>> corner,
            Key<Path> device,
            Key<Integer> triggerPin,
            Key<Integer> triggerOutPin,
            Key<Integer> exposureMicros,
            Key<Path> frames,
            Key<Integer> latencyMillis) {
        private static DmdKeys of(Section table) {
            return new DmdKeys(
                    table,
                    table.key(
                            "type",
                            ValueType.choice(DmdType.class),
                            "A DLPC900 on USB, any triggered DMD that holds exported frames, or one on the video output."),
                    table.key("size", SIZE, List.of(1920, 1080), "The whole array, in mirrors."),
                    table.key(
                            "corner",
                            numbers("[left, top]", 2, 0),
                            "The first mirror of the first cell. By default the grid is centred."),
                    table.key(
                            "device",
                            ValueType.PATH,
                            "Its node. By default the one DLPC900's `/dev/hidraw*`, or `/dev/fb0` for video."),
                    table.key("trigger_pin", ValueType.PIN, "Goes to the DMD's trigger input, TRIG_IN_1 on a DLPC900."),
                    table.key(
                            "trigger_out_pin",
                            ValueType.PIN,
                            "Comes from the output that rises with each frame, TRIG_OUT_1 on a DLPC900."),
                    table.key(
                            "exposure_us",
                            ValueType.integer(105, 16_000_000),
                            "How long a triggered frame stays lit; it must outlast settling and the reading. By default"
                                    + " 2000, or 12 frames of a camera."),
                    table.key(
                            "frames", ValueType.PATH, "The folder that `specklet frames` wrote, for an exported DMD."),
                    table.key(
                            "latency_ms",
                            ValueType.integer(0, 2000),
                            50,
                            "How long a picture takes from the framebuffer to the mirrors of a video DMD."));
        }
    }

    private static ValueType<List<Integer>> numbers(String shape, int count, int min) {
        ValueType<List<Integer>> list = ValueType.listOf(ValueType.integer(min, MAX_PIXELS));
        return new ValueType<>(shape + ", in whole numbers from " + min + " to " + MAX_PIXELS, (raw, folder) -> {
            List<Integer> numbers = list.parser().parse(raw, folder);
            return numbers != null && numbers.size() == count ? numbers : null;
        });
    }
}
