package org.specklet.formats;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/** Arrays of numbers, named as {@code file.npy}, {@code file.mat} or {@code file.mat:variable}. */
public final class ArrayFiles {
    private static final java.util.regex.Pattern MATLAB =
            java.util.regex.Pattern.compile("(?is)(.*\\.mat)(?::([^/]+))?");

    private ArrayFiles() {}

    /** Whether a name is one that {@link #read} takes, as opposed to CSV. */
    public static boolean isArray(String name) {
        return isMatlab(name) || name.toLowerCase(Locale.ROOT).endsWith(".npy");
    }

    public static boolean isMatlab(String name) {
        return MATLAB.matcher(name).matches();
    }

    /** The variable need not be named if it is the only one with more than one value. */
    public static NumberArray read(String name) {
        return read(name, variable -> variable.size() > 1);
    }

    /** The name and shape of each numeric variable in a MATLAB file. */
    public static List<String> variables(Path file) {
        return MatFiles.list(file).stream().map(MatVariable::describe).toList();
    }

    static NumberArray read(String name, Predicate<MatVariable> suits) {
        Matcher matlab = MATLAB.matcher(name);
        return matlab.matches()
                ? MatFiles.read(Path.of(matlab.group(1)), matlab.group(2), suits)
                : Npy.read(Path.of(name));
    }
}
