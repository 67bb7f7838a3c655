package org.specklet.app.drift;

import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.core.bench.LiveOptics;
import org.specklet.core.bus.Ticker;

/**
 * A bench as the run loop sees it, whether real, simulated or a test's.
 *
 * @param doorbell wakes the thread that owns the bench
 */
public record BenchAccess(LiveOptics optics, Ticker ticker, Beam beam, Doorbell doorbell) {}
