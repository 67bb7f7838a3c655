package org.specklet.endtoend.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.app.device.DeviceState;
import org.specklet.app.input.Input;
import org.specklet.app.input.PacedInputs;
import org.specklet.cli.Specklet;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Browser;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.simulator.Fault;
import org.specklet.simulator.shapes.Shapes;

/** The status page and the reports, as an operator sees them. */
@Tag("system")
class BrowserTest extends CliTestBase {
    private static final Pattern DIGIT = Digits.TEST.patterns().get(0);
    private static final String CARDS =
            "return [...document.querySelectorAll('section')].map(card => card.offsetHeight).join()";
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path profile) {
        browser = new Browser(profile);
    }

    @AfterAll
    static void stop() {
        browser.close();
    }

    private LiveDevice open(Path config, Path model, String... settings) {
        LiveDevice live = new LiveDevice(cli.config(config, settings), model).reach(DeviceState.RUNNING);
        browser.open(live.session.page().url());
        return live;
    }

    private static Result show(LiveDevice live, Pattern pattern) {
        Result result = live.classify(pattern);
        browser.awaitText("#recent h2", "seq " + result.seq());
        return result;
    }

    private Path train(String method, Path config, Object... more) {
        cli.run("train", method, "--config", config, "--out", file("m.model"), List.of(more))
                .succeeded();
        return file("m.model");
    }

    @Test
    void fortyWordsStayWholeAndNoCardMoves() {
        Path model = train(
                "classifier",
                PHOTODIODES,
                "--data",
                csv("words.csv", WordClasses.rows(8, 1)),
                "--exposures",
                8,
                "--steps",
                0);
        try (LiveDevice live = open(PHOTODIODES, model)) {
            browser.awaitText("#waiting", "Waiting for the first pattern");
            browser.inspect("waiting");
            Object cards = browser.script(CARDS);

            for (String name : WordClasses.NAMES.subList(0, 5)) {
                Result result = show(live, WordClasses.pattern(name, new SplittableRandom(5)));
                assertThat(browser.text("#label")).isEqualTo(result.label()).isEqualTo(name);
                assertThat(browser.texts("#scores tbody tr").get(0))
                        .isEqualTo(name + browser.text("#confidence").replace(" sure", ""));
                browser.inspect("words-" + WordClasses.NAMES.indexOf(name));
                assertThat(browser.script(CARDS)).isEqualTo(cards);
            }

            assertThat(browser.texts("img")).isEmpty();
            assertThat(browser.texts("#confusion tbody th")).containsExactlyInAnyOrderElementsOf(WordClasses.NAMES);
            assertThat(browser.texts("#confusion thead th")).containsOnlyOnce("none", "no label");
            assertThat(browser.text("#time")).endsWith("GMT+5:30");
            assertThat(browser.text("#trends")).contains("heals below 0.98", "no labels below 0.95");
        }
        browser.open(file("m.model.html").toUri().toString());
        browser.inspect("training-report");

        cli.run(
                        "evaluate",
                        "--config",
                        PHOTODIODES,
                        Cli.set("simulator.decorrelation=0.15"),
                        "--model",
                        model,
                        "--data",
                        csv("test.csv", WordClasses.rows(2, 2)))
                .succeeded();
        browser.open(file("m.model.evaluation.html").toUri().toString());
        assertThat(browser.texts(".matrix thead span"))
                .containsAll(WordClasses.NAMES)
                .containsOnlyOnce("none", "no label");
        assertThat(browser.text(".warning")).contains("drifted");
        assertThat(browser.texts("img")).isEmpty();
        browser.inspect("evaluation-report");
    }

    @Test
    void aFaultAndARestartLeaveNothingOldOnShow() throws IOException {
        String port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = "page.port=" + free.getLocalPort();
        }
        try (LiveDevice live = open(PHOTODIODES, Digits.model(), port)) {
            live.world.decorrelate(0.3);
            live.classify(DIGIT);
            await().pollInSameThread()
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> !browser.texts("#drift .healed").isEmpty());
            show(live.reach(DeviceState.RUNNING), DIGIT);
            browser.inspect("healed");

            live.world.inject(Fault.BEAM_BLOCKED);
            show(live, DIGIT);
            browser.awaitText("#state", "fault");
            assertThat(browser.text("#label")).isEqualTo("No label");
            assertThat(browser.texts("#trends small").subList(0, 2)).containsOnly("not being measured");
            browser.awaitText("#age", "s ago");
            assertThat(browser.script("return document.querySelector('#light .gap').getAttribute('d')"))
                    .isNotEqualTo("");
            browser.inspect("fault");
        }
        browser.awaitText("#notice", "does not answer");
        assertThat(browser.texts("#label, #input, #mask, #levels")).isEmpty();
        browser.inspect("unreachable");

        try (LiveDevice again = new LiveDevice(cli.config(PHOTODIODES, port), Digits.model())) {
            again.reach(DeviceState.RUNNING);
            browser.awaitText("#waiting", "Waiting for the first pattern");
            assertThat(browser.texts("#label, #input, #mask, #levels, #scores .meter"))
                    .isEmpty();
            assertThat(browser.text("#alarm")).isEmpty();
        }
    }

    @Test
    void anAlarmIsHeardOnceAndItsAdviceWorksWhenCopied() {
        try (LiveDevice live = open(PHOTODIODES, Digits.model())) {
            show(live, DIGIT);
            browser.script(
                    "window.heard = 0; new MutationObserver(() => window.heard++).observe(document.querySelector('[role=alert]'), {childList: true, characterData: true, subtree: true})");
            browser.script("getSelection().selectAllChildren(document.querySelector('#time'))");
            Object time = browser.script("return getSelection().toString()");

            live.world.inject(Fault.INTERLOCK_OPEN);
            browser.awaitText("#notice code", "specklet clear --config /");
            // A result of the same second would not change the selected time.
            await().pollInSameThread().untilAsserted(() -> {
                show(live, DIGIT);
                assertThat(browser.texts("#now.held")).hasSize(1);
            });
            assertThat(browser.script("return getSelection().toString()")).isEqualTo(time);
            browser.inspect("tripped");

            browser.script("getSelection().selectAllChildren(document.querySelector('#notice code'))");
            show(live, DIGIT);
            assertThat(browser.script("return window.heard")).isEqualTo(1L);
            assertThat(browser.texts(".held")).isEmpty();

            live.world.clear(Fault.INTERLOCK_OPEN);
            String[] words = browser.script("return getSelection().toString()")
                    .toString()
                    .split(" ", -1);
            assertThat(Specklet.execute(Arrays.copyOfRange(words, 1, words.length)))
                    .isZero();
            live.reach(DeviceState.RUNNING);
        }
    }

    @Test
    void aReceptronShowsItsBitAndTheInputsThatItLeavesOut() {
        Path config = Cli.example("receptron");
        try (LiveDevice live = open(config, train("receptron", config, "--expression", "a & b"))) {
            show(live, Pattern.of(1, -1, 1, 1));

            assertThat(browser.text("#label")).isEqualTo("0");
            assertThat(browser.script("return document.querySelector('#scores rect').getAttribute('width')"))
                    .isEqualTo("0%");
            assertThat(browser.script(
                            "return [...document.querySelectorAll('#input path')].map(path => path.getAttribute('d'))"))
                    .isEqualTo(List.of("M0 0h1v1h-1z", "M1 0h1v1h-1z"));
            browser.inspect("receptron");
        }
    }

    @Test
    void anObjectShowsItsNearestSpecimenItsExposuresAndItsGate() {
        Path config = cli.edited(
                "objects",
                "inputs = 81",
                "inputs = 36",
                "[modulator]",
                "[[output]]\npin = 25\nlabel = \"coin\"\n\n[modulator]");
        cli.run("shapes", "--count", 20 * Shapes.KINDS, "--out", file("parts")).succeeded();
        cli.run("record", "--config", config, "--inputs", file("parts"), "--out", file("parts.rec"))
                .succeeded();
        cli.run("train", "classifier", "--recording", file("parts.rec"), "--steps", 0, "--out", file("m.model"))
                .succeeded();
        List<Input> parts = IntStream.range(0, 3 * Shapes.KINDS)
                .mapToObj(index -> Shapes.draw(index, 2))
                .filter(part -> part.label().matches("coin|pin"))
                .map(Input::of)
                .toList();
        try (LiveDevice live = new LiveDevice(
                cli.config(config, "simulator.realtime=true"),
                file("m.model"),
                ticker -> new PacedInputs(parts, ticker, Duration.ofMillis(700)))) {
            browser.open(live.session.page().url());

            // All from one answer of the device: the label, the gate, then the specimen's class.
            browser.awaitText("#label, #gate, #light-card b", "coin\nGPIO 25 fired\ncoin");
            browser.awaitText("#label, #gate, #light-card b", "pin\nnot fired\npin");
            assertThat(browser.text("#light-card")).contains("Nearest recorded specimen, not this object");
            assertThat(browser.text("#exposures")).matches("\\d+ of 16");
            browser.inspect("objects");
        }
        browser.open(file("m.model.html").toUri().toString());
        browser.inspect("objects-report");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deep-ses", "cam", "ridge"})
    void aCamerasModelsShowTheirSpeckleAndTheirOdds(String method) {
        Path config = cli.edited("camera", "256, 256]", "40, 40]");
        Dataset rows = WordClasses.rows(method.equals("cam") ? 1 : 5, 1);
        Path model = train(
                method,
                config,
                "--data",
                csv("rows.csv", rows),
                "--modes",
                method.equals("ridge") ? 150 : 20,
                "--no-report");
        try (LiveDevice live = open(config, model)) {
            Result result = show(live, rows.patterns().get(0));

            assertThat(browser.text("#label")).isEqualTo(result.label());
            assertThat(browser.texts("#speckle")).hasSize(1);
            assertThat(browser.texts("#scores tbody td:last-child"))
                    .hasSize(5)
                    .allMatch(share -> share.matches("[\\d.]+%"));
            browser.inspect(method);
        }
    }

    @Test
    void anImportedModelShowsItsLabel() {
        Path weights = cli.write("weights.csv", "memory,mode,weight,label\n0,0,1,left bin\n1,1,1,right bin\n");
        cli.run("import", "--config", PHOTODIODES, "--weights", weights, "--out", file("lab.model"))
                .succeeded();
        try (LiveDevice live = open(PHOTODIODES, file("lab.model"))) {
            Result result = show(live, Digits.TEST.patterns().get(0));

            assertThat(browser.text("#label")).isEqualTo(result.label()).endsWith(" bin");
            assertThat(browser.texts("#scores tbody td:last-child")).hasSize(2);
            browser.inspect("import");
        }
    }
}
