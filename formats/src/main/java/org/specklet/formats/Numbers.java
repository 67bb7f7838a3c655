package org.specklet.formats;

import java.util.List;

/** Numbers as spreadsheets, MATLAB, numpy and pandas write them. */
final class Numbers {
    private static final java.util.regex.Pattern DECIMAL =
            java.util.regex.Pattern.compile("[+-]?+(\\d++([.,]\\d*+)?+|[.,]\\d++)([eE][+-]?+\\d++)?+");

    private Numbers() {}

    /** NaN if the text is no number. */
    static double parse(String text) {
        return switch (text) {
            case "1", "TRUE", "True", "true" -> 1;
            case "0", "FALSE", "False", "false" -> 0;
            case "-1" -> -1;
            default -> {
                String plain = text.replace('\u2212', '-');
                yield DECIMAL.matcher(plain).matches() ? Double.parseDouble(plain.replace(',', '.')) : Double.NaN;
            }
        };
    }

    static boolean isNumber(String text) {
        return !Double.isNaN(parse(text));
    }

    static int count(List<String> cells) {
        return (int) cells.stream().filter(Numbers::isNumber).count();
    }

    /** For messages: 7, not 7.0. */
    static String show(double value) {
        return value == (long) value ? Long.toString((long) value) : Float.toString((float) value);
    }
}
