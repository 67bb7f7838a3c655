package org.specklet.app.drift;

import org.specklet.core.bus.Ticker;

/** When to heal, to retrain and to save, and how long to back off when that does not help. */
final class HealingSchedule {
    private static final long SECOND_NANOS = 1_000_000_000L;
    private static final int BACKOFF_FACTOR = 4;
    private static final long MAX_BACKOFF_NANOS = 1800 * SECOND_NANOS;

    /** Fast drift heals every few minutes, and a model is megabytes: saving each one would wear out the card. */
    private static final long SAVE_PERIOD_NANOS = 3600 * SECOND_NANOS;

    /** Doubles each time, since new masks are no use on a medium that drifts them away again. */
    private static final long FIRST_RETRAIN_REST_NANOS = 3600 * SECOND_NANOS;

    /** Inputs that can wait do so through this many attempts that fail, since a fault may pass. */
    private static final int PATIENT_ATTEMPTS = 3;

    /** The job that is due. */
    enum Due {
        NOTHING,
        ANSWER_DRIFT,
        RETRAIN,
        PERIODIC_HEALING
    }

    private final Ticker ticker;
    private final long periodNanos;
    private int attempts;
    private boolean mayYetHeal = true;
    private boolean weak;
    private long healAllowedNanos;
    private long saveDueNanos;
    private long periodicDueNanos;
    private long retrainAllowedNanos;
    private long retrainRestNanos = FIRST_RETRAIN_REST_NANOS;

    /** {@code periodNanos} is 0 to heal only after drift. */
    HealingSchedule(Ticker ticker, long periodNanos) {
        this.ticker = ticker;
        this.periodNanos = periodNanos;
        healAllowedNanos = ticker.nanos();
        saveDueNanos = healAllowedNanos;
        retrainAllowedNanos = healAllowedNanos;
        periodicDueNanos = healAllowedNanos + periodNanos;
    }

    /** Counts the job that it returns as begun. */
    Due take(boolean drifted) {
        if (drifted) {
            if (!reached(healAllowedNanos)) {
                return Due.NOTHING;
            }
            attempts++;
            return Due.ANSWER_DRIFT;
        }
        if (retrainDue()) {
            retrainAllowedNanos = ticker.nanos() + retrainRestNanos;
            retrainRestNanos *= 2;
            saveDueNanos = ticker.nanos();
            return Due.RETRAIN;
        }
        return periodNanos > 0 && reached(periodicDueNanos) ? Due.PERIODIC_HEALING : Due.NOTHING;
    }

    /** The probes have found the model fresh, so the next drift is answered at once. */
    void noteFresh() {
        attempts = 0;
        mayYetHeal = true;
        healAllowedNanos = ticker.nanos();
    }

    void noteSuccess(boolean weakModel, boolean saved) {
        noteEnd();
        weak = weakModel;
        if (saved) {
            saveDueNanos = ticker.nanos() + SAVE_PERIOD_NANOS;
        }
    }

    void noteFailure(boolean mayPass) {
        noteEnd();
        weak = false;
        mayYetHeal = mayPass;
    }

    /** It backs off after a success too: if the new model is stale at once, trying again at once will not help. */
    private void noteEnd() {
        double backoffNanos = SECOND_NANOS * Math.pow(BACKOFF_FACTOR, Math.max(attempts - 1, 0));
        healAllowedNanos = ticker.nanos() + (long) Math.min(MAX_BACKOFF_NANOS, backoffNanos);
        periodicDueNanos = ticker.nanos() + periodNanos;
    }

    boolean firstAttempt() {
        return attempts == 1;
    }

    /** Whether the next attempt at healing is still worth waiting for. */
    boolean hopeful() {
        return mayYetHeal && attempts < PATIENT_ATTEMPTS;
    }

    boolean retrainDue() {
        return weak && reached(retrainAllowedNanos);
    }

    boolean saveDue() {
        return reached(saveDueNanos);
    }

    private boolean reached(long nanos) {
        return ticker.nanos() - nanos >= 0;
    }
}
