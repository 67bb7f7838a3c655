package org.specklet.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.specklet.core.JobException;

/** One job of benchmarks/peers, in a Python process that repeats it on request. It reads its arrays from a folder. */
final class Peer implements AutoCloseable {
    private final String job;
    private final Process process;
    private final BufferedReader output;
    private double answer;

    Peer(String job, Path folder) throws IOException {
        this.job = job;
        ProcessBuilder builder = new ProcessBuilder(
                        "/usr/bin/python3",
                        "-B",
                        Measure.ROOT.resolve("benchmarks/peers/main.py").toString(),
                        job,
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // These would hold OpenBLAS to an older kernel than the processor's own.
        builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
        process = builder.start();
        output = process.inputReader(UTF_8);
        System.err.println("The peer for " + job + " is " + line() + ".");
    }

    /** Has the job done once more. */
    double seconds() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        String[] words = line().split(" ", -1);
        answer = Double.parseDouble(words[1]);
        return Double.parseDouble(words[0]);
    }

    /** How good its last result was, in the job's own measure. */
    double answer() {
        return answer;
    }

    private String line() throws IOException {
        String line = output.readLine();
        if (line == null) {
            throw new JobException("The peer for " + job + " failed.");
        }
        return line;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
