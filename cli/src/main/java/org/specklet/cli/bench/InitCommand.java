package org.specklet.cli.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.store.AtomicFile;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Writes a commented config for a kind of bench, with an id of its own. It starts out simulated.",
        footer = {"%nExample:", "  specklet init photodiodes --out bench.toml"})
public final class InitCommand implements Runnable {
    private static final int ID_DIGITS = 6;

    @Parameters(
            arity = "0..1",
            paramLabel = "BENCH",
            completionCandidates = Examples.class,
            description = "One of ${COMPLETION-CANDIDATES}. By default ${DEFAULT-VALUE}.")
    private String bench = "photodiodes";

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "The file to write; it must be new. By default, standard output.")
    private @Nullable Path out;

    @Override
    public void run() {
        // Two devices with one id would share their topics.
        String suffix = HexFormat.of().toHexDigits(new SecureRandom().nextInt(), ID_DIGITS);
        String config =
                Examples.text(bench.toLowerCase(Locale.ROOT)).replaceFirst("(?m)^id = \"[^\"]+", "$0-" + suffix);
        if (out == null) {
            System.out.print(config);
        } else if (Files.exists(out)) {
            throw new InputException(out + ": exists already. Name a new file.");
        } else {
            AtomicFile.write(out, config);
            Logger.info("Wrote {}. Try it with `specklet check --config {}`.", out, out);
        }
    }
}
