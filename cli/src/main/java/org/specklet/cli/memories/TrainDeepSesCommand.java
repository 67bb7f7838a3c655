package org.specklet.cli.memories;

import org.specklet.trainer.deepses.MemorySettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Classifies by one memory for each training row. */
@Command(
        name = "deep-ses",
        description = "Stores every row as a memory on a camera's modes, and classifies by them.",
        footer = {
            "%nExample:",
            "  specklet train deep-ses --config camera.toml --data train.csv --modes 40 --out ses.model"
        })
public final class TrainDeepSesCommand implements Runnable {
    enum Rule {
        BEST,
        INTEGRATE
    }

    @Mixin
    private MemoryJob job;

    @Option(
            names = "--rule",
            paramLabel = "best|integrate",
            description =
                    "The best memory's class (the default), or the paper's rule: threshold, then integrate each class.")
    private Rule rule = Rule.BEST;

    @Override
    public void run() {
        job.train(rule == Rule.BEST ? MemorySettings.Kind.BEST_CLASS : MemorySettings.Kind.THRESHOLD_AND_INTEGRATE, 0);
    }
}
