package org.specklet.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.pattern.SampleSource;

/** Holds rows to the bench's size, and gives their zeros a meaning. */
final class CheckedSamples implements SampleSource {
    private static final int BUDGET_STEP_BYTES = 4 << 20;
    private static final int SAMPLE_OVERHEAD_BYTES = 128;

    private final Path file;
    private final RawSamples raw;
    private final int inputs;
    private final Zeros zeros;
    private final UnaryOperator<Pattern> widen;
    private boolean empty = true;

    CheckedSamples(Path file, RawSamples raw, int inputs, Levels levels, UnaryOperator<Pattern> widen) {
        this.widen = widen;
        this.file = file;
        this.raw = raw;
        this.inputs = inputs;
        zeros = new Zeros(levels);
    }

    @Override
    public @Nullable Sample next() {
        Sample sample = nextAsWritten();
        if (empty && !Table.isStandardInput(file)) {
            throw noPatterns();
        }
        return sample == null ? null : interpret(sample);
    }

    /** Unlike {@link #next}, this sees every row before it decides what a 0 is. */
    List<Sample> all() {
        List<Sample> samples = new ArrayList<>();
        long unbudgetedBytes = 0;
        for (Sample sample = nextAsWritten(); sample != null; sample = nextAsWritten()) {
            samples.add(sample);
            unbudgetedBytes += sample.pattern().size() + SAMPLE_OVERHEAD_BYTES;
            if (unbudgetedBytes > BUDGET_STEP_BYTES) {
                HeapBudget.require(unbudgetedBytes + 16L * samples.size(), "Reading more of " + file);
                unbudgetedBytes = 0;
            }
        }
        if (empty) {
            throw noPatterns();
        }
        samples.replaceAll(this::interpret);
        return samples;
    }

    @Override
    public void close() {
        raw.close();
    }

    private @Nullable Sample nextAsWritten() {
        Sample sample = raw.next();
        if (sample == null) {
            return null;
        }
        empty = false;
        Pattern pattern = widen.apply(sample.pattern());
        int size = pattern.size();
        if (inputs != PatternFiles.ANY_SIZE && size != inputs) {
            throw raw.refusal("has " + size + " values, but " + inputs + " inputs are expected. "
                    + (size == inputs + 1
                            ? "If one column holds labels, name it \"label\" in a header."
                            : "Give patterns of that size, one a row."));
        }
        zeros.observe(pattern, raw::refusal);
        return sample.withPattern(pattern);
    }

    private Sample interpret(Sample sample) {
        return sample.withPattern(zeros.interpret(sample.pattern()));
    }

    private InputException noPatterns() {
        return new InputException(file + ": holds no patterns. Give one pattern a row.");
    }
}
