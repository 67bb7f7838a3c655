package org.specklet.app.drift;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.LiveOptics;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Probes;

/**
 * Decides whether the light can be trusted, from what the {@link LaserKeeper} and the {@link DriftWatch} find, and
 * passes news between the two. The bench thread owns it.
 */
public final class LightWatch {
    private static final long DOZE_NANOS = 30_000_000_000L;

    private final LiveOptics bench;
    private final Beam beam;
    private final DriftPolicy policy;
    private final LaserKeeper laser;
    private final DriftWatch drift;
    private boolean comparators;

    public LightWatch(LiveOptics bench, Ticker ticker, Beam beam, DriftPolicy policy) {
        this.bench = bench;
        this.beam = beam;
        this.policy = policy;
        laser = new LaserKeeper(bench, ticker, policy.darkPeriodNanos());
        drift = new DriftWatch(bench, ticker, beam, policy);
    }

    /** Watches for a model from now on. One that has no probes is stale. */
    void watch(Model model, Healers healers) {
        drift.watch(model.probes(), new SpeckleJudge(bench, policy.forModel(model, beam.sensed()), model, healers));
        comparators = model.plan().readsComparators();
    }

    public void watch(@Nullable Probes probes) {
        drift.watch(probes, new SpeckleJudge(bench, policy));
    }

    /** Hears that the probes now watched have just matched. */
    void vouch(Probes.Match match) {
        drift.vouch(match);
    }

    /** Does one short piece of work, if any is due, and says whether it did. */
    public boolean tend() {
        if (laser.resting()) {
            return false;
        }
        long stamp = beam.stamp();
        try {
            laser.keepLit();
            return stamp != Beam.OCCUPIED && check(stamp);
        } catch (BenchFault cause) {
            // An object that came in the meantime explains a dark probe.
            if (cause.reason() != Reason.NO_LIGHT || beam.stamp() == stamp) {
                fail(cause);
            }
            return true;
        }
    }

    private boolean check(long stamp) {
        if (laser.lightIfDue()) {
            drift.noteNewDarkLevel();
            return true;
        }
        DriftWatch.Work work = drift.tend(stamp);
        if (work == DriftWatch.Work.WANTS_DARK_LEVEL) {
            laser.renewDarkNow();
        }
        if (work == DriftWatch.Work.JUDGED || work == DriftWatch.Work.WANTS_DARK_LEVEL || !drift.hasProbes()) {
            laser.clearFault();
        }
        return work != DriftWatch.Work.NONE;
    }

    /** Whether the light is still as at the last probes. Asked after an input's cycle; if not, the probes are due. */
    public boolean confirm() {
        return drift.confirm();
    }

    /** Hears of a sum inside its noise margin, the first sign of drift in a truth table. True if the probes are now due. */
    public boolean reportMarginal() {
        if (drift.watchesTruthTable()) {
            drift.probeNow();
        }
        return drift.watchesTruthTable();
    }

    /** Hears of a fault in an input's cycle. The probes then show whether the bench or only that input was at fault. */
    public void report(BenchFault cause) {
        switch (cause.reason()) {
            case LASER_TRIPPED -> fail(cause);
            case SATURATED, NO_LIGHT -> drift.probeNow();
            default -> laser.renewDarkNow();
        }
    }

    private void fail(BenchFault cause) {
        laser.fail(cause);
        drift.doubt();
    }

    /** Turns the laser off. The next {@link #tend} lights it and probes again. */
    public void darken() {
        laser.darken();
        drift.doubt();
    }

    /** Keeps the laser off until the next probes, while only a person can help. */
    void doze() {
        laser.doze(Math.max(policy.probePeriodNanos(), DOZE_NANOS));
        drift.doubt();
    }

    void wake() {
        laser.wake();
    }

    public boolean dozing() {
        return laser.dozing();
    }

    /** Whether the bench is lit and sound. */
    public boolean usable() {
        return laser.usable();
    }

    /** Whether it is usable, with no check under way. */
    public boolean settled() {
        return usable() && !laser.darkDue() && !drift.probesDue();
    }

    /** Whether the model's labels can be trusted now. */
    public boolean trusted() {
        return usable() && drift.trusted();
    }

    /** Whether the probes have failed or been kept out, as against a check that is merely under way. */
    public boolean distrusted() {
        return blind() || freshness() == Freshness.STALE || freshness() == Freshness.WRONG_REFERENCES;
    }

    /** What a person must do about the light; null if nothing. */
    public @Nullable String alarm() {
        BenchFault fault = fault();
        return fault != null ? fault.getMessage() : drift.alarm();
    }

    /** The factor that brings a reading back to the light that the model was made in. */
    public float inverseLightLevel() {
        return comparators || !(lightLevel() > 0) ? 1 : 1 / lightLevel();
    }

    /** Rises each time the bench fails, a failed retry included. */
    public long failures() {
        return laser.failures();
    }

    /** Rises each time {@link #freshness} is found anew. */
    long verdicts() {
        return drift.verdicts();
    }

    public @Nullable BenchFault fault() {
        return laser.fault();
    }

    public Freshness freshness() {
        return drift.freshness();
    }

    /** Whether objects have kept the probes out for too long. */
    public boolean blind() {
        return drift.blind();
    }

    /**
     * Takes the empty beam's latest error off an object's readings, if the watched model asks for that. With no sensor
     * an object may have stood in the probes, so the model's own serve instead.
     */
    public void correct(Model model, float[] readings, int from, int to) {
        ObjectKnowledge objects = model.recipe().objects();
        if (objects != null && beam.sensed()) {
            objects.correction().apply(readings, from, to, drift.probeReadings(), inverseLightLevel());
        } else if (objects != null) {
            objects.correction()
                    .apply(readings, from, to, requireNonNull(model.probes()).readings(), 1);
        }
    }

    /** Has the probes read again, after a cycle that gave no light. */
    public void probeNow() {
        drift.probeNow();
    }

    /** NaN until the probes have been read. */
    public float fieldCorrelation() {
        return drift.fieldCorrelation();
    }

    /** The light at the last probes, as a multiple of the light that the model was made in. */
    public float lightLevel() {
        return drift.lightLevel();
    }
}
