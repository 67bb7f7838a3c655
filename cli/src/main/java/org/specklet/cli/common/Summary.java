package org.specklet.cli.common;

import java.util.Locale;
import java.util.Map;
import org.specklet.core.store.Json;
import picocli.CommandLine.Option;

/** The figures that a command found, for standard output. */
public final class Summary {
    @Option(names = "--json", description = "Print the figures as one JSON object.")
    private boolean json;

    public void print(Map<String, ?> figures) {
        if (json) {
            System.out.println(Json.write(figures));
            return;
        }
        figures.forEach((name, value) -> System.out.printf(
                Locale.ROOT,
                "%-26s %s%n",
                name.replace('_', ' ') + ":",
                value instanceof Double number
                        ? String.format(Locale.ROOT, "%.4g", number)
                        : (value instanceof String text ? text : Json.write(value)).replaceAll("\\p{Cc}", "?")));
    }
}
