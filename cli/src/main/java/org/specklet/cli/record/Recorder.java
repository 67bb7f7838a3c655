package org.specklet.cli.record;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.device.IdleStrategy;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.drift.Freshness;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.Feed;
import org.specklet.app.input.FileInputs;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputSource;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Feeds;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.SampleSource;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.core.recording.Setup;
import org.specklet.trainer.MethodHealers;
import org.tinylog.Logger;

/** Reads a plan for each input and appends the readings to a recording, as long as the light can be trusted. */
final class Recorder implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 3;

    private final Config config;
    private final Rig rig;
    private final @Nullable FileInputs rows;
    private final Input unknownObject;
    private final Feed feed;
    private final LightWatch light;
    private final IdleStrategy rest;
    private final boolean realObjects;

    private @Nullable RecordingWriter writer;
    private @Nullable ExposurePlan plan;
    private long seq;

    /** Without {@code source}, every object gets the label and group of {@code unknownObject}. */
    Recorder(Config config, Rig rig, @Nullable Supplier<SampleSource> source, Input unknownObject) {
        Doorbell doorbell = new Doorbell();
        this.config = config;
        this.rig = rig;
        this.unknownObject = unknownObject;
        rows = source == null ? null : new FileInputs(source, doorbell);
        feed = Feeds.of(config, rig, rows);
        light = new LightWatch(rig, feed.beam(), DriftPolicy.of(config), new MethodHealers());
        rest = IdleStrategy.of(rig, doorbell);
        realObjects = !feed.inputs().patient();
    }

    /** Starts the file, or goes on with {@code earlier}, in a new sitting if asked. */
    void open(Path file, ExposurePlan plan, @Nullable EarlierRecording earlier, boolean newSitting) {
        this.plan = plan;
        Setup setup = earlier != null
                ? earlier.setup()
                : new Setup(
                        config.get(DeviceKeys.ID),
                        config.simulated(),
                        rig.bench().spec(),
                        plan,
                        captureProbes(plan),
                        null);
        light.watch(setup.probes());
        while (!light.trusted()) {
            tend();
        }
        writer = earlier == null ? RecordingWriter.create(file, setup) : RecordingWriter.append(file);
        seq = earlier == null ? 0 : earlier.lastSeq();
        if (earlier != null && newSitting) {
            writer.begin(setup);
        }
    }

    private Probes captureProbes(ExposurePlan plan) {
        if (realObjects) {
            Logger.info("Keep the beam empty for a moment");
        }
        rig.bench().start();
        while (true) {
            long stamp = feed.beam().stamp();
            if (stamp != Beam.OCCUPIED) {
                Probes probes = Probes.capture(rig.bench(), plan);
                if (feed.beam().stamp() == stamp) {
                    return probes;
                }
            }
            letObjectPass();
            rest.take(InputSource.UNKNOWN);
        }
    }

    /** Records until the rows end or {@code done} has risen to {@code count}, and gives how many cycles it added. */
    long record(long done, long count) {
        long added = 0;
        while (done + added < count) {
            Input row = nextRow();
            if (row == null) {
                break;
            }
            if (realObjects) {
                Logger.info(
                        "Waiting for object {} ({})",
                        done + added + 1,
                        Objects.requireNonNullElse(row.label(), "no label"));
            }
            float[] readings = read(row);
            requireNonNull(writer)
                    .add(new Cycle(
                            ++seq,
                            rig.ticker().epochMillis(),
                            row.pattern(),
                            row.label(),
                            row.group(),
                            readings,
                            light.lightScale(),
                            null,
                            null));
            if (realObjects) {
                writer.commit();
            } else {
                writer.flush();
            }
            added++;
        }
        return added;
    }

    private @Nullable Input nextRow() {
        if (rows == null) {
            return unknownObject;
        }
        while (!rows.ended()) {
            Input row = realObjects
                    ? rows.poll()
                    : light.settled() && light.trusted() ? feed.inputs().poll() : null;
            if (row != null) {
                return row;
            }
            tend();
        }
        return null;
    }

    private float[] read(Input row) {
        float[] readings = new float[requireNonNull(plan).readings()];
        for (int attempt = 1; ; attempt++) {
            while (realObjects ? feed.inputs().poll() == null : attempt > 1 && !light.settled()) {
                tend();
            }
            rig.bench().read(plan, row.pattern(), readings);
            if (feed.beam().endCycle() && light.trusted() && light.confirm()) {
                return readings;
            }
            if (realObjects) {
                Logger.warn("That object moved, or came while the light was being checked. Pass it again.");
            } else if (rig.bench().spec().objectInBeam() || attempt == MAX_ATTEMPTS) {
                throw new JobException(
                        "The light or the object does not hold still for a cycle. Run `specklet check`.");
            }
        }
    }

    private void tend() {
        boolean worked = light.tend();
        BenchFault fault = light.fault();
        if (fault != null) {
            throw fault;
        }
        if (light.freshness() == Freshness.STALE || light.blind()) {
            throw new JobException("The speckle no longer matches the start of this recording, so more cycles would"
                    + " spoil it. What it holds is kept; record the rest to a new file.");
        }
        if (!worked) {
            if (writer == null) {
                letObjectPass();
            }
            rest.take(rows == null || realObjects ? InputSource.UNKNOWN : rows.nanosUntilDue());
        }
    }

    private void letObjectPass() {
        if (realObjects && feed.inputs().poll() != null) {
            feed.beam().endCycle();
        }
    }

    @Override
    public void close() {
        try (rows;
                RecordingWriter closing = writer) {
            light.darken();
        }
    }
}
