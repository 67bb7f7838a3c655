package org.specklet.modulator.dmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;

/** The classes that touch device nodes, on a folder that stands in for the root. */
class LinuxDevicesTest {
    @TempDir
    Path root;

    @Test
    void findsTheControlInterfaceOfTheOneDlpc900() throws IOException {
        plug("hidraw0", "046D", "C077", 0);
        assertThatThrownBy(this::findDlpc900).hasMessageContainingAll("0451:c900", "USB cable");
        plug("hidraw1", "0451", "C900", 1);
        plug("hidraw2", "0451", "C900", 0);
        assertThat(findDlpc900()).isEqualTo(root.resolve("dev/hidraw2"));
        plug("hidraw3", "0451", "C900", 0);
        assertThatThrownBy(this::findDlpc900).hasMessageContainingAll("hidraw2", "hidraw3", "Set device");
    }

    @Test
    void aReportGoesOutBehindItsNumberAndAMissingNodeIsOpenedOnceItIsBack() throws IOException {
        Path node = root.resolve("hidraw0");
        byte[] report = new byte[HidDevice.REPORT_BYTES];
        Arrays.fill(report, (byte) 7);
        try (Hidraw usb = new Hidraw(() -> node)) {
            assertThatExceptionOfType(BusException.class).isThrownBy(() -> usb.write(report));
            Files.write(node, report);
            byte[] reply = new byte[report.length];
            usb.read(reply);
            usb.write(report);
            assertThat(reply).isEqualTo(report);
        }
        assertThat(Files.readAllBytes(node)).hasSize(65).startsWith(0, 7).endsWith(7);
    }

    @Test
    void aFramebufferTakesItsLayoutFromTheKernel() throws IOException {
        Path device = root.resolve("fb0");
        try (LinuxFramebuffer screen = new LinuxFramebuffer(root, device)) {
            assertThatThrownBy(screen::layout).hasMessageContaining("video cable");
            assertThatExceptionOfType(BusException.class).isThrownBy(() -> screen.write(0, new byte[1], 1));
            Path attributes = Files.createDirectories(root.resolve("sys/class/graphics/fb0"));
            Files.writeString(attributes.resolve("virtual_size"), "640,360\n");
            Files.writeString(attributes.resolve("stride"), "2560\n");
            Files.writeString(attributes.resolve("bits_per_pixel"), "32\n");
            Files.write(device, new byte[4]);
            assertThat(screen.layout()).isEqualTo(new Framebuffer.Layout(640, 360, 2560, 4));
            screen.write(1, new byte[] {5, 6, 7}, 2);
        }
        assertThat(device).hasBinaryContent(new byte[] {0, 5, 6, 0});
    }

    private Path findDlpc900() {
        return Hidraw.find(root, Dlpc900.USB_VENDOR, Dlpc900.USB_PRODUCT);
    }

    private void plug(String name, String vendor, String product, int usbInterface) throws IOException {
        Path device = Files.createDirectories(root.resolve("sys/class/hidraw/" + name + "/device"));
        Files.writeString(
                device.resolve("uevent"),
                "DRIVER=hid-generic\nHID_ID=0003:0000" + vendor + ":0000" + product
                        + "\nHID_PHYS=usb-xhci-hcd.0-1/input" + usbInterface + "\nHID_UNIQ=\n");
    }
}
