package org.specklet.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.specklet.core.JobException;
import org.specklet.core.result.Result;

/** Writes results to standard output, one JSON object a line. */
public final class ResultPrinter {
    private ResultPrinter() {}

    public static void print(List<Result> results) {
        StringBuilder lines = new StringBuilder();
        results.forEach(result -> lines.append(result.toJson()).append('\n'));
        System.out.writeBytes(lines.toString().getBytes(UTF_8));
        if (System.out.checkError()) {
            throw new JobException("Standard output cannot be written: it was closed, or its disk is full.");
        }
    }
}
