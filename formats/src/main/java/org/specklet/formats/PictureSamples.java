package org.specklet.formats;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.ImageRule;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** Pictures turned into patterns by a rule, one at a time. */
final class PictureSamples implements RawSamples {
    private final Path source;
    private final ImageRule rule;
    private final CaptionedPictures pictures;
    private int index;

    /** Without a rule, one is chosen from these pictures. */
    PictureSamples(Path source, CaptionedPictures pictures, int inputs, @Nullable ImageRule known) {
        this.source = source;
        this.pictures = pictures;
        try {
            rule = known != null ? known : RuleChooser.choose(pictures, inputs, source);
        } catch (InputException e) {
            pictures.close();
            throw e;
        }
    }

    ImageRule rule() {
        return rule;
    }

    @Override
    public @Nullable Sample next() {
        if (index == pictures.count()) {
            return null;
        }
        float[] cells = pictures.picture(index).scaled(rule.width(), rule.height());
        Pattern pattern = Pattern.generate(cells.length, cell -> cells[cell] > rule.threshold() ? 1 : -1);
        Caption caption = pictures.caption(index++);
        return new Sample(pattern, caption.label(), caption.group(), caption.name());
    }

    @Override
    public InputException refusal(String problemAndCure) {
        return new InputException(source + ": " + problemAndCure);
    }

    @Override
    public void close() {
        pictures.close();
    }
}
