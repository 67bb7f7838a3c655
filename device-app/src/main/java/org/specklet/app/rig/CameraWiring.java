package org.specklet.app.rig;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.ImagingKeys;
import org.specklet.camera.Camera;
import org.specklet.camera.CameraSettings;
import org.specklet.camera.Region;
import org.specklet.core.medium.Medium;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.Speckle;
import org.specklet.simulator.camera.CameraModel;
import org.specklet.simulator.camera.GrainyMedium;

/** The {@code [camera]} table, checked: its driver, and its model. */
final class CameraWiring {

    private final Config config;
    private final CameraSettings settings;

    CameraWiring(Config config) {
        this.config = config;
        List<Integer> size = config.get(ImagingKeys.CAMERA_SIZE);
        List<Integer> box =
                requireNonNullElse(config.find(ImagingKeys.CAMERA_REGION), List.of(0, 0, size.get(0), size.get(1)));
        Region region =
                new Region(box.get(0), box.get(1), box.get(2), box.get(3), config.get(ImagingKeys.CAMERA_BINNING));
        if (region.modes() == 0
                || region.left() + region.width() > size.get(0)
                || region.top() + region.height() > size.get(1)) {
            throw config.error(
                    ImagingKeys.CAMERA_REGION,
                    "must lie inside camera.size, and be at least camera.binning wide and high.");
        }
        if (config.get(ImagingKeys.CAMERA_BITS) % 2 != 0) {
            throw config.error(ImagingKeys.CAMERA_BITS, "must be 8, 10, 12, 14 or 16.");
        }
        if (config.has(PhotodiodeKeys.DETECTOR) && !config.has(ImagingKeys.SELECTOR.section())) {
            throw config.error(
                    ImagingKeys.CAMERA_SIZE,
                    "names a camera, and the config has photodiodes too. Keep one of the two.");
        }
        settings = new CameraSettings(
                size.get(0),
                size.get(1),
                config.get(ImagingKeys.CAMERA_BITS),
                config.get(ImagingKeys.CAMERA_EXPOSURE_US),
                config.find(ImagingKeys.CAMERA_GAIN),
                config.get(ImagingKeys.CAMERA_RATE),
                region);
    }

    DetectorSpec spec() {
        return new DetectorSpec(settings.region().modes(), settings.region().columns(), settings.remembered());
    }

    long framePeriodNanos() {
        return settings.framePeriodNanos();
    }

    /** One mode for each pixel of the sensor. */
    Medium drawMedium() {
        long seed = config.get(SimulatorKeys.SEED);
        int inputs = config.get(BenchKeys.INPUTS);
        double grainPixels = config.get(ImagingKeys.GRAIN_PIXELS);
        double cornerLight = config.get(ImagingKeys.CORNER_LIGHT);
        return grainPixels == 1 && cornerLight == 1
                ? Speckle.gaussian(
                        seed,
                        inputs,
                        settings.width() * settings.height(),
                        config.get(SimulatorKeys.GRAINS),
                        config.get(SimulatorKeys.BEAM_WAIST))
                : GrainyMedium.draw(seed, inputs, settings.width(), settings.height(), grainPixels, cornerLight);
    }

    /** The light that a detector's mode collects, before any sensor. */
    double simulatedLight(Simulation simulation, int mode) {
        if (config.has(SimulatorKeys.MEDIUM)) {
            return simulation.optics().light(mode);
        }
        Region region = settings.region();
        int side = region.binning();
        int first = (region.top() + mode / region.columns() * side) * settings.width()
                + region.left()
                + mode % region.columns() * side;
        double sum = 0;
        for (int pixel = 0; pixel < side * side; pixel++) {
            sum += simulation.optics().light(first + pixel / side * settings.width() + pixel % side);
        }
        return sum / (side * side);
    }

    CameraSettings settings() {
        return settings;
    }

    /** Null for the Pi's own camera. */
    @Nullable
    Path device() {
        return config.find(ImagingKeys.CAMERA_DEVICE);
    }

    Camera open(Hardware hardware) {
        return new Camera(hardware.camera(this), settings);
    }

    void attach(Simulation simulation) {
        simulation
                .board()
                .attachCamera(new CameraModel(
                        simulation,
                        settings.width(),
                        settings.height(),
                        settings.bits(),
                        settings.framePeriodNanos(),
                        config.has(SimulatorKeys.MEDIUM) ? this::modeOfPixel : IntUnaryOperator.identity()));
    }

    private int modeOfPixel(int pixel) {
        Region region = settings.region();
        int column = Math.floorDiv(pixel % settings.width() - region.left(), region.binning());
        int row = Math.floorDiv(pixel / settings.width() - region.top(), region.binning());
        return column < 0 || row < 0 || column >= region.columns() || row >= region.rows()
                ? -1
                : row * region.columns() + column;
    }
}
