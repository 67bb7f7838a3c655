package org.specklet.endtoend.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.specklet.app.device.Device;
import org.specklet.app.input.Input;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.rig.Configs;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.PictureSource;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;
import org.specklet.formats.PictureFiles;

/** The figures of docs/objects.md: photographs of blood cells as objects, on simulated benches of 8×8 on/off cells. */
@Tag("figures")
@Timeout(value = 2, unit = TimeUnit.HOURS)
class BloodCellsTest extends CliTestBase {
    private static final Path LCD = Cli.example("lcd");
    private static final String[] CLEAR = {"simulator.object_absorption=0", "simulator.object_phase_rad=2"};
    private static final int SEEDS = 3;
    private static final Duration DAY = Duration.parse(System.getProperty("specklet.day", "PT24H"));
    private static final Duration CELL_PERIOD = Duration.ofSeconds(10);

    private final List<LabelledPicture> cells = new ArrayList<>();
    private final Map<String, Double> means = new LinkedHashMap<>();
    private int runs;

    @BeforeEach
    void readTestCells() {
        try (PictureSource source =
                PictureFiles.open(Cli.measured("blood/test.npy"), Cli.measured("blood/test-labels.csv"))) {
            Stream.generate(source::next).limit(source.count()).forEach(cells::add);
        }
    }

    /** Each command starts from an empty state, so that none resumes from another's healed model. */
    private List<String> settings(List<String> world, String... more) {
        List<String> all = new ArrayList<>(List.of(
                "simulator.jitter_cells=0.5",
                "page.enabled=false",
                "audit.max_mb=0",
                "device.state_dir=" + file("state" + runs++)));
        all.addAll(world);
        all.addAll(List.of(more));
        return all;
    }

    private static List<String> world(int seed, String... more) {
        return Stream.concat(Stream.of("simulator.seed=" + seed), Stream.of(more))
                .toList();
    }

    private Path train(Path config, List<String> world) {
        Path recording = file(runs + ".rec");
        Path model = file(runs + ".model");
        cli.run(
                        "record",
                        "--config",
                        config,
                        Cli.set(settings(world).toArray(String[]::new)),
                        "--inputs",
                        Cli.measured("blood/train.npy"),
                        "--labels",
                        Cli.measured("blood/train-labels.csv"),
                        "--out",
                        recording)
                .succeeded();
        cli.run("train", "classifier", "--recording", recording, "--out", model, "--no-report")
                .succeeded();
        return model;
    }

    private double accuracy(Path model, List<String> world, String... more) {
        return Parts.accuracy(sort(model, world, more), cells);
    }

    private List<Map<String, Object>> sort(Path model, List<String> world, String... more) {
        return results(
                LCD,
                model,
                Cli.measured("blood/test.npy"),
                Cli.set(settings(world, more).toArray(String[]::new)));
    }

    private void add(String name, double ofOneSeed) {
        means.merge(name, Figures.report(name + ", one seed", ofOneSeed) / SEEDS, Double::sum);
    }

    private void addFresh(String name, Path model, List<String> world) {
        Validation validation = Model.load(model).validation();
        List<Map<String, Object>> results = sort(model, world);
        double fresh = Parts.accuracy(results, cells);
        add(
                name + ", exposures",
                results.stream()
                        .mapToDouble(result -> Cli.number(result, "exposures"))
                        .average()
                        .orElseThrow());
        add(name + ", every mask", accuracy(model, world, "classifier.stop_when_sure=false"));
        add(name + ", fresh", fresh);
        add(name + ", validation", validation.accuracy());
        add(
                name + ", test score within validation's interval",
                fresh >= validation.interval()[0] && fresh <= validation.interval()[1] ? 1 : 0);
    }

    @Test
    void stainedCells() {
        for (int seed = 1; seed <= SEEDS; seed++) {
            List<String> world = world(seed);
            Path model = train(LCD, world);
            addFresh("Stained", model, world);
            add("Stained, another medium", accuracy(model, world(seed + SEEDS)));
            add("Stained, decorrelation 0.3", accuracy(model, world, "simulator.decorrelation=0.3"));
            for (double cellsPerSecond : new double[] {0.25, 0.5, 1, 2}) {
                add(
                        "Stained, " + cellsPerSecond + " cells/s",
                        accuracy(model, world, "simulator.object_cells_per_s=" + cellsPerSecond));
            }
            for (double offset : new double[] {0, 1, 1.5, 2}) {
                add(
                        "Stained, up to " + offset + " cells off",
                        accuracy(model, world, "simulator.jitter_cells=" + offset));
            }
        }
        means.forEach(Figures::report);
        assertThat(means.get("Stained, fresh")).isGreaterThanOrEqualTo(0.94);
        assertThat(means.get("Stained, exposures")).isLessThanOrEqualTo(8);
        assertThat(means.get("Stained, every mask")).isLessThanOrEqualTo(means.get("Stained, fresh") + 0.01);
        assertThat(means.get("Stained, another medium")).isGreaterThanOrEqualTo(0.93);
        assertThat(means.get("Stained, decorrelation 0.3")).isGreaterThanOrEqualTo(0.90);
    }

    @Test
    void clearCells() {
        for (int seed = 1; seed <= SEEDS; seed++) {
            List<String> world = world(seed, CLEAR);
            Path model = train(LCD, world);
            addFresh("Clear", model, world);
            add("Clear, decorrelation 0.5", accuracy(model, world, "simulator.decorrelation=0.5"));
            List<Map<String, Object>> moved = sort(model, world(seed + SEEDS, CLEAR));
            int waited = (int) moved.stream()
                    .takeWhile(result -> "drift".equals(result.get("reason")))
                    .count();
            double later = Parts.accuracy(moved.subList(waited, cells.size()), cells.subList(waited, cells.size()));
            add("Clear, another medium, objects that settle the conjugates", waited);
            add("Clear, another medium, those after them", later);
            assertThat(later).isGreaterThan(0.9);
        }
        means.forEach(Figures::report);
        assertThat(means.get("Clear, decorrelation 0.5")).isGreaterThanOrEqualTo(0.89);
    }

    @Test
    void aNoisyOrUntidyBench() {
        for (String setting : List.of("simulator.noise=0.1", "simulator.noise=0.3", "simulator.jitter_cells=1.5")) {
            List<String> world = world(1, setting);
            assertThat(Figures.report(
                            "Stained, recorded and sorted with " + setting, accuracy(train(LCD, world), world)))
                    .isGreaterThan(0.6);
        }
    }

    @Test
    void aDayOfDrift() {
        List<String> fast = world(1, "modulator.inputs=64", "modulator.levels=on-off");
        Path config = Cli.example("objects");
        Path model = train(config, fast);
        // One pass over the cells varies by about a point with where each lands.
        double fresh = rightInShift("Day, with no drift", config, model, settings(fast), 10L * cells.size());
        double drifting = rightInShift(
                "Day", config, model, settings(fast, "simulator.drift_minutes=30"), DAY.dividedBy(CELL_PERIOD));
        // The loss is about 2 points, give or take 0.7 with the medium and the training.
        assertThat(drifting).isGreaterThan(fresh - 0.03);
    }

    private double rightInShift(String name, Path config, Path model, List<String> settings, long count) {
        List<Result> results = new ArrayList<>();
        try (Session session = Benches.session(Configs.load(config, settings))) {
            Device device = session.open(
                    Model.load(model),
                    new PacedInputs(
                            cells.stream().map(Input::of).toList(),
                            session.rig().ticker(),
                            CELL_PERIOD),
                    null,
                    results::addAll);
            session.run(device, count, Duration.ofSeconds(1));
            Figures.report(name + ": healings", (double) device.health().heals());
        }
        long labelled =
                results.stream().filter(result -> result.label() != null).count();
        long right = IntStream.range(0, results.size())
                .filter(row -> cells.get(row % cells.size())
                        .label()
                        .equals(results.get(row).label()))
                .count();
        assertThat(Figures.report(name + ": labels available", (double) labelled / count))
                .isGreaterThan(0.95);
        return Figures.report(name + ": right", (double) right / count);
    }
}
