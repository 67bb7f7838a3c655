package org.specklet.endtoend.receptron;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.Progress;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.trainer.receptron.ReceptronTrainer;
import org.specklet.trainer.receptron.TruthTable;

class EveryFunctionTest extends CliTestBase {
    @Test
    void aSampleOfFunctionsTrainsAndRuns() {
        assertAllRight(IntStream.iterate(1, function -> function < 1 << 16, function -> function + 257));
    }

    @Test
    @Tag("figures")
    void all65536FunctionsTrainAndRun() {
        assertAllRight(IntStream.range(0, 1 << 16));
    }

    /** Each is trained on the simulated bench, through the real drivers, and then run on fresh exposures. */
    private void assertAllRight(IntStream functions) {
        try (Rig rig = Benches.open(cli.config(Cli.example("receptron")))) {
            int[] wrong = functions
                    .filter(function -> {
                        String bits = Integer.toBinaryString(function | 1 << 16).substring(1);
                        rig.bench().start();
                        Model model = new ReceptronTrainer(
                                        TruthTable.ofBits(List.of(bits)), rig.bench(), Progress.SILENT)
                                .inSoftware()
                                .model();
                        Classifier classifier = new Classifier(model.network());
                        float[] readings = new float[model.plan().readings()];
                        return truthRows(bits).samples().stream().anyMatch(row -> {
                            rig.bench().read(model.plan(), row.pattern(), readings);
                            return !row.label()
                                    .equals(classifier.classify(readings, 1).label());
                        });
                    })
                    .toArray();
            assertThat(wrong).isEmpty();
        }
    }
}
