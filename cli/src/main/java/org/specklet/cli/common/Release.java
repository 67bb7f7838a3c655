package org.specklet.cli.common;

import java.util.Objects;

/** Which release this is. */
public final class Release {
    private Release() {}

    /** As the jar's manifest gives it. */
    public static String version() {
        return Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unreleased");
    }
}
