package org.specklet.app.rig;

import java.util.List;
import org.specklet.adc.Ad7606;
import org.specklet.adc.Adc;
import org.specklet.adc.AdcNeeds;
import org.specklet.adc.Ads1115;
import org.specklet.adc.Mcp3x08;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.chips.Ad7606Model;
import org.specklet.simulator.chips.Ads1115Model;
import org.specklet.simulator.chips.AnalogLine;
import org.specklet.simulator.chips.Mcp3x08Model;

/** The converters that have a driver. A new one takes its driver, its chip model, and a line here. */
@SuppressWarnings("ImmutableEnumChecker") // The fields hold constants and method references.
enum AdcChip {
    MCP3008(Mcp3x08.MCP3008_NEEDS, Mcp3x08::mcp3008, Mcp3x08Model::attach3008),
    MCP3208(Mcp3x08.MCP3208_NEEDS, Mcp3x08::mcp3208, Mcp3x08Model::attach3208),
    ADS1115(Ads1115.NEEDS, Ads1115::new, Ads1115Model::attach),
    AD7606(Ad7606.NEEDS, Ad7606::new, Ad7606Model::attach);

    interface Driver {
        Adc open(Board board, AdcHookup hookup);
    }

    interface ChipModel {
        /** {@code inputs} has a line for each of the chip's inputs. */
        void attach(SimulatedBoard board, AdcHookup hookup, List<AnalogLine> inputs);
    }

    final AdcNeeds needs;
    final Driver driver;
    final ChipModel model;

    AdcChip(AdcNeeds needs, Driver driver, ChipModel model) {
        this.needs = needs;
        this.driver = driver;
        this.model = model;
    }
}
