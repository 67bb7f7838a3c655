package org.specklet.benchmarks;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.specklet.adc.AdcDetector;
import org.specklet.adc.Mcp3x08;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.BenchParts;
import org.specklet.core.bench.BenchSettings;
import org.specklet.core.bench.Detector;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.gpio.LaserLine;
import org.specklet.gpio.LineModulator;
import org.specklet.gpio.ShiftRegisterChain;
import org.specklet.gpio.Trigger;
import org.specklet.gpio.TripLatch;

/** The real drivers, bench and classifier, on buses that play recorded light back. What is timed is then the controller alone. */
final class CannedBench {
    private static final int CHANNELS = 8;
    private static final long SCAN_NANOS = 192_000;
    private static final long MASK_NANOS = 22_000;

    private final Model model;
    private final List<Pattern> queries;
    private final Ticker ticker;
    private final Bench bench;
    private final Classifier classifier;
    private final float[] readings;
    private final byte[][] replies;
    private final LongConsumer onScan;
    private boolean lit;

    private int nextReply;
    private long triggeredNanos;

    /** {@code onScan} hears the time from each trigger to its scan. */
    CannedBench(Workload workload, Path folder, Ticker ticker, LongConsumer onScan) {
        this.model = workload.model();
        this.queries = Fixtures.queries(workload.cycles().length);
        this.ticker = ticker;
        this.onScan = onScan;
        replies = Arrays.stream(workload.cycles())
                .flatMap(cycle ->
                        IntStream.range(0, cycle.length / CHANNELS).mapToObj(exposure -> encode(cycle, exposure)))
                .toArray(byte[][]::new);
        Modulator modulator = new LineModulator(
                Fixtures.INPUTS,
                Levels.PHASE,
                new ShiftRegisterChain(
                        (sent, received, bytes, frames) -> ticker.sleepNanos(MASK_NANOS), Fixtures.INPUTS, null),
                new Trigger(high -> triggeredNanos = ticker.nanos(), 2000, ticker));
        Detector detector = new AdcDetector(
                List.of(new Mcp3x08(
                        Mcp3x08.Model.MCP3208,
                        (sent, received, bytes, frames) -> scan(received),
                        "a canned bus",
                        IntStream.range(0, CHANNELS).boxed().toList(),
                        1)),
                Map.of());
        Laser laser = new LaserLine(high -> lit = high, null, new TripLatch(folder.resolve("trip")), ticker);
        bench = new Bench(
                model.bench(),
                new BenchParts(modulator, detector, null, null, laser, ticker),
                new BenchSettings(100_000, 0, new float[0], new float[0], true));
        classifier = new Classifier(model.network());
        readings = new float[model.plan().readings()];
        bench.start();
        // A whole cycle shows the bench that its light responds. Its own test of that would read the wrong replies.
        classify(0, false);
    }

    private static byte[] encode(float[] cycle, int exposure) {
        ByteBuffer reply = ByteBuffer.allocate(3 * CHANNELS);
        for (int channel = 0; channel < CHANNELS; channel++) {
            reply.put((byte) 0).putShort((short) code(cycle[exposure * CHANNELS + channel]));
        }
        return reply.array();
    }

    /** What the ADC gives for a reading. */
    static int code(float reading) {
        return Math.max(0, Math.min(4000, Math.round(4096 * reading)));
    }

    private void scan(byte[] received) {
        if (lit) {
            onScan.accept(ticker.nanos() - triggeredNanos);
            System.arraycopy(replies[nextReply++ % replies.length], 0, received, 0, received.length);
        }
        ticker.sleepNanos(SCAN_NANOS);
    }

    /** One whole classification, from the first mask to the decision. */
    Classification classify(int query, boolean stopWhenSure) {
        nextReply = query * model.plan().stages().size();
        if (!stopWhenSure) {
            bench.read(model.plan(), queries.get(query), readings);
            return classifier.classify(readings, 1);
        }
        int count = bench.readInput(model.plan(), queries.get(query), readings, classifier.begin(1));
        return classifier.finish(readings, count);
    }
}
