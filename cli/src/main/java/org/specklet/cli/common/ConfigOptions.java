package org.specklet.cli.common;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Configs;
import org.specklet.core.InputException;
import picocli.CommandLine.Option;

/** The options of every command that reads a config. */
public final class ConfigOptions {
    @Option(names = "--config", paramLabel = "FILE", description = "The bench, as TOML. `specklet init` writes one.")
    private @Nullable Path file;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Overrides a config key. Repeatable.")
    private List<String> overrides = new ArrayList<>();

    /** False when a command may do without a config, and the user gave none. */
    public boolean given() {
        return file != null || !overrides.isEmpty();
    }

    public Config load() {
        return Configs.load(file(), overrides);
    }

    public Path file() {
        if (file == null) {
            throw new InputException("Name the bench with --config FILE. `specklet init` writes one.");
        }
        return file;
    }
}
