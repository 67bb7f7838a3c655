package org.specklet.cli.memories;

import org.specklet.trainer.deepses.MemorySettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A content-addressable memory. */
@Command(
        name = "cam",
        description = "Stores every row as a memory, and names those that a damaged query matches best.",
        footer = {
            "%nExample:",
            "  specklet train cam --config camera.toml --data patterns.csv --modes 120 --out cam.model"
        })
public final class TrainCamCommand implements Runnable {
    @Mixin
    private MemoryJob job;

    @Option(
            names = "--matches",
            paramLabel = "N",
            description = "How many each result lists. By default ${DEFAULT-VALUE}.")
    private int matches = 5;

    @Override
    public void run() {
        job.train(MemorySettings.Kind.CONTENT_ADDRESS, matches);
    }
}
