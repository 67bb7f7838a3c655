package org.specklet.formats;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.ImageRule;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** Pictures turned into patterns by a rule, one at a time. */
final class PictureSamples implements RawSamples {
    private final Path source;
    private final ImageRule rule;
    private final Pictures pictures;
    private int index;

    /** Without a rule, one is chosen from these pictures. */
    PictureSamples(Path source, Supplier<Pictures> open, int inputs, @Nullable ImageRule known) {
        this.source = source;
        if (known == null) {
            try (Pictures training = open.get()) {
                rule = RuleChooser.choose(training, inputs, source);
            }
        } else {
            rule = known;
        }
        pictures = open.get();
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
        Sample sample = new Sample(pattern, pictures.label(index), pictures.group(index));
        index++;
        return sample;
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
