package org.specklet.endtoend.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.core.Threads;
import org.specklet.core.store.Json;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Figures;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.Mosquitto;
import org.specklet.mqtt.command.CommandInbox;

/** A device streams results while its link, its broker and its process are broken in turn. */
@Tag("system")
class FaultSuiteTest extends CliTestBase {
    private final Queue<String> printed = new ConcurrentLinkedQueue<>();
    private final AtomicInteger printedCount = new AtomicInteger();
    private final List<String> heard = new ArrayList<>();
    private final AtomicInteger wanted = new AtomicInteger();
    private Process device;
    private Thread reader;
    private Listener listener;

    @AfterEach
    void killDevice() {
        device.destroyForcibly();
    }

    @Test
    void nothingIsLostInAShortRun() throws Exception {
        survive(6000, 3);
    }

    @Test
    @Tag("figures")
    void nothingIsLostInALongRun() throws Exception {
        survive(100_000, 20);
    }

    private void survive(int results, int faults) throws Exception {
        int step = results / (3 * faults + 2) + 1;
        try (Mosquitto broker = new Mosquitto(folder);
                TappedLink link = new TappedLink(broker.port)) {
            listener = new Listener(broker.uri(), "photodiodes");
            start(link);
            flow(step, link);
            int threads = threads();
            for (int fault = 0; fault < faults; fault++) {
                link.cut();
                flow(step, link);
                broker.close();
                leave();
                broker.start();
                listener = new Listener(broker.uri(), "photodiodes");
                flow(step, link);
            }
            link.stall(true);
            Thread.sleep(2500);
            link.stall(false);
            flow(step, link);
            await().untilAsserted(() -> assertThat(threads()).isLessThanOrEqualTo(threads + 2));
            for (int fault = 0; fault < faults; fault++) {
                device.toHandle().destroyForcibly();
                reader.join();
                device.waitFor();
                start(link);
                flow(step, link);
            }
            await().atMost(Duration.ofSeconds(60))
                    .until(() ->
                            printedCount.get() >= wanted.get() && link.acknowledged.containsAll(printed) && isQuiet());
            judge(link, results);
        }
    }

    private boolean isQuiet() throws InterruptedException {
        int before = printedCount.get();
        Thread.sleep(500);
        return printedCount.get() == before;
    }

    /** Lets more inputs in, and returns in the thick of their delivery. */
    private void flow(int step, TappedLink link) {
        int before = link.acknowledged.size();
        int total = wanted.addAndGet(step);
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(2))
                .until(() -> link.acknowledged.size() > before && printedCount.get() > total - step / 2);
    }

    private void start(TappedLink link) throws IOException {
        Process started = cli.process(
                        List.of("-Xmx64m"),
                        "run",
                        "--config",
                        PHOTODIODES,
                        Cli.set(
                                "mqtt.broker=" + link.uri(),
                                "mqtt.commands=['resend']",
                                "mqtt.keep_alive_seconds=1",
                                "mqtt.history_mb=64"),
                        "--model",
                        Digits.model(),
                        "--inputs",
                        "-",
                        "--print")
                .redirectError(ProcessBuilder.Redirect.appendTo(file("log").toFile()))
                .start();
        device = started;
        List<String> rows = Files.readAllLines(Digits.test());
        int printedBefore = printedCount.get();
        reader = Threads.start(
                "printed",
                () -> started.inputReader(UTF_8)
                        .lines()
                        .filter(line -> line.endsWith("}"))
                        .forEach(line -> {
                            printed.add(line);
                            printedCount.incrementAndGet();
                        }));
        Threads.start("inputs", () -> {
            PrintStream inputs = new PrintStream(started.getOutputStream(), true, UTF_8);
            inputs.println(rows.get(0));
            for (int fed = 0; started.isAlive(); ) {
                if (printedBefore + fed < wanted.get()) {
                    inputs.println(rows.get(1 + fed++ % 100));
                } else {
                    LockSupport.parkNanos(1_000_000);
                }
            }
        });
    }

    private int threads() {
        return Path.of("/proc/" + device.pid() + "/task").toFile().list().length;
    }

    private void leave() {
        listener.close();
        heard.addAll(listener.texts(listener.topics.result()));
        heard.addAll(listener.texts(listener.topics.resent()));
    }

    private static long seq(String result) {
        return (long) Cli.number(Json.parseObject(result.getBytes(UTF_8), "a result"), "seq");
    }

    private void judge(TappedLink link, int results) {
        assertThat(printed).hasSizeGreaterThanOrEqualTo(results);
        List<Long> firstArrivals =
                link.forwarded.stream().distinct().map(FaultSuiteTest::seq).toList();
        assertThat(firstArrivals)
                .as("in order, and no seq names two results")
                .isSorted()
                .hasSize(Set.copyOf(firstArrivals).size());

        NavigableSet<Long> have = Stream.concat(heard.stream(), listener.texts(listener.topics.result()).stream())
                .map(FaultSuiteTest::seq)
                .collect(Collectors.toCollection(TreeSet::new));
        long last = firstArrivals.get(firstArrivals.size() - 1);
        have.addAll(List.of(0L, last + 1));
        Set<Long> neverIssued = new HashSet<>();
        for (long seq : have.headSet(last, true)) {
            if (have.higher(seq) > seq + 1) {
                LockSupport.parkNanos(1_000_000_000L / CommandInbox.COMMANDS_PER_SECOND);
                for (Object gap : (List<?>) listener.ask("{'id':" + seq + ",'command':'resend','from':" + (seq + 1)
                                + ",'to':" + (have.higher(seq) - 1) + "}")
                        .get("gaps")) {
                    Map<?, ?> range = (Map<?, ?>) gap;
                    assertThat(range.get("reason")).isEqualTo("never_issued");
                    LongStream.rangeClosed((Integer) range.get("from"), (Integer) range.get("to"))
                            .forEach(neverIssued::add);
                }
            }
        }
        leave();
        assertThat(Set.copyOf(heard).containsAll(printed))
                .as("the subscriber has every printed result")
                .isTrue();
        assertThat(Collections.disjoint(neverIssued, Set.copyOf(firstArrivals))).isTrue();
        assertThat(neverIssued.size() + heard.stream().distinct().count()).isEqualTo(last);
        Figures.report("Fault suite: results printed", printed.size());
    }
}
