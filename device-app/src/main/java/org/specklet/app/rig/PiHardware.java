package org.specklet.app.rig;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import org.specklet.camera.CameraSettings;
import org.specklet.camera.CaptureProcess;
import org.specklet.camera.CaptureProgram;
import org.specklet.camera.RpicamRaw;
import org.specklet.camera.V4l2Ctl;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.FrameSource;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;
import org.specklet.modulator.dmd.Dlpc900;
import org.specklet.modulator.dmd.Hidraw;
import org.specklet.modulator.dmd.LinuxFramebuffer;

/** A Raspberry Pi's header, and the devices that Linux offers beside it. */
record PiHardware(Board board) implements Hardware {
    private static final Path ROOT = Path.of("/");
    private static final Duration CAMERA_PATIENCE = Duration.ofSeconds(2);

    @Override
    public HidDevice usb(DmdWiring dmd) {
        Path device = dmd.device();
        return new Hidraw(() -> device != null ? device : Hidraw.find(ROOT, Dlpc900.USB_VENDOR, Dlpc900.USB_PRODUCT));
    }

    @Override
    public Framebuffer screen(DmdWiring dmd) {
        return new LinuxFramebuffer(ROOT, requireNonNullElse(dmd.device(), Path.of("/dev/fb0")));
    }

    @Override
    public FrameSource camera(CameraWiring camera) {
        Path device = camera.device();
        CameraSettings settings = camera.settings();
        CaptureProgram program =
                device == null ? new RpicamRaw("rpicam-raw", settings) : new V4l2Ctl("v4l2-ctl", device, settings);
        return new CaptureProcess(program, CAMERA_PATIENCE.plusNanos(2 * settings.framePeriodNanos()));
    }
}
