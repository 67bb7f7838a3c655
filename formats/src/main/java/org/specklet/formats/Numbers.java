package org.specklet.formats;

import java.util.List;

/** Numbers as spreadsheets, MATLAB, numpy and pandas write them. */
public final class Numbers {
    private static final java.util.regex.Pattern DECIMAL =
            java.util.regex.Pattern.compile("[+-]?+(\\d++([.,]\\d*+)?+|[.,]\\d++)([eE][+-]?+\\d++)?+");

    private static final int INT_DIGITS = 10;

    private Numbers() {}

    /** NaN if the text is no number. */
    static double parse(String text) {
        return switch (text) {
            case "1", "TRUE", "True", "true" -> 1;
            case "0", "FALSE", "False", "false" -> 0;
            case "-1" -> -1;
            default -> {
                if (isShortWhole(text)) {
                    yield Integer.parseInt(text);
                }
                String plain = text.replace('\u2212', '-');
                yield DECIMAL.matcher(plain).matches() ? Double.parseDouble(plain.replace(',', '.')) : Double.NaN;
            }
        };
    }

    /** Spares a table of pixels the regular expression. */
    private static boolean isShortWhole(String text) {
        boolean digits = !text.isEmpty() && text.length() < INT_DIGITS;
        for (int i = 0; digits && i < text.length(); i++) {
            digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
        }
        return digits;
    }

    static boolean isNumber(String text) {
        return !Double.isNaN(parse(text));
    }

    static int count(List<String> cells) {
        return (int) cells.stream().filter(Numbers::isNumber).count();
    }

    /** For messages: 7, not 7.0. */
    public static String show(double value) {
        return value == (long) value ? Long.toString((long) value) : Float.toString((float) value);
    }
}
