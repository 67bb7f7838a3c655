package org.specklet.core.pattern;

import org.jspecify.annotations.Nullable;

/**
 * One of a user's pictures.
 *
 * @param group the specimen or sitting that it came from; validation never splits one
 * @param name how a person finds it again: its path within the folder, or its place in the file
 */
public record LabelledPicture(
        Picture picture, @Nullable String label, @Nullable String group, String name) {}
