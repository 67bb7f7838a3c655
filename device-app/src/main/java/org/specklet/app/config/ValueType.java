package org.specklet.app.config;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values that a key takes.
 *
 * @param expected completes "must be ..."
 */
public record ValueType<T>(String expected, Parser<T> parser) {
    public static final ValueType<String> TEXT =
            new ValueType<>("text in quotes", (raw, folder) -> raw instanceof String text ? text : null);
    public static final ValueType<Boolean> FLAG =
            new ValueType<>("true or false", (raw, folder) -> raw instanceof Boolean flag ? flag : null);
    /** Relative to the config file, or to the working directory when given with --set. */
    public static final ValueType<Path> PATH = new ValueType<>(
            "a path in quotes",
            (raw, folder) -> raw instanceof String text && !text.isBlank() ? folder.resolve(text) : null);

    public static final ValueType<Long> SEED =
            new ValueType<>("a whole number", (raw, folder) -> raw instanceof Long number ? number : null);

    /** A BCM number on the 40-pin header. */
    public static final ValueType<Integer> PIN =
            new ValueType<>("a BCM pin number from 0 to 27", integer(0, 27).parser());

    /** Takes a String, Long, Double, Boolean or List, as TOML has them. */
    @FunctionalInterface
    public interface Parser<T> {
        /** Null if the value is not of this type. */
        @Nullable
        T parse(Object raw, Path folder);
    }

    public static ValueType<Integer> integer(int min, int max) {
        return new ValueType<>(
                "a whole number from " + min + " to " + max,
                (raw, folder) -> raw instanceof Number number
                                && number.doubleValue() == number.intValue()
                                && number.intValue() >= min
                                && number.intValue() <= max
                        ? number.intValue()
                        : null);
    }

    public static ValueType<Double> decimal(double min, double max) {
        return new ValueType<>(
                "a number from " + plain(min) + " to " + plain(max),
                (raw, folder) ->
                        raw instanceof Number number && number.doubleValue() >= min && number.doubleValue() <= max
                                ? number.doubleValue()
                                : null);
    }

    /** A constant's name in any letter case, with "-" or "_" between its words. */
    public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        List<E> choices = List.of(type.getEnumConstants());
        String names =
                choices.stream().map(choice -> '"' + spelling(choice) + '"').collect(Collectors.joining(", "));
        return new ValueType<>(
                "one of " + names,
                (raw, folder) -> choices.stream()
                        .filter(choice -> raw instanceof String text
                                && text.replaceAll("[_/ ]", "-").equalsIgnoreCase(spelling(choice)))
                        .findFirst()
                        .orElse(null));
    }

    public static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <T> ValueType<List<T>> listOf(ValueType<T> item) {
        return new ValueType<>("a list in [ ], each " + item.expected, (raw, folder) -> {
            if (!(raw instanceof List<?> items)) {
                return null;
            }
            List<T> parsed = items.stream()
                    .map(each -> item.parser.parse(each, folder))
                    .filter(Objects::nonNull)
                    .toList();
            return parsed.size() == items.size() ? parsed : null;
        });
    }

    public static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
