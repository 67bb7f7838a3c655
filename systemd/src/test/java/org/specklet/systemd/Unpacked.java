package org.specklet.systemd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.pattern.Sample;
import org.specklet.core.store.Json;
import org.specklet.formats.PatternFiles;

/** The files of the built package, unpacked for one test, with commands that run from them. */
abstract class Unpacked {
    static final Path ROOT = Path.of(System.getProperty("specklet.root"));
    static final Path DEB = Path.of(System.getProperty("specklet.deb"));

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void unpack() throws Exception {
        finish(command("dpkg-deb", "-x", DEB, folder.resolve("files")));
    }

    @AfterEach
    void endProcesses() {
        started.forEach(Process::destroyForcibly);
    }

    Path installed(String path) {
        return folder.resolve("files" + path);
    }

    ProcessBuilder command(Object... words) {
        return new ProcessBuilder(Stream.of(words).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    }

    /** The arguments are split at spaces. */
    ProcessBuilder specklet(String arguments) {
        ProcessBuilder builder =
                command(Stream.concat(Stream.of(installed("/usr/bin/specklet")), Stream.of(arguments.split(" ", -1)))
                        .toArray());
        builder.environment()
                .putAll(Map.of(
                        "SPECKLET_HOME",
                        installed("/usr/share/specklet").toString(),
                        "SPECKLET_ARCHIVE",
                        "",
                        "XDG_STATE_HOME",
                        folder.toString(),
                        "XDG_CACHE_HOME",
                        folder.toString()));
        return builder;
    }

    Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        started.add(process);
        return process;
    }

    /** Asserts that it succeeds, and gives its standard output. */
    String finish(ProcessBuilder builder) throws Exception {
        Process process = start(builder);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("%s%n%s%n%s", builder.command(), output, log())
                .isZero();
        return output;
    }

    /** Replaces a text that the file must hold. */
    static void edit(Path file, String from, String to) throws IOException {
        assertThat(file).content().contains(from);
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    /** Trains digits.model for examples/photodiodes.toml, and writes test.csv. */
    void trainDigits() throws Exception {
        finish(specklet("init photodiodes --out bench.toml"));
        Files.writeString(folder.resolve("train.csv"), finish(specklet("digits --rows 1500")));
        Files.writeString(folder.resolve("test.csv"), finish(specklet("digits --rows 30 --seed 2")));
        finish(
                specklet(
                        "train classifier --config bench.toml --data train.csv --exposures 8 --starts 1 --steps 30 --no-report --out digits.model"));
    }

    static List<Object> labels(String results) {
        return results.lines()
                .map(line -> Json.parseObject(line.getBytes(UTF_8), "a result").get("label"))
                .toList();
    }

    long rightDigits(String results) {
        List<Object> labels = labels(results);
        List<Sample> rows = PatternFiles.read(folder.resolve("test.csv")).samples();
        return IntStream.range(0, labels.size())
                .filter(row -> rows.get(row).label().equals(labels.get(row)))
                .count();
    }
}
