package org.specklet.app.config;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.tomlj.TomlParseResult;

/** A checked config file with its overrides. Every name and value is checked at load; it is never written. */
public final class Config {
    private static final String SIMULATOR = "simulator";

    private final String source;
    private final Map<String, Setting> settings;

    private Config(String source, Map<String, Setting> settings) {
        this.source = source;
        this.settings = settings;
    }

    /** Reads a file, if there is one, then applies each {@code key=value} of {@code overrides}. */
    public static Config load(Schema schema, @Nullable Path file, List<String> overrides) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        if (file != null) {
            TomlFile.read(file).forEach((name, setting) -> settings.put(schema.check(name, setting), setting));
        }
        Config config = new Config(file == null ? "The command line" : file.toString(), settings);
        overrides.forEach(assignment -> config.override(schema, assignment));
        return config;
    }

    /** Reads the given keys and ignores all else, so that a mistake elsewhere in the file cannot stand in the way. */
    public static Config loadOnly(Schema schema, Path file, List<Key<?>> keys) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        TomlFile.read(file).forEach((name, setting) -> {
            if (keys.stream().anyMatch(key -> key.name().equals(Schema.unindexed(name)))) {
                settings.put(schema.check(name, setting), setting);
            } else if (name.equals(SIMULATOR)) {
                settings.put(name, setting);
            }
        });
        return new Config(file.toString(), settings);
    }

    private void override(Schema schema, String assignment) {
        int equals = assignment.indexOf('=');
        if (equals < 1) {
            throw new InputException(
                    "--set " + assignment + ": write it as key=value, such as --set simulator.seed=7.");
        }
        String name = assignment.substring(0, equals).strip().toLowerCase(Locale.ROOT);
        String place = "--set " + name;
        ValueType<?> type = schema.keyNamed(name, place).type();
        if (name.startsWith(SIMULATOR + ".") && !simulated()) {
            throw new InputException(
                    place + ": " + source
                            + " drives a real bench, and --set never makes it a simulated one. Add a [simulator] table to a copy of the file.");
        }
        String text = assignment.substring(equals + 1).strip();
        TomlParseResult toml = TomlFile.parse("value = " + text);
        Object typed = toml.hasErrors() ? text : TomlFile.plain(requireNonNull(toml.get("value")));
        Path here = Path.of("");
        Setting setting = new Setting(type.parser().parse(typed, here) != null ? typed : text, place, here);
        settings.put(schema.check(name, setting), setting);
    }

    /** This config, with {@code flag} for a key that the user has not set. */
    public Config withDefault(Key<Boolean> key, boolean flag) {
        Map<String, Setting> more = new LinkedHashMap<>(settings);
        more.putIfAbsent(key.name(), new Setting(flag, source, Path.of("")));
        return new Config(source, more);
    }

    /** Whether the file sets a key, and no {@code --set} overrides it. */
    public boolean isInFile(Key<?> key) {
        Setting setting = settings.get(key.name());
        return setting != null && !setting.place().startsWith("--set ");
    }

    /** The file's name, for messages. */
    public String source() {
        return source;
    }

    public boolean simulated() {
        return hasTable(SIMULATOR);
    }

    public boolean has(Section section) {
        return hasTable(section.name());
    }

    private boolean hasTable(String table) {
        return settings.keySet().stream().anyMatch(name -> name.equals(table) || name.startsWith(table + "."));
    }

    /** Whether the user set the key. */
    public boolean has(Key<?> key) {
        return settings.containsKey(key.name());
    }

    /** The value, else the key's default, else null. */
    public <T> @Nullable T find(Key<T> key) {
        Setting setting = settings.get(key.name());
        return setting == null ? key.fallback() : key.type().parser().parse(setting.raw(), setting.folder());
    }

    /** The value, else the key's default, else an error that asks for it. */
    public <T> T get(Key<T> key) {
        T value = find(key);
        if (value == null) {
            throw error(key, "is missing. Set it to " + key.type().expected() + ". " + key.meaning());
        }
        return value;
    }

    /** A time that the key gives in milliseconds; 0 if it has no value. */
    public long nanos(Key<Double> millis) {
        Double value = find(millis);
        return value == null ? 0 : Math.round(value * 1e6);
    }

    /** One view for each table of a repeated section, in which that section's keys read as if it stood alone. */
    public List<Config> each(Section section) {
        List<Config> views = new ArrayList<>();
        for (int index = 0; hasTable(section.name() + "." + index); index++) {
            String table = section.name() + "." + index;
            Map<String, Setting> view = new LinkedHashMap<>(settings);
            settings.forEach((name, setting) -> {
                if (name.equals(table) || name.startsWith(table + ".")) {
                    view.put(section.name() + name.substring(table.length()), setting);
                }
            });
            views.add(new Config(source, view));
        }
        return views;
    }

    /** An error at the key's place. {@code complaint} follows the key's name, and gives the cure. */
    public InputException error(Key<?> key, String complaint) {
        Setting setting = settings.getOrDefault(key.name(), settings.get(key.section()));
        return new InputException((setting == null ? source : setting.place()) + ": " + key + " " + complaint);
    }
}
