package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.trainer.validation.Split;

/**
 * Whether more specimens would help: the same readout, trained on half of them. Errors are means over the classes, with no rejects.
 *
 * @param scarce the classes that have too few specimens for anyone to tell
 */
public record LearningCurve(double errorWithHalf, double errorWithAll, List<String> scarce) {
    private static final int ENOUGH_SPECIMENS = 30;

    /** A smaller fall in the error, in all or as a share of it, is within chance or not worth the recording. */
    private static final double LEAST_GAIN = 0.003;

    private static final double LEAST_SHARE = 0.08;

    public boolean moreWouldHelp() {
        return errorWithHalf - errorWithAll > Math.max(LEAST_GAIN, LEAST_SHARE * errorWithHalf);
    }

    /** Null if there is nothing to be wrong about. {@code validating} is what the readout made of held-out rows. */
    static @Nullable LearningCurve of(ScoringFit fit, Design design, List<HeldRow> validating) {
        LabelledRows rows = fit.rows();
        if (validating.isEmpty() || rows.names().size() == 1) {
            return null;
        }
        Choice choice = requireNonNull(design.choice());
        BitSet judges = new BitSet();
        validating.forEach(row -> judges.set(row.row()));
        List<HeldRow> halved = rows.splits().parallelStream()
                .map(split -> new Split(
                        half(rows, split.kept()),
                        Arrays.stream(split.held()).filter(judges::get).toArray()))
                .filter(split -> split.held().length > 0)
                .map(split -> fit.judge(
                        fit.fit(
                                choice,
                                fit.whitener(split.kept()),
                                split.kept(),
                                NetworkTrainer.draws(split.kept().length)),
                        split.held()))
                .flatMap(List::stream)
                .toList();
        List<String> scarce = IntStream.range(0, rows.names().size())
                .filter(index -> rows.specimensOfClass(index) < ENOUGH_SPECIMENS
                        && rows.byClass(rows.all())[index].length < ENOUGH_SPECIMENS)
                .mapToObj(rows.names()::get)
                .toList();
        return new LearningCurve(new Odds(rows, halved).error(), new Odds(rows, validating).error(), scarce);
    }

    /** Half the rows of each class. Those of a specimen go together, as far as they can. */
    private static int[] half(LabelledRows rows, int[] kept) {
        Comparator<Integer> bySpecimen =
                Comparator.comparingLong(row -> new SplittableRandom(rows.kin(row)).nextLong());
        return Arrays.stream(rows.byClass(kept))
                .flatMap(ofClass ->
                        Arrays.stream(ofClass).boxed().sorted(bySpecimen).limit((ofClass.length + 1) / 2))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
