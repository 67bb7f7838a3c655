package org.specklet.cli.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.OutputKind;
import org.specklet.core.store.AtomicFile;
import org.tinylog.Logger;
import picocli.CommandLine.Option;

/** Where a command writes its report. */
public final class ReportOptions {
    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "The report, as one HTML file. By default it goes beside the model.")
    private @Nullable Path file;

    @Option(names = "--no-report", description = "Write no report.")
    private boolean none;

    public void requireWritable() {
        if (file != null) {
            OutputKind.REPORT.requireWritable(file);
        }
    }

    /** A model in a folder that this user may not write in gets a report only when one is named. */
    public void write(Path byDefault, Supplier<Report> report) {
        if (!none
                && (file != null
                        || Files.isWritable(
                                requireNonNull(byDefault.toAbsolutePath().getParent())))) {
            Path target = requireNonNullElse(file, byDefault);
            AtomicFile.write(target, report.get().html());
            Logger.info("The report is in {}", target);
        }
    }
}
