package org.specklet.core.medium;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;
import org.specklet.core.store.Document;

/**
 * The complex field that each cell sends to each detector, indexed [detector][cell]. Real masks cannot tell a row from
 * its conjugate, so a calibration gives either.
 */
public record Transmission(float[][] real, float[][] imaginary) {
    private static final double SURE_LOG_ODDS = 6;

    /** A detector with less of the mean power than this reads only noise. */
    private static final double DEAD_SHARE = 0.01;

    /** Takes a medium of rank 2. */
    public static Transmission of(FactoredMedium medium) {
        return new Transmission(Rows.transpose(medium.factors()[0]), Rows.transpose(medium.factors()[1]));
    }

    public FactoredMedium medium() {
        return FactoredMedium.ofTransmission(Rows.transpose(real), Rows.transpose(imaginary));
    }

    public int detectors() {
        return real.length;
    }

    public int cells() {
        return real[0].length;
    }

    /** Some of the detectors, in this order. */
    public Transmission select(int[] detectors) {
        return new Transmission(
                Arrays.stream(detectors).mapToObj(detector -> real[detector]).toArray(float[][]::new),
                Arrays.stream(detectors)
                        .mapToObj(detector -> imaginary[detector])
                        .toArray(float[][]::new));
    }

    /** The same calibration, with the rows of some detectors conjugated. */
    public Transmission conjugated(IntPredicate detectors) {
        float[][] flipped = new float[detectors()][cells()];
        for (int detector = 0; detector < flipped.length; detector++) {
            Rows.scale(imaginary[detector], detectors.test(detector) ? -1 : 1, flipped[detector]);
        }
        return new Transmission(real, flipped);
    }

    /** Each row or its conjugate, whichever is nearer to the row of an earlier calibration. */
    public Transmission alignedWith(Transmission earlier) {
        Transmission other = conjugated(detector -> true);
        return conjugated(detector -> other.correlation(earlier, detector) > correlation(earlier, detector));
    }

    /** Whether every lit row is so much nearer to an earlier one than its conjugate is that chance is ruled out. */
    public boolean isSurelyAlignedWith(Transmission earlier) {
        double meanPower = IntStream.range(0, detectors())
                .mapToDouble(this::power)
                .average()
                .orElseThrow();
        int[] lit = IntStream.range(0, detectors())
                .filter(detector -> power(detector) > DEAD_SHARE * meanPower)
                .toArray();
        double kept = Arrays.stream(lit)
                .mapToDouble(detector -> correlation(earlier, detector))
                .average()
                .orElse(0);
        Transmission other = conjugated(detector -> true);
        // Unrelated rows correlate by about 1/√cells, so each of these is near the logarithm of the odds.
        return cells() * kept * kept > SURE_LOG_ODDS
                && Arrays.stream(lit)
                        .allMatch(detector -> 2
                                        * cells()
                                        * kept
                                        * (correlation(earlier, detector) - other.correlation(earlier, detector))
                                > SURE_LOG_ODDS);
    }

    /** The lowest field correlation of any detector with its row in another calibration. */
    public double leastCorrelation(Transmission other) {
        return IntStream.range(0, detectors())
                .mapToDouble(detector -> correlation(other, detector))
                .min()
                .orElseThrow();
    }

    private double correlation(Transmission other, int detector) {
        double productReal = 0;
        double productImaginary = 0;
        for (int cell = 0; cell < cells(); cell++) {
            float otherReal = other.real[detector][cell];
            float otherImaginary = other.imaginary[detector][cell];
            productReal += real[detector][cell] * otherReal + imaginary[detector][cell] * otherImaginary;
            productImaginary += imaginary[detector][cell] * otherReal - real[detector][cell] * otherImaginary;
        }
        return Math.hypot(productReal, productImaginary)
                / Math.sqrt(power(detector) * other.power(detector) + Double.MIN_NORMAL);
    }

    /** What a detector reads, on average, under random ±1 masks. */
    public double power(int detector) {
        double sum = 0;
        for (int cell = 0; cell < cells(); cell++) {
            sum += power(detector, cell);
        }
        return sum;
    }

    /** What a detector reads with one cell lit. */
    public float power(int detector, int cell) {
        return real[detector][cell] * real[detector][cell] + imaginary[detector][cell] * imaginary[detector][cell];
    }

    public Document toDocument() {
        return new Document()
                .put("detectors", detectors())
                .putRows("real", real)
                .putRows("imaginary", imaginary);
    }

    public static Transmission from(Document document) {
        int detectors = document.integer("detectors");
        float[][] real = document.rows("real", detectors);
        float[][] imaginary = document.rows("imaginary", detectors);
        if (real[0].length != imaginary[0].length) {
            throw new IllegalArgumentException("the two parts of the transmission differ in size");
        }
        return new Transmission(real, imaginary);
    }
}
