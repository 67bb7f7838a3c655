package org.specklet.trainer.imported;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Threshold;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.math.Parallel;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.Readout;

/**
 * A lab's own memories, to be run as they are written.
 *
 * @param memories each with its label
 * @param thresholds one a memory, on Σ λI with I as a share of the detector's full scale; empty for none
 */
public record LabModel(List<Memory> memories, List<Threshold> thresholds, Rule rule) {
    public static final String METHOD = "import";

    /** How the memories that pass their thresholds make a label. */
    public enum Rule {
        /** The label of the one with the greatest sum. */
        BEST,
        /** The label whose memories' sums add up to most. */
        INTEGRATE,
        /** One digit a memory: 1 if it passes. */
        BITS
    }

    /**
     * With {@code analog}, every weight must be a 4-bit level.
     *
     * @param rows labelled patterns by which the model can be healed, if any are known
     * @param probes reads the probes for a plan, or gives null away from the bench
     */
    public Model toModel(
            BenchSpec spec, boolean analog, @Nullable Dataset rows, Function<ExposurePlan, @Nullable Probes> probes) {
        Readout readout = analog ? Readout.analog(memories, spec.inputs()) : Readout.digital(memories, spec.inputs());
        SparseLayer.Output output = thresholds.isEmpty()
                ? SparseLayer.Output.SUM
                : switch (rule) {
                    case BEST -> SparseLayer.Output.SUM_OR_LOWEST;
                    case INTEGRATE -> SparseLayer.Output.GATED_SUM;
                    case BITS -> SparseLayer.Output.BIT;
                };
        Network network = new Network(Transform.NONE, List.of(readout.layer(output, thresholds)), decision());
        return new Model(
                spec, readout.plan(), network, new Recipe(METHOD, Map.of(), rows), probes.apply(readout.plan()), null);
    }

    /**
     * The patterns that the memories store, if that is all there is to them: 4-bit weights, of which the best names the input.
     * Null for any other model, whose meaning no patterns would capture.
     */
    public @Nullable Dataset storedPatterns(Optics optics, Progress progress) {
        BenchSpec spec = optics.spec();
        if (rule != Rule.BEST
                || !thresholds.isEmpty()
                || !spec.levels().hasPhase()
                || spec.objectInBeam()
                || !memories.stream().allMatch(Memory::hasFourBitWeights)) {
            return null;
        }
        int[] lit = Readout.litModes(memories);
        Medium medium = Calibrator.calibrate(optics, lit, progress).medium();
        return new Dataset(Parallel.map(
                "Recalling patterns",
                memories.size(),
                progress,
                index -> new Sample(
                        memories.get(index)
                                .renumbered(mode -> Arrays.binarySearch(lit, mode))
                                .recall(medium),
                        memories.get(index).label(),
                        null)));
    }

    private Decision decision() {
        List<String> labels = memories.stream()
                .map(memory -> Objects.requireNonNull(memory.label()))
                .toList();
        if (rule == Rule.BITS) {
            return new Bits(labels);
        }
        List<String> names = labels.stream().distinct().sorted().toList();
        int[] classOfUnit = labels.stream()
                .mapToInt(label -> Collections.binarySearch(names, label))
                .toArray();
        float nonePassed = rule == Rule.BEST ? SparseLayer.LOWEST / 2 : Float.MIN_NORMAL;
        RejectRule ties = RejectRule.NONE;
        RejectRule reject = thresholds.isEmpty() ? ties : ties.withMinScore(nonePassed);
        return new BestClass(
                names, classOfUnit, rule == Rule.BEST ? BestClass.Pooling.MAX : BestClass.Pooling.SUM, reject, 0);
    }
}
