package org.specklet.app.drift;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.rig.Rig;
import org.specklet.core.Reason;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.Laser;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.tinylog.Logger;

/**
 * Decides whether the light can be trusted. It lights the laser, keeps it off through faults, renews the dark level and
 * probes for drift. The bench thread owns it; any thread may read its findings.
 */
public final class LightWatch {
    private static final long RETRY_NANOS = 1_000_000_000L;
    private static final long DOZE_NANOS = 30_000_000_000L;
    private static final long IDLE_GUARD_NANOS = 100_000_000L;

    /** Checks wait this many times their own length, so that they leave the bench to the inputs. */
    private static final int REST_FACTOR = 9;

    /** With objects, probes go in short slices, so that a trigger never waits long. */
    private static final int OBJECT_SLICE_STAGES = 2;

    /** A step in the light may be the room's lamps, so it is believed only after a new dark level. */
    private static final float LIGHT_STEP = 0.1f;

    /** Below this field correlation, the voltages that a model asks for are out of date themselves. */
    private static final float SAME_SPECKLE = 0.995f;

    private final Bench bench;
    private final Laser laser;
    private final Ticker ticker;
    private final Beam beam;
    private final DriftPolicy policy;
    private final Healers healers;
    private final boolean objects;

    private @Nullable ProbeReader reader;
    private @Nullable BenchTrial truthTable;
    private @Nullable Model model;
    private boolean comparators;

    private boolean lit;
    private boolean darkIsNew;
    private boolean suspect;
    private boolean dozing;
    private long failures;
    private long probesDone;
    private long retryNanos;
    private long darkDueNanos;
    private long probeDueNanos;
    private long guardDueNanos;
    private long probedNanos;
    private long probeCostNanos;

    private volatile @Nullable BenchFault fault;
    private volatile Freshness freshness = Freshness.UNCHECKED;
    private volatile float fieldCorrelation = 1;
    private volatile float lightLevel = 1;
    private volatile boolean blind;
    private volatile List<ComparatorReference> misset = List.of();

    public LightWatch(Rig rig, Beam beam, DriftPolicy policy, Healers healers) {
        this.healers = healers;
        this.bench = rig.bench();
        this.laser = rig.laser();
        this.ticker = rig.ticker();
        this.beam = beam;
        this.policy = policy;
        this.objects = bench.spec().objectInBeam();
        this.probedNanos = ticker.nanos();
    }

    /** Watches for a model from now on. One that has no probes is stale. */
    public void watch(Model model) {
        watch(model.probes());
        this.model = model;
        truthTable = BenchTrial.isTruthTable(model) ? new BenchTrial(model) : null;
        comparators = model.plan().readsComparators();
    }

    public void watch(@Nullable Probes probes) {
        reader = probes == null
                ? null
                : new ProbeReader(bench, probes, objects ? OBJECT_SLICE_STAGES : Integer.MAX_VALUE);
        freshness = probes == null ? Freshness.STALE : Freshness.UNCHECKED;
        probeDueNanos = ticker.nanos();
    }

    /** Hears that the model now watched has just passed on the bench. Objects cannot wait for its first probes. */
    public void vouch(float triedLightLevel) {
        if (objects) {
            freshness = Freshness.FRESH;
            suspect = false;
            probedNanos = ticker.nanos();
        }
        lightLevel = triedLightLevel;
    }

    /** Does one short piece of work, if any is due, and says whether it did. */
    public boolean tend() {
        long now = ticker.nanos();
        blind = beam != Beam.EMPTY && now - probedNanos > policy.blindLimitNanos();
        if (!lit && (fault != null || dozing) && now - retryNanos < 0) {
            return false;
        }
        long stamp = beam.stamp();
        try {
            if (lit) {
                laser.requireSafe();
            }
            return stamp != Beam.OCCUPIED && check(now, stamp);
        } catch (BenchFault cause) {
            // An object that came in the meantime explains a dark probe.
            if (cause.reason() != Reason.NO_LIGHT || beam.stamp() == stamp) {
                fail(cause);
            }
            return true;
        }
    }

    private boolean check(long now, long stamp) {
        if (!lit || now - darkDueNanos >= 0) {
            dozing = false;
            bench.start();
            lit = true;
            darkIsNew = true;
            darkDueNanos = now + policy.darkPeriodNanos();
            probeNow();
        } else if (reader == null) {
            setFault(null);
            return false;
        } else if (now - probeDueNanos >= 0) {
            reader.readSlice();
            probeCostNanos += ticker.nanos() - now;
            if (beam.stamp() == stamp && reader.acceptSlice()) {
                judge(reader);
            }
        } else if (objects && policy.guard() && beam.sensed() && now - guardDueNanos >= 0) {
            if (!reader.guardHolds() && beam.stamp() == stamp) {
                doubt();
            }
            guardDueNanos = now + Math.max(IDLE_GUARD_NANOS, REST_FACTOR * (ticker.nanos() - now));
        } else {
            return false;
        }
        return true;
    }

    private void judge(ProbeReader probes) {
        long started = ticker.nanos();
        float correlation = probes.fieldCorrelation();
        float ratio = probes.lightLevel();
        Freshness found = freshness(correlation, ratio);
        long now = ticker.nanos();
        boolean worse = found != Freshness.FRESH && found != freshness;
        boolean secondLook = darkIsNew;
        darkIsNew = false;
        setFault(null);
        if (found != Freshness.FRESH && !beam.sensed()) {
            // With no sensor, only a match shows that the beam was empty.
            probeDueNanos = now + Math.max(IDLE_GUARD_NANOS, REST_FACTOR * probeCostNanos);
        } else if (!secondLook && (worse || Math.abs(ratio / lightLevel - 1) > LIGHT_STEP)) {
            suspect |= found != Freshness.AGEING;
            darkDueNanos = now;
        } else {
            probes.learnGuardNoise();
            freshness = found;
            fieldCorrelation = correlation;
            lightLevel = ratio;
            suspect = false;
            blind = false;
            probedNanos = now;
            probesDone++;
            probeDueNanos = now + Math.max(policy.probePeriodNanos(), REST_FACTOR * (probeCostNanos + now - started));
        }
        probeCostNanos = 0;
    }

    private Freshness freshness(float correlation, float ratio) {
        if (!(correlation >= policy.withholdBelow() && ratio > 0)) {
            return Freshness.STALE;
        }
        if (truthTable != null && truthTable.failure(bench, ratio) != null) {
            boolean sameLight = correlation > SAME_SPECKLE && Math.abs(ratio - 1) < LIGHT_STEP;
            misset = sameLight && model != null ? healers.missetReferences(model, bench) : List.of();
            return misset.isEmpty() ? Freshness.STALE : Freshness.WRONG_REFERENCES;
        }
        return correlation < policy.healBelow() ? Freshness.AGEING : Freshness.FRESH;
    }

    /** Whether the light is still as at the last probes. Asked after an input's cycle; if not, the probes are due. */
    public boolean confirm() {
        if (objects || !policy.guard() || reader == null || reader.guardHolds()) {
            return true;
        }
        doubt();
        return false;
    }

    /** Hears of a sum inside its noise margin, the first sign of drift in a truth table. True if the probes are now due. */
    public boolean reportMarginal() {
        if (truthTable != null) {
            probeNow();
        }
        return truthTable != null;
    }

    /** Hears of a fault in an input's cycle. The probes then show whether the bench or only that input was at fault. */
    public void report(BenchFault cause) {
        if (cause.reason() == Reason.LASER_TRIPPED) {
            fail(cause);
        } else if (cause.reason() == Reason.SATURATED || cause.reason() == Reason.NO_LIGHT) {
            probeNow();
        } else {
            darkDueNanos = ticker.nanos();
        }
    }

    private void doubt() {
        suspect = true;
        probeNow();
    }

    private void probeNow() {
        probeDueNanos = ticker.nanos();
        if (reader != null) {
            reader.restart();
        }
    }

    private void fail(BenchFault cause) {
        darken();
        setFault(cause);
        failures++;
        retryNanos = ticker.nanos() + RETRY_NANOS;
    }

    private void setFault(@Nullable BenchFault cause) {
        BenchFault before = fault;
        if (cause != null && (before == null || before.reason() != cause.reason())) {
            Logger.error("The laser is off: {}", cause.getMessage());
        } else if (cause == null && before != null) {
            Logger.info("The fault has cleared");
        }
        fault = cause;
    }

    /** Turns the laser off. The next {@link #tend} lights it and probes again. */
    public void darken() {
        bench.stop();
        lit = false;
        suspect = true;
    }

    /** Keeps the laser off until the next probes, while only a person can help. */
    public void doze() {
        darken();
        dozing = true;
        retryNanos = ticker.nanos() + Math.max(policy.probePeriodNanos(), DOZE_NANOS);
    }

    public void wake() {
        dozing = false;
    }

    public boolean dozing() {
        return dozing;
    }

    /** Whether the bench is lit and sound, with no check under way. */
    public boolean settled() {
        long now = ticker.nanos();
        return usable() && now - darkDueNanos < 0 && (reader == null || now - probeDueNanos < 0);
    }

    public boolean usable() {
        return lit && fault == null;
    }

    /** Whether the model's labels can be trusted now. */
    public boolean trusted() {
        return usable() && !suspect && !blind && (freshness == Freshness.FRESH || freshness == Freshness.AGEING);
    }

    /** The factor that brings a reading back to the light that the model was made in. */
    public float lightScale() {
        return comparators || !(lightLevel > 0) ? 1 : 1 / lightLevel;
    }

    /** Rises each time the bench fails, a failed retry included. */
    public long failures() {
        return failures;
    }

    /** Rises each time {@link #freshness} is found anew. */
    public long probesDone() {
        return probesDone;
    }

    public @Nullable BenchFault fault() {
        return fault;
    }

    public Freshness freshness() {
        return freshness;
    }

    /** Whether objects have kept the probes out for too long. */
    public boolean blind() {
        return blind;
    }

    /** The comparators that need another voltage, while that is the {@link #freshness}. */
    public List<ComparatorReference> misset() {
        return misset;
    }

    public float fieldCorrelation() {
        return fieldCorrelation;
    }

    public float lightLevel() {
        return lightLevel;
    }
}
