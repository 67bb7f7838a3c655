package org.specklet.app.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.mqtt.Topics;

/** The device's identity, and how it runs. */
public final class DeviceKeys {
    private static final ValueType<String> NAME = new ValueType<>(
            "1 to 64 letters, digits, \"-\" or \"_\", in quotes",
            (raw, folder) -> raw instanceof String text && Topics.isDeviceId(text) ? text : null);

    private static final ValueType<List<String>> LABELS =
            new ValueType<>("text in quotes, or a list of such in [ ]", DeviceKeys::oneOrMoreTexts);

    public static final Section DEVICE = Section.single("device", "Who the device is, and where it keeps things.");
    public static final Key<String> ID = DEVICE.key("id", NAME, "The name in topics and results.");
    public static final Key<Path> STATE_DIR = DEVICE.key(
            "state_dir",
            ValueType.PATH,
            "Holds the outbox and learnt state. By default `~/.local/state/specklet/<id>`.");
    public static final Key<Path> MODEL =
            DEVICE.key("model", ValueType.PATH, "The model that `run` loads without `--model`.");

    public static final Key<Integer> READY_PIN = DEVICE.key(
            "ready_pin",
            ValueType.PIN,
            "High only while the device can label, so that a belt or a PLC can stop when it cannot.");

    public static final Section OBJECT = Section.single(
            "object", "With this table the input is an object in the beam, which the controller never sees.");
    public static final Key<Integer> TRIGGER_PIN = OBJECT.key(
            "trigger_pin",
            ValueType.PIN,
            "A sensor that is active while an object is in the beam. Its edge starts a cycle.");

    public static final Key<Boolean> ACTIVE_HIGH =
            OBJECT.key("active_high", ValueType.FLAG, true, "False if the sensor pulls its line low for an object.");
    public static final Key<Double> DELAY_MS = OBJECT.key(
            "delay_ms", ValueType.decimal(0, 60_000), 0.0, "The wait from the sensor's edge to the first mask.");
    public static final Key<Double> DWELL_MS = OBJECT.key(
            "dwell_ms",
            ValueType.decimal(0.1, 60_000),
            "For a sensor that only pulses: how long the object stays in the beam after the delay.");
    public static final Key<Double> PERIOD_MS = OBJECT.key(
            "period_ms",
            ValueType.decimal(1, 86_400_000),
            "A timer starts the cycles instead; with `trigger_pin`, only while an object is there.");

    public static final Key<Double> CELL_MM = OBJECT.key(
            "cell_mm",
            ValueType.decimal(0.001, 1000),
            "The width of a cell where the object stands. With it, `check` gives the fastest belt in mm/s.");

    /** What an output pin does for a result with no label. */
    public enum NoLabel {
        LOW,
        HIGH,
        HOLD
    }

    public static final Section OUTPUT = Section.repeated(
            "output", "A gate: a pin that follows classes or an output bit. It is low at start and after a stop.");
    public static final Key<Integer> OUTPUT_PIN = OUTPUT.key("pin", ValueType.PIN, "The pin to drive.");
    public static final Key<List<String>> OUTPUT_LABEL = OUTPUT.key(
            "label",
            LABELS,
            "The classes, or the output bits, that drive the pin high. A model with one bit needs none.");
    public static final Key<List<String>> OUTPUT_PASS = OUTPUT.key(
            "pass",
            LABELS,
            "In place of `label`, the good classes: the pin is high only to let one of these through, and all else is diverted.");
    public static final Key<Double> OUTPUT_DELAY_MS = OUTPUT.key(
            "delay_ms",
            ValueType.decimal(0, 600_000),
            "The time from the sensor's edge, or from the start of a timed cycle, to the gate. Without it the pin acts at the result.");
    public static final Key<Double> OUTPUT_PULSE_MS = OUTPUT.key(
            "pulse_ms", ValueType.decimal(1, 60_000), "Go low again after this long, instead of at the next result.");
    public static final Key<NoLabel> OUTPUT_NO_LABEL = OUTPUT.key(
            "no_label",
            ValueType.choice(NoLabel.class),
            NoLabel.LOW,
            "The level for a result with no label. Inside a comparator's noise margin the pin always holds.");

    public static final Section DRIFT = Section.single("drift", "How the device watches its speckle, and heals.");
    public static final Key<Boolean> HEAL = DRIFT.key(
            "heal",
            ValueType.FLAG,
            true,
            "Recalibrate and retrain when the speckle drifts. When false, a stale model gives no labels.");
    public static final Key<Double> HEAL_BELOW = DRIFT.key(
            "heal_below", ValueType.decimal(0, 0.9999), 0.98, "The field correlation at which healing starts.");
    public static final Key<Double> WITHHOLD_BELOW = DRIFT.key(
            "withhold_below",
            ValueType.decimal(0, 0.9999),
            0.95,
            "The field correlation below which results carry no label.");
    public static final Key<Double> PROBE_PERIOD_S = DRIFT.key(
            "probe_period_s",
            ValueType.decimal(0.01, 3600),
            5.0,
            "The time between probes. They never take more than a tenth of the bench's time.");
    public static final Key<Boolean> GUARD = DRIFT.key(
            "guard",
            ValueType.FLAG,
            true,
            "Show one probe pattern after every input, so that a sudden change never becomes a label.");
    public static final Key<Double> BLIND_LIMIT_S = DRIFT.key(
            "blind_limit_s",
            ValueType.decimal(1, 31_536_000),
            300.0,
            "Withhold labels when objects have kept the probes out for this long.");
    public static final Key<Double> DARK_PERIOD_S = DRIFT.key(
            "dark_period_s",
            ValueType.decimal(1, 31_536_000),
            600.0,
            "The time between readings of the dark level, for which the laser blinks.");
    public static final Key<Double> RETRAIN_PERIOD_S =
            DRIFT.key("retrain_period_s", ValueType.decimal(1, 31_536_000), "Also retrain this often, drift or not.");

    public static final Section AUDIT = Section.single("audit", "The ring of raw readings behind recent results.");
    public static final Key<Integer> AUDIT_MAX_MB =
            AUDIT.key("max_mb", ValueType.integer(0, 1_000_000), 64, "Its size; 0 keeps nothing.");

    public static final List<Section> SECTIONS = List.of(DEVICE, OBJECT, OUTPUT, DRIFT, AUDIT);

    private DeviceKeys() {}

    private static @Nullable List<String> oneOrMoreTexts(Object raw, Path folder) {
        List<String> texts =
                ValueType.listOf(ValueType.TEXT).parser().parse(raw instanceof List<?> ? raw : List.of(raw), folder);
        return texts == null || texts.isEmpty() ? null : texts;
    }
}
