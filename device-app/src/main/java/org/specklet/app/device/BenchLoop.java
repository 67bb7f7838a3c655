package org.specklet.app.device;

import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.drift.ModelSupervisor;
import org.specklet.app.input.Feed;
import org.specklet.app.input.Input;
import org.specklet.app.rig.Rig;
import org.specklet.core.Reason;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;

/**
 * Turns inputs into classified slots, and gives the gaps between them to the light's watch and the caretaker. The bench
 * thread owns it. In steady state a step allocates nothing, and it never waits on a disk or a network.
 */
final class BenchLoop {
    /** An input is shown again if the light changed around it, but not for ever. */
    private static final int MAX_ATTEMPTS = 3;

    private final Bench bench;
    private final Ticker ticker;
    private final Feed feed;
    private final Queue<Input> requests;
    private final LightWatch light;
    private final ModelSupervisor caretaker;
    private final OutputPins outputs;
    private final ResultRing ring;
    private final boolean objects;

    private Model model;
    private Classifier classifier;
    private @Nullable Input pending;
    private boolean pendingIsPatient;
    private int attempts;
    private long takenNanos;
    private long failuresAnswered;
    private long results;
    private boolean masksLoaded;

    BenchLoop(
            Rig rig,
            Feed feed,
            Queue<Input> requests,
            LightWatch light,
            ModelSupervisor caretaker,
            OutputPins outputs,
            ResultRing ring) {
        this.bench = rig.bench();
        this.ticker = rig.ticker();
        this.feed = feed;
        this.requests = requests;
        this.light = light;
        this.caretaker = caretaker;
        this.outputs = outputs;
        this.ring = ring;
        this.objects = bench.spec().objectInBeam();
        model = caretaker.model();
        classifier = new Classifier(model.network());
        outputs.follow(model);
    }

    /** Does what is due, with at most one input, and says whether anything was. */
    boolean step() {
        outputs.tick();
        // An object does not wait for the probes; a pattern can.
        boolean worked = objects && classifyNext();
        if (light.tend()) {
            masksLoaded = false;
            return true;
        }
        if (caretaker.tend()) {
            worked = true;
            masksLoaded = false;
            followCaretaker();
        } else if (objects && !masksLoaded && light.usable()) {
            bench.prepare(model.plan());
            masksLoaded = true;
        }
        return (!objects && classifyNext()) || worked;
    }

    private void followCaretaker() {
        if (!model.equals(caretaker.model())) {
            model = caretaker.model();
            classifier = new Classifier(model.network());
            outputs.follow(model);
            ring.refit(model);
        }
    }

    long results() {
        return results;
    }

    boolean ended() {
        return pending == null && requests.isEmpty() && feed.inputs().ended();
    }

    /** Whether an input waits for its turn. */
    boolean holdsInput() {
        return pending != null;
    }

    /** While paused, inputs that cannot wait go by unseen. */
    void skipLiveInput() {
        if (!feed.inputs().patient() && feed.inputs().poll() != null) {
            feed.beam().endCycle();
        }
    }

    private boolean classifyNext() {
        if (ring.size() == ring.capacity()) {
            return false;
        }
        Input input = pending != null ? (ready(pendingIsPatient) ? pending : null) : take();
        if (input == null) {
            return false;
        }
        Slot slot = ring.claim(model);
        pending = read(input, slot) ? null : input;
        pendingIsPatient |= input.reply() != null;
        if (pending == null) {
            decide(slot);
            failuresAnswered = light.failures();
            results++;
            ring.publish();
        }
        return true;
    }

    private @Nullable Input take() {
        // A request waits for healing only when it would otherwise get no label.
        pendingIsPatient = !light.trusted() && light.fault() == null;
        Input input = ready(pendingIsPatient) ? requests.poll() : null;
        if (input == null) {
            pendingIsPatient = feed.inputs().patient();
            input = ready(pendingIsPatient) ? feed.inputs().poll() : null;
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
        return patient ? light.settled() && !caretaker.worthWaitingFor() : objects || light.settled();
    }

    /** Fills the slot's readings, or why there are none. False if the input must be shown again. */
    private boolean read(Input input, Slot slot) {
        slot.input = input;
        slot.read = false;
        BenchFault fault = light.fault();
        try {
            if (light.usable()) {
                bench.read(model.plan(), input.pattern(), slot.readings);
                slot.read = true;
                if (light.trusted() && !classify(slot) && ++attempts < MAX_ATTEMPTS) {
                    return false;
                }
            }
        } catch (BenchFault cause) {
            light.report(cause);
            fault = cause;
        }
        slot.withheld = fault != null ? fault.reason() : Doubts.reason(light);
        slot.detail = fault != null ? fault.getMessage() : Doubts.detail(light, caretaker);
        return true;
    }

    /** False if the light has just come into doubt. */
    private boolean classify(Slot slot) {
        slot.classification.copyFrom(classifier.classify(slot.readings, light.lightScale()));
        return light.confirm() && !(slot.classification.reason() == Reason.NOISE_MARGIN && light.reportMarginal());
    }

    private void decide(Slot slot) {
        if (!feed.beam().endCycle() && slot.withheld == null) {
            slot.withheld = Reason.OBJECT_MOVED;
            slot.detail =
                    "The object did not stay, alone, for all masks. Slow the objects down, or use fewer exposures.";
        }
        slot.lightScale = light.lightScale();

        outputs.show(slot.withheld == null ? slot.classification : null);
        slot.epochMillis = ticker.epochMillis();
        slot.finishedNanos = ticker.nanos();
        slot.latencyNanos = slot.finishedNanos - takenNanos;
    }
}
