package org.specklet.station.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.outbox.Sequence;
import org.specklet.station.store.Database;

/** The collector on a fake clock, with no broker. In a payload, single quotes stand for double ones. */
class CollectorTest {
    private static final Instant START = Instant.parse("2027-01-01T08:00:00Z");

    @TempDir
    Path folder;

    private final List<Map<String, Object>> asked = new ArrayList<>();
    private long nanos = 1;
    private Database database;
    private Collector collector;

    @BeforeEach
    void start() {
        database = Database.open(folder.resolve("fleet.sqlite"));
        Collector.Uplink uplink = new Collector.Uplink() {
            @Override
            public boolean publish(Message message) {
                return asked.add(Json.parseObject(message.payload(), "a request"));
            }

            @Override
            public int maxPayloadBytes(String topic) {
                return Integer.MAX_VALUE;
            }
        };
        collector = new Collector(database, "specklet", Set.of(), uplink, () -> START.plusNanos(nanos), () -> nanos);
    }

    @AfterEach
    void stop() {
        database.close();
    }

    private void hear(String leaf, String payload) {
        collector.store(
                List.of(Subscription.Received.of(Message.of("specklet/bench/" + leaf, payload.replace('\'', '"')))));
    }

    private void results(String epoch, int... seqs) {
        for (int seq : seqs) {
            hear("result", "{'epoch':'" + epoch + "','seq':" + seq + ",'time':'" + START + "','label':'7'}");
        }
    }

    private void reply(String fields) {
        hear("reply", "{'id':'" + asked.get(asked.size() - 1).get("id") + "'," + fields + "}");
    }

    private void pass(int seconds) {
        for (int second = 0; second < seconds; second++) {
            nanos += TimeUnit.SECONDS.toNanos(1);
            collector.review(true);
        }
    }

    private List<String> query(String sql) {
        return database.query(sql, row -> row.getString(1));
    }

    private List<String> gaps() {
        return query("SELECT epoch || ' ' || first_seq || '-' || last_seq || ' ' || reason FROM gaps");
    }

    private List<String> openAlarms() {
        return query("SELECT kind FROM alarms WHERE cleared IS NULL");
    }

    @Test
    void aResultIsStoredAndCountedOnceEvenAcrossACrashBeforeItsTally() {
        results("a", 1, 2, 2);
        stop();
        start();
        results("a", 2, 3);
        results("b", 1);
        pass(2);
        assertThat(query("SELECT epoch || seq FROM results ORDER BY id")).containsExactly("a1", "a2", "a3", "b1");
        assertThat(query("SELECT count FROM counts")).containsExactly("4", "4", "4");
        assertThat(gaps()).isEmpty();
        assertThat(openAlarms()).isEmpty();
    }

    @Test
    void itAsksForHolesAndALostTailButNotForWhatIsStillInTheOutbox() {
        results("a", 1, 4);
        hear("health", "{'epoch':'a','seq':20,'delivered_seq':9}");
        pass(3);
        assertThat(asked).hasSize(1);
        assertThat(asked.get(0))
                .containsEntry("epoch", "a")
                .containsEntry("ranges", List.of(List.of(2, 3), List.of(5, 9)));

        results("a", 3, 5, 6, 7, 8, 9);
        reply("'ok':true,'gaps':[{'from':2,'to':2,'reason':'expired'}]");
        pass(5);
        assertThat(gaps()).containsExactly("a 2-2 expired", "a 10-20 missing");
        assertThat(asked).hasSize(1);
    }

    @Test
    void whatAWipedFolderHeldIsRecordedAsLostUnlessItsOwnerTurnsUp() {
        results("a", 1);
        hear("health", "{'epoch':'a','seq':5,'delivered_seq':1}");
        hear("health", "{'epoch':'b','seq':0,'delivered_seq':0}");
        pass(3);
        reply("'ok':true,'gaps':[{'from':2,'to':5,'reason':'state_lost'}]");
        assertThat(gaps()).containsExactly("a 2-5 state_lost");
        hear("health", "{'epoch':'a','seq':5,'delivered_seq':1}");
        assertThat(gaps()).containsExactly("a 2-5 missing");
    }

    @Test
    void aDeviceThatRefusesToResendRaisesAnAlarmAndIsAskedEverMoreRarely() {
        results("a", 2);
        for (int second = 0; second < 120; second++) {
            hear("health", "{'epoch':'a','seq':2}");
            pass(1);
            if (!asked.isEmpty()) {
                reply("'ok':false,'error':'mqtt.commands does not allow it.'");
            }
        }
        assertThat(asked).hasSizeBetween(5, 8);
        assertThat(openAlarms()).containsExactly("resend");
        results("a", 1);
        pass(1);
        assertThat(openAlarms()).isEmpty();
    }

    @Test
    void numbersThatADeviceLeavesOutOnPurposeAreNoGaps() {
        results("a", 1, 31);
        hear("health", "{'epoch':'a','seq':31,'publish':'changes'}");
        pass(3);
        reply("'ok':true,'gaps':[{'from':2,'to':30,'reason':'not_stored'}]");
        String summary =
                "{'epoch':'a','from':32,'to':40,'time':'" + START + "','labels':{'7':8},'rejects':{'drift':1}}";
        hear("summary", summary);
        hear("summary/resent", summary);
        pass(1);
        assertThat(gaps()).isEmpty();
        assertThat(query("SELECT name || ' ' || count FROM counts WHERE step_s = 60"))
                .containsExactly("7 10", "drift 1");
    }

    @Test
    void twoResultsWithOneNumberOrTwoLivingProcessesAreAClash() {
        results("a", 1);
        hear("result", "{'epoch':'a','seq':1,'time':'2027-01-01T09:00:00Z','label':'3'}");
        pass(1);
        assertThat(openAlarms()).containsExactly("clash");
        pass(400);
        assertThat(openAlarms()).containsExactly("down");
        List.of("'x','uptime_s':1", "'y','uptime_s':1", "'x','uptime_s':2")
                .forEach(boot -> hear("health", "{'boot':" + boot + "}"));
        pass(1);
        assertThat(openAlarms()).containsExactly("clash");
    }

    @Test
    void silenceCountsOnlyWhileTheBrokerIsThere() {
        hear("health", "{'alarm':'3 results were dropped'}");
        hear("health", "{'alarm':'57 results were dropped'}");
        nanos += TimeUnit.HOURS.toNanos(1);
        collector.review(false);
        pass(30);
        assertThat(query("SELECT status FROM devices")).containsExactly("online");
        pass(15);
        assertThat(query("SELECT status FROM devices")).containsExactly("silent");
        assertThat(query("SELECT text FROM alarms WHERE kind = 'device'")).containsExactly("57 results were dropped");
    }

    @Test
    void aResultFromBeforeEpochsBelongsToTheCountThatAnUpgradeGoesOnWith() {
        hear("result", "{'seq':1,'time':'" + START + "','label':'007','outputs':{'a':1}}");
        results(Sequence.FIRST_RELEASE_EPOCH, 2);
        pass(1);
        assertThat(gaps()).isEmpty();
        assertThat(query("SELECT label || extra FROM results WHERE seq = 1"))
                .containsExactly("007{\"outputs\":{\"a\":1}}");
    }

    @Test
    void aPayloadPastALimitIsRefusedAndCostsNoOtherItsPlace() {
        List<String> bad = List.of(
                "[]",
                "{'seq':1}",
                "{'seq':0,'time':'t'}",
                "{'seq':1.5,'time':'t'}",
                "{'seq':1e30,'time':'t'}",
                "{'seq':1,'time':'t','label':7}",
                "{'seq':1,'time':'t','confidence':1e999}",
                "{'seq':1,'time':'t','device':'another'}",
                "{'seq':1,'time':'t','epoch':'a b'}",
                "{'seq':1,'time':'t','label':'" + "x".repeat(Payload.MAX_TEXT_CHARS + 1) + "'}",
                "{'seq':1,'time':'t','deep':" + "[".repeat(1000));
        bad.forEach(payload -> hear("result", payload));
        results("a", 1);
        pass(1);
        assertThat(database.number("SELECT refused FROM collector")).isEqualTo(bad.size());
        assertThat(query("SELECT epoch FROM results")).containsExactly("a");
    }

    @Test
    void devicesAndEpochsPastTheirLimitsAreRefused() {
        IntStream.rangeClosed(0, FleetMember.MAX_EPOCHS).forEach(epoch -> results("e" + epoch, 1));
        collector.store(IntStream.rangeClosed(1, Collector.MAX_DEVICES)
                .mapToObj(device -> Subscription.Received.of(Message.of("specklet/d" + device + "/status", "online")))
                .toList());
        pass(1);
        assertThat(database.number("SELECT refused FROM collector")).isEqualTo(2);
        assertThat(database.number("SELECT count(*) FROM epochs")).isEqualTo(FleetMember.MAX_EPOCHS);
        assertThat(database.number("SELECT count(*) FROM devices")).isEqualTo(Collector.MAX_DEVICES);
    }

    @Test
    void noMixOfFieldsOnAnyTopicStopsIt() {
        List<String> names = List.of(
                "epoch",
                "seq",
                "time",
                "label",
                "from",
                "to",
                "reason",
                "labels",
                "gaps",
                "alarm",
                "state",
                "period_s",
                "delivered_seq");
        List<String> values = List.of(
                "null",
                "1",
                "7",
                "-1",
                "999999999999999",
                "1e999",
                "0.5",
                "true",
                "'a'",
                "''",
                "'\\u0000'",
                "'\\ud800'",
                "'" + START + "'",
                "'+999999999-01-01T00:00:00Z'",
                "[]",
                "[{}]",
                "{'a':999999999999999}",
                "{'a':'b'}");
        List<String> leaves = List.of("result", "summary", "gap", "health", "reply", "status");
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 1; round <= 3000; round++) {
            Map<String, String> fields = new HashMap<>(Map.of(
                    "seq",
                    "" + round,
                    "from",
                    "" + round,
                    "to",
                    "" + round,
                    "time",
                    "'" + START + "'",
                    "reason",
                    "'expired'"));
            random.ints(2, 0, names.size())
                    .forEach(name -> fields.put(names.get(name), values.get(random.nextInt(values.size()))));
            hear(
                    leaves.get(random.nextInt(leaves.size())),
                    fields.entrySet().stream()
                            .map(field -> "'" + field.getKey() + "':" + field.getValue())
                            .collect(Collectors.joining(",", "{", "}")));
            pass(round % 100 == 0 ? 1 : 0);
        }
        assertThat(database.number("SELECT count(*) FROM results")).isGreaterThan(100);
        assertThat(query("SELECT json_valid(health) FROM devices")).containsExactly("1");
    }
}
