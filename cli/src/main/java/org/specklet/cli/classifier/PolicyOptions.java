package org.specklet.cli.classifier;

import java.util.LinkedHashMap;
import java.util.Map;
import org.specklet.core.InputException;
import org.specklet.trainer.classifier.Policy;
import org.specklet.trainer.classifier.ReadoutKind;
import picocli.CommandLine.Option;

/** The options of {@code train classifier} that say what its user has at stake. */
final class PolicyOptions {
    private static final double MAX_REJECT_RATE = 0.5;
    private static final double MAX_COST = 1e6;

    @Option(
            names = "--reject-rate",
            paramLabel = "SHARE",
            description =
                    "The share of good inputs that may go unlabelled, so that unknown ones are turned away. By default ${DEFAULT-VALUE}.")
    private double rejectRate = Policy.DEFAULT_REJECT_RATE;

    @Option(
            names = "--cost",
            paramLabel = "LABEL=N",
            description =
                    "Repeatable. Missing this class is N times as bad as missing another. By default all weigh the same.")
    private Map<String, Double> costs = new LinkedHashMap<>();

    @Option(
            names = "--min-confidence",
            paramLabel = "P",
            description = "Give no label with less confidence than this, from 0 to 1.")
    private double minConfidence;

    @Option(
            names = "--readout",
            paramLabel = "KIND",
            description = "prototypes, network or, by default, best: the one that validates better.")
    private ReadoutKind readout = ReadoutKind.BEST;

    Policy policy() {
        if (!(rejectRate >= 0 && rejectRate <= MAX_REJECT_RATE)) {
            throw new InputException("--reject-rate is a share from 0 to " + MAX_REJECT_RATE
                    + ", such as 0.05 for 5%, not " + rejectRate + ".");
        }
        if (!(minConfidence >= 0 && minConfidence < 1)) {
            throw new InputException(
                    "--min-confidence is at least 0 and below 1, such as 0.9, not " + minConfidence + ".");
        }
        costs.forEach((label, cost) -> {
            if (!(cost >= 1 / MAX_COST && cost <= MAX_COST)) {
                throw new InputException(
                        "--cost " + label + "=" + cost + ": give a number above 0 and up to a million, such as 10.");
            }
        });
        return new Policy(rejectRate, costs, minConfidence, readout);
    }
}
