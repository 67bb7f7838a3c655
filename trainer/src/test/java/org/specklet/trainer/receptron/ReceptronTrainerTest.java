package org.specklet.trainer.receptron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Sample;
import org.specklet.trainer.receptron.Receptron.Form;

class ReceptronTrainerTest {
    private static final String PARITY = "0110100110010110";
    /** Rows 0 to 3 read 0, 1, 4 and 9 hundredths: two beams in phase. */
    private static final Optics IN_PHASE =
            new MediumOptics(new FactoredMedium(new float[][][] {{{0.2f}, {0.1f}}}), BenchSpec.of(2, Levels.ON_OFF, 1));

    @ParameterizedTest
    @CsvSource({
        "0001,SINGLE",
        "1110,INVERTED",
        "0110,WINDOW",
        "1001,INVERTED_WINDOW",
        "0101,NETWORK",
        "1111,CONSTANT",
        "0x01,SINGLE"
    })
    void theSimplestThresholdThatWillDoIsChosen(String column, Form form) {
        assertThat(train(IN_PHASE, column).outputs().get(0).form()).isEqualTo(form);
    }

    @Test
    void theDetectorWithTheWidestMarginWins() {
        float[][] amplitudes = {{0.1f, 0.1f, 0.1f}, {0.03f, 0.1f, 0.05f}};
        Optics optics =
                new MediumOptics(new FactoredMedium(new float[][][] {amplitudes}), BenchSpec.of(2, Levels.ON_OFF, 3));

        assertThat(train(optics, "0001").outputs().get(0).detectors()).containsExactly(1);
    }

    @Test
    void aReadingInsideTheNoiseMarginGivesNoLabel() {
        Model and = train(IN_PHASE, "0001").model();
        Classifier classifier = new Classifier(and.network());

        assertThat(classifier.classify(new float[] {0.041f}, 1).label()).isEqualTo("0");
        assertThat(classifier.classify(new float[] {0.06f}, 1).reason()).isEqualTo(Reason.NOISE_MARGIN);
        assertThat(classifier.classify(new float[] {0.088f}, 1).label()).isEqualTo("1");
        assertThat(and.probes()).as("a medium's unit of light is unknown").isNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8})
    void parityOfAnySizeRunsOnEightPhotodiodes(int inputs) {
        String parity = IntStream.range(0, 1 << inputs)
                .mapToObj(row -> "" + Integer.bitCount(row) % 2)
                .collect(Collectors.joining());
        NoisyOptics optics = NoisyOptics.photodiodes(inputs, 8, inputs);

        assertThat(optics.column(train(optics, parity).model())).isEqualTo(parity);
    }

    @Test
    void anyMediumGivesAnyFunctionThoughTheLaserWanders() {
        Random random = new Random(4);
        for (int seed = 0; seed < 60; seed++) {
            NoisyOptics optics = NoisyOptics.photodiodes(4, 8, seed);
            String column =
                    Integer.toBinaryString(random.nextInt(1 << 16) | 1 << 16).substring(1);
            Model model = train(optics, column).model();
            optics.power = seed % 2 == 0 ? 0.98f : 1.02f;

            assertThat(optics.column(model)).as("medium %d", seed).isEqualTo(column);
        }
    }

    @Test
    void aFadingLaserWithholdsRowsBeforeAnyIsWrong() {
        NoisyOptics optics = NoisyOptics.photodiodes(4, 8, 3);
        Model model = train(optics, PARITY).model();
        while (optics.column(model).equals(PARITY)) {
            optics.power *= 0.99f;
        }

        assertThat(PARITY).matches(optics.column(model).replace('?', '.'));
    }

    @Test
    void rowsThatDoNotMatterStillGetASteadyLabel() {
        NoisyOptics optics = NoisyOptics.photodiodes(4, 8, 5);
        List<String> wanted = List.of("0110100110xxxxxx", "x0x1x1x0x1x0x0x1", "xxxxxxxxxxxxxxx1");
        Receptron receptron = train(optics, wanted.toArray(String[]::new));

        for (int output = 0; output < wanted.size(); output++) {
            assertThat(receptron.outputs().get(output).column())
                    .matches(wanted.get(output).replace('x', '.'));
        }
        assertThat(optics.labels(receptron.model()))
                .isEqualTo(receptron.model().recipe().data().samples().stream()
                        .map(Sample::label)
                        .toList());
    }

    @Test
    void inputsBeyondTheFunctionsAreIgnored() {
        NoisyOptics optics = NoisyOptics.photodiodes(4, 8, 6);

        assertThat(optics.column(train(optics, "0110").model())).isEqualTo("0000111111110000");
    }

    @Test
    void aNoisyBenchAveragesExposures() {
        NoisyOptics optics = new NoisyOptics(BenchSpec.of(4, Levels.ON_OFF, 8), 0.08, 7);
        Model model = train(optics, PARITY).model();

        assertThat(model.plan().stages().size()).isGreaterThan(1);
        assertThat(optics.column(model)).isEqualTo(PARITY);
    }

    @Test
    void rowsThatReadAlikeAreNamed() {
        Optics twins = new MediumOptics(
                new FactoredMedium(new float[][][] {{{0.1f}, {0.1f}}}), BenchSpec.of(2, Levels.ON_OFF, 1));

        assertThatThrownBy(() -> train(twins, "0011"))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("inputs 01 and 10");
        assertThat(train(twins, "0x11").outputs().get(0).column()).isEqualTo("0111");
    }

    @Test
    void aPhaseBenchSaysWhyItCannotTellAnInputFromItsOpposite() {
        Optics phase = new NoisyOptics(BenchSpec.of(2, Levels.PHASE, 8), 0.01, 8);

        assertThat(train(phase, "0110").model().validation().accuracy()).isOne();
        assertThatThrownBy(() -> train(phase, "0001")).hasMessageContaining("its opposite");
    }

    @Test
    void healingNeedsOnlyTheRecipe() {
        Model stale = train(NoisyOptics.photodiodes(4, 8, 9), "odd=" + PARITY).model();
        NoisyOptics drifted = NoisyOptics.photodiodes(4, 8, 10);
        Model healed = new ReceptronHealer().heal(stale, drifted, Progress.SILENT);

        assertThat(drifted.column(stale)).isNotEqualTo(PARITY);
        assertThat(drifted.column(healed)).isEqualTo(PARITY);
        assertThat(healed.network().decision().names()).containsExactly("odd");
    }

    private static Receptron train(Optics optics, String... columns) {
        return new ReceptronTrainer(TruthTable.ofBits(List.of(columns)), optics, Progress.SILENT).inSoftware();
    }
}
