package org.specklet.app.fakes;

import org.specklet.app.drift.DriftPolicy;

/** The defaults of the config's {@code [drift]} table. */
public final class Policies {
    private Policies() {}

    public static DriftPolicy standard(boolean heal) {
        long second = 1_000_000_000L;
        return new DriftPolicy(heal, 0.98f, 0.95f, true, 5 * second, 300 * second, 600 * second, 0);
    }
}
