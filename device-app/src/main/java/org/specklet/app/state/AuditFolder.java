package org.specklet.app.state;

import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The folder of the audit ring, in the state directory. Each recording in it is named by its first {@code seq}. */
public final class AuditFolder {
    public static final String NAME = "audit";

    private AuditFolder() {}

    /** The recordings, by their first {@code seq}. */
    public static NavigableMap<Long, Path> segments(Path folder) {
        NavigableMap<Long, Path> segments = new TreeMap<>();
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (name.matches("\\d{1,18}\\.rec")) {
                segments.put(Long.valueOf(name.substring(0, name.indexOf('.'))), folder.resolve(name));
            }
        }
        return segments;
    }
}
