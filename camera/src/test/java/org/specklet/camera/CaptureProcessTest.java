package org.specklet.camera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;

/** The real driver and real pipes, with shell scripts in place of the capture programs. */
@Timeout(60)
class CaptureProcessTest {
    private static final Duration PATIENT = Duration.ofSeconds(10);
    private static final Region WHOLE = new Region(0, 0, 4, 2, 1);

    @TempDir
    Path folder;

    @Test
    void neverReadsAFrameThatWaitedInThePipeOrInTheProgram() throws IOException {
        // Six frames wait in the script, and more in the pipe.
        String program = script("""
                echo 'Raw stream: 4x2 stride 4096 format R8' >&2
                while read -r scene < scene; do
                    set -- "$@" "$scene"
                    if [ $# -gt 6 ]; then printf '%-8192s' "$1"; shift; fi
                done""");
        float[] readings = new float[8];
        setScene("A");
        try (Camera camera = rpicam(program, 8, WHOLE, PATIENT)) {
            for (char scene = 'B'; scene < 'Z'; scene++) {
                setScene(String.valueOf(scene));
                camera.read(readings);
                assertThat(readings[0]).isEqualTo(scene / 255f);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"SBGGR10, 0", "SRGGB16, 6", "R16, 6"})
    void readsTenBitsAlikeWhereverTheBoardPutsThem(String format, int shift) throws IOException {
        writeFrame(shift, new int[][] {{0, 100, 200, 1023}, {300, 400, 500, 600}});
        String program = looping("4x2 stride 32 format " + format);
        float[] readings = new float[4];
        try (Camera camera = rpicam(program, 10, new Region(2, 0, 2, 2, 1), PATIENT)) {
            camera.read(readings);
        }
        assertThat(readings).containsExactly(200 / 1023f, 1, 500 / 1023f, 600 / 1023f);
        assertThat(folder.resolve("arguments")).content().contains("--mode=4:2:10:U", "--shutter=500", "--gain=2.0");
    }

    @ParameterizedTest
    @CsvSource({"SBGGR10, 1, true", "SBGGR10, 2, false", "R10, 1, false"})
    void warnsOfAColourFilterThatBinningDoesNotEvenOut(String format, int binning, boolean warns) throws IOException {
        writeFrame(0, new int[2][4]);
        PrintStream realErr = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try (Camera camera =
                rpicam(looping("4x2 stride 32 format " + format), 10, new Region(0, 0, 4, 2, binning), PATIENT)) {
            camera.read(new float[camera.modes()]);
        } finally {
            System.setErr(realErr);
        }
        assertThat(log.toString(StandardCharsets.UTF_8).contains("colour filter"))
                .isEqualTo(warns);
    }

    @Test
    void aBinIsTheMeanOfItsPixelsUnlessOneOfThemClips() throws IOException {
        writeFrame(0, new int[][] {{0, 100, 200, 1023}, {300, 400, 500, 600}});
        float[] readings = new float[2];
        try (Camera camera = rpicam(looping("4x2 stride 32 format R10"), 10, new Region(0, 0, 4, 2, 2), PATIENT)) {
            camera.read(readings);
        }
        assertThat(readings).containsExactly(200 / 1023f, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "4x2 stride 32 format MONO_PISP_COMP1, compressed",
        "4x2 stride 32 format SBGGR10_CSI2P, packed",
        "8x2 stride 32 format R10, 'camera.size = [8, 2]'",
        "8x2 stride 32 format R10, lower camera.frames_per_second"
    })
    void refusesAStreamThatIsNotWhatWasAskedFor(String stream, String cure) throws IOException {
        writeFrame(0, new int[2][4]);
        try (Camera camera = rpicam(looping(stream), 10, WHOLE, PATIENT)) {
            assertFault(camera, cure);
        }
    }

    @Test
    void aProgramThatDiesIsAFaultWithItsLastWordsAndIsRestarted() throws IOException {
        writeFrame(0, new int[][] {{1023, 0, 0, 0}, {0, 0, 0, 0}});
        String program = script("""
                [ -e plugged ] || { echo 'ERROR: *** no cameras available ***' >&2; exit 255; }
                echo 'Raw stream: 4x2 stride 32 format R10' >&2
                cat frame frame frame
                [ -e steady ] && while cat frame; do :; done""");
        try (Camera camera = rpicam(program, 10, WHOLE, PATIENT)) {
            assertFault(camera, "no cameras available");
            Files.createFile(folder.resolve("plugged"));
            assertFault(camera, "ended");
            Files.createFile(folder.resolve("steady"));
            float[] readings = new float[8];
            camera.read(readings);
            assertThat(readings[0]).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {":", "echo 'Raw stream: 4x2 stride 32 format R10' >&2; cat frame frame"})
    void aProgramThatFallsSilentIsAFaultAndIsEnded(String beforeSilence) throws IOException {
        writeFrame(0, new int[2][4]);
        try (Camera camera = rpicam(script(beforeSilence + "\nexec sleep 50"), 10, WHOLE, Duration.ofMillis(100))) {
            assertFault(camera, "fell silent");
            assertThat(ProcessHandle.current().children()).isEmpty();
        }
    }

    @Test
    void aMissingProgramIsNamed() {
        try (Camera camera = rpicam(folder.resolve("rpicam-raw").toString(), 10, WHOLE, PATIENT)) {
            assertFault(camera, "rpicam-apps");
        }
    }

    @Test
    void aUsbCameraIsSetToManualExposureAndReadWithItsStride() throws IOException {
        writeFrame(0, new int[][] {{0, 0, 0, 0}, {4095, 0, 0, 819}});
        float[] readings = new float[8];
        try (Camera camera = v4l2("Y12 ")) {
            camera.read(readings);
        }
        assertThat(readings).containsExactly(0, 0, 0, 0, 1, 0, 0, 0.2f);
        assertThat(folder.resolve("arguments"))
                .content()
                .containsSubsequence("auto_exposure=1", "exposure_time_absolute=5,gain=2", "--stream-to=-");
    }

    @Test
    void aUsbCameraThatGivesGammaEncodedColourIsRefused() throws IOException {
        try (Camera camera = v4l2("YUYV")) {
            assertFault(camera, "linear");
        }
    }

    private static void assertFault(Camera camera, String words) {
        assertThatExceptionOfType(BenchFault.class)
                .isThrownBy(() -> camera.read(new float[camera.modes()]))
                .withMessageContaining(words)
                .satisfies(fault -> assertThat(fault.reason()).isEqualTo(Reason.DETECTOR_FAULT));
    }

    private static Camera rpicam(String program, int bits, Region region, Duration patience) {
        CameraSettings settings = new CameraSettings(4, 2, bits, 500, 2.0, 30, region);
        return new Camera(new CaptureProcess(new RpicamRaw(program, settings), patience), settings);
    }

    private Camera v4l2(String pixelFormat) throws IOException {
        String program = script("""
                case "$*" in
                *--get-fmt-video) cat <<END
                Format Video Capture:
                    Width/Height      : 4/2
                    Pixel Format      : 'FORMAT' (a format)
                    Field             : None
                    Bytes per Line    : 32
                END
                ;;
                *--stream-to=-) while cat frame; do :; done ;;
                esac""".replace("FORMAT", pixelFormat));
        CameraSettings settings = new CameraSettings(4, 2, 12, 500, 2.0, 30, WHOLE);
        return new Camera(
                new CaptureProcess(new V4l2Ctl(program, folder.resolve("video0"), settings), PATIENT), settings);
    }

    private String looping(String stream) throws IOException {
        return script("echo 'Raw stream: " + stream + "' >&2\nwhile cat frame; do :; done");
    }

    private String script(String body) throws IOException {
        Path file = folder.resolve("capture");
        Files.writeString(file, "#!/bin/sh\ncd \"${0%/*}\"\necho \"$@\" >> arguments\nset -- \"$*\"\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file.toString();
    }

    private void setScene(String text) throws IOException {
        Path next = Files.writeString(folder.resolve("next"), text + "\n");
        Files.move(next, folder.resolve("scene"), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Rows of 32 bytes, whose padding is bright. */
    private void writeFrame(int shift, int[][] rows) throws IOException {
        byte[] frame = new byte[32 * rows.length];
        Arrays.fill(frame, (byte) 0xFF);
        ByteBuffer samples = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < rows[y].length; x++) {
                samples.putShort(32 * y + 2 * x, (short) (rows[y][x] << shift));
            }
        }
        Files.write(folder.resolve("frame"), frame);
    }
}
