package org.specklet.endtoend.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.specklet.core.Threads;
import org.specklet.core.store.Json;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Figures;
import org.specklet.endtoend.Mosquitto;

/** Three devices stream results to a collector while links, the broker, the devices and the collector are broken in turn. */
@Tag("system")
class FaultSuiteTest extends CliTestBase {
    private static final int FAULTS_IN_A_ROUND = 5;
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    /** Each as its device, epoch, seq and time. */
    private final Set<String> printed = ConcurrentHashMap.newKeySet();

    private final List<DeviceProcess> devices = new ArrayList<>();

    private final class DeviceProcess {
        final String id;
        final BreakableLink link;
        final AtomicInteger wanted = new AtomicInteger();
        final AtomicInteger done = new AtomicInteger();
        volatile String epoch;
        Process process;
        Thread reader;

        DeviceProcess(String id, Mosquitto broker) throws IOException {
            this.id = id;
            link = new BreakableLink(broker.port);
            start();
        }

        void start() throws IOException {
            Process started = new Cli(file(id))
                    .process(
                            List.of("-Xmx64m", "-XX:TieredStopAtLevel=1"),
                            "run",
                            "--config",
                            PHOTODIODES,
                            Cli.set("mqtt.broker=" + link.uri(), "device.id=" + id),
                            "--model",
                            Digits.model(),
                            "--inputs",
                            "-",
                            "--print")
                    .redirectError(
                            ProcessBuilder.Redirect.appendTo(file(id + ".log").toFile()))
                    .start();
            process = started;
            List<String> rows = Files.readAllLines(Digits.test());
            int doneBefore = done.get();
            reader = Threads.start(
                    "printed",
                    () -> started.inputReader(UTF_8)
                            .lines()
                            .filter(line -> line.endsWith("}"))
                            .forEach(this::note));
            Threads.start("inputs", () -> {
                PrintStream inputs = new PrintStream(started.getOutputStream(), true, UTF_8);
                inputs.println(rows.get(0));
                for (int fed = 0; started.isAlive(); ) {
                    if (doneBefore + fed < wanted.get()) {
                        inputs.println(rows.get(1 + fed++ % (rows.size() - 1)));
                    } else {
                        LockSupport.parkNanos(5_000_000);
                    }
                }
            });
        }

        private void note(String line) {
            Map<String, Object> result = Json.parseObject(line.getBytes(UTF_8), "a result");
            epoch = (String) result.get("epoch");
            assertThat(printed.add(id + " " + epoch + " " + result.get("seq") + " " + result.get("time")))
                    .isTrue();
            done.incrementAndGet();
        }

        void kill() throws InterruptedException {
            process.toHandle().destroyForcibly();
            reader.join();
            process.waitFor();
        }
    }

    @AfterEach
    void killDevices() throws Exception {
        for (DeviceProcess device : devices) {
            device.kill();
            device.link.close();
        }
    }

    @Test
    void nothingIsLostInAShortRun() throws Exception {
        survive(3000, 1);
    }

    @Test
    @Tag("figures")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void nothingIsLostInALongRun() throws Exception {
        survive(100_000, 10);
    }

    private void survive(int results, int rounds) throws Exception {
        int step = results / (3 * (FAULTS_IN_A_ROUND * rounds + 3)) + 1;
        try (Mosquitto broker = new Mosquitto(folder);
                BreakableLink collectorLink = new BreakableLink(broker.port);
                CollectorProcess collector = new CollectorProcess(cli, folder, collectorLink.uri())) {
            for (String id : List.of("a", "b", "c")) {
                devices.add(new DeviceProcess(id, broker));
            }
            flow(step, collector);
            DeviceProcess wiped = devices.get(0);
            String wipedEpoch = wiped.epoch;
            Set<String> safeBeforeTheWipe = wipe(wiped, step, collector);
            for (int round = 0; round < rounds; round++) {
                devices.forEach(device -> device.link.cut());
                flow(step, collector);

                collector.close();
                flow(step, null);
                broker.close();
                broker.start();
                collector.start();
                flow(step, collector);

                DeviceProcess killed = devices.get((round + 1) % devices.size());
                killed.kill();
                killed.start();
                flow(step, collector);

                collectorLink.cut();
                flow(step, collector);
            }
            if (rounds > 1) {
                // It takes a keep-alive to notice, which is too long for the short run.
                devices.get(1).link.stall(true);
            }
            flow(step, collector);
            devices.get(1).link.stall(false);
            await().atMost(PATIENCE)
                    .until(() -> devices.stream().allMatch(device -> device.done.get() >= device.wanted.get()));
            assertThat(printed).hasSizeGreaterThanOrEqualTo(results);
            judge(collector, wiped.id + " " + wipedEpoch + " ", safeBeforeTheWipe);
        }
    }

    /** Lets more inputs in, and returns in the thick of their delivery. */
    private void flow(int step, CollectorProcess collector) {
        String lastId = "SELECT max(id) FROM results";
        List<String> before = collector == null ? null : collector.query(lastId);
        devices.forEach(device -> device.wanted.addAndGet(step));
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> devices.stream().allMatch(device -> device.done.get() > device.wanted.get() - step / 2)
                        && (collector == null || !collector.query(lastId).equals(before)));
    }

    /** Loses a state folder that holds undelivered results, and gives those that were printed before these. */
    private Set<String> wipe(DeviceProcess device, int step, CollectorProcess collector) throws Exception {
        Set<String> safe = Set.copyOf(printed);
        await().atMost(PATIENCE).until(() -> stored(collector).containsAll(safe));
        device.link.stall(true);
        flow(step, collector);
        device.kill();
        Files.move(file(device.id), file("wiped"));
        device.link.stall(false);
        device.start();
        return safe;
    }

    private static Set<String> stored(CollectorProcess collector) {
        List<String> rows = collector.query("SELECT device || ' ' || epoch || ' ' || seq || ' ' || time FROM results");
        Set<String> distinct = Set.copyOf(rows);
        assertThat(distinct.size()).isEqualTo(rows.size());
        return distinct;
    }

    private void judge(CollectorProcess collector, String wipedPrefix, Set<String> safeBeforeTheWipe) {
        Set<String> owed = printed.stream()
                .filter(result -> !result.startsWith(wipedPrefix) || safeBeforeTheWipe.contains(result))
                .collect(Collectors.toSet());
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            Set<String> stored = stored(collector);
            assertThat(owed.stream().filter(result -> !stored.contains(result)).limit(5))
                    .as("some of the results that are lacking")
                    .isEmpty();
            assertThat(collector.query("SELECT DISTINCT reason FROM gaps")).isSubsetOf("never_issued", "state_lost");
            assertThat(collector.query("""
                            SELECT device FROM epochs e WHERE last_seq !=
                                (SELECT count(*) FROM results WHERE device = e.device AND epoch = e.epoch) +
                                (SELECT total(last_seq - first_seq + 1) FROM gaps WHERE device = e.device AND epoch = e.epoch)
                            """))
                    .as("devices with a number that is not accounted for")
                    .isEmpty();
        });
        assertThat(collector.query("SELECT device FROM epochs")).containsExactlyInAnyOrder("a", "a", "b", "c");
        assertThat(collector.query("SELECT text FROM alarms WHERE kind = 'clash'"))
                .isEmpty();
        Set<String> stored = stored(collector);
        Figures.report("Fault suite: results printed", printed.size());
        Figures.report("Fault suite: results lost with the wiped folder", (double)
                printed.stream().filter(result -> !stored.contains(result)).count());
    }
}
