package org.specklet.trainer.validation;

import java.util.List;
import org.specklet.core.math.Rows;
import org.specklet.core.model.BestClass;
import org.specklet.trainer.math.Vectors;

/**
 * Odds with two weights: an option's log odds are {@code first * u + second * v}, for its two measures u and v.
 *
 * @param loss the mean of minus the log of the chance that it gives to what happened
 */
public record Logistic(double first, double second, double loss) {
    private static final int MAX_STEPS = 40;
    private static final double RIDGE = 1e-2;
    private static final double LONGEST_STEP = 2;
    private static final double SETTLED = 1e-3;

    /** A choice among options, of which one came true. */
    public record Case(float[] u, float[] v, int outcome, double weight) {
        private static final float[] INTERCEPT = {0, 1};

        /** Whether something happened, with the log odds {@code first * measure + second}. */
        public static Case of(float measure, boolean happened, double weight) {
            return new Case(new float[] {0, measure}, INTERCEPT, happened ? 1 : 0, weight);
        }
    }

    /** The chance of a {@link Case#of} with this measure. */
    public double chance(double measure) {
        return 1 / (1 + Math.exp(-first * measure - second));
    }

    /** Newton's method. As in Platt's, the targets stop short of 0 and 1, so that cases with no error give finite odds. */
    public static Logistic fit(List<Case> cases) {
        double unit = cases.stream().mapToDouble(Logistic::range).average().orElseThrow() + Float.MIN_NORMAL;
        double doubt = 1.0 / (cases.size() + 2);
        double first = 0;
        double second = 0;
        Sums sums = new Sums(cases, unit, doubt, first, second);
        for (int step = 0; step < MAX_STEPS; step++) {
            double determinant = sums.uu * sums.vv - sums.uv * sums.uv;
            double firstStep = (sums.vv * sums.u - sums.uv * sums.v) / determinant;
            double secondStep = (sums.uu * sums.v - sums.uv * sums.u) / determinant;
            double length = Math.hypot(firstStep, secondStep);
            double share = Math.min(1, (LONGEST_STEP + Math.abs(first)) / length);
            Sums next = sums;
            for (; share * length > SETTLED; share /= 2) {
                next = new Sums(cases, unit, doubt, first - share * firstStep, second - share * secondStep);
                if (next.objective < sums.objective) {
                    break;
                }
            }
            if (!(next.objective < sums.objective)) {
                break;
            }
            first -= share * firstStep;
            second -= share * secondStep;
            sums = next;
        }
        return new Logistic(
                first / unit,
                second,
                sums.loss / cases.stream().mapToDouble(Case::weight).sum());
    }

    private static double range(Case choice) {
        return choice.u()[BestClass.best(choice.u())] - Rows.mean(choice.u());
    }

    /** The objective, with its slopes and curvatures, at one pair of weights. */
    private static final class Sums {
        double loss;
        double objective;
        double u;
        double v;
        double uu = RIDGE;
        double uv;
        double vv = RIDGE;

        Sums(List<Case> cases, double unit, double doubt, double first, double second) {
            objective = RIDGE * (first * first + second * second) / 2;
            u = RIDGE * first;
            v = RIDGE * second;
            double[] chances = new double[cases.get(0).u().length];
            cases.forEach(choice -> add(choice, unit, doubt, first, second, chances));
        }

        private void add(Case choice, double unit, double doubt, double first, double second, double[] chances) {
            double highest = Double.NEGATIVE_INFINITY;
            for (int option = 0; option < chances.length; option++) {
                chances[option] = first * choice.u()[option] / unit + second * choice.v()[option];
                highest = Math.max(highest, chances[option]);
            }
            double trueOdds = chances[choice.outcome()] - highest;
            double meanOdds = Vectors.sum(chances) / chances.length - highest;
            for (int option = 0; option < chances.length; option++) {
                chances[option] = Math.exp(chances[option] - highest);
            }
            double total = Vectors.sum(chances);
            double weight = choice.weight();
            loss += weight * (Math.log(total) - trueOdds);
            objective += weight * (Math.log(total) - (1 - doubt) * trueOdds - doubt * meanOdds);
            double meanU = 0;
            double meanV = 0;
            for (int option = 0; option < chances.length; option++) {
                double chance = chances[option] / total;
                double target = doubt / chances.length + (option == choice.outcome() ? 1 - doubt : 0);
                double optionU = choice.u()[option] / unit;
                double optionV = choice.v()[option];
                u += weight * (chance - target) * optionU;
                v += weight * (chance - target) * optionV;
                uu += weight * chance * optionU * optionU;
                uv += weight * chance * optionU * optionV;
                vv += weight * chance * optionV * optionV;
                meanU += chance * optionU;
                meanV += chance * optionV;
            }
            uu -= weight * meanU * meanU;
            uv -= weight * meanU * meanV;
            vv -= weight * meanV * meanV;
        }
    }
}
