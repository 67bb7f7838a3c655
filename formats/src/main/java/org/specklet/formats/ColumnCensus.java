package org.specklet.formats;

import java.util.EnumSet;
import java.util.Set;

/** What one column of a table holds, gathered cell by cell. */
final class ColumnCensus {
    /** Fewer rows of real readings could rise throughout by chance. */
    private static final int MIN_STEPS_OF_A_CLOCK = 7;

    private static final double RISING_SHARE_OF_A_CLOCK = 0.9;

    /** How a number is written: as 705, as 9.705 or 9,705, or in a way that rules out a thousands separator. */
    enum Notation {
        SMALL_WHOLE,
        GROUPED,
        OTHER
    }

    private final Set<Notation> notations = EnumSet.noneOf(Notation.class);
    private long texts;
    private long numbers;
    private long rises;
    private long risesByOne;
    private long falls;
    private long restarts;
    private double last;
    private double highest = Double.NEGATIVE_INFINITY;

    void add(String cell) {
        double value = Numbers.parse(cell);
        if (Double.isNaN(value)) {
            texts += cell.isEmpty() ? 0 : 1;
            return;
        }
        if (cell.indexOf('.') < 0 && cell.indexOf(',') < 0) {
            notations.add(Math.abs(value) < 1000 ? Notation.SMALL_WHOLE : Notation.OTHER);
        } else {
            notations.add(Row.THOUSANDS.matcher(cell).matches() ? Notation.GROUPED : Notation.OTHER);
        }
        if (numbers++ > 0) {
            rises += value > last ? 1 : 0;
            risesByOne += value == last + 1 ? 1 : 0;
            falls += value < last ? 1 : 0;
            restarts += value < last && (value == 0 || value == 1) ? 1 : 0;
        }
        last = value;
        highest = Math.max(highest, value);
    }

    /** Mostly text, or empty. */
    boolean holdsNoNumbers() {
        return numbers <= texts;
    }

    boolean isConstant() {
        return numbers > 1 && rises + falls == 0;
    }

    /** Goes up by one in most rows, and falls only to start again. */
    boolean isCounter() {
        return risesByOne >= 2 && 2 * risesByOne >= numbers - 1 && falls == restarts && highest >= 2;
    }

    /** Goes up in nearly every row, as time does. Joined logs may start again. */
    boolean isClock() {
        long steps = rises + falls;
        return steps >= MIN_STEPS_OF_A_CLOCK && rises >= RISING_SHARE_OF_A_CLOCK * steps;
    }

    Set<Notation> notations() {
        return notations;
    }

    double highest() {
        return highest;
    }
}
