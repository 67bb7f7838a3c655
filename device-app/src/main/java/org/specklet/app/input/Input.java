package org.specklet.app.input;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;
import org.specklet.core.pattern.Sample;
import org.specklet.core.result.Result;

/**
 * One thing to classify or record.
 *
 * @param pattern null for an object that the controller does not know
 * @param picture what a simulated belt carries through the beam; the controller never looks at it
 * @param reply completed once the result is published, if someone asked for it
 */
public record Input(
        @Nullable Pattern pattern,
        @Nullable Picture picture,
        @Nullable String label,
        @Nullable String group,
        @Nullable CompletableFuture<Result> reply) {
    public static final Input UNSEEN = new Input(null, null, null, null, null);

    public static Input of(Sample sample) {
        return new Input(sample.pattern(), null, sample.label(), sample.group(), null);
    }

    public static Input of(LabelledPicture row) {
        return new Input(null, row.picture(), row.label(), row.group(), null);
    }
}
