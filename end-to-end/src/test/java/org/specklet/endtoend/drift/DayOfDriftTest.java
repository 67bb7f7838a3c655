package org.specklet.endtoend.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.app.device.Device;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.rig.Configs;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;
import org.specklet.formats.PatternFiles;

/** A simulated day in which the field correlation falls to 0.9 every half hour, with an input every half minute. */
@Tag("figures")
class DayOfDriftTest extends CliTestBase {
    private static final Duration PERIOD = Duration.ofSeconds(30);
    private static final long INPUTS = Duration.ofDays(1).dividedBy(PERIOD);

    private record Day(double available, double accuracy, long heals, long earlyBytes, long lateBytes) {}

    @Test
    void labelsStayFreshAndMemoryFlat() {
        Path model = file("m.model");
        cli.trainClassifier(PHOTODIODES, Cli.measured("zno/digits-train.csv"), model, "--exposures", 16)
                .succeeded();
        double fresh = Figures.report(
                "Day: fresh accuracy", cli.accuracy(PHOTODIODES, model, Cli.measured("zno/digits-test.csv")));
        Figures.report(
                "Day, no healing: labels available",
                live(model, "drift.heal=false").available());
        Day unwatched = live(model, "drift.heal=false", "drift.withhold_below=0", "drift.heal_below=0");
        Figures.report(
                "Day, no healing and no withholding: inputs labelled rightly",
                unwatched.available() * unwatched.accuracy());
        Day healed = live(model);
        Figures.report("Day: healings", (double) healed.heals());
        assertThat(Figures.report("Day: accuracy of published labels", healed.accuracy()))
                .isGreaterThan(fresh - 0.02);
        assertThat(Figures.report("Day: labels available", healed.available())).isGreaterThan(0.95);
        assertThat(Figures.report(
                        "Day: live heap in the last hours over the first",
                        (double) healed.lateBytes() / healed.earlyBytes()))
                .isLessThan(1.1);
    }

    private Day live(Path model, String... settings) {
        Dataset rows = PatternFiles.read(Cli.measured("zno/digits-test.csv"));
        List<String> all = new ArrayList<>(List.of(
                "simulator.drift_minutes=30",
                "audit.max_mb=0",
                "page.port=0",
                "device.state_dir=" + file("day" + settings.length)));
        all.addAll(List.of(settings));
        AtomicLong labelled = new AtomicLong();
        AtomicLong right = new AtomicLong();
        List<Long> heapBytes = new CopyOnWriteArrayList<>();
        try (Session session = Benches.session(Configs.load(PHOTODIODES, all))) {
            Device device = session.open(
                    Model.load(model),
                    new PacedInputs(rows, session.rig().ticker(), PERIOD),
                    null,
                    results -> results.forEach(result -> {
                        labelled.addAndGet(result.label() == null ? 0 : 1);
                        right.addAndGet(
                                rows.samples()
                                                .get((int) ((result.seq() - 1) % rows.size()))
                                                .label()
                                                .equals(result.label())
                                        ? 1
                                        : 0);
                        if (result.seq() % (INPUTS / 120) == 0) {
                            System.gc();
                            heapBytes.add(ManagementFactory.getMemoryMXBean()
                                    .getHeapMemoryUsage()
                                    .getUsed());
                        }
                    }));
            session.run(device, INPUTS, Duration.ofSeconds(5));
            return new Day(
                    (double) labelled.get() / INPUTS,
                    (double) right.get() / labelled.get(),
                    device.health().heals(),
                    Collections.min(heapBytes.subList(0, 20)),
                    Collections.min(heapBytes.subList(100, 120)));
        }
    }
}
