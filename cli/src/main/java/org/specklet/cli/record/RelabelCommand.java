package org.specklet.cli.record;

import org.specklet.core.InputException;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "relabel",
        description = "Gives cycles of a recording another label, and keeps all else.",
        footer = {"%nExample:", "  specklet relabel --recording belt.rec --seq 17,40-45 --to cracked --out belt.rec"})
public final class RelabelCommand implements Runnable {
    @Mixin
    private CycleChoice cycles;

    @Option(names = "--to", required = true, paramLabel = "TEXT", description = "The new label.")
    private String to;

    @Override
    public void run() {
        if (to.isBlank()) {
            throw new InputException("--to needs a label. To leave cycles out, use `specklet drop`.");
        }
        long count = cycles.apply(cycle -> cycle.withLabel(to.strip(), cycle.group()));
        Logger.info("{} cycles of {} now have the label \"{}\"", count, cycles.out(), to.strip());
    }
}
