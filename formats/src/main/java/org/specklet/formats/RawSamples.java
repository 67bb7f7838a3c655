package org.specklet.formats;

import org.specklet.core.InputException;
import org.specklet.core.pattern.SampleSource;

/** Rows with their values as the file has them, before a 0 is given its meaning. */
interface RawSamples extends SampleSource {
    /** An error that names the file and the row last read. */
    InputException refusal(String problemAndCure);
}
