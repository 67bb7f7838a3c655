package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.recording.Stretch;
import org.specklet.trainer.math.Parallel;

/** Stretches of one recording whose speckle drifted so little from each to the next that their conjugates agree. */
record SpeckleSeries(Path file, List<Sightings> parts) {
    /** Two grains on each detector give about 0.17. */
    static final double MAX_CALIBRATION_ERROR = 0.13;

    /** Unrelated rows of 64 cells correlate by about 0.15. */
    private static final double SAME_SPECKLE = 0.8;

    private static final int SAMPLE_SPECIMENS = 48;
    private static final int SAMPLE_PARTS = 4;
    private static final int BLOCK_SPECIMENS = 128;

    /** One specimen's factors, and its noise as {@link org.specklet.core.pattern.ObjectPictures} keeps it. */
    record Solved(float[] parts, float noise) {}

    static List<SpeckleSeries> split(List<Stretch> stretches) {
        List<SpeckleSeries> all = new ArrayList<>();
        for (Stretch stretch : stretches) {
            Transmission transmission =
                    requireNonNull(stretch.setup().emptyBeam()).transmission();
            SpeckleSeries open = all.isEmpty() ? null : all.get(all.size() - 1);
            if (open != null && open.file.equals(stretch.file()) && open.leadsTo(transmission)) {
                transmission = transmission.alignedWith(open.last());
            } else {
                open = new SpeckleSeries(stretch.file(), new ArrayList<>());
                all.add(open);
            }
            open.parts.add(Sightings.of(stretch.setup(), transmission, stretch.cycles()));
        }
        return all;
    }

    private boolean leadsTo(Transmission next) {
        return next.detectors() == last().detectors()
                && next.alignedWith(last()).leastCorrelation(last()) > SAME_SPECKLE;
    }

    Transmission last() {
        return parts.get(parts.size() - 1).transmission();
    }

    /** A few specimens, from the parts that have the most. */
    List<Sightings> sample() {
        int count = Math.min(SAMPLE_PARTS, parts.size());
        return parts.stream()
                .sorted(Comparator.comparingInt(Sightings::size).reversed())
                .limit(count)
                .map(part -> part.select(Spread.over(part.size(), SAMPLE_SPECIMENS / count)))
                .toList();
    }

    /** Every specimen, in order, from all of its exposures. */
    List<Solved> solve(Interpretation reading, Progress progress) {
        List<Solved> solved = new ArrayList<>();
        for (Sightings part : parts) {
            Sightings seen = part.through(part.transmission().conjugated(reading.conjugated()::get));
            Retrieval retrieval = new Retrieval(seen.transmission(), seen.masks(), reading.phase());
            int blocks = (seen.size() + BLOCK_SPECIMENS - 1) / BLOCK_SPECIMENS;
            Parallel.map("Recovering pictures", blocks, progress, block -> {
                        int from = block * BLOCK_SPECIMENS;
                        int[] specimens = IntStream.range(from, Math.min(seen.size(), from + BLOCK_SPECIMENS))
                                .toArray();
                        return solve(retrieval, seen.select(specimens));
                    })
                    .forEach(solved::addAll);
        }
        return solved;
    }

    private static List<Solved> solve(Retrieval retrieval, Sightings block) {
        float[][] pictures = retrieval.solve(block.amplitudes(), Retrieval.FULL_STEPS);
        float[] missed = block.squaredErrors(pictures, 0);
        int readings = block.empty().length;
        double light =
                Rows.squaredDistance(MaskedFields.rmsFields(block.transmission(), block.masks()), new float[readings]);
        // A fit hides the part of the noise that its unknowns can follow.
        double unfitted = 1 - (double) retrieval.unknowns() / readings;
        return IntStream.range(0, block.size())
                .mapToObj(specimen -> {
                    double passed =
                            Rows.squaredDistance(Rows.column(block.amplitudes(), specimen), new float[readings]);
                    double detail = missed[specimen] / unfitted - block.noise() * block.noise() * passed;
                    return new Solved(Rows.column(pictures, specimen), (float) Math.sqrt(Math.max(0, detail) / light));
                })
                .toList();
    }
}
