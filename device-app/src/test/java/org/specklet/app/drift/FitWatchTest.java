package org.specklet.app.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.specklet.app.fakes.FakeBench;
import org.specklet.core.model.Model;

class FitWatchTest {
    private final FakeBench bench = new FakeBench(true);
    private final Model model = bench.model();
    private final FitWatch fit = new FitWatch();
    private final SplittableRandom random = new SplittableRandom(1);

    /** Gives the number of inputs that went by while the model counted as a misfit. */
    private int feed(int inputs, double unknownShare) {
        int withheld = 0;
        for (int input = 0; input < inputs; input++) {
            fit.observe(random.nextDouble() < unknownShare, new float[8], 8, 1);
            withheld += fit.misfit() ? 1 : 0;
        }
        return withheld;
    }

    @Test
    void aThirdUnknownIsAMisfitWithinAFewDozenInputs() {
        fit.watch(model, false);
        assertThat(feed(400, 0.35)).isGreaterThan(350);
    }

    @Test
    void aModelThatFitsIsNotWithheldThroughThousandsOfHealings() {
        for (int healing = 0; healing < 3000; healing++) {
            fit.follow(model, false);
            assertThat(feed(50, 0.03)).isZero();
        }
    }

    @Test
    void aMisfitOutlastsAHealingAndEndsWhenInputsFitAgain() {
        fit.watch(model, false);
        assertThat(feed(7, 1)).isEqualTo(1);
        fit.follow(model, false);

        assertThat(feed(100, 0)).isBetween(30, 40);
        assertThat(fit.misfit()).isFalse();
    }

    @Test
    void strangersSayNothingAgainstAModelThatWasTriedOrHasProvedItself() {
        fit.watch(model, true);
        assertThat(feed(10, 1)).isZero();

        fit.watch(model, false);
        feed(100, 0);
        assertThat(feed(10, 1)).isZero();
    }

    @Test
    void theStrangersThatALineUsuallyCarriesAreAllowedFor() {
        fit.watch(model, true);
        feed(1000, 0.25);
        fit.follow(model, false);

        assertThat(feed(500, 0.25)).isZero();
    }

    @Test
    void aModelOfGoodPartsAloneIsNeverAMisfit() {
        bench.lit = true;
        fit.watch(FakeBench.model(bench, List.of("good")), false);
        assertThat(feed(100, 0.9)).isZero();
    }
}
