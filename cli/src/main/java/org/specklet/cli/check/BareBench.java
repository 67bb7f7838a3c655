package org.specklet.cli.check;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.app.rig.Rig;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.Ticker;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.memories.ModeSelection;

/** The drivers without the bench's safeguards on the light, which would refuse the very faults that are looked for. */
final class BareBench {
    private static final int MAX_CHANNELS = 256;
    private static final int DARK_FRAMES = 8;

    private final Rig rig;
    private final int[] channels;
    private final float[] raw;
    private final float[] dark;

    BareBench(Rig rig) {
        this.rig = rig;
        raw = new float[spec().modes()];
        // Even steps could line up with a camera's rows.
        channels = raw.length <= MAX_CHANNELS
                ? Spread.over(raw.length, MAX_CHANNELS)
                : ModeSelection.atRandom(raw.length, MAX_CHANNELS, 1);
        dark = new float[channels.length];
    }

    BenchSpec spec() {
        return rig.bench().spec();
    }

    boolean isCamera() {
        return spec().frameWidth() > 0;
    }

    Ticker ticker() {
        return rig.ticker();
    }

    /** The mode behind each reading. */
    int[] channels() {
        return channels;
    }

    float[] dark() {
        return dark;
    }

    /** Shares of full scale, with the dark level still in them. */
    float[] scan() {
        rig.detector().read(raw);
        return Rows.pick(raw, channels);
    }

    /** Measures the dark level, then turns the laser on. */
    void light() {
        for (int frame = 0; frame < DARK_FRAMES; frame++) {
            Rows.addScaled(scan(), 1f / DARK_FRAMES, dark);
        }
        rig.bench().start();
    }

    /** Random patterns, none of them dark. */
    List<Pattern> patterns(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Pattern unlit = Pattern.generate(spec().inputs(), input -> -1);
        return Stream.generate(() -> Pattern.random(spec().inputs(), random))
                .filter(pattern -> !pattern.equals(unlit))
                .limit(count)
                .toList();
    }

    /** The light for each pattern, read after the wait that {@code waitNanos} gives for its index. */
    float[][] show(List<Pattern> patterns, IntToLongFunction waitNanos) {
        Modulator modulator = rig.modulator();
        float[][] frames = new float[patterns.size()][];
        for (int from = 0, count; from < frames.length; from += count) {
            count = Math.min(modulator.capacity(), frames.length - from);
            byte[][] fields = new byte[count][spec().inputs()];
            for (int entry = 0; entry < count; entry++) {
                spec().fields(null, patterns.get(from + entry), fields[entry]);
            }
            modulator.load(fields, count);
            for (int entry = 0; entry < count; entry++) {
                rig.bench().keepLit();
                modulator.show(entry);
                ticker().sleepNanos(waitNanos.applyAsLong(from + entry));
                frames[from + entry] = lessDark(scan());
                modulator.confirm();
            }
            modulator.finish();
        }
        return frames;
    }

    /** Scans of the light while one pattern stays on the modulator. */
    float[][] hold(Pattern pattern, int scans, long stepNanos) {
        show(List.of(pattern), index -> 0);
        float[][] frames = new float[scans][];
        for (int scan = 0; scan < scans; scan++) {
            ticker().sleepNanos(stepNanos);
            frames[scan] = lessDark(scan());
        }
        return frames;
    }

    /** Takes the dark level off a scan, which counts only if the laser was safe. */
    private float[] lessDark(float[] scan) {
        rig.laser().requireSafe();
        Rows.addScaled(dark, -1, scan);
        return scan;
    }

    /** The root mean square difference between frame {@code i} and frame {@code i + gap}, for every {@code step}-th from {@code first}. */
    static double difference(float[][] frames, int first, int step, int gap) {
        return Math.sqrt(IntStream.iterate(first, i -> i + gap < frames.length, i -> i + step)
                .mapToDouble(i -> meanSquare(frames[i], frames[i + gap]))
                .average()
                .orElse(0));
    }

    static double meanSquare(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (a[i] - b[i]) * (a[i] - b[i]))
                .average()
                .orElseThrow();
    }
}
