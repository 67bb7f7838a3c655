package org.specklet.app.device;

import org.specklet.app.drift.BenchAccess;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.drift.ModelStore;
import org.specklet.app.input.InputSource;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Healers;

/**
 * All that a device is made of. None of it needs a config or a folder.
 *
 * @param wallClock real time, by which a stalled thread is noticed even where the bench's time is simulated
 */
public record DeviceParts(
        String deviceId,
        boolean simulated,
        BenchAccess bench,
        InputSource inputs,
        Outputs outputs,
        Outlets outlets,
        ModelStore models,
        Healers healers,
        DriftPolicy policy,
        PauseMemory pause,
        Ticker wallClock) {}
