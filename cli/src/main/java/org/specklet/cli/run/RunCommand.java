package org.specklet.cli.run;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.device.Device;
import org.specklet.app.device.DeviceState;
import org.specklet.app.device.Health;
import org.specklet.app.input.InputReader;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.InputRows;
import org.specklet.cli.common.OutputKind;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Classifies inputs on the bench, publishes each result, and heals drift.",
        footer = {"%nExample:", "  specklet run --config bench.toml --model digits.model --inputs test.csv --print"})
public final class RunCommand implements Runnable {
    @Mixin
    private ConfigOptions options;

    @Option(names = "--model", paramLabel = "FILE", description = "The model. By default device.model.")
    private @Nullable Path modelFile;

    @Option(
            names = "--inputs",
            paramLabel = "FILE",
            description =
                    "Patterns to classify, - for standard input, or the pictures of simulated objects. Without it, inputs come as objects or commands.")
    private @Nullable Path inputs;

    @Option(names = "--count", paramLabel = "N", description = "Stop after this many results.")
    private long count = Long.MAX_VALUE;

    @Option(names = "--print", description = "Write each result to standard output, once it is safe in the outbox.")
    private boolean print;

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description = "Keep the readings, and every model used, for `replay`.")
    private @Nullable Path recording;

    @Option(names = "--recalibrate", description = "Heal first, drift or not. The beam must be empty.")
    private boolean recalibrate;

    @Override
    public void run() {
        if (count < 1) {
            throw new InputException("--count must be 1 or more.");
        }
        Config config = options.load();
        BenchSpec bench = Rig.spec(config);
        Path source = modelFile != null ? modelFile : config.find(DeviceKeys.MODEL);
        if (source == null) {
            throw config.error(DeviceKeys.MODEL, "is missing. Set it, or name the model with --model.");
        }
        Model model = Model.load(source);
        Session.requireUsable(config, bench, model, source.toString());
        if (inputs != null && bench.objectInBeam() && !config.simulated()) {
            throw new InputException(config.source() + ": this bench takes objects in its beam. Leave out --inputs.");
        }
        if (recording != null) {
            OutputKind.RECORDING.requireWritable(recording);
        }
        Supplier<InputReader> rows = inputs == null ? null : InputRows.checked(inputs, null, bench, model);
        try (Session session = Benches.session(config)) {
            Device device = session.open(
                    model,
                    rows == null ? null : session.read(rows),
                    recording,
                    print ? ResultPrinter::print : results -> {});
            Logger.info(
                    "{} runs model {} on a {} bench{}",
                    device.deviceId(),
                    device.model().id(),
                    config.simulated() ? "simulated" : "real",
                    rows != null ? "" : bench.objectInBeam() ? ", and waits for objects" : ", and waits for commands");
            if (rows != null
                    && device.health().state() == DeviceState.PAUSED
                    && !(config.has(MqttKeys.BROKER)
                            && config.get(MqttKeys.COMMANDS).contains(MqttKeys.Verb.RESUME))) {
                throw new JobException("The device is paused, and this config lets no command resume it.");
            }
            CompletableFuture<Boolean> recalibrated = recalibrate
                    ? device.recalibrate().handle(RunCommand::logRecalibration)
                    : CompletableFuture.completedFuture(true);
            session.run(device, count);
            Health health = device.health();
            Logger.info("Stopped after {} results, {} of them with no label", health.results(), health.rejects());
            if (!recalibrated.join()) {
                throw new JobException("--recalibrate did not take effect. The log above says why.");
            }
        }
    }

    /** The device runs on after a refusal, so that a remote command can still reach it. */
    private static boolean logRecalibration(@Nullable String done, @Nullable Throwable failure) {
        if (failure == null) {
            Logger.info("{}", done);
        } else {
            Logger.error(
                    "--recalibrate: {}",
                    Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
        }
        return failure == null;
    }
}
