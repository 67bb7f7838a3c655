package org.specklet.simulator.chips;

import java.util.function.BooleanSupplier;

/**
 * One half of an LM393 with a pull-up: the output is low while the − input is above the + input. That holds only while
 * one of the two lies 2 V or more below the supply. Beyond, the datasheet promises nothing, and this model reads low.
 */
public record Lm393Model(AnalogLine plus, AnalogLine minus, double supplyVolts) implements BooleanSupplier {
    private static final double HEADROOM_VOLTS = 2;

    @Override
    public boolean getAsBoolean() {
        double minusVolts = minus.volts();
        return plus.volts() > minusVolts && minusVolts <= supplyVolts - HEADROOM_VOLTS;
    }
}
