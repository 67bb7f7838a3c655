package org.specklet.station.demo;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.app.config.Config;
import org.specklet.app.device.Device;
import org.specklet.app.device.Health;
import org.specklet.app.input.Input;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.rig.Configs;
import org.specklet.app.session.Session;
import org.specklet.cli.Specklet;
import org.specklet.cli.bench.Examples;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.Limits;
import org.specklet.cli.run.ResultPrinter;
import org.specklet.core.JobException;
import org.specklet.core.model.Model;
import org.specklet.core.result.Result;
import org.specklet.core.store.AtomicFile;
import org.specklet.mqtt.Subscriber;
import org.specklet.mqtt.Topics;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.shapes.Shapes;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The whole product on a simulated bench, with nothing to set up. */
@Command(
        name = "demo",
        description =
                "Records small parts on a simulated bench, learns them, sorts more, and heals after a knock. It has a broker and a subscriber of its own.",
        footer = {"%nExample:", "  specklet demo"})
public final class DemoCommand implements Runnable {
    private static final int RECORDED_PARTS = 600;
    private static final int SORTED_PARTS = 1000;

    private static final Duration SHOW = Duration.ofSeconds(30);
    private static final Duration SLOWEST_PACE = Duration.ofMillis(200);

    /** The bench takes this long over a part, with the probes between. */
    private static final Duration FASTEST_PACE = Duration.ofMillis(40);

    private static final Duration DELIVERY_LIMIT = Duration.ofSeconds(2);
    private static final Duration DELIVERY_POLL = Duration.ofMillis(10);

    /** Someone knocks the bench halfway through each such stretch. */
    private static final Duration KNOCK_PERIOD = SHOW;

    private static final double KNOCK_DECORRELATION = 0.5;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Stop after this many results. By default ${DEFAULT-VALUE}.")
    private long count = 150;

    @Option(names = "--forever", description = "Go on until Ctrl-C, to watch the status page.")
    private boolean forever;

    @Option(names = "--print", description = "Write only the results, one JSON object a line.")
    private boolean print;

    private final AtomicLong received = new AtomicLong();
    private final AtomicLong right = new AtomicLong();

    @Override
    public void run() {
        Limits.require("--count", count, 1, Long.MAX_VALUE);
        try (ScratchFolder folder = new ScratchFolder();
                EmbeddedBroker broker = EmbeddedBroker.start()) {
            Path file = folder.path().resolve("demo.toml");
            AtomicFile.write(file, Examples.text("objects"));
            List<String> settings =
                    List.of("device.id=demo", "device.state_dir=" + folder.path(), "simulator.jitter_cells=0.5");
            Model model = recordAndTrain(file, settings);
            Logger.info("3. Sorting new parts, while the medium drifts. A broker is listening at {}", broker.uri());
            Stream<String> live = Stream.of(
                    "mqtt.broker=" + broker.uri(),
                    "simulator.realtime=true",
                    "simulator.drift_minutes=10",
                    "drift.probe_period_s=0.5",
                    "audit.max_mb=0");
            Config config =
                    Configs.load(file, Stream.concat(settings.stream(), live).toList());
            Topics topics = new Topics("demo");
            try (Subscriber subscriber =
                    new Subscriber(broker.uri(), "specklet/demo/+", (topic, text) -> show(topics, topic, text))) {
                sumUp(sort(config, model));
            }
        }
    }

    /** By the commands that a user would give. */
    private static Model recordAndTrain(Path config, List<String> settings) {
        Path parts = config.resolveSibling("parts");
        Path recording = config.resolveSibling("parts.rec");
        Path model = config.resolveSibling("parts.model");
        List<String> overrides =
                settings.stream().map(setting -> "--set=" + setting).toList();
        Logger.info(
                "1. Recording {} small parts of {} kinds. The device never sees them: it has only 8 photodiodes behind a scattering medium",
                RECORDED_PARTS,
                Shapes.KINDS);
        specklet(List.of(), "shapes", "--count", RECORDED_PARTS, "--out", parts);
        specklet(overrides, "record", "--config", config, "--inputs", parts, "--out", recording);
        Logger.info("2. Training from that light alone");
        specklet(
                List.of("--steps=0", "--readout=prototypes", "--no-report"),
                "train",
                "classifier",
                "--recording",
                recording,
                "--out",
                model);
        return Model.load(model);
    }

    private static void specklet(List<String> options, Object... command) {
        String[] words = Stream.concat(Stream.of(command).map(String::valueOf), options.stream())
                .toArray(String[]::new);
        if (Specklet.execute(words) != 0) {
            throw new JobException("The demo stopped at `specklet " + command[0] + "`.");
        }
    }

    private Health sort(Config config, Model model) {
        List<Input> parts = IntStream.range(0, SORTED_PARTS)
                .mapToObj(index -> Input.of(Shapes.draw(index, 2)))
                .toList();
        Duration fitting = Collections.max(List.of(FASTEST_PACE, SHOW.dividedBy(count)));
        Duration pace = forever ? SLOWEST_PACE : Collections.min(List.of(SLOWEST_PACE, fitting));
        long knockEvery = KNOCK_PERIOD.dividedBy(pace);
        try (Session session = Benches.session(config)) {
            Simulation world = requireNonNull(session.rig().simulation());
            Device device =
                    session.open(model, new PacedInputs(parts, session.rig().ticker(), pace), null, results -> {
                        for (Result result : results) {
                            String truth = parts.get((int) ((result.seq() - 1) % SORTED_PARTS))
                                    .label();
                            right.addAndGet(Objects.equals(result.label(), truth) ? 1 : 0);
                            if (result.seq() % knockEvery == knockEvery / 2) {
                                Logger.info(
                                        "4. Someone knocks the bench. The device heals from the empty beam between the parts");
                                world.decorrelate(KNOCK_DECORRELATION);
                            }
                        }
                        if (print) {
                            ResultPrinter.print(results);
                        }
                    });
            session.run(device, forever ? Long.MAX_VALUE : count);
            return device.health();
        }
    }

    private void sumUp(Health health) {
        long deadline = System.nanoTime() + DELIVERY_LIMIT.toNanos();
        while (received.get() < health.results() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(DELIVERY_POLL.toNanos());
        }
        Logger.info(
                "The subscriber received {} of {} results. {} were right and {} had no label; healings: {}. All of it was simulated.",
                received.get(),
                health.results(),
                right.get(),
                health.rejects(),
                health.heals());
    }

    private void show(Topics topics, String topic, String text) {
        boolean isResult = topic.equals(topics.result());
        if (!print && (isResult || topic.equals(topics.status()))) {
            System.out.println(topic + " " + text);
        }
        received.addAndGet(isResult ? 1 : 0);
    }
}
