package org.specklet.endtoend.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.Progress;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Picture;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Stretch;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.trainer.pictures.Recovery;

class RecordObjectsTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");

    private Cli.Outcome record(Path config, Path inputs, Object... more) {
        return cli.run(
                "record",
                "--config",
                config,
                Parts.SMALL_BENCH,
                "--inputs",
                inputs,
                "--out",
                file("a.rec"),
                List.of(more));
    }

    private Path parts(String name, int count, long seed, String... kinds) {
        return Parts.write(cli, name, Parts.draw(count, seed, kinds));
    }

    private List<Stretch> stretches() {
        return Stretch.labelled(List.of(file("a.rec")));
    }

    private List<Cycle> cycles() {
        return stretches().stream()
                .flatMap(stretch -> stretch.cycles().stream())
                .toList();
    }

    private Recovery.Recovered recovered() {
        return (Recovery.Recovered) Recovery.of(stretches(), null, Progress.SILENT);
    }

    @Test
    void aRecordingHoldsOnlyLightAndLabelsAndGivesThePicturesBack() {
        List<LabelledPicture> parts = Parts.draw(12, 1, "coin", "pin", "lid");

        record(OBJECTS, Parts.write(cli, "parts.csv", parts), Cli.set("simulator.jitter_cells=0"))
                .succeeded();

        assertThat(cycles())
                .hasSize(12)
                .allSatisfy(cycle -> assertThat(cycle.pattern()).isNull());
        float[] found = new float[36];
        for (int row = 0; row < parts.size(); row++) {
            float[] field = parts.get(row).picture().pixels().clone();
            IntStream.range(0, field.length).forEach(pixel -> field[pixel] = (float) Math.sqrt(field[pixel]));
            recovered().pictures().unpack(row, found, new float[36]);
            assertThat(Math.sqrt(Rows.squaredDistance(found, new Picture(32, 32, field).scaled(6, 6)) / 36))
                    .isLessThan(0.14);
        }
    }

    @Test
    void aBeamThatStaysDarkAfterAnObjectIsAFault() {
        Cli.Outcome outcome = record(
                OBJECTS,
                parts("lids.csv", 100, 1, "lid", "lid", "coin"),
                Cli.set("simulator.fault.kind=beam-blocked", "simulator.fault.start_s=1.5"));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("No light");
        assertThat(cycles())
                .hasSizeBetween(1, 40)
                .allSatisfy(cycle -> assertThat(Rows.mean(cycle.readings()) > 0.01)
                        .isEqualTo(cycle.label().equals("coin")));
    }

    @Test
    void aLongSittingFollowsTheDrift() {
        record(
                        OBJECTS,
                        parts("parts.csv", 300, 1, "coin", "pin"),
                        Cli.set(
                                "simulator.drift_minutes=0.3",
                                "drift.probe_period_s=0.1",
                                "simulator.object_absorption=0",
                                "simulator.object_phase_rad=1"))
                .succeeded();

        List<Stretch> stretches = stretches();
        Transmission first = stretches.get(0).setup().emptyBeam().transmission();
        Transmission last =
                stretches.get(stretches.size() - 1).setup().emptyBeam().transmission();
        assertThat(last.alignedWith(first).leastCorrelation(first)).isLessThan(0.96);
        assertThat(cycles()).hasSize(300);
        assertThat(recovered().pictures().hasPhase()).isTrue();
        assertThat(recovered().explained()).isGreaterThan(0.5);
    }

    @Test
    void aSlowAndNoisyBenchNeverGoesBlind() {
        record(
                        OBJECTS,
                        parts("parts.csv", 30, 1, "coin", "pin"),
                        Cli.set("simulator.noise=0.3", "modulator.settle_us=10000", "drift.blind_limit_s=15"))
                .succeeded();

        assertThat(cycles()).hasSize(30);
    }

    @Test
    void theSamePicturesResumeAndOthersWithTheSameLabelsAreAddedOnAnyMedium() {
        Path monday = parts("monday.csv", 10, 1, "coin", "pin");
        record(OBJECTS, monday, "--count", 4).succeeded();
        record(OBJECTS, monday).succeeded();
        record(OBJECTS, parts("friday.csv", 10, 2, "coin", "pin"), Cli.set("simulator.seed=2"))
                .succeeded();
        record(OBJECTS, monday).succeeded();
        cli.run(
                        "record",
                        "--config",
                        OBJECTS,
                        Parts.SMALL_BENCH,
                        Cli.set("simulator.inputs=" + monday),
                        "--label",
                        "scrap",
                        "--group",
                        "bin",
                        "--count",
                        2,
                        "--out",
                        file("a.rec"))
                .succeeded();

        assertThat(cycles())
                .extracting(Cycle::seq)
                .isSorted()
                .doesNotHaveDuplicates()
                .hasSize(22);
        assertThat(cycles().subList(20, 22))
                .extracting(cycle -> cycle.label() + " " + cycle.group())
                .containsOnly("scrap bin");
        assertThat(recovered().explained()).isGreaterThan(0.8);
    }

    @Test
    void withNoSensorItAsksForAnEmptyBeamAgainAndAgain() {
        Path timed = cli.edited("objects", "trigger_pin = 24", "period_ms = 500");

        String log = record(timed, parts("parts.csv", 12, 1, "coin", "pin"), Cli.set("drift.blind_limit_s=2"))
                .succeeded()
                .err();

        assertThat(log.lines()
                        .filter(line -> line.contains("Take everything out of the beam"))
                        .count())
                .isGreaterThan(1)
                .isEqualTo(stretches().size());
        assertThat(recovered().explained()).isGreaterThan(0.8);
    }

    @Test
    void relabellingAndDroppingChangeNothingElse() throws IOException {
        record(OBJECTS, parts("monday.csv", 6, 1, "coin", "pin")).succeeded();
        record(OBJECTS, parts("friday.csv", 4, 2, "coin", "pin"), Cli.set("simulator.seed=2"))
                .succeeded();
        byte[] original = Files.readAllBytes(file("a.rec"));
        byte[] pictures = recovered().pictures().real();
        List<Object> inPlace = List.of("--recording", file("a.rec"), "--out", file("a.rec"));

        cli.run("relabel", inPlace, "--seq", "1,6-8", "--label", "coin", "--to", "token")
                .succeeded();
        assertThat(cycles())
                .filteredOn(cycle -> cycle.label().equals("token"))
                .extracting(Cycle::seq)
                .containsExactly(1L, 7L);
        cli.run("relabel", inPlace, "--label", "token", "--to", "coin").succeeded();
        assertThat(file("a.rec")).hasBinaryContent(original);

        assertThat(cli.run("drop", inPlace).refusal()).contains("--seq");
        assertThat(cli.run("drop", inPlace, "--label", "nut").refusal()).contains("no such cycle");
        cli.run("drop", inPlace, "--seq", "1-6").succeeded();
        assertThat(recovered().pictures().real()).isEqualTo(Arrays.copyOfRange(pictures, 6 * 36, 10 * 36));
    }
}
