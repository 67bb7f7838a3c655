package org.specklet.adc;

import java.util.List;
import org.specklet.core.bench.Comparators;
import org.specklet.core.bus.InputPin;

/** Open-collector comparators on pulled-up GPIO inputs. */
public record Lm393(List<Channel> channels) implements Comparators {
    /** Over its range of temperature, the chip compares only if one of its inputs lies this far below its supply. */
    private static final double HEADROOM_VOLTS = 2;

    /** One comparator. If {@code inverted}, the photodiode is on the − input, so the output is low while it is above. */
    public record Channel(InputPin pin, int photodiode, boolean inverted, double supplyVolts) {}

    public Lm393 {
        channels = List.copyOf(channels);
    }

    @Override
    public List<Integer> photodiodes() {
        return channels.stream().map(Channel::photodiode).toList();
    }

    @Override
    public boolean isAbove(int comparator) {
        Channel channel = channels.get(comparator);
        return channel.pin().isHigh() != channel.inverted();
    }

    @Override
    public double maxReferenceVolts(int comparator) {
        return channels.get(comparator).supplyVolts() - HEADROOM_VOLTS;
    }
}
