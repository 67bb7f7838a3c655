package org.specklet.trainer.memories;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Vectors;

/** Stochastic Hebb's Storage: weights whose operator J = Σ λV is a multiple of a target, as nearly as can be. */
public final class OperatorStorage {
    private static final int ROUNDS = 12;
    private static final int MIN_POOL = 4096;
    private static final int POOL_PER_MODE = 8;

    private final Medium medium;
    private final double[] target;
    private final boolean signed;
    private final boolean diagonal;

    /**
     * The weights, and the share of the target's sum of squares that they explain.
     *
     * @param unroundedShare the same for the best real weights on these modes
     */
    public record Stored(Memory memory, double share, double unroundedShare) {}

    /** A mode, with the diagonal that its overlaps leave out. */
    private record Term(int mode, Coupling coupling, double[] ignored) {
        double overlap(Term other) {
            return coupling.overlap(other.coupling) - Vectors.dot(ignored, other.ignored);
        }
    }

    /**
     * Prepares to store a symmetric matrix, given row by row.
     *
     * @param diagonal whether the diagonal counts. For ±1 inputs it only adds a constant, and is best left free.
     */
    public OperatorStorage(Medium medium, double[] target, boolean signed, boolean diagonal) {
        this.medium = medium;
        this.signed = signed;
        this.diagonal = diagonal;
        this.target = counted(target.clone());
        if (!(Vectors.normalise(this.target) > 0)) {
            throw new InputException(
                    diagonal
                            ? "The target is all zeros. Give one that is not."
                            : "The target is zero off its diagonal, and so reads the same for every ±1 input. For on/off inputs, add --diagonal.");
        }
    }

    /** Hebb's rule: the sum of each pattern's outer product with itself. */
    public static double[] hebb(List<Pattern> patterns) {
        int inputs = patterns.get(0).size();
        double[] sum = new double[inputs * inputs];
        patterns.forEach(pattern -> Vectors.addOuter(sum, 1, Vectors.of(pattern)));
        return sum;
    }

    /** Uses the given modes. */
    public Stored onModes(int[] modes) {
        requireMemory(modes.length, modes.length);
        List<Term> terms = Arrays.stream(modes).mapToObj(this::term).toList();
        LevelFit fit = fit(terms);
        double[] optimum = fit.optimum();
        if (fit.explained(optimum) == 0) {
            throw new JobException("None of these modes resembles the target. Use more modes, or --signed.");
        }
        Memory memory = Memory.ofLevels(modes, fit.levels(optimum));
        return new Stored(memory, fit.explained(memory.weights()), fit.explained(optimum));
    }

    /** Picks from the whole medium, in rounds: each adds the modes most like what is still unexplained. */
    public Stored greedily(int count, Progress progress) {
        ModeSelection.requireCount(count, medium.modes());
        int poolSize = (int) Math.min(medium.modes(), Math.max(MIN_POOL, (long) POOL_PER_MODE * count));
        requireMemory(poolSize, count);
        progress.report("Picking modes", 0, ROUNDS);
        List<Term> pool = Arrays.stream(mostLike(target, medium.modes(), this::term, poolSize))
                .mapToObj(this::term)
                .collect(Collectors.toCollection(ArrayList::new));
        List<Term> chosen = new ArrayList<>();
        double[] unexplained = target;
        for (int round = 1; round <= ROUNDS; round++) {
            int more = (int) Math.ceil((double) count * round / ROUNDS) - chosen.size();
            int[] places = more == 0 ? new int[0] : mostLike(unexplained, pool.size(), pool::get, more);
            for (int i = places.length - 1; i >= 0; i--) {
                chosen.add(pool.remove(places[i]));
            }
            if (round < ROUNDS) {
                unexplained = refit(chosen, pool);
            }
            progress.report("Picking modes", round, ROUNDS);
        }
        return onModes(chosen.stream().mapToInt(Term::mode).sorted().toArray());
    }

    /** Returns to the pool the modes that the fit has no use for, and gives what it leaves of the target. */
    private double[] refit(List<Term> chosen, List<Term> pool) {
        double[] weights = fit(chosen).optimum();
        double[] unexplained = target.clone();
        for (int i = weights.length - 1; i >= 0; i--) {
            if (weights[i] == 0) {
                pool.add(chosen.remove(i));
            } else {
                chosen.get(i).coupling().addTo(unexplained, -weights[i]);
            }
        }
        return counted(unexplained);
    }

    private int[] mostLike(double[] matrix, int size, IntFunction<Term> terms, int count) {
        float[] likeness = new float[size];
        IntStream.range(0, size).parallel().forEach(place -> {
            Term term = terms.apply(place);
            double squares = term.overlap(term);
            double along = squares > 0 ? term.coupling().overlap(matrix) / Math.sqrt(squares) : 0;
            likeness[place] = (float) (signed ? Math.abs(along) : along);
        });
        return Rows.highest(likeness, count);
    }

    private LevelFit fit(List<Term> terms) {
        double[][] gram = new double[terms.size()][terms.size()];
        IntStream.range(0, gram.length).parallel().forEach(row -> {
            for (int column = 0; column <= row; column++) {
                gram[row][column] = terms.get(row).overlap(terms.get(column));
                gram[column][row] = gram[row][column];
            }
        });
        return new LevelFit(
                gram,
                terms.stream()
                        .mapToDouble(term -> term.coupling().overlap(target))
                        .toArray(),
                signed);
    }

    private Term term(int mode) {
        Coupling coupling = Coupling.of(medium, mode);
        return new Term(mode, coupling, diagonal ? new double[0] : coupling.diagonal());
    }

    private double[] counted(double[] matrix) {
        if (!diagonal) {
            IntStream.range(0, medium.inputs()).forEach(input -> matrix[input * (medium.inputs() + 1)] = 0);
        }
        return matrix;
    }

    private void requireMemory(int terms, int count) {
        HeapBudget.require(
                terms * Coupling.bytes(medium) + (long) Double.BYTES * count * count,
                "An operator on " + count + " modes");
    }
}
