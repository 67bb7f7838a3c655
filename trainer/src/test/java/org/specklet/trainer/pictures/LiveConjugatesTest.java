package org.specklet.trainer.pictures;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.specklet.core.Progress;
import org.specklet.core.model.Healer;
import org.specklet.core.pattern.Levels;

class LiveConjugatesTest {
    private static final BitSet GUESSED_WRONG = BitSet.valueOf(new long[] {0b0101_0010});

    private final PaperBench bench = new PaperBench(1);
    private final Recovery.Recovered known = (Recovery.Recovered)
            Recovery.of(List.of(bench.record("a", PaperBench.objects(100, 0, 1.5))), null, Progress.SILENT);

    /** The mirrored objects advance the light, so they speak for the opposite choice. */
    private LiveConjugates after(int usual, int mirrored, BitSet guessedWrong) {
        return new LiveConjugates(
                new Predictions(known.pictures(), bench.plan.masks(), Levels.ON_OFF),
                known.transmission().conjugated(guessedWrong::get),
                Stream.concat(
                                PaperBench.objects(mirrored, 0, -1.5).stream(),
                                PaperBench.objects(usual, 0, 1.5).stream())
                        .map(bench::readings)
                        .toList());
    }

    @Test
    void objectsThatAgreeSettleAGuess() {
        assertThat(after(16, 0, GUESSED_WRONG).choice()).isEqualTo(GUESSED_WRONG);
    }

    @Test
    void aNarrowLeadOfTheWrongChoiceSettlesNothingAndMoreObjectsPutItRight() {
        assertThat(after(3, 5, GUESSED_WRONG).choice()).isNull();
        assertThat(after(27, 5, GUESSED_WRONG).choice()).isEqualTo(GUESSED_WRONG);
    }

    @Test
    void theWaitEndsHoweverCloseTheChoice() {
        assertThat(after(Healer.ENOUGH_LIVE_CYCLES - 26, 26, GUESSED_WRONG).choice())
                .isEqualTo(GUESSED_WRONG);
    }

    @Test
    void aSettledChoiceYieldsOnlyToAFarBetterOne() {
        assertThat(after(3, 5, new BitSet()).correction()).isNull();
        assertThat(after(8, 0, GUESSED_WRONG).correction()).isEqualTo(GUESSED_WRONG);
    }
}
