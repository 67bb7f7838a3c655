package org.specklet.cli.receptron;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.ValueType;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.report.ModelOutput;
import org.specklet.core.InputException;
import org.specklet.core.bench.Optics;
import org.specklet.core.pattern.Levels;
import org.specklet.trainer.receptron.Receptron;
import org.specklet.trainer.receptron.ReceptronTrainer;
import org.specklet.trainer.receptron.TruthTable;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Trains Boolean functions. */
@Command(
        name = "receptron",
        description = "Finds thresholds on the light that give Boolean functions of 2 to 8 on/off inputs.",
        footer = {
            "%nExamples:",
            "  specklet train receptron --config receptron.toml --expression 'a ^ (b & !c) ^ d' --out f.model",
            "  specklet train receptron --config receptron.toml --truth-table 0100110111000101 --out f.model"
        })
public final class TrainReceptronCommand implements Runnable {
    @Mixin
    private OpticsOptions source;

    @Option(
            names = "--truth-table",
            paramLabel = "[NAME=]BITS",
            description =
                    "0, 1 or x (any) for each row; the first input is the most significant. Repeat it for more outputs.")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--expression",
            paramLabel = "[NAME=]FORMULA",
            description = "Of the inputs a to h, with !, &, ^ and |. Repeat it for more outputs.")
    private List<String> expressions = new ArrayList<>();

    @Option(
            names = "--comparators",
            negatable = true,
            description =
                    "Whether hardware comparators apply the thresholds. By default they do, if the config has any.")
    private @Nullable Boolean comparators;

    @Mixin
    private ModelOutput output;

    @Override
    public void run() {
        if (tables.isEmpty() == expressions.isEmpty()) {
            throw new InputException("Give either --truth-table or --expression.");
        }
        output.requireWritable();
        TruthTable written = tables.isEmpty() ? TruthTable.ofExpressions(expressions) : TruthTable.ofBits(tables);
        try (OpticsSource opened = source.open(Levels.ON_OFF)) {
            Optics optics = opened.optics();
            ReceptronTrainer trainer = new ReceptronTrainer(written, optics, new ConsoleProgress());
            Receptron trained = requireNonNullElse(
                            comparators, !optics.comparatorPhotodiodes().isEmpty())
                    ? trainer.inHardware(List.of())
                    : trainer.inSoftware();
            for (Receptron.Output bit : trained.outputs()) {
                Logger.info(
                        "{} = {}: {}",
                        bit.name(),
                        bit.column(),
                        bit.form() == Receptron.Form.CONSTANT
                                ? "a constant"
                                : String.format(
                                        Locale.ROOT,
                                        "%s; comparators: %d; detectors: %s; margin: %.0fσ",
                                        ValueType.spelling(bit.form()),
                                        bit.comparators(),
                                        bit.detectors(),
                                        bit.margin()));
            }
            output.save(trained.model(), opened.origin());
            trained.model().plan().references().forEach(reference -> System.out.println("Set " + reference));
        }
    }
}
