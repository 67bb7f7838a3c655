package org.specklet.formats;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Families of columns, whose names differ only in their numbers: ch0, ch1; e0_d0, e0_d1; 400, 450. */
final class ColumnNames {
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz";
    /** A fraction counts only at the start, as in a wavelength. Later it is a suffix, as pandas' ch0.1 is. */
    private static final Pattern DIGITS = Pattern.compile("^\\d++[.,]\\d++|\\d++");

    private static final Pattern NUMBER = Pattern.compile("([a-z]*+)_?(" + DIGITS + ")");

    private static final Set<String> EXPOSURE = Set.of("e", "exp", "exposure", "m", "mask");

    private ColumnNames() {}

    /** The name with # for each number. */
    static String family(String name) {
        return DIGITS.matcher(name).replaceAll("#");
    }

    /** All the numbers in a name, with that of the exposure first. */
    static double[] numbers(String name) {
        return NUMBER.matcher(name)
                .results()
                .sorted(Comparator.comparing(match -> !EXPOSURE.contains(match.group(1))))
                .mapToDouble(match -> Numbers.parse(match.group(2)))
                .toArray();
    }

    /** The columns of each family. A name with no number is a family of its own. */
    static Collection<List<Integer>> families(List<String> header, IntStream columns) {
        return columns.boxed()
                .collect(Collectors.groupingBy(
                        column -> family(header.get(column)), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Sorts each family by its numbers within the places that it has, or columns named a, b, c by their letters. */
    static int[] inOrder(List<String> header, int[] columns) {
        List<String> names = Arrays.stream(columns).mapToObj(header::get).toList();
        if (names.size() <= ALPHABET.length()
                && String.join("", new TreeSet<>(names)).equals(ALPHABET.substring(0, names.size()))) {
            return Arrays.stream(columns)
                    .boxed()
                    .sorted(Comparator.comparing(header::get))
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        int[] ordered = columns.clone();
        List<double[]> numbers = names.stream().map(ColumnNames::numbers).toList();
        for (List<Integer> places : families(names, IntStream.range(0, columns.length))) {
            // Names that repeat, or that pandas made unique, come once for each exposure.
            boolean repeated = places.stream().map(names::get).distinct().count() < places.size()
                    || family(names.get(places.get(0))).endsWith("#.#");
            if (!repeated) {
                List<Integer> sorted = places.stream()
                        .sorted(Comparator.comparing(numbers::get, Arrays::compare))
                        .toList();
                for (int i = 0; i < places.size(); i++) {
                    ordered[places.get(i)] = columns[sorted.get(i)];
                }
            }
        }
        return ordered;
    }
}
