package org.specklet.simulator;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.Ticker;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;

/**
 * The light between the modulator and the detectors. The bench's thread shows and samples; any thread may change the
 * laser, the object and the drift.
 */
public final class SimulatedOptics {
    private static final double FLICKER_RADIANS_PER_NANO = 2 * Math.PI * 100 / 1e9;
    private static final double WANDER_NANOS = 60e9;
    private static final long WANDER_STEP_NANOS = 100_000_000;
    /** Drift is applied in steps of this much lost correlation, which no probe can resolve. */
    private static final double DRIFT_STEP = 2e-4;
    /** After this many time constants, less of the old pattern is left than a 16-bit ADC can see. */
    private static final int SETTLED = 12;

    private static final float SHOT_SHARE = 0.1f;
    private static final float READ_SHARE = 0.1f;
    private static final float FLOOD = 2;

    private final Scatterer scatterer;
    private final OpticsSettings settings;
    private final Ticker ticker;
    private final Faults faults;
    private final SplittableRandom random;
    private final SplittableRandom landings;
    private final float scale;
    private final float[] darkLevels;
    private final boolean[] deadInputs;
    private final float[] shown;
    private final float[] passed;
    private final float[] target;
    private final float[] previous;

    private volatile long changedNanos;
    private volatile boolean laserLit;
    private volatile double laserPower = 1;
    private volatile @Nullable Pattern object;
    private volatile @Nullable PlacedObject placed;
    private volatile double driftPerNano;
    private final DoubleAdder pendingDrift = new DoubleAdder();
    private final AtomicInteger changes = new AtomicInteger();

    private @Nullable FieldSource source;
    private int seenChanges;
    private boolean targetKnown;
    private long shownNanos;
    private long sampledNanos = Long.MIN_VALUE;
    private long wanderNanos;
    private long driftNanos;
    private double wander;
    private float remainder;
    private float brightness;
    private float background;

    /** {@code seed} fixes the drift and the detectors' offsets; {@code noiseSeed} fixes the noise. */
    public SimulatedOptics(
            Medium medium,
            int modes,
            OpticsSettings settings,
            long seed,
            long noiseSeed,
            Ticker ticker,
            Faults faults) {
        this.scatterer = new Scatterer(medium, modes, seed);
        this.settings = settings;
        this.ticker = ticker;
        this.faults = faults;
        this.random = new SplittableRandom(noiseSeed);
        this.landings = new SplittableRandom(~noiseSeed);
        this.scale = (float) (settings.meanLevel() / Math.max(Double.MIN_NORMAL, scatterer.meanIntensity()));
        this.shown = new float[medium.inputs()];
        this.passed = new float[shown.length];
        this.deadInputs = new boolean[shown.length];
        settings.deadInputs().forEach(input -> deadInputs[input] = true);
        this.target = new float[modes];
        this.previous = new float[modes];
        this.darkLevels = new float[modes];
        SplittableRandom offsets = new SplittableRandom(~seed);
        for (int mode = 0; mode < modes; mode++) {
            darkLevels[mode] = (float) (settings.darkLevel() * offsets.nextDouble(0.5, 1.5));
        }
        this.shownNanos = ticker.nanos();
        this.wanderNanos = shownNanos;
        this.driftNanos = shownNanos;
    }

    public int inputs() {
        return shown.length;
    }

    public int modes() {
        return target.length;
    }

    /** The modulator's fields from now on. */
    public void show(byte[] fields) {
        long now = ticker.nanos();
        if (now != shownNanos) {
            // Light that nobody sampled is not worth computing: it is the flash between two patterns.
            float left = remainderAt(now);
            for (int mode = 0; targetKnown && mode < target.length; mode++) {
                previous[mode] = target[mode] + left * (previous[mode] - target[mode]);
            }
            shownNanos = now;
        }
        for (int input = 0; input < shown.length; input++) {
            shown[input] = fields[input];
        }
        targetKnown = false;
    }

    /** Takes the fields from {@code cells} from now on, in place of {@link #show}. They bring their own lag. */
    public void follow(FieldSource cells) {
        source = cells;
    }

    /** One reading, as a share of full scale, neither clipped nor quantised. */
    public float sample(int mode) {
        advance();
        return noisy(settledLight(mode) + background) + darkLevels[mode];
    }

    public void sampleAll(float[] shares) {
        advance();
        for (int mode = 0; mode < target.length; mode++) {
            shares[mode] = noisy(settledLight(mode) + background) + darkLevels[mode];
        }
    }

    /** The laser light in a mode, before any detector. */
    public float light(int mode) {
        advance();
        return settledLight(mode);
    }

    /** What one more photodiode reads when this much laser light falls on it. */
    public float detect(float light) {
        advance();
        return noisy(light + background) + (float) settings.darkLevel();
    }

    public OpticsSettings settings() {
        return settings;
    }

    private float settledLight(int mode) {
        return brightness * (target[mode] + remainder * (previous[mode] - target[mode]));
    }

    private float noisy(float light) {
        float mean = (float) settings.meanLevel();
        float variance = light * (light + SHOT_SHARE * mean) + READ_SHARE * READ_SHARE * mean * mean;
        return light + (float) (settings.noise() * Math.sqrt(variance) * random.nextGaussian());
    }

    private void advance() {
        long now = ticker.nanos();
        int changeCount = changes.get();
        if (now == sampledNanos && targetKnown && changeCount == seenChanges) {
            return;
        }
        targetKnown &= changeCount == seenChanges;
        seenChanges = changeCount;
        sampledNanos = now;
        drift(now);
        wander(now);
        if (source != null) {
            source.fieldsAt(now, shown);
            targetKnown = false;
        }
        if (!targetKnown) {
            Pattern blocking = object;
            for (int input = 0; input < shown.length; input++) {
                passed[input] = (blocking == null || blocking.get(input) > 0) && !deadInputs[input] ? shown[input] : 0;
            }
            PlacedObject inBeam = placed;
            scatterer.cover(inBeam == null ? null : inBeam.at(now));
            scatterer.intensities(passed, target);
            targetKnown = true;
        }
        remainder = source == null ? remainderAt(now) : 0;
        boolean lit = laserLit && !faults.active(Fault.BEAM_BLOCKED);
        brightness = lit ? (float) (scale * laserPower * (1 + wander)) : 0;
        double pulse = settings.flicker() == 0 ? 0 : settings.flicker() * Math.sin(now * FLICKER_RADIANS_PER_NANO);
        background = (float) (settings.ambientLevel() * (1 + pulse)) + (faults.active(Fault.SATURATION) ? FLOOD : 0);
    }

    private float remainderAt(long now) {
        long elapsed = now - shownNanos;
        return elapsed >= SETTLED * settings.responseNanos()
                ? 0
                : (float) Math.exp(-(double) elapsed / settings.responseNanos());
    }

    private void wander(long now) {
        if (now - wanderNanos >= WANDER_STEP_NANOS) {
            double kept = Math.exp((wanderNanos - now) / WANDER_NANOS);
            wander = kept * wander + Math.sqrt(1 - kept * kept) * settings.powerWander() * random.nextGaussian();
            wanderNanos = now;
        }
    }

    private void drift(long now) {
        double gradual = (now - driftNanos) * driftPerNano;
        if (gradual >= DRIFT_STEP || pendingDrift.sum() > 0) {
            scatterer.decorrelate(Math.exp(-gradual - pendingDrift.sumThenReset()));
            targetKnown = false;
            driftNanos = now;
        } else if (driftPerNano == 0) {
            driftNanos = now;
        }
    }

    /** When the pattern, the laser, the object or the medium last changed. */
    public long changedAtNanos() {
        return Math.max(shownNanos, changedNanos);
    }

    private void changed() {
        changedNanos = ticker.nanos();
        changes.incrementAndGet();
    }

    void lightLaser(boolean lit) {
        laserLit = lit;
        changed();
    }

    boolean laserLit() {
        return laserLit;
    }

    void scaleLaserPower(double factor) {
        laserPower = factor;
        changed();
    }

    /** Call before any light is read, so that the empty beam and objects meet the same medium. */
    public void expectObjects() {
        scatterer.factors();
    }

    void placeObject(@Nullable Pattern pattern) {
        boolean onTheCells =
                settings.objects().jitterCells() == 0 && settings.objects().speedCellsPerSecond() == 0;
        object = onTheCells ? pattern : null;
        place(onTheCells || pattern == null ? null : ObjectField.ofPattern(pattern, side()));
    }

    void placePicture(Picture picture) {
        object = null;
        place(ObjectField.ofPicture(picture, settings.objects()));
    }

    private synchronized void place(@Nullable ObjectField field) {
        placed = field == null ? null : new PlacedObject(field, side(), settings.objects(), landings, ticker.nanos());
        changed();
    }

    private int side() {
        return (int) Math.ceil(Math.sqrt(shown.length));
    }

    void decorrelate(double fieldCorrelation) {
        pendingDrift.add(-Math.log(Math.max(fieldCorrelation, Double.MIN_NORMAL)));
        changed();
    }

    void driftTo90PercentIn(double minutes) {
        driftPerNano = minutes > 0 ? -Math.log(0.9) / (minutes * 60e9) : 0;
    }
}
