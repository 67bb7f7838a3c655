package org.specklet.cli.memories;

import java.util.List;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.PatternFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads patterns back out of memories. */
@Command(
        name = "recall",
        description = "Prints the pattern that each memory stores, as CSV. Light cannot tell it from its negative.",
        footer = {"%nExample:", "  specklet recall --medium medium.npy --weights weights.csv"})
public final class RecallCommand implements Runnable {
    @Option(
            names = "--medium",
            required = true,
            paramLabel = "FILE",
            description = "The calibrated medium: .npy or .mat.")
    private String mediumFile;

    @Option(names = "--weights", required = true, paramLabel = "FILE", description = "Rows of memory, mode and weight.")
    private String weights;

    @Option(names = "--one-based", description = "Modes count from 1, as in MATLAB.")
    private boolean oneBased;

    @Override
    public void run() {
        Medium medium = MediumFiles.read(mediumFile);
        PatternFiles.print(new Dataset(
                List.copyOf(new WeightsFile(weights, medium.modes(), 0, oneBased)
                                .read()
                                .values())
                        .parallelStream()
                        .map(memory -> new Sample(memory.recall(medium), memory.label(), null))
                        .toList()));
    }
}
