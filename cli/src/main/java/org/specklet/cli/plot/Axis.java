package org.specklet.cli.plot;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Maps values to a fraction of an axis, and holds its ticks. */
record Axis(double low, double high, boolean log, List<Tick> ticks) {
    private static final int MOST_TICKS = 7;
    private static final int MOST_NAMES = 20;
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

    record Tick(double value, String text) {}

    /** An axis that holds low to high, widened to round numbers unless the limits are exact. */
    static Axis around(double low, double high, boolean log, boolean exact) {
        if (!(low <= high)) {
            return around(1, 10, log, false);
        }
        return log ? logarithmic(low, high, exact) : linear(low, high, exact, 0);
    }

    /** For counts: ticks at whole numbers, with {@code room} beyond the lowest and the highest value. */
    static Axis counting(double low, double high, double room) {
        Axis round = linear(low, Math.max(high, low + 1), room > 0, 1);
        return new Axis(round.low - room, round.high + room, false, round.ticks);
    }

    /** The same, for a quantity that cannot be negative. */
    Axis fromZero(double lowest) {
        return low >= 0
                ? this
                : new Axis(
                        Math.min(0, lowest),
                        high,
                        log,
                        ticks.stream().filter(tick -> tick.value() >= 0).toList());
    }

    /** An axis with name i at the value i. */
    static Axis named(List<String> names) {
        int stride = (names.size() + MOST_NAMES - 1) / MOST_NAMES;
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i < names.size(); i += stride) {
            ticks.add(new Tick(i, names.get(i)));
        }
        return new Axis(-0.5, names.size() - 0.5, false, ticks);
    }

    boolean canShow(double value) {
        return Double.isFinite(value) && (!log || value > 0);
    }

    /** Where a value lies, from 0 to 1; values beyond the axis sit on its ends. */
    double fraction(double value) {
        double fraction = log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
        return Math.max(0, Math.min(1, fraction));
    }

    static String format(double value) {
        return new BigDecimal(value, new MathContext(6))
                .stripTrailingZeros()
                .toPlainString()
                .replace('-', '−');
    }

    private static Axis linear(double low, double high, boolean exact, double leastStep) {
        if (high - low <= 1e-9 * Math.abs(high)) {
            double room = high == 0 ? 1 : Math.abs(high) / 10;
            return linear(low - room, high + room, false, leastStep);
        }
        double least = Math.max(leastStep, (high - low) / (MOST_TICKS - 1));
        double decade = Math.pow(10, Math.floor(Math.log10(least)));
        double step = decade
                * DoubleStream.of(1, 2, 5)
                        .filter(m -> m * decade >= least)
                        .findFirst()
                        .orElse(10);
        long first = (long) (exact ? Math.ceil(low / step - 1e-9) : Math.floor(low / step + 1e-9));
        long last = (long) (exact ? Math.floor(high / step + 1e-9) : Math.ceil(high / step - 1e-9));
        List<Tick> ticks = LongStream.rangeClosed(first, last)
                .mapToObj(i -> new Tick(i * step, format(i * step)))
                .toList();
        return exact ? new Axis(low, high, false, ticks) : new Axis(first * step, last * step, false, ticks);
    }

    private static Axis logarithmic(double low, double high, boolean exact) {
        int first = (int) Math.floor(Math.log10(low));
        int last = Math.max(first + 1, (int) Math.ceil(Math.log10(high)));
        int stride = (last - first + MOST_TICKS - 1) / MOST_TICKS;
        int[] multiples = high / low <= 300 ? new int[] {1, 2, 5} : new int[] {1};
        List<Tick> ticks = new ArrayList<>();
        for (int exponent = first; exponent < last + stride; exponent += stride) {
            for (int multiple : multiples) {
                double value = multiple * Math.pow(10, exponent);
                boolean plain = (first >= -3 && last <= 5) || multiples.length > 1;
                ticks.add(new Tick(value, plain ? format(value) : powerOfTen(exponent)));
            }
        }
        double from = exact
                ? low
                : ticks.stream()
                        .mapToDouble(Tick::value)
                        .filter(v -> v <= low)
                        .max()
                        .orElse(low);
        double to = exact
                ? high
                : ticks.stream()
                        .mapToDouble(Tick::value)
                        .filter(v -> v >= high && v > from)
                        .min()
                        .orElse(high);
        ticks.removeIf(tick -> tick.value() < from * (1 - 1e-9) || tick.value() > to * (1 + 1e-9));
        return new Axis(from, to, true, ticks);
    }

    private static String powerOfTen(int exponent) {
        StringBuilder text = new StringBuilder("10");
        Integer.toString(exponent).chars().forEach(c -> text.append(c == '-' ? '⁻' : SUPERSCRIPTS.charAt(c - '0')));
        return text.toString();
    }
}
