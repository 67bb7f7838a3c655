package org.specklet.endtoend;

import java.util.Locale;

/** Prints the figures that the docs quote. */
public final class Figures {
    private Figures() {}

    public static double report(String name, double value) {
        System.out.printf(Locale.ROOT, "FIGURE %s: %.4f%n", name, value);
        return value;
    }
}
