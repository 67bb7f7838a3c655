package org.specklet.cli.run;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.device.Device;
import org.specklet.app.device.DeviceState;
import org.specklet.app.device.Health;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputReader;
import org.specklet.app.input.InputSource;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.rig.Rig;
import org.specklet.app.rig.SimulatorKeys;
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
    /** The most rows of simulator.inputs that are held in memory. */
    private static final int MAX_ROUND = 10_000;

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
        Config config = paced(options.load());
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
        Path rowsFile = inputs != null ? inputs : config.find(SimulatorKeys.INPUTS);
        Supplier<InputReader> rows = rowsFile == null ? null : InputRows.checked(rowsFile, null, bench, model);
        try (Session session = Benches.session(config)) {
            Device device = session.open(
                    model,
                    rows == null ? null : source(config, session, rows),
                    recording,
                    print ? ResultPrinter::print : results -> {});
            Logger.info(
                    "{} runs model {} on a {} bench{}",
                    device.deviceId(),
                    device.model().id(),
                    config.simulated() ? "simulated" : "real",
                    rows != null ? "" : bench.objectInBeam() ? ", and waits for objects" : ", and waits for commands");
            if (inputs != null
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

    /** Inputs that never end come at the pace of the wall clock, or they would flood the broker. */
    private Config paced(Config config) {
        return inputs == null && config.has(SimulatorKeys.INPUTS)
                ? config.withDefault(SimulatorKeys.REALTIME, true)
                : config;
    }

    private InputSource source(Config config, Session session, Supplier<InputReader> rows) {
        if (inputs != null) {
            return session.read(rows);
        }
        try (InputReader reader = rows.get()) {
            List<Input> round = Stream.generate(reader::next)
                    .limit(MAX_ROUND)
                    .takeWhile(Objects::nonNull)
                    .collect(Collectors.toCollection(ArrayList::new));
            if (round.isEmpty()) {
                throw config.error(SimulatorKeys.INPUTS, "names a file with no rows.");
            }
            // A folder of pictures is sorted by class.
            Collections.shuffle(round, new Random(0));
            return new PacedInputs(
                    round,
                    session.rig().ticker(),
                    Duration.ofNanos(Math.round(config.get(SimulatorKeys.INPUT_PERIOD_S) * 1e9)));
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
