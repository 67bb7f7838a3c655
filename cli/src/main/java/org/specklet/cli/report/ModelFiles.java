package org.specklet.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.specklet.core.JobException;
import org.specklet.core.model.Model;

/** Saves a model so that no report of an earlier one stays beside it. */
public final class ModelFiles {
    private static final int HEAD_BYTES = 4096;

    private ModelFiles() {}

    public static Path trainingReport(Path model) {
        return Path.of(model + ".html");
    }

    public static Path evaluationReport(Path model) {
        return Path.of(model + ".evaluation.html");
    }

    /** The reports go first: after a crash, a model with no report misleads nobody. */
    public static void save(Model model, Path file) {
        for (Path report : List.of(trainingReport(file), evaluationReport(file))) {
            try {
                if (isOfAnotherModel(report, model)) {
                    Files.delete(report);
                }
            } catch (IOException e) {
                throw new JobException(
                        report + ": describes an earlier model, and cannot be removed. Move it away.", e);
            }
        }
        model.save(file);
    }

    private static boolean isOfAnotherModel(Path report, Model model) throws IOException {
        if (!Files.isRegularFile(report)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(report)) {
            String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
            return head.contains(Report.TITLE) && !head.contains(Report.TITLE + model.id());
        }
    }
}
