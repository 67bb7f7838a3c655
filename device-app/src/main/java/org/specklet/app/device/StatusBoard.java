package org.specklet.app.device;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.app.drift.BenchAccess;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.drift.ModelSupervisor;
import org.specklet.core.model.DriftLimits;
import org.specklet.core.model.Model;
import org.tinylog.Logger;

/** Where the bench thread posts its status, and from which any thread takes a snapshot of the whole device. */
final class StatusBoard {
    private static final Path TEMPERATURE_MILLICELSIUS = Path.of("/sys/class/thermal/thermal_zone0/temp");

    private final BenchAccess bench;
    private final DriftPolicy policy;
    private final ResultSink sink;
    private final Statistics statistics;
    private volatile BenchStatus posted;

    StatusBoard(DeviceParts parts, Statistics statistics, Model first) {
        this.bench = parts.bench();
        this.policy = parts.policy();
        this.sink = parts.outlets().sink();
        this.statistics = statistics;
        posted = new BenchStatus(DeviceState.STARTING, null, first, 0, Float.NaN, Float.NaN);
    }

    /** On the bench thread. Allocates only when something has changed, and logs each new alarm. */
    void post(DeviceState state, @Nullable String found, ModelSupervisor supervisor, LightWatch light) {
        boolean measured = light.usable() && !light.blind() && !Float.isNaN(light.fieldCorrelation());
        float fieldCorrelation = measured ? light.fieldCorrelation() : Float.NaN;
        float lightLevel = measured ? light.lightLevel() : Float.NaN;
        BenchStatus last = posted;
        // What goes wrong during a stop, such as the laser going out, comes of the stop itself.
        String alarm = state == DeviceState.STOPPED ? last.alarm() : found;
        boolean sameAlarm = Objects.equals(alarm, last.alarm());
        if (sameAlarm
                && state == last.state()
                && supervisor.model().equals(last.model())
                && Float.compare(fieldCorrelation, last.fieldCorrelation()) == 0
                && Float.compare(lightLevel, last.lightLevel()) == 0) {
            return;
        }
        posted = new BenchStatus(state, alarm, supervisor.model(), supervisor.heals(), fieldCorrelation, lightLevel);
        if (sameAlarm) {
            return;
        }
        if (alarm != null) {
            Logger.error("Alarm: {}", alarm);
        } else {
            Logger.info("The alarm has cleared");
        }
    }

    Model model() {
        return posted.model();
    }

    DeviceSnapshot snapshot() {
        BenchStatus status = bench.optics().unattended() ? posted.hung() : posted;
        Statistics.Summary results = statistics.summary(bench.ticker().nanos());
        Health health = new Health(
                status.state(),
                status.model().id(),
                results.results(),
                results.rejects(),
                bench.beam().missedTriggers(),
                status.heals(),
                results.ratePerSecond(),
                results.p50Millis(),
                results.p99Millis(),
                results.maxMillis(),
                status.fieldCorrelation(),
                status.lightLevel(),
                temperatureCelsius(),
                sink.depth(),
                status.alarm() != null ? status.alarm() : sink.alarm());
        DriftPolicy own = policy.forModel(status.model(), bench.beam().sensed());
        DriftLimits limits = new DriftLimits(own.healBelow(), own.withholdBelow());
        return new DeviceSnapshot(
                health, status.model(), limits, results.latest(), results.sinceLatest(), results.recent());
    }

    private static @Nullable Float temperatureCelsius() {
        try {
            return Float.parseFloat(Files.readString(TEMPERATURE_MILLICELSIUS)) / 1000;
        } catch (IOException | NumberFormatException noSensor) {
            return null;
        }
    }
}
