package org.specklet.station;

import java.util.List;
import org.specklet.cli.CommandProvider;
import org.specklet.station.collect.CollectCommand;
import org.specklet.station.demo.DemoCommand;
import org.specklet.station.send.SendCommand;

/** The commands that the station's package adds. */
public final class StationCommands implements CommandProvider {
    @Override
    public List<Class<?>> commands() {
        return List.of(DemoCommand.class, CollectCommand.class, SendCommand.class);
    }
}
