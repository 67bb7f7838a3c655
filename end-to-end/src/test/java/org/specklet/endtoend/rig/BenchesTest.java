package org.specklet.endtoend.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.pattern.Pattern;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;

class BenchesTest extends CliTestBase {
    private static final String ADC = "[[detector.adc]]\nchip = \"mcp3208\"\nbus = 0\nchip_select = 0";

    /** The same medium behind other chips must give the same light in the same order. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[[detector.adc]]\nchip = 'mcp3008'",
                "[[detector.adc]]\nchip = 'ad7606'\nconvert_pin = 5\nbusy_pin = 6\nreset_pin = 13",
                "[detector]\noversampling = 8\n[[detector.adc]]\nchip = 'mcp3208'",
                "[[detector.adc]]\nchip = 'ads1115'\n[[detector.adc]]\nchip = 'ads1115'\naddress = 0x4B",
                "[[detector.adc]]\nchip = 'mcp3208'\nchannels = [7, 2]\n[[detector.adc]]\nchip = 'mcp3008'\nbus = 1\nchannels = [0, 1]\n[[detector.adc]]\nchip = 'ads1115'",
                "[detector.multiplexer]\npins = [5, 6, 12]\n[[detector.adc]]\nchip = 'mcp3208'\nchannels = [3]\nmultiplexer_ways = 8",
                "[detector.multiplexer]\npins = [5, 6]\n[[detector.adc]]\nchip = 'ads1115'\nchannels = [0, 1]\nmultiplexer_ways = 4"
            })
    void everyDetectorReadsTheSameLight(String detector) {
        assertSameLight(cli.edited("photodiodes", ADC, detector));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type = 'dlpc900'\nsize = [1920, 1080]",
                "type = 'dlpc900'\nsize = [2560, 1600]\ncolumns = 27\ncorner = [1100, 7]",
                "type = 'video'\nsize = [320, 200]"
            })
    void everyDmdShowsTheSameLight(String dmd) {
        assertSameLight(cli.edited(
                "dmd",
                "type = \"dlpc900\"",
                dmd + "\n#",
                "size = [1920, 1080]\ncell_mirrors = 16",
                "cell_mirrors = 8"));
    }

    private void assertSameLight(Path config) {
        List<Pattern> patterns = randomPatterns(420, 81, 1).patterns();
        float[][] expected = frames(PHOTODIODES, patterns);
        float[][] actual = frames(config, patterns);
        for (int frame = 0; frame < expected.length; frame++) {
            assertThat(actual[frame]).containsExactly(expected[frame], within(0.002f));
        }
    }

    private float[][] frames(Path config, List<Pattern> patterns) {
        float[][] frames = new float[patterns.size()][];
        try (Rig rig = Benches.open(
                cli.config(config, "simulator.noise=0", "simulator.power_wander=0", "simulator.flicker=0"))) {
            rig.bench().start();
            rig.bench().expose(patterns, (index, readings) -> frames[index] = readings.clone());
        }
        return frames;
    }

    @Test
    void aCamerasRegionIsBinnedFromFreshLinearPixels() {
        List<Pattern> patterns = randomPatterns(3, 81, 1).patterns();
        float[][] whole = frames(cli.edited("camera", "256", "16"), patterns);
        float[][] binned =
                frames(cli.edited("camera", "[0, 0, 256, 256]", "[4, 2, 8, 6]\nbinning = 2", "256", "16"), patterns);
        for (int frame = 0; frame < whole.length; frame++) {
            assertThat(binned[frame]).hasSize(12);
            assertThat(binned[frame][5])
                    .isCloseTo(
                            (whole[frame][70] + whole[frame][71] + whole[frame][86] + whole[frame][87]) / 4,
                            within(1e-4f));
        }
        assertThat(whole[0]).isNotEqualTo(whole[1]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"modulator.levels=on-off", "simulator.grains=6"})
    void cheaperBenchesStillClassify(String setting) {
        assertThat(cli.accuracy(
                        PHOTODIODES, trainDigits(PHOTODIODES, 16, Cli.set(setting)), Digits.test(), Cli.set(setting)))
                .isGreaterThan(0.9);
    }
}
