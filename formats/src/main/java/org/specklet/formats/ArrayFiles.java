package org.specklet.formats;

import java.util.List;

/** Arrays of numbers, named as {@code file.npy}, {@code file.npz}, {@code file.mat} or {@code file.mat:variable}. */
public final class ArrayFiles {
    private ArrayFiles() {}

    /** Whether a name is that of an array, as opposed to CSV. */
    public static boolean isArray(String name) {
        return ArrayFile.NAME.matcher(name).matches();
    }

    /** The name and shape of each variable. */
    public static List<String> variables(String name) {
        return new ArrayFile(name)
                .variables().stream()
                        .map(variable -> variable.describe().strip())
                        .toList();
    }
}
