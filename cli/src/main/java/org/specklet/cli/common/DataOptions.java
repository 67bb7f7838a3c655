package org.specklet.cli.common;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.ImageRule;
import org.specklet.core.pattern.PictureSource;
import org.specklet.formats.PatternFiles;
import org.specklet.formats.PictureFiles;
import org.tinylog.Logger;
import picocli.CommandLine.Option;

/** The {@code --data} option of the commands that train or evaluate. */
public final class DataOptions {
    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "Patterns: CSV, .npy or .mat; or pictures: a folder for each class, or an IDX file.")
    private @Nullable Path data;

    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description = "Labels that are kept apart from the patterns: CSV, .npy, .mat or IDX.")
    private @Nullable Path labels;

    public boolean given() {
        return data != null;
    }

    public Path path() {
        if (data == null) {
            throw new InputException("Name the patterns with --data FILE.");
        }
        return data;
    }

    /** The pictures, if they are objects for this bench's beam; else null. */
    public @Nullable PictureSource openObjects(BenchSpec bench) {
        return InputRows.areObjectPictures(path(), bench) ? PictureFiles.open(path(), labels) : null;
    }

    /** Rows to train on. Pictures are binarised by a rule that is chosen from them. */
    public Dataset load(BenchSpec bench) {
        Dataset rows = PatternFiles.read(path(), labels, bench.inputs(), null, bench.levels());
        ImageRule chosen = rows.imageRule();
        if (chosen != null) {
            Logger.info("{} pictures become patterns by a rule chosen from them: {}.", rows.size(), chosen.describe());
        }
        return rows;
    }

    /** Rows for a model that exists. */
    public Dataset load(BenchSpec bench, Model model) {
        return PatternFiles.read(path(), labels, model, bench.levels());
    }

    public Dataset loadLabelled(BenchSpec bench) {
        return requireLabels(load(bench));
    }

    public Dataset loadLabelled(BenchSpec bench, Model model) {
        return requireLabels(load(bench, model));
    }

    private Dataset requireLabels(Dataset rows) {
        if (rows.classes().isEmpty()) {
            throw new InputException(
                    data
                            + ": has no labels. Add a column with \"label\" in its header, a folder for each class, or --labels FILE.");
        }
        for (int row = 0; row < rows.size(); row++) {
            if (rows.samples().get(row).label() == null) {
                throw new InputException(data + ": pattern " + (row + 1) + " has no label. Give it one, or delete it.");
            }
        }
        return rows;
    }
}
