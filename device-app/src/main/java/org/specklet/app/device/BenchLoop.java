package org.specklet.app.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.app.drift.Freshness;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.drift.ModelSupervisor;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputSource;
import org.specklet.core.JobException;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.LiveOptics;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;

/**
 * Turns inputs into classified slots, and gives the gaps between them to the light's watch and the model's supervisor.
 * The bench thread owns it. In steady state a step allocates nothing, and it never waits on a disk or a network.
 */
final class BenchLoop {
    /** An input is shown again if the light changed around it, but not for ever. */
    private static final int MAX_ATTEMPTS = 3;

    private final LiveOptics bench;
    private final Ticker ticker;
    private final Beam beam;
    private final InputSource inputs;
    private final Mailbox mailbox;
    private final LightWatch light;
    private final ModelSupervisor supervisor;
    private final Outputs outputs;
    private final ResultRing ring;
    private final RejectAlarm rejects;
    private final boolean objects;
    private Model model;
    private InputClassifier classifier;
    private @Nullable Input pending;
    private boolean pendingIsPatient;
    /** The slot of an object that let no light through, until the probes tell an opaque object from a fault. */
    private @Nullable Slot dark;

    private int attempts;
    private long takenNanos;
    private long failuresAnswered;
    private long results;
    private boolean masksLoaded;

    BenchLoop(DeviceParts parts, Mailbox mailbox, LightWatch light, ModelSupervisor supervisor, ResultRing ring) {
        this.bench = parts.bench().optics();
        this.ticker = parts.bench().ticker();
        this.beam = parts.bench().beam();
        this.inputs = parts.inputs();
        this.outputs = parts.outputs();
        this.mailbox = mailbox;
        this.light = light;
        this.supervisor = supervisor;
        this.ring = ring;
        rejects = new RejectAlarm(ticker.nanos());
        objects = bench.spec().objectInBeam();
        model = supervisor.model();
        classifier = new InputClassifier(model, light);
        follow();
    }

    /** Does what is due, with at most one input, and says whether anything was. */
    boolean step() {
        // An object does not wait for the probes; a pattern can.
        boolean worked = objects && classifyNext();
        if (light.tend()) {
            masksLoaded = false;
            return true;
        }
        if (supervisor.tend()) {
            worked = true;
            masksLoaded = false;
            followSupervisor();
        } else if (objects && !masksLoaded && light.usable()) {
            bench.prepare(model.plan());
            masksLoaded = true;
        }
        return (!objects && classifyNext()) || worked;
    }

    private void followSupervisor() {
        if (!model.equals(supervisor.model())) {
            stopWaitingForProbes();
            model = supervisor.model();
            classifier = new InputClassifier(model, light);
            follow();
            ring.refit(model);
        }
    }

    /** Readies the outputs for the model, and has a DMD keep the frames that will be shown over and over. */
    private void follow() {
        outputs.follow(model);
        Probes probes = model.probes();
        List<ExposurePlan> recurring = new ArrayList<>();
        if (probes != null) {
            recurring.add(probes.plan());
        }
        if (objects) {
            recurring.add(model.plan());
        }
        bench.keep(recurring);
    }

    boolean canLabel() {
        return light.trusted() && !supervisor.misfit() && !ring.full();
    }

    /** What a person must do about the bench or the model; null if the device can manage alone. */
    @Nullable
    String alarm() {
        String known = knownTrouble();
        return known != null ? known : rejects.alarm();
    }

    private @Nullable String knownTrouble() {
        String alarm = light.alarm();
        return alarm != null ? alarm : supervisor.alarm();
    }

    long results() {
        return results;
    }

    boolean ended() {
        return pending == null && dark == null && !mailbox.hasPatterns() && inputs.ended();
    }

    /** What {@link InputSource#nanosUntilDue} gives, with the input that waits for its turn counted in. */
    long nanosUntilDue() {
        return pending != null ? 0 : inputs.nanosUntilDue();
    }

    /** While the bench is halted, commands are refused and inputs that cannot wait go by unseen. */
    void turnAway(String why) {
        refuseCommands(why);
        if (!inputs.patient() && inputs.poll() != null) {
            beam.endCycle();
        }
    }

    void refuseCommands(String why) {
        if (pending != null && pending.reply() != null) {
            pending.reply().completeExceptionally(new JobException(why));
            pending = null;
        }
        mailbox.refusePatterns(why);
    }

    private boolean classifyNext() {
        if (dark != null) {
            return awaitProbes(dark);
        }
        Input input = ring.full() ? null : nextInput();
        if (input == null) {
            return false;
        }
        Slot slot = ring.claim(model);
        pending = read(input, slot) ? null : input;
        pendingIsPatient |= input.reply() != null;
        if (pending == null) {
            endCycle(slot);
        }
        if (pending == null && dark == null) {
            publish(slot);
        }
        return true;
    }

    /** The next object cannot wait, and ends the wait for the last. */
    private boolean awaitProbes(Slot slot) {
        boolean known = light.settled() || !light.usable();
        if (!known && (inputs.patient() || inputs.nanosUntilDue() != 0)) {
            return false;
        }
        endDark(slot, known && light.trusted());
        return true;
    }

    /** Gives an object that let no light through its result now, with no label. */
    void stopWaitingForProbes() {
        if (dark != null) {
            endDark(dark, false);
        }
    }

    private void endDark(Slot slot, boolean opaque) {
        dark = null;
        if (slot.withheld == null && opaque) {
            classifier.followLight();
            classify(slot);
        } else if (slot.withheld == null) {
            slot.withhold(Reason.NO_LIGHT, "No light came through, and the empty beam has not read normally since.");
        }
        publish(slot);
    }

    private @Nullable Input nextInput() {
        if (pending != null) {
            return ready(pendingIsPatient) ? pending : null;
        }
        // A command waits for healing only when it would otherwise get no label.
        pendingIsPatient = !light.trusted() && light.fault() == null;
        Input input = ready(pendingIsPatient) ? mailbox.nextPattern() : null;
        if (input == null) {
            pendingIsPatient = inputs.patient();
            input = ready(pendingIsPatient) ? inputs.poll() : null;
        }
        attempts = 0;
        takenNanos = ticker.nanos();
        return input;
    }

    private boolean ready(boolean patient) {
        if (light.dozing()) {
            return true;
        }
        if (light.fault() != null) {
            // One waiting input for each failed retry, so that a short fault does not eat a whole file.
            return !patient || light.failures() > failuresAnswered;
        }
        return patient ? light.settled() && !supervisor.worthWaitingFor() : objects || light.settled();
    }

    /** Fills the slot's readings, or why there are none. False if the input must be shown again. */
    private boolean read(Input input, Slot slot) {
        slot.input = input;
        slot.count = 0;
        slot.withhold(null, null);
        try {
            if (light.usable()) {
                int count = bench.readInput(model.plan(), input.pattern(), slot.readings, classifier);
                slot.count = count == LiveOptics.OPAQUE ? slot.readings.length : count;
                if (count == LiveOptics.OPAQUE && light.trusted()) {
                    light.probeNow();
                    dark = slot;
                } else if (light.trusted() && !classify(slot) && ++attempts < MAX_ATTEMPTS) {
                    return false;
                }
            }
        } catch (BenchFault cause) {
            light.report(cause);
            slot.withhold(cause.reason(), cause.getMessage());
            return true;
        }
        if (!light.trusted()) {
            withholdForLight(slot);
        }
        return true;
    }

    /** False if the light has just come into doubt. */
    private boolean classify(Slot slot) {
        slot.classification.copyFrom(classifier.finish(slot.readings, slot.count));
        return light.confirm() && !(slot.classification.reason() == Reason.NOISE_MARGIN && light.reportMarginal());
    }

    private void withholdForLight(Slot slot) {
        BenchFault fault = light.fault();
        if (fault != null) {
            slot.withhold(fault.reason(), fault.getMessage());
            return;
        }
        slot.withhold(
                light.freshness() == Freshness.WRONG_REFERENCES ? Reason.COMPARATOR_REFERENCE : Reason.DRIFT,
                Objects.requireNonNullElse(knownTrouble(), passingDoubt()));
    }

    private String passingDoubt() {
        if (light.freshness() != Freshness.STALE) {
            return "The light is being checked against the model's probes, which needs an empty beam.";
        }
        return beam.sensed()
                ? "The speckle has drifted, and the device is healing."
                : "The probes do not match. The speckle has drifted, or an object stood in the beam between cycles.";
    }

    private void endCycle(Slot slot) {
        if (!beam.endCycle() && slot.withheld == null) {
            slot.withhold(
                    Reason.OBJECT_MOVED,
                    "The object did not stay, alone, for all masks. Slow the objects down, or use fewer exposures.");
        }
    }

    private void publish(Slot slot) {
        if (slot.withheld == null) {
            supervisor.observe(slot.classification, slot.readings);
            if (model.recipe().awaitsLiveObjects()) {
                slot.withhold(
                        Reason.DRIFT,
                        "The medium is new to the model, and the first clear objects complete its calibration.");
            } else if (supervisor.misfit()) {
                slot.withhold(Reason.MODEL_MISFIT, supervisor.alarm());
            }
        }
        slot.inverseLightLevel = light.inverseLightLevel();
        slot.fired.clear();
        outputs.show(slot.withheld == null ? slot.classification : null, takenNanos, slot.fired);
        slot.epochMillis = ticker.epochMillis();
        slot.finishedNanos = ticker.nanos();
        slot.latencyNanos = slot.finishedNanos - takenNanos;
        if (knownTrouble() == null) {
            Reason reason = slot.withheld != null ? slot.withheld : slot.classification.reason();
            boolean healing = light.freshness() == Freshness.STALE
                    || light.freshness() == Freshness.UNCHECKED
                    || model.recipe().awaitsLiveObjects();
            rejects.add(reason, healing, slot.finishedNanos);
        }
        failuresAnswered = light.failures();
        results++;
        ring.publish();
    }
}
