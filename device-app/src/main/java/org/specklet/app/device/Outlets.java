package org.specklet.app.device;

import java.util.List;
import java.util.function.Consumer;
import org.specklet.core.result.Result;

/**
 * Where a device's cycles go.
 *
 * @param onSafe hears each batch of results, in order, once it is safe in the outbox
 */
public record Outlets(ResultSink sink, List<CycleLog> logs, Consumer<List<Result>> onSafe) {}
