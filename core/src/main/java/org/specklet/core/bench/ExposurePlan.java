package org.specklet.core.bench;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.store.Document;

/**
 * The exposures of one cycle. Its readings are those of the stages, one after another.
 *
 * @param references empty to read intensities. Otherwise the stages' modes name hardware comparators, which read 1
 *     when their photodiode is above the reference and 0 when it is below.
 */
public record ExposurePlan(List<Stage> stages, List<ComparatorReference> references) {
    public ExposurePlan {
        stages = List.copyOf(stages);
        references = List.copyOf(references);
        if (stages.stream().map(stage -> stage.mask().size()).distinct().count() != 1) {
            throw new IllegalArgumentException("a plan needs stages, with masks of one size");
        }
    }

    public ExposurePlan(List<Stage> stages) {
        this(stages, List.of());
    }

    /** Reads the same modes under each mask. */
    public static ExposurePlan of(List<Pattern> masks, int[] modes) {
        return new ExposurePlan(
                masks.stream().map(mask -> new Stage(mask, modes)).toList());
    }

    public int inputs() {
        return stages.get(0).mask().size();
    }

    public int readings() {
        return stages.stream().mapToInt(Stage::readings).sum();
    }

    /** How many whole exposures the first {@code count} readings are. */
    public int exposuresIn(int count) {
        int exposures = 0;
        for (int left = count;
                exposures < stages.size() && left >= stages.get(exposures).readings();
                exposures++) {
            left -= stages.get(exposures).readings();
        }
        return exposures;
    }

    public List<Pattern> masks() {
        return stages.stream().map(Stage::mask).toList();
    }

    public boolean readsComparators() {
        return !references.isEmpty();
    }

    /** The distinct modes whose light the plan depends on, in rising order. */
    public int[] litModes() {
        IntStream modes = readsComparators()
                ? references.stream().mapToInt(ComparatorReference::photodiode)
                : stages.stream().flatMapToInt(stage -> Arrays.stream(stage.modes()));
        BitSet used = new BitSet();
        modes.forEach(used::set);
        return used.stream().toArray();
    }

    public Document toDocument() {
        ByteArrayOutputStream mirrors = new ByteArrayOutputStream();
        stages.forEach(stage -> mirrors.writeBytes(stage.mirrors()));
        return new Document()
                .put("inputs", inputs())
                .put("masks", Pattern.flatten(masks()))
                .put(
                        "mode_counts",
                        stages.stream().mapToInt(stage -> stage.modes().length).toArray())
                .put(
                        "modes",
                        stages.stream()
                                .flatMapToInt(stage -> Arrays.stream(stage.modes()))
                                .toArray())
                .put("mirrors", mirrors.toByteArray())
                .putAll("references", references, ComparatorReference::toDocument);
    }

    public static ExposurePlan from(Document document) {
        List<Pattern> masks = Pattern.split(document.bytes("masks"), document.integer("inputs"));
        int[] counts = document.ints("mode_counts");
        int[] modes = document.ints("modes");
        byte[] mirrors = document.bytes("mirrors");
        if (counts.length != masks.size()
                || Arrays.stream(counts).anyMatch(count -> count < 1)
                || Arrays.stream(counts).asLongStream().sum() != modes.length
                || (mirrors.length != 0 && mirrors.length != modes.length)) {
            throw new IllegalArgumentException("the masks and modes of the stages do not match");
        }
        List<Stage> stages = new ArrayList<>();
        int from = 0;
        for (int stage = 0; stage < counts.length; stage++) {
            int to = from + counts[stage];
            byte[] routing = mirrors.length == 0 ? mirrors : Arrays.copyOfRange(mirrors, from, to);
            stages.add(new Stage(masks.get(stage), Arrays.copyOfRange(modes, from, to), routing));
            from = to;
        }
        return new ExposurePlan(stages, document.all("references", ComparatorReference::from));
    }
}
