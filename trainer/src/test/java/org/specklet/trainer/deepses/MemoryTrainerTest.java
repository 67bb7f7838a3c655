package org.specklet.trainer.deepses;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.ShortlistLayer;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

class MemoryTrainerTest {
    private static final int INPUTS = 38;
    private static final int MANY_MODES = 5000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Pattern> kinds =
            Stream.generate(() -> Pattern.random(INPUTS, random)).limit(10).toList();

    private MediumOptics optics(int modes) {
        float[][][] factors = new float[2][INPUTS][modes];
        for (float[] row : Stream.of(factors).flatMap(Stream::of).toList()) {
            IntStream.range(0, modes).forEach(mode -> row[mode] = (float) random.nextGaussian());
        }
        return new MediumOptics(new FactoredMedium(factors), BenchSpec.of(INPUTS, Levels.PHASE, modes));
    }

    private Sample sample(int row) {
        Pattern kind = kinds.get(row % kinds.size());
        return new Sample(
                Pattern.generate(INPUTS, input -> random.nextInt(10) == 0 ? -kind.get(input) : kind.get(input)),
                "kind " + row % kinds.size(),
                null);
    }

    private Model train(MediumOptics optics, int rows, int matches) {
        return MemoryTrainer.train(
                optics,
                optics.medium(),
                new Dataset(IntStream.range(0, rows).mapToObj(this::sample).toList()),
                new MemorySettings(MemorySettings.Kind.BEST_CLASS, 12, false, matches),
                Progress.SILENT);
    }

    @Test
    void aShortlistGivesTheLabelsOfFullSums() {
        MediumOptics optics = optics(MANY_MODES);
        Model model = train(optics, 300, 0);
        Network network = model.network();
        ShortlistLayer layer = (ShortlistLayer) network.layers().get(0);
        float[] alwaysPasses = new float[layer.units()];
        ShortlistLayer full = new ShortlistLayer(layer.sums(), layer.gains(), layer.previews(), alwaysPasses, 0);
        Classifier quick = new Classifier(network);
        Classifier thorough = new Classifier(new Network(network.transform(), List.of(full), network.decision()));
        float[] readings = new float[network.readings()];
        int shortened = 0;
        for (int row = 0; row < 300; row++) {
            optics.read(model.plan(), sample(row).pattern(), readings);
            assertThat(quick.classify(readings, 1).label())
                    .isEqualTo(thorough.classify(readings, 1).label());
            if (!Arrays.equals(
                    quick.classify(readings, 1).scores(),
                    thorough.classify(readings, 1).scores())) {
                shortened++;
            }
        }
        assertThat(shortened).isGreaterThan(150);
    }

    @Test
    void everyMemoryIsSummedWherePreviewsArePoorOrUntriedOrMatchesAreListed() {
        MediumOptics camera = optics(MANY_MODES);
        assertThat(List.of(train(optics(60), 1000, 0), train(camera, 50, 0), train(camera, 300, 3)))
                .allSatisfy(model -> assertThat(model.network().layers()).noneMatch(ShortlistLayer.class::isInstance));
    }

    @Test
    void aBatchOfFieldsReadsAsEachDoesAlone() {
        FactoredMedium medium = (FactoredMedium) optics(MANY_MODES).medium();
        byte[][] fields = kinds.stream().map(Pattern::toArray).toArray(byte[][]::new);
        float[][] intensities = new float[fields.length][MANY_MODES];
        medium.intensities(fields, intensities);
        for (int mode = 0; mode < MANY_MODES; mode++) {
            assertThat(intensities[mode % fields.length][mode])
                    .isEqualTo(medium.intensity(mode, fields[mode % fields.length]));
        }
    }
}
