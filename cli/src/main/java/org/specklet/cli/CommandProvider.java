package org.specklet.cli;

import java.util.List;

/** Adds commands from a jar that is installed beside the program. It is found through {@link java.util.ServiceLoader}. */
public interface CommandProvider {
    /** Classes with picocli's {@code @Command}. */
    List<Class<?>> commands();
}
