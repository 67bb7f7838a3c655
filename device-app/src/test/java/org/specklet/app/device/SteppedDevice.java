package org.specklet.app.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.specklet.app.drift.BenchAccess;
import org.specklet.app.fakes.FakeBeam;
import org.specklet.app.fakes.FakeBench;
import org.specklet.app.fakes.FakeClock;
import org.specklet.app.fakes.FakeHealers;
import org.specklet.app.fakes.ModelsInMemory;
import org.specklet.app.fakes.Policies;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputSource;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;

/** A device on fakes, whose bench thread is the test's own. */
final class SteppedDevice implements AutoCloseable {
    final FakeBench bench;
    final FakeBeam beam = new FakeBeam();
    final FakeClock wallClock = new FakeClock();
    final FakeHealers healers = new FakeHealers();
    final ModelsInMemory models;
    final Device device;
    final List<Result> results = new CopyOnWriteArrayList<>();
    final List<Boolean> rememberedPauses = new ArrayList<>();
    final Semaphore card = new Semaphore(1);
    volatile RuntimeException cardFailure;
    int waitingObjects;
    int heartbeats;
    String gate;
    boolean ready;

    SteppedDevice(boolean objects) {
        bench = new FakeBench(objects);
        models = new ModelsInMemory(bench.model());
        device = new Device(new DeviceParts(
                "test",
                true,
                new BenchAccess(bench, bench.clock, beam, new Doorbell()),
                new Belt(),
                new Gate(),
                new Outlets(new Card(), List.of(), results::addAll),
                models,
                healers,
                Policies.standard(true),
                new Pauses(),
                wallClock));
    }

    boolean step() {
        return device.step(() -> heartbeats++);
    }

    /** Steps, with no time passing but for exposures, while the healer and the writer do their part. */
    void stepUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            assertThat(Thread.interrupted())
                    .as("out of time; %s", device.health())
                    .isFalse();
            if (!step()) {
                LockSupport.parkNanos(100_000);
            }
        }
    }

    SteppedDevice reach(DeviceState state) {
        stepUntil(() -> device.health().state() == state);
        return this;
    }

    <T> T finish(CompletableFuture<T> reply) {
        stepUntil(reply::isDone);
        return reply.join();
    }

    Result pass(Pattern object) {
        int before = results.size();
        bench.object = object;
        waitingObjects++;
        stepUntil(() -> results.size() > before);
        return results.get(before);
    }

    /** Knocks the bench, and lets it heal. */
    void knock() {
        long before = device.health().heals();
        bench.driftTo(0.5);
        bench.clock.pass(Duration.ofSeconds(6));
        stepUntil(() -> device.health().heals() > before);
        stepUntil(() -> !step());
    }

    @Override
    public void close() {
        device.close();
    }

    private final class Belt implements InputSource {
        @Override
        public Input poll() {
            if (waitingObjects == 0) {
                return null;
            }
            waitingObjects--;
            return Input.UNSEEN;
        }

        @Override
        public boolean patient() {
            return false;
        }

        @Override
        public long nanosUntilDue() {
            return UNKNOWN;
        }

        @Override
        public boolean ended() {
            return false;
        }
    }

    private final class Gate implements Outputs {
        @Override
        public void requireFits(Model model) {
            // This gate takes any label.
        }

        @Override
        public void follow(Model model) {
            // Likewise.
        }

        @Override
        public void show(Classification result, long cycleStartNanos, Firings fired) {
            gate = result == null ? null : result.label();
        }

        @Override
        public void tick(boolean canLabel) {
            ready = canLabel;
        }

        @Override
        public void release() {
            gate = null;
            ready = false;
        }
    }

    private final class Card implements ResultSink {
        private long seq;

        @Override
        public String epoch() {
            return "00000000";
        }

        @Override
        public long nextSeq() {
            return ++seq;
        }

        @Override
        public void add(Result result) {
            // The test hears of results once they are safe.
        }

        @Override
        public void commit() {
            card.acquireUninterruptibly();
            card.release();
            if (cardFailure != null) {
                throw cardFailure;
            }
        }

        @Override
        public long depth() {
            return 0;
        }

        @Override
        public String alarm() {
            return null;
        }
    }

    private final class Pauses implements PauseMemory {
        @Override
        public boolean wasPaused() {
            return false;
        }

        @Override
        public void remember(boolean paused) {
            rememberedPauses.add(paused);
        }
    }
}
