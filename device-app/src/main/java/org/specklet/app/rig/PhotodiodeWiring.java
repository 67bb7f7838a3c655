package org.specklet.app.rig;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.adc.Adc;
import org.specklet.adc.AdcDetector;
import org.specklet.adc.Cd74hc4067;
import org.specklet.adc.Lm393;
import org.specklet.app.config.Config;
import org.specklet.core.InputException;
import org.specklet.core.bench.Comparators;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.OutputPin;
import org.specklet.simulator.SimulatedPin;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.chips.AnalogLine;
import org.specklet.simulator.chips.Cd74hc4067Model;
import org.specklet.simulator.chips.Lm393Model;

/** The ADCs, multiplexers and comparators of a config: their drivers, and their models. */
final class PhotodiodeWiring {
    private final Config config;
    private final List<AdcWiring> adcs;
    private final List<Config> comparators;

    PhotodiodeWiring(Config config) {
        this.config = config;
        this.adcs = config.each(PhotodiodeKeys.ADC).stream().map(AdcWiring::of).toList();
        this.comparators = config.each(PhotodiodeKeys.COMPARATOR);
        if (adcs.isEmpty()) {
            throw new InputException(
                    config.source()
                            + ": names no detector. Add a [[detector.adc]] table with chip = \"mcp3208\", or a [camera] table.");
        }
        checkMultiplexer();
        List<Double> gains = config.find(PhotodiodeKeys.GAINS);
        if (gains != null && gains.size() != photodiodes()) {
            throw config.error(
                    PhotodiodeKeys.GAINS,
                    "has " + gains.size() + " values. Give one for each of the " + photodiodes() + " photodiodes.");
        }
        for (Config comparator : comparators) {
            comparator.get(PhotodiodeKeys.COMPARATOR_PIN);
            if (comparator.get(PhotodiodeKeys.COMPARATOR_PHOTODIODE) >= photodiodes()) {
                throw comparator.error(
                        PhotodiodeKeys.COMPARATOR_PHOTODIODE,
                        "must be one that an ADC reads, from 0 to " + (photodiodes() - 1) + ".");
            }
        }
    }

    private void checkMultiplexer() {
        int ways = adcs.stream().mapToInt(AdcWiring::ways).max().orElseThrow();
        if (ways == 1) {
            if (config.has(PhotodiodeKeys.MULTIPLEXER)) {
                throw config.error(
                        PhotodiodeKeys.MUX_PINS, "serves no ADC. Set multiplexer_ways in a [[detector.adc]] table.");
            }
            return;
        }
        int pins = config.get(PhotodiodeKeys.MUX_PINS).size();
        if (pins > Cd74hc4067.ADDRESS_PINS || 1 << pins < ways) {
            int needed = Integer.SIZE - Integer.numberOfLeadingZeros(ways - 1);
            throw config.error(
                    PhotodiodeKeys.MUX_PINS,
                    "has " + pins + " pins. " + ways + " ways need " + needed + ", and the chip has 4.");
        }
    }

    private int photodiodes() {
        return adcs.stream().mapToInt(AdcWiring::photodiodes).sum();
    }

    DetectorSpec spec() {
        List<Double> gains = config.find(PhotodiodeKeys.GAINS);
        return new DetectorSpec(
                photodiodes(),
                0,
                Map.of(
                        PhotodiodeKeys.GAINS.name(),
                        gains == null || gains.stream().allMatch(gain -> gain == 1) ? "none" : gains.toString(),
                        PhotodiodeKeys.FULL_SCALE_VOLTS.name(),
                        adcs.stream()
                                .map(adc -> Double.toString(adc.hookup().fullScaleVolts()))
                                .collect(Collectors.joining(", "))));
    }

    float[] gains() {
        return floats(Objects.requireNonNullElse(config.find(PhotodiodeKeys.GAINS), List.of()));
    }

    float[] fullScaleVolts() {
        return floats(adcs.stream()
                .flatMap(adc ->
                        Collections.nCopies(adc.photodiodes(), adc.hookup().fullScaleVolts()).stream())
                .toList());
    }

    private static float[] floats(List<Double> values) {
        float[] floats = new float[values.size()];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = values.get(i).floatValue();
        }
        return floats;
    }

    AdcDetector openDetector(Board board) {
        List<OutputPin> address =
                addressPins().stream().map(pin -> board.outputPin(pin, false)).toList();
        long settleNanos = Math.round(config.get(PhotodiodeKeys.MUX_SETTLE_US) * 1e3);
        List<Adc> chips = new ArrayList<>();
        for (AdcWiring wiring : adcs) {
            Adc chip = wiring.open(board);
            chips.add(
                    wiring.ways() == 1
                            ? chip
                            : new Cd74hc4067(chip, address, wiring.ways(), settleNanos, board.ticker()));
        }
        return new AdcDetector(chips, spec().settings());
    }

    @Nullable
    Comparators openComparators(Board board) {
        return comparators.isEmpty()
                ? null
                : new Lm393(comparators.stream()
                        .map(table -> new Lm393.Channel(
                                board.inputPin(
                                        table.get(PhotodiodeKeys.COMPARATOR_PIN), Board.Pull.UP, Board.Edge.NONE),
                                table.get(PhotodiodeKeys.COMPARATOR_PHOTODIODE),
                                table.get(PhotodiodeKeys.COMPARATOR_INVERTED),
                                table.get(PhotodiodeKeys.COMPARATOR_SUPPLY_VOLTS)))
                        .toList());
    }

    /** {@code light} gives each photodiode's share of full scale. */
    void attach(Simulation simulation, IntToDoubleFunction light) {
        float[] volts = fullScaleVolts();
        List<AnalogLine> lines = IntStream.range(0, volts.length)
                .mapToObj(index -> photodiode(light, index, volts[index]))
                .toList();
        List<SimulatedPin> address =
                addressPins().stream().map(simulation.board()::pin).toList();
        int next = 0;
        for (AdcWiring adc : adcs) {
            List<AnalogLine> inputs = new ArrayList<>();
            for (int channel = 0; channel < adc.hookup().channels().size(); channel++, next += adc.ways()) {
                inputs.add(
                        adc.ways() == 1
                                ? lines.get(next)
                                : new Cd74hc4067Model(
                                        address, lines.subList(next, next + adc.ways()), simulation.ticker()));
            }
            adc.attach(simulation.board(), inputs);
        }
        List<Double> references = config.get(SimulatorKeys.COMPARATOR_VOLTS);
        for (int index = 0; index < comparators.size(); index++) {
            Config table = comparators.get(index);
            double referenceVolts = index < references.size() ? references.get(index) : 0;
            AnalogLine signal = lines.get(table.get(PhotodiodeKeys.COMPARATOR_PHOTODIODE));
            AnalogLine reference = () -> referenceVolts;
            double supplyVolts = table.get(PhotodiodeKeys.COMPARATOR_SUPPLY_VOLTS);
            simulation
                    .board()
                    .pin(table.get(PhotodiodeKeys.COMPARATOR_PIN))
                    .follow(
                            table.get(PhotodiodeKeys.COMPARATOR_INVERTED)
                                    ? new Lm393Model(reference, signal, supplyVolts)
                                    : new Lm393Model(signal, reference, supplyVolts));
        }
    }

    private AnalogLine photodiode(IntToDoubleFunction light, int index, double fullScaleVolts) {
        if (config.get(SimulatorKeys.DEAD_CHANNELS).contains(index)) {
            return AnalogLine.GROUND;
        }
        int seen = config.get(SimulatorKeys.DUPLICATE_CHANNELS).contains(index)
                ? Math.floorMod(index - 1, photodiodes())
                : index;
        return AnalogLine.photodiode(() -> light.applyAsDouble(seen), fullScaleVolts);
    }

    private List<Integer> addressPins() {
        return Objects.requireNonNullElse(config.find(PhotodiodeKeys.MUX_PINS), List.of());
    }
}
