package org.specklet.trainer.deepses;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.ShortlistLayer;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Threshold;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.memories.BalancedStorage;
import org.specklet.trainer.memories.Intensities;
import org.specklet.trainer.memories.Memory;

/** Memories on a calibrated medium. Each response is a share of that memory's response to its own pattern. */
final class MemoryBank {
    private final Medium medium;
    private final BenchSpec spec;
    private final List<Memory> memories;
    private final float[] gains;
    /** For each memory, the places among its modes of those that preview its response. */
    private final int[][] previews;

    private final float[] previewGains;

    /** Memory i stores pattern i, and its modes are the medium's. */
    MemoryBank(Medium medium, BenchSpec spec, List<Memory> memories, List<Pattern> patterns) {
        this.medium = medium;
        this.spec = spec;
        this.memories = memories;
        gains = new float[memories.size()];
        previews = new int[gains.length][];
        previewGains = new float[gains.length];
        IntStream.range(0, gains.length).parallel().forEach(index -> {
            Pattern pattern = patterns.get(index);
            int[] modes = memories.get(index).modes();
            int count = Math.min(modes.length, ShortlistLayer.PREVIEW_READINGS);
            previews[index] = BalancedStorage.mostEven(medium, spec, pattern, modes, count);
            byte[] fields = BalancedStorage.fields(spec, pattern);
            gains[index] = gain(memories.get(index).response(medium, fields));
            previewGains[index] = gain(previewOf(index).response(medium, fields));
        });
    }

    /** An all-off pattern is dark, and its memory then never responds. */
    private static float gain(double ownResponse) {
        return ownResponse > 0 ? (float) (1 / ownResponse) : 0;
    }

    private Memory previewOf(int index) {
        int[] modes = memories.get(index).modes();
        return Memory.ofEqualWeights(
                Arrays.stream(previews[index]).map(place -> modes[place]).toArray());
    }

    /** What {@code reader} makes of the light of each pattern. */
    <T> List<T> show(String task, List<Pattern> patterns, Progress progress, Intensities.Reader<T> reader) {
        List<byte[]> fields = patterns.stream()
                .map(pattern -> BalancedStorage.fields(spec, pattern))
                .toList();
        return Intensities.map(task, medium, fields, progress, reader);
    }

    float[] responses(float[] intensities) {
        float[] responses = new float[gains.length];
        for (int index = 0; index < responses.length; index++) {
            responses[index] = (float) (gains[index] * memories.get(index).response(intensities));
        }
        return responses;
    }

    /** What a {@link ShortlistLayer} takes one memory's response to be, before it has summed it. */
    float preview(int index, float[] intensities) {
        return (float) (previewGains[index] * previewOf(index).response(intensities));
    }

    /** {@code sums} has one unit a memory, with a source for each of its modes. */
    ShortlistLayer shortlistLayer(SparseLayer sums, float bar) {
        int[] sources = IntStream.range(0, gains.length)
                .flatMap(index ->
                        Arrays.stream(previews[index]).map(place -> sums.sources()[sums.starts()[index] + place]))
                .toArray();
        return new ShortlistLayer(sums, gains, sources, previewGains, bar);
    }

    /** Turns transformed intensities into responses, and gates them if there is a threshold. */
    SparseLayer normalisingLayer(@Nullable Threshold gate) {
        List<SparseLayer.Unit> units = IntStream.range(0, gains.length)
                .mapToObj(index -> new SparseLayer.Unit(new int[] {index}, new float[] {gains[index]}, 0))
                .toList();
        return gate == null
                ? SparseLayer.of(gains.length, units, SparseLayer.Output.SUM, List.of())
                : SparseLayer.of(
                        gains.length, units, SparseLayer.Output.GATED_SUM, Collections.nCopies(gains.length, gate));
    }
}
