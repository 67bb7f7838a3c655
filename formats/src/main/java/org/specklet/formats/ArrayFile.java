package org.specklet.formats;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.specklet.core.InputException;

/** The variables of a .npy, .npz or MATLAB file. It picks one only where no other could be meant. */
final class ArrayFile {
    static final java.util.regex.Pattern NAME =
            java.util.regex.Pattern.compile("(?is)(.*\\.(mat|npz|npy))(?::([^/]+))?");

    private final Path file;
    private final boolean matlab;
    private final boolean named;
    private final List<Variable> variables;
    private final Map<String, NumberArray> loaded = new HashMap<>();

    /** Takes {@code file} or {@code file:variable}. */
    ArrayFile(String name) {
        Matcher parts = NAME.matcher(name);
        boolean known = parts.matches();
        String ending = known ? parts.group(2).toLowerCase(Locale.ROOT) : "npy";
        String wanted = known ? parts.group(3) : null;
        file = Path.of(known ? parts.group(1) : name);
        matlab = ending.equals("mat");
        named = wanted != null;
        List<Variable> all = switch (ending) {
            case "mat" -> MatFiles.list(file);
            case "npz" -> Npz.list(file);
            default -> List.of(Npy.variable(file));
        };
        variables = all.stream()
                .filter(variable -> !named || variable.name().equals(wanted))
                .toList();
        if (all.isEmpty()) {
            throw new InputException(file + ": holds no array. Save it again with its data.");
        }
        if (variables.isEmpty()) {
            throw askForName("has no variable " + Row.quote(requireNonNull(wanted)), all);
        }
    }

    boolean isMatlab() {
        return matlab;
    }

    List<Variable> variables() {
        return variables;
    }

    Stream<Variable.Numeric> numeric() {
        return variables.stream().filter(Variable.Numeric.class::isInstance).map(Variable.Numeric.class::cast);
    }

    /** The only variable that suits, or the only one there is. {@code purpose} completes "could be …". */
    Variable choose(String purpose, Predicate<Variable> suits) {
        List<Variable> found = variables.size() == 1
                ? variables
                : variables.stream().filter(suits).toList();
        if (found.isEmpty()) {
            throw askForName("has no variable that could be " + purpose, variables);
        }
        if (found.size() > 1) {
            throw askForName("has several variables that could be " + purpose, found);
        }
        Variable chosen = found.get(0);
        if (chosen instanceof Variable.Unreadable unreadable) {
            throw new InputException(file + ": " + unreadable.cure());
        }
        if (!named && !chosen.name().isEmpty()) {
            List<Variable> others =
                    variables.stream().filter(other -> !other.equals(chosen)).toList();
            Remarks.say(
                    file,
                    "took " + chosen.describe() + " as " + purpose
                            + (others.isEmpty() ? "." : ", and left out " + describe(others) + "."));
        }
        return chosen;
    }

    NumberArray chooseNumbers(String purpose, Predicate<Variable.Numeric> suits) {
        Variable chosen =
                choose(purpose, variable -> variable instanceof Variable.Numeric numeric && suits.test(numeric));
        if (chosen instanceof Variable.Numeric numeric) {
            return load(numeric);
        }
        throw new InputException(source(chosen) + ": holds text or cells, which cannot be " + purpose
                + ". Give one array of numbers; in MATLAB, cat(3, cells{:}) joins cells into one.");
    }

    NumberArray load(Variable.Numeric variable) {
        return loaded.computeIfAbsent(
                variable.name(), unused -> variable.loader().apply(source(variable)));
    }

    String source(Variable variable) {
        return variable.name().isEmpty() ? file.toString() : file + ":" + variable.name();
    }

    private InputException askForName(String problem, List<Variable> choices) {
        String cures = choices.stream()
                .filter(Variable.Unreadable.class::isInstance)
                .limit(1)
                .map(variable -> " " + ((Variable.Unreadable) variable).cure())
                .collect(joining());
        return new InputException(
                file + ": " + problem + ". Name one as " + file + ":variable, from " + describe(choices) + "." + cures);
    }

    private static String describe(List<Variable> variables) {
        return Remarks.list(variables.stream().map(Variable::describe).toList());
    }
}
