package org.specklet.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.specklet.core.JobException;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.formats.Npy;
import org.specklet.formats.PatternFiles;

/** Timing, peers and the table's rows. */
final class Measure {
    static final Path ROOT = Path.of(System.getProperty("specklet.root"));

    private Measure() {}

    static double seconds(Runnable job) {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** The median of several runs, after as many to warm up. */
    static double medianSeconds(int runs, Runnable job) {
        return median(DoubleStream.generate(() -> seconds(job)).limit(2L * runs).toArray(), runs);
    }

    static double median(double[] values, int skipped) {
        double[] sorted = Arrays.stream(values).skip(skipped).sorted().toArray();
        return sorted[sorted.length / 2];
    }

    static void row(String what, String target, boolean met, String format, Object... values) {
        System.out.println("| " + what + " | " + new java.util.Formatter(Locale.ROOT).format(format, values) + " | "
                + target + " | " + (target.isEmpty() ? "" : met ? "yes" : "**no**") + " |");
    }

    static void save(Path folder, String name, float[]... rows) {
        int width = rows[0].length;
        Npy.writeFloats(
                folder.resolve(name + ".npy"),
                rows.length == 1 ? new int[] {width} : new int[] {rows.length, width},
                index -> rows[index / width][index % width]);
    }

    static void save(Path folder, String name, int[] values) {
        Npy.writeFloats(folder.resolve(name + ".npy"), new int[] {values.length}, index -> values[index]);
    }

    static void save(Path folder, String name, List<Pattern> patterns) {
        PatternFiles.write(
                folder.resolve(name + ".npy"),
                new Dataset(patterns.stream()
                        .map(pattern -> new Sample(pattern, null, null))
                        .toList()));
    }

    /** The seconds that a job of peers.py took, and its result. */
    static double[] peer(String job, Path folder) throws IOException, InterruptedException {
        return Stream.of(output(
                                "/usr/bin/python3",
                                ROOT.resolve("benchmarks/peers.py").toString(),
                                job,
                                folder.toString())
                        .strip()
                        .split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    static String output(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new JobException(String.join(" ", command) + " failed.");
        }
        return output;
    }
}
