package org.specklet.formats;

import java.util.function.Function;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;

/** What a 0 means in one file: -1 among 0s and 1s, and off where the file also has -1s. */
final class Zeros {
    private final boolean ternary;
    private boolean sawZero;
    private boolean sawMinusOne;
    private boolean tookZeroAsMinusOne;

    Zeros(Levels levels) {
        ternary = levels == Levels.TERNARY;
    }

    void observe(Pattern written, Function<String, InputException> refusal) {
        for (int input = 0; input < written.size(); input++) {
            sawZero |= written.get(input) == 0;
            sawMinusOne |= written.get(input) == -1;
        }
        if (sawZero && sawMinusOne && !ternary) {
            throw refusal.apply("the file mixes 0 with -1, which only a ternary modulator can show. Use 1 and -1, or 1"
                    + " and 0; if a column holds labels, name it \"label\" in a header.");
        }
        if (tookZeroAsMinusOne && sawMinusOne) {
            throw refusal.apply("has the first -1, after rows whose 0 was taken as -1. Put a row with a -1 first.");
        }
    }

    /** By the rows observed so far. */
    Pattern interpret(Pattern written) {
        if (!sawZero || sawMinusOne) {
            return written;
        }
        tookZeroAsMinusOne = true;
        return Pattern.generate(written.size(), input -> 2 * written.get(input) - 1);
    }
}
