package org.specklet.app.config;

import java.util.List;
import org.specklet.core.InputException;
import org.specklet.core.Spelling;

/** Every section and key that a config may hold. */
public record Schema(List<Section> sections) {

    /** Refuses an unknown name or a wrong value. Returns the name, with the index 0 if a repeated table lacks one. */
    String check(String name, Setting setting) {
        if (Setting.TABLE.equals(setting.raw())) {
            List<String> tables = sections.stream().map(Section::name).toList();
            String table = unindexed(name);
            if (tables.stream().noneMatch(known -> known.equals(table) || known.startsWith(table + "."))) {
                throw new InputException(setting.place() + ": unknown table [" + table + "]. Did you mean ["
                        + Spelling.nearest(table, tables) + "]?");
            }
            return indexed(name, table, setting);
        }
        Key<?> key = keyNamed(name, setting.place());
        if (key.type().parser().parse(setting.raw(), setting.folder()) == null) {
            throw new InputException(
                    setting.place() + ": " + key + " must be " + key.type().expected() + ".");
        }
        return indexed(name.substring(0, name.lastIndexOf('.')), key.section(), setting) + "." + key.leaf();
    }

    Key<?> keyNamed(String name, String place) {
        String wanted = unindexed(name);
        List<Key<?>> keys =
                sections.stream().flatMap(section -> section.keys().stream()).toList();
        return keys.stream()
                .filter(key -> key.name().equals(wanted))
                .findFirst()
                .orElseThrow(() -> {
                    String leaf = wanted.substring(wanted.lastIndexOf('.') + 1);
                    List<String> misplaced = keys.stream()
                            .filter(key -> key.leaf().equals(leaf))
                            .map(Key::name)
                            .toList();
                    String nearest = Spelling.nearest(
                            wanted,
                            misplaced.isEmpty() ? keys.stream().map(Key::name).toList() : misplaced);
                    return new InputException(place + ": unknown key " + wanted + ". Did you mean " + nearest + "?");
                });
    }

    private String indexed(String given, String table, Setting setting) {
        boolean repeated = sections.stream()
                .anyMatch(section -> section.repeated() && section.name().equals(table));
        if (!repeated && !given.equals(table)) {
            throw new InputException(setting.place() + ": [" + table + "] stands once. Write it with single brackets.");
        }
        return repeated && given.equals(table) ? table + ".0" : given;
    }

    static String unindexed(String name) {
        return name.replaceFirst("\\.\\d+(?=\\.|$)", "");
    }
}
