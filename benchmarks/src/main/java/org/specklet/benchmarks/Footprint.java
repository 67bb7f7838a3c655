package org.specklet.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.specklet.core.JobException;
import org.specklet.core.pattern.Dataset;
import org.specklet.formats.PatternFiles;
import org.specklet.simulator.digits.TiltedDigits;

/** The memory and start-up of {@code specklet run}, as a process of its own. */
final class Footprint {
    private final Path folder;
    private final List<String> run;

    /** What a process took: time to its first line and to its last, and its peak resident memory at half way and at the end. */
    record Cost(double firstSeconds, double seconds, double halfwayMegabytes, double megabytes) {}

    Footprint(Path folder, LocalBroker broker) {
        this.folder = folder;
        Fixtures.onPhotodiodes(folder, Fixtures.ROWS).model().save(folder.resolve("m.model"));
        run = List.of(
                "run",
                "--config",
                Fixtures.example("photodiodes").toString(),
                "--set",
                "device.state_dir=" + folder,
                "--set",
                "mqtt.broker=" + broker.uri(),
                "--model",
                "m.model",
                "--print");
    }

    static void run(Path folder) throws IOException, InterruptedException {
        try (LocalBroker broker = new LocalBroker(folder)) {
            Footprint footprint = new Footprint(folder, broker);
            Cost cost = footprint.classify(200_000, true);
            Measure.row(
                    "`run` with MQTT, 200,000 results in a 32 MB heap",
                    "at most 80 MB",
                    cost.megabytes <= 80,
                    "%.0f MB resident at its peak; %.0f MB by half way",
                    cost.megabytes,
                    cost.halfwayMegabytes);
            Ratio start = Ratio.of(
                    () -> footprint.classify(1, true).firstSeconds, () -> footprint.classify(1, false).firstSeconds);
            Measure.row(
                    "Start-up to the first result, with the class-data archive against without",
                    "at most 0.7 times",
                    start.median() <= 0.7,
                    "%s the time: %.2f s against %.2f",
                    start,
                    start.upper(),
                    start.lower());
            double healed = footprint
                    .classify(20_000, true, "--set", "simulator.decorrelation=0.3")
                    .megabytes();
            Measure.row(
                    "`run` with MQTT, healing first and then 20,000 results",
                    "at most 80 MB",
                    healed <= 80,
                    "%.0f MB resident at its peak",
                    healed);
        }
    }

    Cost classify(int rows, boolean archived, String... more) throws IOException, InterruptedException {
        PatternFiles.write(
                folder.resolve("rows.csv"),
                new Dataset(
                        Collections.nCopies(
                                        Math.max(1, rows / 1000),
                                        TiltedDigits.generate(Math.min(rows, 1000), 2)
                                                .samples())
                                .stream()
                                .flatMap(List::stream)
                                .toList()));
        return measure(
                Stream.of(run, List.of("--inputs", "rows.csv"), List.of(more))
                        .flatMap(List::stream)
                        .toList(),
                rows,
                archived);
    }

    Cost measure(List<String> arguments, int lines, boolean archived) throws IOException, InterruptedException {
        Path target = Measure.ROOT.resolve("cli/target");
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                Stream.of(Measure.ROOT
                                        .resolve("cli/src/main/sh/specklet")
                                        .toString()),
                                arguments.stream())
                        .toList())
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPECKLET_HOME",
                        target.toString(),
                        "SPECKLET_ARCHIVE",
                        archived ? target.resolve("classes.jsa").toString() : "",
                        "SPECKLET_JAVA_OPTS",
                        "-Xmx32m"));
        long start = System.nanoTime();
        Process process = builder.start();
        double firstSeconds = 0;
        double[] peaks = new double[2];
        int line = 0;
        for (BufferedReader output = process.inputReader(UTF_8); output.readLine() != null; line++) {
            firstSeconds = line == 0 ? (System.nanoTime() - start) / 1e9 : firstSeconds;
            if (lines >= 10_000 && (line == lines / 2 || line == lines - 1000)) {
                peaks[line == lines / 2 ? 0 : 1] = procNumber(process.pid() + "/status", "VmHWM:") / 1024.0;
            }
        }
        if (process.waitFor() != 0 || line != lines) {
            throw new JobException(Files.readString(folder.resolve("log")));
        }
        return new Cost(firstSeconds, (System.nanoTime() - start) / 1e9, peaks[0], peaks[1]);
    }

    static long procNumber(String file, String name) throws IOException {
        return Files.readAllLines(Path.of("/proc", file)).stream()
                .filter(line -> line.startsWith(name))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
