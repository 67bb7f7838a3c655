package org.specklet.core.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.Reason;
import org.specklet.core.pattern.Pattern;

/**
 * A laser, a modulator and a detector, with their timing. It hands out readings only while the light can be trusted.
 * One thread owns it; only {@link #stop} may come from another.
 */
public final class Bench implements LiveOptics {
    /** A reading can miss a DMD's exposure by a pause of the JVM, which must not end a long calibration. */
    private static final int TRIES = 3;

    private final BenchSpec spec;
    private final BenchParts parts;
    private final BenchSettings settings;
    private final Illumination illumination;
    private final Sequencer sequencer;
    private final Photometer photometer;
    private final SelfTest selfTest;
    private final Plausibility plausibility;
    private final Tally tally = new Tally();
    private volatile boolean started;
    private int failedTries;

    public Bench(BenchSpec spec, BenchParts parts, BenchSettings settings) {
        this.spec = spec;
        this.parts = parts;
        this.settings = settings;
        this.illumination = new Illumination(parts, settings);
        this.sequencer = new Sequencer(spec, parts, illumination, settings.settleNanos());
        this.photometer = new Photometer(parts, settings.gains());
        this.selfTest = new SelfTest(spec, parts, sequencer, photometer);
        this.plausibility = new Plausibility(spec);
    }

    @Override
    public void start() {
        stop();
        distrust();
        parts.ticker().sleepNanos(settings.laserSettleNanos());
        long darkStartNanos = parts.ticker().nanos();
        int scans = photometer.measureDark();
        illumination.light((parts.ticker().nanos() - darkStartNanos) / scans);
        started = true;
    }

    /** Turns the laser off. Never throws. */
    public void stop() {
        started = false;
        parts.laser().off();
    }

    /** After a fault, this also has the modulator set up anew. */
    @Override
    public void rest() {
        stop();
        sequencer.rest();
    }

    @Override
    public void keep(List<ExposurePlan> plans) {
        sequencer.keep(plans.stream().flatMap(plan -> plan.stages().stream()).toList(), selfTest.patterns());
    }

    @Override
    public void keepLit() {
        illumination.keepLit();
    }

    @Override
    public boolean unattended() {
        return parts.laser().lapsed();
    }

    @Override
    public BenchSpec spec() {
        return spec;
    }

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {
        if (patterns.isEmpty()) {
            return;
        }
        requireStarted();
        float[] readings = new float[spec.modes()];
        tally.reset();
        plausibility.begin();
        try {
            for (int from = 0; from < patterns.size(); ) {
                from += exposeSequence(patterns, from, readings, sink);
            }
            requireSoundLight();
        } catch (RuntimeException e) {
            distrust();
            throw e;
        }
    }

    /** Returns the number of patterns that reached the sink. */
    private int exposeSequence(List<Pattern> patterns, int from, float[] readings, FrameSink sink) {
        int count = Math.min(sequencer.capacity(false), patterns.size() - from);
        for (int entry = 0; entry < count; entry++) {
            sequencer.put(entry, null, patterns.get(from + entry));
        }
        sequencer.begin(count);
        for (int entry = 0; entry < count; entry++) {
            try {
                sequencer.show(entry);
                scan(entry);
                failedTries = 0;
            } catch (BenchFault fault) {
                if (fault.reason() != Reason.MODULATOR_FAULT || ++failedTries >= TRIES) {
                    throw fault;
                }
                sequencer.forget();
                return entry;
            }
            for (int mode = 0; mode < readings.length; mode++) {
                readings[mode] = photometer.reading(mode);
                tally.add(photometer.light(mode), photometer.clipped(mode));
            }
            sink.accept(from + entry, readings);
        }
        sequencer.finish();
        return count;
    }

    private void scan(int entry) {
        photometer.scan();
        sequencer.confirm();
        parts.laser().requireSafe();
        plausibility.observe(sequencer.fields(entry), photometer);
    }

    @Override
    public void read(ExposurePlan plan, @Nullable Pattern input, float[] readings) {
        read(plan, spec.objectInBeam() ? null : input, readings, false, null);
    }

    @Override
    public int readInput(ExposurePlan plan, @Nullable Pattern input, float[] readings, EarlyStop stop) {
        return read(plan, spec.objectInBeam() ? null : input, readings, spec.objectInBeam(), stop);
    }

    /** Whether {@link #readInput} may cut a cycle short. */
    public boolean stopsEarly() {
        return settings.stopWhenSure() && parts.modulator().canStopEarly();
    }

    private int read(
            ExposurePlan plan,
            @Nullable Pattern shown,
            float[] readings,
            boolean mayBeOpaque,
            @Nullable EarlyStop stop) {
        requireStarted();
        if (shown != null && !parts.modulator().showsAnyPattern()) {
            throw new InputException("This modulator only steps through preloaded frames, so it cannot show an input."
                    + " Use it with objects in the beam, or use a modulator that the controller can load.");
        }
        try {
            int count = runCycle(plan, shown, readings, stop);
            if (mayBeOpaque && tally.isDim(photometer, spec.modes())) {
                return OPAQUE;
            }
            requireSoundLight();
            if (plausibility.stoodStill() || plausibility.wentDark()) {
                // The bench is sound now, but a fault that has passed may have spoilt those readings.
                count = runCycle(plan, shown, readings, stop);
                requireSoundLight();
            }
            return count;
        } catch (RuntimeException e) {
            distrust();
            throw e;
        }
    }

    @Override
    public boolean readObject(ExposurePlan plan, float[] readings) {
        return read(plan, null, readings, true, null) != OPAQUE;
    }

    public boolean showsAnyPattern() {
        return parts.modulator().showsAnyPattern();
    }

    @Override
    public void prepare(ExposurePlan plan) {
        List<Stage> stages = plan.stages();
        int count = Math.min(sequencer.capacity(false), stages.size());
        for (int entry = 0; entry < count; entry++) {
            sequencer.put(entry, null, stages.get(entry).mask());
        }
        try {
            sequencer.begin(count);
        } catch (BenchFault fault) {
            // The cycle will meet the same fault, and report it.
            distrust();
        }
    }

    /** Gives the number of readings. */
    private int runCycle(ExposurePlan plan, @Nullable Pattern input, float[] readings, @Nullable EarlyStop stop) {
        List<Stage> stages = plan.stages();
        boolean routed = stages.get(0).routed();
        int capacity = sequencer.capacity(routed);
        boolean mayStop = !routed && stopsEarly();
        int next = 0;
        if (stop != null) {
            stop.restart();
        }
        tally.reset();
        plausibility.begin();
        for (int from = 0; from < stages.size(); from += capacity) {
            int count = Math.min(capacity, stages.size() - from);
            for (int entry = 0; entry < count; entry++) {
                sequencer.put(entry, input, stages.get(from + entry).mask());
            }
            if (routed) {
                sequencer.beginRouted(stages, from, count);
            } else {
                sequencer.begin(count);
            }
            for (int entry = 0; entry < count; entry++) {
                sequencer.show(entry);
                next = routed
                        ? readSelector(readings, next)
                        : readModes(plan, stages.get(from + entry).modes(), entry, readings, next);
                if (stop != null
                        && mayStop
                        && from + entry + 1 < stages.size()
                        && looksSound()
                        && stop.isEnough(readings, next)) {
                    sequencer.finish();
                    return next;
                }
            }
            sequencer.finish();
        }
        return next;
    }

    /** A few readings may clip or be dim by chance, so such a cycle reads on until all of it can be judged. */
    private boolean looksSound() {
        return !tally.isSaturated() && !tally.isDim(photometer, spec.modes());
    }

    private int readSelector(float[] readings, int at) {
        float share = photometer.scanSelector();
        sequencer.confirm();
        parts.laser().requireSafe();
        readings[at] = photometer.selectorReading(share);
        tally.add(photometer.selectorLight(share), Photometer.isClipped(share));
        return at + 1;
    }

    /** Comparators cannot tell a blocked beam from a 0, so the ADC on their photodiodes watches the light. */
    private int readModes(ExposurePlan plan, int[] modes, int entry, float[] readings, int at) {
        if (plan.readsComparators()) {
            for (int i = 0; i < modes.length; i++) {
                readings[at + i] = photometer.isAbove(modes[i]) ? 1 : 0;
            }
            scan(entry);
            for (int i = 0; i < plan.references().size(); i++) {
                photometer.requireInRange(plan.references().get(i));
                int mode = plan.references().get(i).photodiode();
                tally.add(photometer.light(mode), photometer.clipped(mode));
            }
        } else {
            scan(entry);
            for (int i = 0; i < modes.length; i++) {
                readings[at + i] = photometer.reading(modes[i]);
                tally.add(photometer.light(modes[i]), photometer.clipped(modes[i]));
            }
        }
        return at + modes.length;
    }

    private void requireSoundLight() {
        tally.requireUnsaturated();
        boolean canTest = parts.modulator().showsAnyPattern();
        if (plausibility.wentDark() || !(plausibility.sawLight() || tally.isLit(photometer))) {
            selfTest.requireLight();
        }
        if (plausibility.stoodStill() || (canTest && plausibility.isUnproven())) {
            selfTest.requireResponse();
            plausibility.trust();
        }
    }

    private void distrust() {
        failedTries = 0;
        sequencer.forget();
        plausibility.distrust();
    }

    private void requireStarted() {
        illumination.keepLit();
        if (!started) {
            throw new BenchFault(Reason.NO_LIGHT, "The laser is off, because the bench is stopped.");
        }
    }

    public BenchSettings settings() {
        return settings;
    }

    /** The share of full scale that a mode reads with the laser off. */
    public float darkLevel(int mode) {
        return photometer.darkLevel(mode);
    }

    @Override
    public float saturationLevel(int mode) {
        return photometer.saturationLevel(mode);
    }

    @Override
    public List<Integer> comparatorPhotodiodes() {
        return parts.comparators() == null ? List.of() : parts.comparators().photodiodes();
    }

    @Override
    public float volts(int mode, float reading) {
        return photometer.share(mode, reading) * settings.fullScaleVolts()[mode];
    }
}
