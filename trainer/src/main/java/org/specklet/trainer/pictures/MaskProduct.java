package org.specklet.trainer.pictures;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;

/**
 * Multiplies some rows by a matrix of masks, again and again. Four cells of a mask can be set in only eight ways, up to a
 * sign, so each such blend of four rows is summed once and shared by all masks (the method of the Four Russians). On/off
 * masks are ±½ about a constant. One thread owns each instance.
 */
final class MaskProduct {
    private static final int GROUP_ROWS = 4;

    /** The blends of this many groups stay in the fastest cache while every sum takes one of each. */
    private static final int GROUPS_AT_ONCE = 4;

    /** Four signs are a number in balanced ternary, whose size names the blend. */
    private static final int LARGEST_CODE = 40;

    private final float[][] rows;
    private final float[][] sums;
    private final boolean onOff;
    private final float[] constants;
    private final List<float[]> spareRows = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();

    private record Step(float[][] terms, float[] scales, float[] sum, boolean anew) {}

    /** {@code weights} are -1, 0 or 1, indexed [sum][row]. */
    MaskProduct(float[][] weights, float[][] rows, float[][] sums) {
        this.rows = rows;
        this.sums = sums;
        onOff = Arrays.stream(weights).noneMatch(MaskProduct::hasNegative);
        constants = new float[onOff ? rows.length : 0];
        Arrays.fill(constants, 0.5f);
        for (int first = 0; first < rows.length; first += GROUPS_AT_ONCE * GROUP_ROWS) {
            plan(weights, first, Math.min(rows.length, first + GROUPS_AT_ONCE * GROUP_ROWS));
        }
    }

    private static boolean hasNegative(float[] weights) {
        return IntStream.range(0, weights.length).anyMatch(row -> weights[row] < 0);
    }

    private void plan(float[][] weights, int from, int to) {
        int groups = (to - from + GROUP_ROWS - 1) / GROUP_ROWS;
        float[][][] blends = new float[groups][LARGEST_CODE + 1][];
        int made = 0;
        for (int sum = 0; sum < sums.length; sum++) {
            Step step = new Step(new float[groups][], new float[groups], sums[sum], false);
            for (int group = 0; group < groups; group++) {
                int first = from + group * GROUP_ROWS;
                int end = Math.min(to, first + GROUP_ROWS);
                int code = 0;
                for (int row = first; row < end; row++) {
                    code = 3 * code + sign(weights[sum][row]);
                }
                if (blends[group][Math.abs(code)] == null) {
                    blends[group][Math.abs(code)] = planBlend(weights[sum], Integer.signum(code), first, end, made++);
                }
                step.terms[group] = blends[group][Math.abs(code)];
                step.scales[group] = Integer.signum(code) * (onOff ? 0.5f : 1);
            }
            steps.add(step);
        }
    }

    private int sign(float weight) {
        return onOff ? 2 * (int) weight - 1 : (int) weight;
    }

    private float[] planBlend(float[] weights, int sign, int from, int to, int place) {
        if (place == spareRows.size()) {
            spareRows.add(new float[sums[0].length]);
        }
        float[] scales = new float[to - from];
        for (int row = from; row < to; row++) {
            scales[row - from] = (float) sign * sign(weights[row]);
        }
        steps.add(new Step(Arrays.copyOfRange(rows, from, to), scales, spareRows.get(place), true));
        return spareRows.get(place);
    }

    /** Fills the sums from the rows as they are now. */
    void apply() {
        Arrays.fill(sums[0], 0);
        Rows.addCombination(rows, constants, 1, 0, constants.length, sums[0]);
        for (int sum = 1; sum < sums.length; sum++) {
            System.arraycopy(sums[0], 0, sums[sum], 0, sums[0].length);
        }
        for (Step step : steps) {
            if (step.anew) {
                Arrays.fill(step.sum, 0);
            }
            Rows.addCombination(step.terms, step.scales, step.sum);
        }
    }
}
