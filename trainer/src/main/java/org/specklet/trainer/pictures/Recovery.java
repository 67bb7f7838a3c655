package org.specklet.trainer.pictures;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;

/** The outcome of taking the pictures of recorded specimens, through the medium that each was recorded with. */
public sealed interface Recovery {
    /** Readings for each cell that {@code record} takes of a specimen. */
    int READINGS_PER_CELL = 8;

    /** With fewer, too many pictures fit the same light. */
    int MIN_READINGS_PER_CELL = 4;

    /**
     * The pictures explain the light.
     *
     * @param pictures one for each cycle, in their order
     * @param transmission the last calibration, read in the way that suits the pictures
     * @param guessed whether the last recording's objects were too plain to say which conjugates are right
     * @param explained the share of the specimens' effect that the pictures predict, on exposures not fitted
     */
    record Recovered(ObjectPictures pictures, Transmission transmission, boolean guessed, double explained)
            implements Recovery {}

    /** They cannot be had, for a cause that the user can read. */
    record Failed(String cause) implements Recovery {}

    /** The exposures that give this many readings for each cell. */
    static int exposures(BenchSpec bench, int readingsPerCell) {
        return (readingsPerCell * bench.inputs() + bench.modes() - 1) / bench.modes();
    }

    /**
     * Recovers every cycle.
     *
     * @param like pictures of the same kind of object, whose sign of phase the new ones take
     */
    static Recovery of(List<Stretch> stretches, @Nullable ObjectPictures like, Progress progress) {
        for (Stretch stretch : stretches) {
            requireSameGrid(stretch, stretches.get(0));
            String lack = lack(stretch.file(), stretch.setup());
            if (lack != null) {
                return new Failed(lack);
            }
        }
        List<SpeckleSeries> all = SpeckleSeries.split(stretches);
        List<Interpretation> readings = new ArrayList<>();
        for (SpeckleSeries series : all) {
            progress.report("Checking pictures", readings.size(), all.size());
            // The least is that of a fresh calibration. The others hold drift too, which the empty beam cancels.
            double error = series.parts().stream()
                    .mapToDouble(Sightings::calibrationError)
                    .min()
                    .orElseThrow();
            if (error > SpeckleSeries.MAX_CALIBRATION_ERROR) {
                return new Failed(String.format(
                        Locale.ROOT,
                        "The calibration in %s misses the empty beam by %.0f%%, which is too much for pictures. Each photodiode may see several speckle grains: run `specklet check`.",
                        series.file(),
                        100 * error));
            }
            Interpretation reading = Interpretation.of(series.sample());
            if (!reading.check().passes()) {
                return new Failed(String.format(
                        Locale.ROOT,
                        "Pictures predict only %.0f%% of what the shapes in %s do to the light. The objects may move"
                                + " during the masks, be too thick or too far from the modulator, or have details much finer than a cell.",
                        100 * reading.check().shapeExplained(),
                        series.file()));
            }
            readings.add(reading);
        }
        return recover(stretches, all, readings, like, progress);
    }

    private static Recovered recover(
            List<Stretch> stretches,
            List<SpeckleSeries> all,
            List<Interpretation> readings,
            @Nullable ObjectPictures like,
            Progress progress) {
        List<Cycle> cycles =
                stretches.stream().flatMap(stretch -> stretch.cycles().stream()).toList();
        Album album = new Album(
                stretches.get(0).setup().bench().inputs(),
                cycles.size(),
                readings.stream().anyMatch(Interpretation::phase),
                like);
        Transmission last = null;
        for (int i = 0; i < all.size(); i++) {
            Interpretation reading = readings.get(i);
            boolean reversed = album.add(all.get(i).solve(reading, progress));
            last = all.get(i).last().conjugated(detector -> reading.conjugated().get(detector) != reversed);
        }
        return new Recovered(
                album.pictures(
                        cycles.stream()
                                .map(cycle -> Objects.requireNonNullElse(cycle.label(), ""))
                                .toList(),
                        cycles.stream()
                                .map(cycle -> Objects.requireNonNullElse(cycle.group(), ""))
                                .toList()),
                Objects.requireNonNull(last),
                !readings.get(readings.size() - 1).phase(),
                readings.stream()
                        .map(Interpretation::check)
                        .reduce(PictureCheck.NONE, PictureCheck::plus)
                        .explained());
    }

    private static void requireSameGrid(Stretch stretch, Stretch first) {
        int cells = stretch.setup().bench().inputs();
        if (cells != first.setup().bench().inputs()) {
            throw new InputException(stretch.file() + ": was recorded on " + cells + " cells, and " + first.file()
                    + " on " + first.setup().bench().inputs() + ". Recordings must share one grid.");
        }
    }

    private static @Nullable String lack(Path file, Setup setup) {
        if (setup.emptyBeam() == null) {
            return file + " holds no calibration of the empty beam. `specklet record` makes one on a bench with"
                    + " photodiodes and a modulator that can show any mask.";
        }
        int exposures = setup.plan().stages().size();
        if (setup.plan().readings() < MIN_READINGS_PER_CELL * setup.bench().inputs()) {
            return file + " has " + exposures + " exposures of each specimen, and a picture needs "
                    + exposures(setup.bench(), MIN_READINGS_PER_CELL) + ". Record without --exposures or --model.";
        }
        return null;
    }
}
