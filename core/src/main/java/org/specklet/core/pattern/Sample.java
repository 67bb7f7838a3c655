package org.specklet.core.pattern;

import org.jspecify.annotations.Nullable;

/**
 * One row of a user's data.
 *
 * @param group the specimen or sitting that the row came from; validation never splits one
 * @param name the file that the row came from, if it has one of its own. It is not stored in a model.
 */
public record Sample(
        Pattern pattern,
        @Nullable String label,
        @Nullable String group,
        @Nullable String name) {
    public Sample(Pattern pattern, @Nullable String label, @Nullable String group) {
        this(pattern, label, group, null);
    }

    public Sample withPattern(Pattern other) {
        return new Sample(other, label, group, name);
    }
}
