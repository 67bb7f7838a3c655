package org.specklet.gpio.pi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.pi4j.boardinfo.util.BoardInfoHelper;
import com.pi4j.io.i2c.I2C;
import com.pi4j.library.gpiod.internal.ScriptedLine;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;

/**
 * Pins what {@link PiBoard} takes from beneath Pi4J's public interface, so that an upgrade which moves it fails here.
 * What needs the native libraries is pinned by the package's BoardTest.
 */
class Pi4jInternalsTest {
    private final ScriptedLine line = new ScriptedLine();

    private WatchedPin watch(Board.Pull pull, Board.Edge counted) {
        return new WatchedPin(27, line, line.event, pull, counted);
    }

    @Test
    void aBoardThatPi4jDoesNotKnowCanBeAdmitted() {
        PiBoard.admitUnknownRevision();

        assertThat(BoardInfoHelper.runningOnRaspberryPi()).isTrue();
    }

    /** The numbers are libgpiod's GPIOD_LINE_REQUEST_FLAG_BIAS bits. */
    @ParameterizedTest
    @CsvSource({"UP, RISING, rising 32", "DOWN, FALLING, falling 16", "NONE, NONE, level 8"})
    void anInputAsksForOneKindOfEdgeAndItsPull(Board.Pull pull, Board.Edge counted, String request) {
        watch(pull, counted).close();

        assertThat(line.requests).containsExactly(request);
    }

    @Test
    void pulsesAreCountedAndTimedThoughTheLevelNeverShowsThem() {
        try (WatchedPin pin = watch(Board.Pull.DOWN, Board.Edge.RISING)) {
            long before = System.nanoTime();
            line.queued.release(100);

            await().until(() -> pin.edges() == 100);
            assertThat(pin.isHigh()).isFalse();
            assertThat(pin.edgeNanos(1)).isBetween(before, pin.edgeNanos(100));
            assertThat(pin.edgeNanos(100)).isLessThanOrEqualTo(System.nanoTime());
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("gpio-27"));
    }

    @Test
    void aLineWhoseEventsFailCannotBeRead() {
        try (WatchedPin pin = watch(Board.Pull.UP, Board.Edge.RISING)) {
            line.broken = true;

            await().untilAsserted(() -> assertThatThrownBy(pin::isHigh)
                    .isInstanceOf(BusException.class)
                    .hasMessageContaining("GPIO 27"));
        }
    }

    @Test
    void aRegisterIsReadByAPlainWriteAndReadAndAShortReadIsAFault() {
        List<String> calls = new ArrayList<>();
        I2cPort port = port((proxy, method, arguments) -> {
            calls.add(method.getName());
            return 1;
        });

        port.readRegister(0, new byte[1]);

        assertThat(calls).containsExactly("write", "read");
        assertThatThrownBy(() -> port.readRegister(0, new byte[2]))
                .isInstanceOf(BusException.class)
                .hasMessage("silence");
    }

    @Test
    void aChipThatDoesNotAcknowledgeIsAFault() {
        I2cPort port = port((proxy, method, arguments) -> {
            throw new IllegalStateException("remote I/O error");
        });

        assertThatThrownBy(() -> port.write(new byte[3]))
                .isInstanceOf(BusException.class)
                .hasMessage("silence");
        assertThatThrownBy(() -> port.readRegister(1, new byte[2])).isInstanceOf(BusException.class);
    }

    private static I2cPort port(InvocationHandler bus) {
        return new I2cPort(
                (I2C) Proxy.newProxyInstance(I2C.class.getClassLoader(), new Class<?>[] {I2C.class}, bus), "silence");
    }
}
