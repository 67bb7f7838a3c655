package org.specklet.station.demo;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.specklet.app.config.Config;
import org.specklet.app.device.Device;
import org.specklet.app.device.Health;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.rig.Configs;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Session;
import org.specklet.cli.bench.Examples;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.Limits;
import org.specklet.cli.run.ResultPrinter;
import org.specklet.core.Spread;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.result.Result;
import org.specklet.core.store.AtomicFile;
import org.specklet.mqtt.Subscriber;
import org.specklet.mqtt.Topics;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.trainer.classifier.ClassifierSettings;
import org.specklet.trainer.classifier.ClassifierTrainer;
import org.specklet.trainer.classifier.Policy;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The whole product on a simulated bench, with nothing to set up. */
@Command(
        name = "demo",
        description =
                "Trains on digits of its own, then runs a simulated bench that drifts and heals, with a broker and a subscriber.",
        footer = {"%nExample:", "  specklet demo"})
public final class DemoCommand implements Runnable {
    private static final int TRAINING_ROWS = 3000;
    private static final int TEST_ROWS = 1000;
    private static final int DETECTORS = 8;
    private static final ClassifierSettings QUICK = new ClassifierSettings(8, 2, 150, 1, Policy.DEFAULT);
    private static final Duration SHOW = Duration.ofSeconds(30);
    private static final Duration SLOWEST_PACE = Duration.ofMillis(200);
    /** Someone knocks the bench after each run of this many results. */
    private static final int KNOCK_EVERY = 110;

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
            AtomicFile.write(file, Examples.text("photodiodes"));
            List<String> settings = List.of("device.id=demo", "device.state_dir=" + folder.path());
            Model model = train(Configs.load(file, settings));
            Logger.info(
                    "A broker is listening at {}. The medium now drifts, thirty times as fast as a real one",
                    broker.uri());
            Config live = Configs.load(
                    file,
                    Stream.concat(
                                    settings.stream(),
                                    Stream.of(
                                            "mqtt.broker=" + broker.uri(),
                                            "simulator.realtime=true",
                                            "simulator.drift_minutes=1",
                                            "drift.probe_period_s=0.5",
                                            "audit.max_mb=0"))
                            .toList());
            Topics topics = new Topics("demo");
            try (Subscriber subscriber =
                    new Subscriber(broker.uri(), "specklet/demo/+", (topic, text) -> show(topics, topic, text))) {
                Health health = classify(live, model);
                for (int tries = 0; received.get() < health.results() && tries < 200; tries++) {
                    LockSupport.parkNanos(10_000_000);
                }
                Logger.info(
                        "The subscriber received {} of {} results. {} were right and {} had no label; the device healed {} times. All of it was simulated.",
                        received.get(),
                        health.results(),
                        right.get(),
                        health.rejects(),
                        health.heals());
            }
        }
    }

    private static Model train(Config config) {
        Logger.info(
                "Training on {} tilted digits, through a simulated medium and {} photodiodes",
                TRAINING_ROWS,
                DETECTORS);
        try (Rig rig = Benches.open(config)) {
            rig.bench().start();
            Model model = new ClassifierTrainer(
                            rig.bench(),
                            TiltedDigits.generate(TRAINING_ROWS, 1),
                            Spread.over(DETECTORS, DETECTORS),
                            new ConsoleProgress())
                    .train(QUICK)
                    .model();
            Logger.info("Validation: {}", requireNonNull(model.validation()).describe());
            return model;
        }
    }

    private Health classify(Config config, Model model) {
        Dataset digits = TiltedDigits.generate(TEST_ROWS, 2);
        Duration pace = forever ? SLOWEST_PACE : Collections.min(List.of(SLOWEST_PACE, SHOW.dividedBy(count)));
        try (Session session = Benches.session(config)) {
            Simulation world = requireNonNull(session.rig().simulation());
            Device device =
                    session.open(model, new PacedInputs(digits, session.rig().ticker(), pace), null, results -> {
                        for (Result result : results) {
                            right.addAndGet(
                                    Objects.equals(
                                                    result.label(),
                                                    digits.samples()
                                                            .get((int) ((result.seq() - 1) % TEST_ROWS))
                                                            .label())
                                            ? 1
                                            : 0);
                            if (result.seq() % (KNOCK_EVERY * SLOWEST_PACE.toNanos() / Math.max(1, pace.toNanos()))
                                    == 0) {
                                Logger.info("Someone knocks the bench");
                                world.decorrelate(0.15);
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

    private void show(Topics topics, String topic, String text) {
        boolean isResult = topic.equals(topics.result());
        if (!print && (isResult || topic.equals(topics.status()))) {
            System.out.println(topic + " " + text);
        }
        received.addAndGet(isResult ? 1 : 0);
    }
}
