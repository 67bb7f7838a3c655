package org.specklet.app.device;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.DeviceKeys.NoLabel;
import org.specklet.core.Reason;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Model;

/** The pins that follow classes or output bits. The bench thread owns them; nothing here allocates after {@link #follow}. */
public final class OutputPins implements Outputs {
    private final Config config;
    private final Ticker ticker;
    private final Output[] outputs;

    private static final class Output {
        final OutputPin pin;
        final NoLabel noLabel;
        final long pulseNanos;
        int index;
        boolean high;
        long endNanos;

        Output(Config table, Board board) {
            pin = board.outputPin(table.get(DeviceKeys.OUTPUT_PIN), false);
            noLabel = table.get(DeviceKeys.OUTPUT_NO_LABEL);
            pulseNanos = Math.round(1e6 * Objects.requireNonNullElse(table.find(DeviceKeys.OUTPUT_PULSE_MS), 0.0));
        }

        void set(boolean level) {
            if (level != high) {
                pin.set(level);
                high = level;
            }
        }
    }

    public OutputPins(Config config, Board board) {
        this.config = config;
        ticker = board.ticker();
        outputs = config.each(DeviceKeys.OUTPUT).stream()
                .map(table -> new Output(table, board))
                .toArray(Output[]::new);
    }

    /** The class or bit of each pin. Refuses a model that lacks one. */
    public static int[] indices(Config config, Model model) {
        Decision decision = model.network().decision();
        return config.each(DeviceKeys.OUTPUT).stream()
                .mapToInt(table -> {
                    if (decision instanceof Bits
                            && decision.names().size() == 1
                            && !table.has(DeviceKeys.OUTPUT_LABEL)) {
                        return 0;
                    }
                    String label = table.get(DeviceKeys.OUTPUT_LABEL);
                    if (!decision.names().contains(label)) {
                        throw table.error(
                                DeviceKeys.OUTPUT_LABEL,
                                "is \"" + label + "\", which the model never gives. It gives "
                                        + String.join(
                                                ", ",
                                                decision.names().stream()
                                                        .limit(20)
                                                        .toList()) + ".");
                    }
                    return decision.names().indexOf(label);
                })
                .toArray();
    }

    @Override
    public void requireFits(Model model) {
        indices(config, model);
    }

    @Override
    public void follow(Model model) {
        int[] indices = indices(config, model);
        for (int i = 0; i < outputs.length; i++) {
            outputs[i].index = indices[i];
        }
    }

    @Override
    public void show(@Nullable Classification result) {
        for (Output output : outputs) {
            if (result != null && result.reason() == null) {
                drive(
                        output,
                        result.decision() instanceof Bits bits
                                ? bits.isSet(result.outcome(), output.index)
                                : result.outcome() == output.index);
            } else if (output.noLabel != NoLabel.HOLD && (result == null || result.reason() != Reason.NOISE_MARGIN)) {
                drive(output, output.noLabel == NoLabel.HIGH);
            }
        }
    }

    private void drive(Output output, boolean high) {
        if (high) {
            output.endNanos = ticker.nanos() + output.pulseNanos;
        }
        if (high || output.pulseNanos == 0) {
            output.set(high);
        }
    }

    /** Ends the pulses whose time is up. */
    @Override
    public void tick(boolean canLabel) {
        for (Output output : outputs) {
            if (output.high && output.pulseNanos > 0 && ticker.nanos() - output.endNanos >= 0) {
                output.set(false);
            }
        }
    }

    @Override
    public void release() {
        for (Output output : outputs) {
            output.set(false);
        }
    }
}
