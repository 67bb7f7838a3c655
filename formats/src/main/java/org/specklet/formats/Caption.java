package org.specklet.formats;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a pattern or a picture.
 *
 * @param name its file, if it has one of its own
 */
record Caption(
        @Nullable String label,
        @Nullable String group,
        @Nullable String name) {
    static final Caption NONE = new Caption(null, null, null);

    /** This one, with {@code other} filling the gaps. */
    Caption over(Caption other) {
        return new Caption(
                label != null ? label : other.label,
                group != null ? group : other.group,
                name != null ? name : other.name);
    }
}
