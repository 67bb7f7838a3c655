package org.specklet.app.page;

import org.specklet.app.device.DeviceState;
import org.specklet.app.device.DeviceView;
import org.specklet.app.device.Health;

/** The device's health in Prometheus's text format. */
final class Metrics {
    private final StringBuilder text = new StringBuilder();
    /** A device's id holds nothing that needs escaping, and nor does a model's. */
    private final String device;

    private Metrics(String deviceId) {
        device = "device=\"" + deviceId + "\"";
    }

    static String of(DeviceView view) {
        Health health = view.health();
        Metrics metrics = new Metrics(view.deviceId());
        metrics.head("info", "gauge", "The model in use, and whether the bench is simulated.");
        metrics.line("info", ",model=\"" + health.model() + "\",simulated=\"" + view.simulated() + "\"", 1);
        metrics.head("state", "gauge", "1 for the state that the device is in.");
        for (DeviceState state : DeviceState.values()) {
            metrics.line("state", ",state=\"" + state.wireName() + "\"", state == health.state() ? 1 : 0);
        }
        metrics.add("alarm", "1 while a person is needed.", health.alarm() == null ? 0 : 1);
        metrics.add("results_total", "Results since the start.", health.results());
        metrics.add("rejects_total", "Results with no label.", health.rejects());
        metrics.add("missed_triggers_total", "Objects that came while the bench was busy.", health.missedTriggers());
        metrics.add("heals_total", "Times that the model was replaced.", health.heals());
        metrics.add("latency_p50_seconds", "Median time from input to decision.", health.latencyP50Millis() / 1000);
        metrics.add("latency_p99_seconds", "Its 99th percentile.", health.latencyP99Millis() / 1000);
        metrics.add("latency_max_seconds", "Its worst, of the last 1024.", health.latencyMaxMillis() / 1000);
        metrics.add("field_correlation", "Of the speckle with the model's; 1 is fresh.", health.fieldCorrelation());
        metrics.add("light_level_ratio", "The light as a multiple of the model's.", health.lightLevel());
        metrics.add("outbox_depth", "Results that the broker has not acknowledged.", health.outboxDepth());
        if (health.temperatureCelsius() != null) {
            metrics.add("temperature_celsius", "Of the processor.", health.temperatureCelsius());
        }
        return metrics.text.toString();
    }

    private void add(String name, String help, Number value) {
        head(name, name.endsWith("_total") ? "counter" : "gauge", help);
        // What is not being measured has no sample, so that no old value passes for a live one.
        if (!Double.isNaN(value.doubleValue())) {
            line(name, "", value);
        }
    }

    private void head(String name, String type, String help) {
        text.append("# HELP specklet_" + name + " " + help + "\n# TYPE specklet_" + name + " " + type + "\n");
    }

    private void line(String name, String labels, Number value) {
        text.append("specklet_" + name + "{" + device + labels + "} " + value + "\n");
    }
}
