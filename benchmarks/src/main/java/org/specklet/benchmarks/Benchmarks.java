package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import org.specklet.core.InputException;
import org.specklet.station.demo.ScratchFolder;

/** Runs one benchmark, and prints its rows of the table. Each ratio's two sides are measured in that one run. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (ScratchFolder scratch = new ScratchFolder()) {
            Path folder = scratch.path();
            switch (args[0]) {
                case "controller" -> Controller.run(folder);
                case "rows" -> Controller.rows(folder);
                case "deep-ses" -> DeepSes.run(folder);
                case "pictures" -> Pictures.run(folder);
                case "network" -> NetworkTraining.run(folder);
                case "latency" -> Latency.run(folder);
                case "outbox" -> OutboxRate.run(folder);
                case "collector" -> CollectorRate.run(folder);
                case "footprint" -> Footprint.run(folder);
                case "storage" -> Training.storage(folder);
                case "calibration" -> Training.calibration(folder);
                case "receptron" -> Training.receptron(folder);
                case "scaling" -> Scaling.run(folder);
                default ->
                    throw new InputException(
                            "There is no benchmark called " + args[0] + ". See the top of benchmarks/run.");
            }
        }
    }
}
