package org.specklet.trainer.memories;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.Layer;
import org.specklet.core.model.Model;
import org.specklet.core.model.ShortlistLayer;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Threshold;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Vectors;

/**
 * How a bench reads the transformed intensity of memories.
 *
 * @param sums one a memory, over the plan's readings
 */
public record Readout(ExposurePlan plan, List<SparseLayer.Unit> sums) {
    private static final float WEIGHT_PER_ROUTED_READING = (float) Stage.MIRRORS_PER_MODE / Memory.TOP_LEVEL;

    /** One exposure reads every mode that is used, and the controller adds them up. */
    public static Readout digital(List<Memory> memories, int inputs) {
        int[] lit = litModes(memories);
        List<SparseLayer.Unit> sums = new ArrayList<>();
        for (Memory memory : memories) {
            float[] weights = new float[memory.modes().length];
            for (int i = 0; i < weights.length; i++) {
                weights[i] = (float) memory.weights()[i];
            }
            sums.add(new SparseLayer.Unit(
                    memory.renumbered(mode -> Arrays.binarySearch(lit, mode)).modes(), weights, 0));
        }
        return new Readout(ExposurePlan.of(List.of(Pattern.ones(inputs)), lit), sums);
    }

    /** One exposure a memory: the selector turns as many of a mode's mirrors to the photodiode as its level. */
    public static Readout analog(List<Memory> memories, int inputs) {
        Pattern open = Pattern.ones(inputs);
        List<Stage> stages = new ArrayList<>();
        List<SparseLayer.Unit> sums = new ArrayList<>();
        for (Memory memory : memories) {
            byte[] mirrors = new byte[memory.modes().length];
            for (int i = 0; i < mirrors.length; i++) {
                mirrors[i] = (byte) Memory.levelOf(memory.weights()[i]);
            }
            sums.add(new SparseLayer.Unit(new int[] {stages.size()}, new float[] {WEIGHT_PER_ROUTED_READING}, 0));
            stages.add(new Stage(open, memory.modes(), mirrors));
        }
        return new Readout(new ExposurePlan(stages), sums);
    }

    /** The 4-bit memories of a model whose first layer holds the sums of a readout. */
    public static List<Memory> memoriesOf(Model model) {
        List<Stage> stages = model.plan().stages();
        if (stages.get(0).routed()) {
            return stages.stream()
                    .map(stage -> Memory.ofLevels(
                            stage.modes(),
                            IntStream.range(0, stage.modes().length)
                                    .map(i -> stage.mirrors()[i])
                                    .toArray()))
                    .toList();
        }
        SparseLayer layer = sumsOf(model);
        return IntStream.range(0, layer.units())
                .mapToObj(layer::unit)
                .map(sum -> Memory.ofLevels(
                                sum.sources(),
                                Arrays.stream(Vectors.widen(sum.weights()))
                                        .mapToInt(Memory::levelOf)
                                        .toArray())
                        .renumbered(reading -> stages.get(0).modes()[reading]))
                .toList();
    }

    /** The plain sums of a model of memories. */
    public static SparseLayer sumsOf(Model model) {
        Layer first = model.network().layers().get(0);
        return first instanceof ShortlistLayer shortlist ? shortlist.sums() : (SparseLayer) first;
    }

    /** The distinct modes of the memories, in rising order. */
    public static int[] litModes(List<Memory> memories) {
        BitSet used = new BitSet();
        memories.forEach(memory -> Arrays.stream(memory.modes()).forEach(used::set));
        return used.stream().toArray();
    }

    public SparseLayer layer(SparseLayer.Output output, List<Threshold> thresholds) {
        return SparseLayer.of(plan.readings(), sums, output, thresholds);
    }
}
