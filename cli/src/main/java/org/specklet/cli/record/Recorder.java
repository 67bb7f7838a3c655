package org.specklet.cli.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.device.IdleStrategy;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.Feed;
import org.specklet.app.input.FileInputs;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputReader;
import org.specklet.app.input.InputSource;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Feeds;
import org.specklet.core.JobException;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.core.recording.Setup;
import org.tinylog.Logger;

/** Reads a plan for each input and appends the readings to a recording, as long as the light can be trusted. */
final class Recorder implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 3;

    private final Rig rig;
    private final @Nullable FileInputs rows;
    private final Input unknownObject;
    private final Feed feed;
    private final IdleStrategy rest;
    private final boolean realObjects;
    private final RecordingLight light;
    private final ExposurePlan plan;

    private @Nullable RecordingWriter writer;
    private @Nullable Setup written;
    private long seq;

    /**
     * @param source null if no file lists the objects
     * @param unknownObject whose label and group, where it has them, stand for those of every row
     * @param blank the setup to record under, before its light is known
     * @param survey whether to calibrate the empty beam, and follow it through drift
     */
    Recorder(
            Config config,
            Rig rig,
            @Nullable Supplier<InputReader> source,
            Input unknownObject,
            Setup blank,
            boolean survey) {
        Doorbell doorbell = new Doorbell();
        this.rig = rig;
        this.unknownObject = unknownObject;
        plan = blank.plan();
        rows = source == null ? null : new FileInputs(source, doorbell);
        feed = Feeds.of(config, rig, rows);
        rest = IdleStrategy.of(rig, doorbell);
        realObjects = !feed.inputs().patient();
        light = new RecordingLight(
                rig,
                feed.beam(),
                DriftPolicy.of(config),
                realObjects ? Operator.atTerminal() : Operator.SIMULATED,
                this::letObjectPass,
                blank,
                survey);
    }

    /** Starts the file, or goes on with {@code earlier}, in a new sitting if asked. */
    void open(Path file, @Nullable EarlierRecording earlier, boolean newSitting) {
        light.start(earlier == null ? null : earlier.setup());
        writer = earlier == null ? RecordingWriter.create(file, light.setup()) : RecordingWriter.append(file);
        written = earlier == null ? light.setup() : earlier.setup();
        seq = earlier == null ? 0 : earlier.lastSeq();
        if (earlier != null && newSitting) {
            begin(light.setup());
        }
    }

    private void begin(Setup setup) {
        requireNonNull(writer).begin(setup);
        written = setup;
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
                        "Waiting for object {} ({})", done + added + 1, requireNonNullElse(row.label(), "no label"));
            }
            add(row, read(row));
            added++;
        }
        return added;
    }

    private void add(Input row, float[] readings) {
        if (!light.setup().equals(written)) {
            begin(light.setup());
        }
        requireNonNull(writer)
                .add(new Cycle(
                        ++seq,
                        rig.ticker().epochMillis(),
                        row.pattern(),
                        unknownObject.label() == null ? row.label() : unknownObject.label(),
                        unknownObject.group() == null ? row.group() : unknownObject.group(),
                        readings,
                        light.inverseLightLevel(),
                        null,
                        null));
        if (realObjects) {
            writer.commit();
        } else {
            writer.flush();
        }
    }

    private @Nullable Input nextRow() {
        if (rows == null) {
            return unknownObject;
        }
        while (!rows.ended()) {
            Input row = null;
            if (realObjects) {
                row = rows.poll();
            } else if (light.ready()) {
                row = feed.inputs().poll();
            }
            if (row != null) {
                return row;
            }
            tend();
        }
        return null;
    }

    private float[] read(Input row) {
        float[] readings = new float[plan.readings()];
        boolean objects = rig.bench().spec().objectInBeam();
        for (int attempt = 1; ; attempt++) {
            while (realObjects ? !objectCame() : attempt > 1 && !light.ready()) {
                tend();
            }
            boolean lit = true;
            if (objects) {
                lit = rig.bench().readObject(plan, readings);
            } else {
                rig.bench().read(plan, row.pattern(), readings);
            }
            if (feed.beam().endCycle() && light.held() && (lit || light.proveAfterDark())) {
                light.used();
                return readings;
            }
            if (realObjects) {
                Logger.warn("That object moved, or came while the light was being checked. Pass it again.");
            } else if (objects || attempt == MAX_ATTEMPTS) {
                throw new JobException(
                        "The light or the object does not hold still for a cycle. Run `specklet check`.");
            }
        }
    }

    /** A timer that is always due would leave the light no turn. */
    private boolean objectCame() {
        light.renewIfDue();
        return feed.inputs().poll() != null;
    }

    private void tend() {
        if (!light.tend()) {
            rest.take(rows == null || realObjects ? InputSource.UNKNOWN : rows.nanosUntilDue());
        }
    }

    private void letObjectPass() {
        if (realObjects && feed.beam().sensed() && feed.inputs().poll() != null) {
            feed.beam().endCycle();
            Logger.warn("That object came while the light was being checked. Pass it again.");
        }
        rest.take(InputSource.UNKNOWN);
    }

    @Override
    public void close() {
        try (rows;
                RecordingWriter closing = writer) {
            light.darken();
        }
    }
}
