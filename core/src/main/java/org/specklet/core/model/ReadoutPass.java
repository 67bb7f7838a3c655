package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.Reason;

/** Takes one input through a {@link Readout}'s exits as its features come in. It allocates nothing once made. */
final class ReadoutPass {
    private final Readout readout;
    private final ScoringPass pass;
    private final Verdict verdict;
    private final float[] scores;
    private int weighed = -1;
    private float distance = Float.NaN;

    ReadoutPass(Readout readout) {
        this.readout = readout;
        pass = new ScoringPass(readout.scoring());
        verdict = new Verdict(readout.stakes());
        scores = new float[readout.scoring().classes()];
    }

    int[] prefixes() {
        return readout.scoring().prefixes();
    }

    void restart() {
        pass.restart();
        weighed = -1;
    }

    /** Whether the cycle may end after {@code count} features. */
    boolean isSure(float[] features, int count) {
        int prefix = Arrays.binarySearch(prefixes(), count);
        if (prefix < 0 || !readout.exits().get(prefix).canStop()) {
            return false;
        }
        Exit exit = weigh(prefix, features);
        return verdict.isClear(exit) && distance() <= exit.sureDistance();
    }

    /** Decides at the last exit that {@code count} features reach. */
    void decide(float[] features, int count, Classification result) {
        int found = Arrays.binarySearch(prefixes(), count);
        int prefix = found >= 0 ? found : -found - 2;
        if (prefix < 0) {
            result.reject(Reason.AMBIGUOUS);
            return;
        }
        Exit exit = weigh(prefix, features);
        System.arraycopy(verdict.logOdds(), 0, result.scores(), 0, result.scores().length);
        Reason reason = verdict.reason(exit, distance());
        if (reason == null) {
            result.accept(verdict.chosen(), exit.rule().confidence(verdict.lead()));
        } else {
            result.reject(reason);
        }
    }

    private Exit weigh(int prefix, float[] features) {
        Exit exit = readout.exits().get(prefix);
        if (prefix != weighed) {
            pass.moveTo(prefix, features);
            pass.score(scores);
            verdict.weigh(exit, scores);
            weighed = prefix;
            distance = Float.NaN;
        }
        return exit;
    }

    private float distance() {
        if (Float.isNaN(distance)) {
            distance = pass.distance();
        }
        return distance;
    }
}
