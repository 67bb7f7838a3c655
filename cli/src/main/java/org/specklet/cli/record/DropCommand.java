package org.specklet.cli.record;

import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "drop",
        description = "Leaves cycles out of a recording, and keeps all else.",
        footer = {"%nExample:", "  specklet drop --recording belt.rec --group monday --out clean.rec"})
public final class DropCommand implements Runnable {
    @Mixin
    private CycleChoice cycles;

    @Override
    public void run() {
        Logger.info("{} cycles are left out of {}", cycles.apply(cycle -> null), cycles.out());
    }
}
