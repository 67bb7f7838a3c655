package org.specklet.cli.record;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.drift.Freshness;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.input.Beam;
import org.specklet.app.rig.Rig;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Probes;
import org.specklet.core.recording.EmptyBeam;
import org.specklet.core.recording.Setup;

/**
 * Knows the setup that a cycle read now belongs under, and whether the light still matches it. With a survey, drift
 * leads to a new setup. Without, it ends the recording.
 */
final class RecordingLight {
    private static final int MAX_STALE_SURVEYS = 3;

    private final Rig rig;
    private final Beam beam;
    private final DriftPolicy policy;
    private final LightWatch watch;
    private final Operator operator;
    private final Runnable letObjectPass;
    private final Optics emptyBeam;
    private final @Nullable BeamSurvey survey;

    /** Probes that a faint object stood in would pass for the empty beam, so with no sensor a survey shows none. */
    private final boolean unprobed;

    private Setup setup;
    private long surveyedNanos;
    private long surveyCostNanos;
    private boolean used;
    private int staleSurveys;

    RecordingLight(
            Rig rig,
            Beam beam,
            DriftPolicy policy,
            Operator operator,
            Runnable letObjectPass,
            Setup blank,
            boolean surveyed) {
        this.rig = rig;
        this.beam = beam;
        this.policy = policy;
        this.operator = operator;
        this.letObjectPass = letObjectPass;
        setup = blank;
        watch = new LightWatch(rig.bench(), rig.ticker(), beam, policy);
        emptyBeam = new EmptyBeamOptics(rig.bench(), beam, letObjectPass);
        survey = surveyed ? new BeamSurvey(emptyBeam, blank.plan()) : null;
        unprobed = surveyed && !beam.sensed();
    }

    /** Lights the bench, and returns once cycles may be read. With no survey, an earlier setup must still hold. */
    void start(@Nullable Setup earlier) {
        if (survey == null && earlier != null) {
            setup = earlier;
            watch.watch(earlier.probes());
            settle();
        } else {
            rig.bench().start();
            measure(0);
        }
    }

    private void measure(double fieldCorrelation) {
        long startNanos = rig.ticker().nanos();
        if (!beam.sensed()) {
            operator.ask("Take everything out of the beam");
        }
        EmptyBeam surveyed = survey == null ? null : survey.take(fieldCorrelation);
        setup = setup.withLight(Probes.capture(emptyBeam, setup.plan()), surveyed);
        watch.watch(unprobed ? null : setup.probes());
        settle();
        if (!beam.sensed()) {
            operator.ask("Let the objects come");
        }
        surveyedNanos = rig.ticker().nanos();
        surveyCostNanos = surveyedNanos - startNanos;
        used = false;
        staleSurveys = !unprobed && stale() ? staleSurveys + 1 : 0;
    }

    private void settle() {
        while (!watch.settled()) {
            if (!check()) {
                letObjectPass.run();
            }
        }
    }

    /** Does one piece of work, if any is due, and says whether it did. */
    boolean tend() {
        return renewIfDue() || check();
    }

    private boolean check() {
        boolean worked = watch.tend();
        BenchFault fault = watch.fault();
        if (fault != null) {
            throw fault;
        }
        if (survey == null && stale()) {
            throw new JobException("The speckle no longer matches the start of this recording, so more cycles would"
                    + " spoil it. What it holds is kept; record the rest to a new file.");
        }
        return worked;
    }

    private boolean stale() {
        return watch.freshness() == Freshness.STALE || watch.blind();
    }

    /** Surveys the empty beam again if it has drifted, and says whether it did. */
    boolean renewIfDue() {
        if (!surveyDue()) {
            return false;
        }
        if (staleSurveys >= MAX_STALE_SURVEYS) {
            throw new JobException("The speckle drifts faster than it can be calibrated. Steady the bench, and run"
                    + " the same command again: what the recording holds is kept.");
        }
        measure(unprobed || watch.blind() ? 0 : watch.fieldCorrelation());
        return true;
    }

    private boolean surveyDue() {
        if (survey == null) {
            return false;
        }
        long ageNanos = rig.ticker().nanos() - surveyedNanos;
        if (unprobed) {
            return used && ageNanos > policy.blindLimitNanos();
        }
        // On a slow bench each survey is a little out of date as it ends, and specimens must still get their turn.
        boolean mayRepeat = used || ageNanos > surveyCostNanos;
        return watch.settled() && (stale() || (mayRepeat && survey.outdated(watch.fieldCorrelation())));
    }

    /** Hears that a cycle was read under the present setup. */
    void used() {
        used = true;
    }

    /** Whether an input that can wait need wait no longer. */
    boolean ready() {
        return watch.settled() && (unprobed || watch.trusted()) && !surveyDue();
    }

    /** Whether the cycle just read can be trusted. */
    boolean held() {
        return unprobed ? watch.usable() : watch.trusted() && watch.confirm();
    }

    /** After a cycle with no light: whether the empty beam reads as before, so that the object was opaque. */
    boolean proveAfterDark() {
        if (!beam.sensed()) {
            operator.ask("No light came through. Take everything out of the beam");
        }
        Probes probes = requireNonNull(setup.probes());
        float[] live = new float[probes.readings().length];
        emptyBeam.read(probes.plan(), null, live);
        if (!beam.sensed()) {
            operator.ask("Let the objects come");
        }
        return probes.fieldCorrelation(live) >= policy.withholdBelow();
    }

    Setup setup() {
        return setup;
    }

    float inverseLightLevel() {
        return watch.inverseLightLevel();
    }

    void darken() {
        watch.darken();
    }
}
