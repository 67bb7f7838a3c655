package org.specklet.app.drift;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.core.bench.Optics;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Probes;

/** Decides when the probes and the guard are shown, and keeps what they found. */
final class DriftWatch {
    private static final long MIN_REST_NANOS = 100_000_000L;

    /** Checks wait this many times their own length, so that they leave the bench to the inputs. */
    private static final int REST_FACTOR = 9;

    /** With objects, probes go in short slices, so that a trigger never waits long. */
    private static final int OBJECT_SLICE_STAGES = 2;

    /** A guard that has only crept past its tolerance calls for probes, but costs the objects meanwhile no label. */
    private static final float CREEP_TOLERANCES = 2;

    /** With no sensor, a mismatch may be a passing object. It needs a person once it lasts this many periods. */
    private static final int UNMATCHED_PERIODS = 3;

    /** What one call of {@link #tend} did. */
    enum Work {
        NONE,
        READ,
        JUDGED,
        /** The probes show a change, which is believed only after a new dark level. */
        WANTS_DARK_LEVEL
    }

    private final Optics bench;
    private final Ticker ticker;
    private final Beam beam;
    private final DriftPolicy policy;
    private final boolean objects;
    private @Nullable ProbeReader reader;
    private @Nullable GuardProbe guard;
    private SpeckleJudge judge;
    private Freshness freshness = Freshness.UNCHECKED;
    private float fieldCorrelation = Float.NaN;
    private float lightLevel = 1;
    private boolean suspect;
    private boolean darkIsNew;
    private long verdicts;
    private long probeDueNanos;
    private long probeCostNanos;
    private long guardDueNanos;
    private long judgedNanos;
    private long matchedNanos;

    DriftWatch(Optics bench, Ticker ticker, Beam beam, DriftPolicy policy) {
        this.bench = bench;
        this.ticker = ticker;
        this.beam = beam;
        this.policy = policy;
        objects = bench.spec().objectInBeam();
        judge = new SpeckleJudge(bench, policy);
        judgedNanos = ticker.nanos();
        matchedNanos = judgedNanos;
        guardDueNanos = judgedNanos;
    }

    /** With no probes there is nothing to trust, so that counts as stale. */
    void watch(@Nullable Probes probes, SpeckleJudge nextJudge) {
        judge = nextJudge;
        reader = probes == null
                ? null
                : new ProbeReader(bench, probes, objects ? OBJECT_SLICE_STAGES : Integer.MAX_VALUE);
        guard = probes == null || !policy.guard() ? null : new GuardProbe(bench, probes);
        freshness = probes == null ? Freshness.STALE : Freshness.UNCHECKED;
        fieldCorrelation = Float.NaN;
        probeDueNanos = ticker.nanos();
    }

    /** Hears that the probes now watched have just matched. Objects cannot wait for them to be read again. */
    void vouch(Probes.Match match) {
        fieldCorrelation = match.fieldCorrelation();
        lightLevel = match.lightLevel();
        if (objects) {
            accept(Freshness.FRESH);
        }
    }

    /** Reads one slice or the guard, if either is due. {@code stamp} is that of the empty beam. */
    Work tend(long stamp) {
        long now = ticker.nanos();
        if (reader != null && probesDue()) {
            reader.readSlice();
            probeCostNanos += ticker.nanos() - now;
            return beam.stamp() == stamp && reader.acceptSlice() ? conclude(reader) : Work.READ;
        }
        if (guard == null || !objects || !beam.sensed() || now - guardDueNanos < 0) {
            return Work.NONE;
        }
        float change = guard.change();
        if (beam.stamp() == stamp && !(change <= CREEP_TOLERANCES)) {
            doubt();
        } else if (beam.stamp() == stamp && change > 1) {
            probeDueNanos = now;
        }
        guardDueNanos = now + Math.max(MIN_REST_NANOS, REST_FACTOR * (ticker.nanos() - now));
        return Work.READ;
    }

    private Work conclude(ProbeReader probes) {
        long startNanos = ticker.nanos();
        Freshness found = judge.judge(probes.fieldCorrelation(), probes.lightLevel());
        // Slow, noisy probes must not rest so long that the device counts as blind.
        long restNanos =
                Math.min(REST_FACTOR * (probeCostNanos + ticker.nanos() - startNanos), policy.blindLimitNanos() / 2);
        probeCostNanos = 0;
        boolean changed = (found != Freshness.FRESH && found != freshness)
                || Math.abs(probes.lightLevel() / lightLevel - 1) > SpeckleJudge.LIGHT_STEP;
        if (changed && !darkIsNew) {
            suspect |= found != Freshness.AGEING;
            return Work.WANTS_DARK_LEVEL;
        }
        darkIsNew = false;
        fieldCorrelation = probes.fieldCorrelation();
        lightLevel = probes.lightLevel();
        if (guard != null) {
            guard.expect(probes.readings(), probes.squaredRelativeNoise());
        }
        accept(found);
        verdicts++;
        boolean objectMayPass = !matches() && !beam.sensed();
        probeDueNanos = judgedNanos + Math.max(restNanos, objectMayPass ? MIN_REST_NANOS : policy.probePeriodNanos());
        return Work.JUDGED;
    }

    private void accept(Freshness found) {
        freshness = found;
        suspect = false;
        judgedNanos = ticker.nanos();
        if (matches()) {
            matchedNanos = judgedNanos;
        }
    }

    /** Shows the guard after a pattern's cycle. If it fails, the probes are due. */
    boolean confirm() {
        if (objects || guard == null || guard.holds()) {
            return true;
        }
        doubt();
        return false;
    }

    void noteNewDarkLevel() {
        darkIsNew = true;
        probeNow();
    }

    /** Trusts nothing until the probes have been read again. */
    void doubt() {
        suspect = true;
        probeNow();
    }

    void probeNow() {
        probeDueNanos = ticker.nanos();
        if (reader != null) {
            reader.restart();
        }
    }

    boolean hasProbes() {
        return reader != null;
    }

    boolean probesDue() {
        return reader != null && ticker.nanos() - probeDueNanos >= 0;
    }

    private boolean matches() {
        return freshness == Freshness.FRESH || freshness == Freshness.AGEING;
    }

    boolean trusted() {
        return matches() && !suspect && !blind();
    }

    boolean blind() {
        return objects && ticker.nanos() - judgedNanos > policy.blindLimitNanos();
    }

    /** What a person must do about the probes; null if nothing. */
    @Nullable
    String alarm() {
        if (freshness == Freshness.WRONG_REFERENCES) {
            return judge.referenceAdvice();
        }
        if (freshness == Freshness.STALE
                && !beam.sensed()
                && ticker.nanos() - matchedNanos > UNMATCHED_PERIODS * policy.probePeriodNanos()) {
            return "The probes do not match the model, and with no sensor the device cannot tell drift from an object."
                    + " Empty the beam, then send `recalibrate` or start with --recalibrate.";
        }
        return blind()
                ? "Objects have kept the probes out for longer than drift.blind_limit_s. Leave the beam empty between"
                        + " objects, and check that the sensor is not stuck."
                : null;
    }

    boolean watchesTruthTable() {
        return judge.watchesTruthTable();
    }

    float[] probeReadings() {
        return requireNonNull(reader).readings();
    }

    Freshness freshness() {
        return freshness;
    }

    float fieldCorrelation() {
        return fieldCorrelation;
    }

    float lightLevel() {
        return lightLevel;
    }

    long verdicts() {
        return verdicts;
    }
}
