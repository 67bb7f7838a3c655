package org.specklet.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Configs;
import org.specklet.cli.Specklet;
import org.specklet.core.store.AtomicFile;
import org.specklet.core.store.Json;

/** Runs the real program for a test, with its state in the test's own folder. */
public final class Cli {
    public static final Path ROOT = Path.of(System.getProperty("specklet.root"));

    private final Path folder;

    /** What a command left behind. */
    public record Outcome(int status, String out, String err) {
        public Outcome succeeded() {
            assertThat(status).as("exit status; standard error was:%n%s", err).isZero();
            return this;
        }

        /** Asserts exit status 2 and no stack trace, and gives the message. */
        public String refusal() {
            assertThat(status).as("exit status; standard error was:%n%s", err).isEqualTo(2);
            assertThat(err).doesNotContain("\tat ");
            return err;
        }

        /** Standard output, as one JSON object a line. */
        public List<Map<String, Object>> json() {
            return out.lines()
                    .map(line -> Json.parseObject(line.getBytes(UTF_8), "standard output"))
                    .toList();
        }
    }

    public Cli(Path folder) {
        this.folder = folder;
    }

    public static Path example(String name) {
        return ROOT.resolve("examples").resolve(name + ".toml");
    }

    /** A file of other people's measurements. Skips the test, and says so, if their folder was not given. */
    public static Path measured(String name) {
        String data = System.getProperty("specklet.data", "");
        assumeTrue(!data.isEmpty(), "needs measured data: pass -Dspecklet.data=DIR");
        return ROOT.resolve(data).resolve(name);
    }

    /** Runs in this process. An argument is a word, a path or a number; a list is spread. */
    public Outcome run(Object... args) {
        return runWithInput("", args);
    }

    public Outcome runWithInput(String input, Object... args) {
        InputStream realIn = System.in;
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            int status = Specklet.execute(words(args).toArray(String[]::new));
            return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setIn(realIn);
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    /** The same command as a process of its own, for tests of signals, crashes and heap limits. */
    public ProcessBuilder process(List<String> javaOptions, Object... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")));
        command.addAll(javaOptions);
        command.add(Specklet.class.getName());
        command.addAll(words(args));
        return new ProcessBuilder(command);
    }

    /** Writes a file in the test's folder. */
    public Path write(String name, String text) {
        AtomicFile.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    /** A shipped config with each text at an even place replaced by the next. */
    public Path edited(String example, String... replacements) {
        try {
            String text = Files.readString(example(example));
            for (int i = 0; i < replacements.length; i += 2) {
                assertThat(text).contains(replacements[i]);
                text = text.replace(replacements[i], replacements[i + 1]);
            }
            return write(example + ".toml", text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> set(String... settings) {
        return Stream.of(settings)
                .flatMap(setting -> Stream.of("--set", setting))
                .toList();
    }

    public Outcome trainClassifier(Path config, Path data, Path model, Object... more) {
        return run("train", "classifier", "--config", config, "--data", data, "--out", model, List.of(more));
    }

    /** What {@code evaluate} says. {@code more} are further arguments. */
    public Map<String, Object> evaluate(Path config, Path model, Path data, Object... more) {
        return run(
                        "evaluate",
                        "--config",
                        config,
                        "--model",
                        model,
                        "--data",
                        data,
                        "--json",
                        "--no-report",
                        List.of(more))
                .succeeded()
                .json()
                .get(0);
    }

    public double accuracy(Path config, Path model, Path data, Object... more) {
        return number(evaluate(config, model, data, more), "accuracy");
    }

    public static double number(Map<String, Object> fields, String name) {
        return ((Number) fields.get(name)).doubleValue();
    }

    /** The config that the commands would load from this file and these overrides. */
    public Config config(Path file, String... overrides) {
        return Configs.load(
                file,
                Stream.concat(Stream.of(stateSetting()), Stream.of(overrides)).toList());
    }

    private String stateSetting() {
        return "device.state_dir=" + folder.resolve("state");
    }

    private List<String> words(Object... args) {
        List<String> words = new ArrayList<>(flattened(List.of(args)).toList());
        if (words.contains("--config")) {
            words.addAll(words.indexOf("--config"), List.of("--set", stateSetting()));
        }
        return words;
    }

    private static Stream<String> flattened(Object arg) {
        return arg instanceof List<?> list ? list.stream().flatMap(Cli::flattened) : Stream.of(arg.toString());
    }
}
