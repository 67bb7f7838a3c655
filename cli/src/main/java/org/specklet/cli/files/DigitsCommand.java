package org.specklet.cli.files;

import org.specklet.core.InputException;
import org.specklet.formats.PatternFiles;
import org.specklet.simulator.digits.TiltedDigits;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "digits",
        description = "Prints labelled 9×9 tilted digits as CSV, to try the other commands with.",
        footer = {"%nExample:", "  specklet digits --rows 3000 > train.csv"})
public final class DigitsCommand implements Runnable {
    private static final int MAX_ROWS = 1_000_000;

    @Option(names = "--rows", paramLabel = "N", description = "How many. By default ${DEFAULT-VALUE}.")
    private int rows = 3000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Another seed draws other digits. By default ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Override
    public void run() {
        if (rows < 1 || rows > MAX_ROWS) {
            throw new InputException("--rows must be from 1 to " + MAX_ROWS + ".");
        }
        PatternFiles.print(TiltedDigits.generate(rows, seed));
    }
}
