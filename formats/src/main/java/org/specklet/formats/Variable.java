package org.specklet.formats;

import java.util.List;
import java.util.function.Function;

/** An array in a MATLAB, .npz or .npy file, not yet loaded. Its shape is as MATLAB or numpy shows it. */
sealed interface Variable {
    /** Empty in a .npy file. */
    String name();

    String describe();

    /** The loader takes the name by which errors call the variable. */
    record Numeric(String name, int[] shape, boolean complex, Function<String, NumberArray> loader)
            implements Variable {
        @Override
        public String describe() {
            return name + " (" + (complex ? "complex " : "") + ArrayShapes.text(shape) + ")";
        }
    }

    /** A list of texts, such as a cell array or the rows of a char matrix. */
    record Text(String name, int count, Function<String, List<String>> loader) implements Variable {
        @Override
        public String describe() {
            return name + " (" + Remarks.count(count, "text") + ")";
        }
    }

    /**
     * One of a class that only MATLAB or Python can open.
     *
     * @param conversion the line that makes it readable
     */
    record Unreadable(String name, String type, String conversion, boolean mayBeLabels) implements Variable {
        static Unreadable matlab(String name, String type) {
            String line = switch (type) {
                case "categorical", "string" -> "%1$s = cellstr(%1$s);";
                case "table", "timetable" -> "writetable(%1$s, '%1$s.csv')";
                case "sparse" -> "%1$s = full(%1$s);";
                case "cell" -> "%1$s = cat(3, %1$s{:});";
                case "struct" -> "save('%1$s.mat', '-struct', '%1$s')";
                default -> "%1$s = double(%1$s);";
            };
            return new Unreadable(
                    name, "MATLAB " + type, line.formatted(name), type.matches("categorical|string|table"));
        }

        @Override
        public String describe() {
            return name + " (" + type + ")";
        }

        String cure() {
            return (name.isEmpty() ? "It" : name) + " is a " + type
                    + ", which cannot be read. Convert it and save it again: " + conversion;
        }
    }
}
