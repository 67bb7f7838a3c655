package org.specklet.systemd;

import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.Threads;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.Simulation;
import org.tinylog.Logger;

/** The other end of kernel-shim.c: it serves the calls of a program in qemu from the simulator's chip models, and counts them. */
final class ShimmedKernel implements AutoCloseable {
    private static final int PULL_UP = 1 << 5;
    private static final int RISING = 1;
    private static final int FALLING = 2;
    private static final int EVENT_BYTES = 16;
    private static final Map<Integer, Board.SpiMode> SPI_MODES =
            Map.of(0, Board.SpiMode.MODE_0, 2, Board.SpiMode.MODE_2);

    enum Request {
        OUTPUT,
        INPUT,
        SET,
        GET,
        SPI_MODE,
        SPI,
        I2C_WRITE,
        I2C_READ
    }

    final Simulation world;

    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Map<String, LongAdder> calls = new ConcurrentHashMap<>();
    private final Map<Integer, Integer> registerPointers = new HashMap<>();
    private final Map<Integer, Board.SpiMode> spiModes = new HashMap<>();
    private long calledNanos = System.nanoTime();

    /** Takes the chips of a simulated config. The rig is closed at once, so that none of its drivers runs. */
    ShimmedKernel(Config config, Path socket) throws IOException {
        try (Rig rig = Benches.open(config)) {
            world = rig.simulation();
        }
        server.bind(UnixDomainSocketAddress.of(socket));
        Threads.start("kernel", () -> {
            try {
                while (true) {
                    SocketChannel client = server.accept();
                    Threads.start("kernel-client", () -> serve(client));
                }
            } catch (IOException closed) {
                Logger.debug("The shim's server ends: {}", closed.toString());
            }
        });
    }

    /** How many calls went to a pin, or to a bus times 256 plus a chip select or an address. */
    long calls(Request request, int place) {
        return calls.getOrDefault(request + " " + place, new LongAdder()).sum();
    }

    private void serve(SocketChannel client) {
        try (client) {
            while (true) {
                ByteBuffer head = read(client, 5 * Integer.BYTES);
                byte[] bytes = read(client, head.getInt(16)).array();
                int status = answer(
                        client,
                        Request.values()[head.getInt(0)],
                        head.getInt(4),
                        head.getInt(8),
                        head.getInt(12),
                        bytes);
                client.write(ByteBuffer.allocate(Integer.BYTES + bytes.length)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(status)
                        .put(bytes)
                        .flip());
            }
        } catch (IOException gone) {
            Logger.debug("A shimmed file closed: {}", gone.toString());
        }
    }

    private static ByteBuffer read(SocketChannel client, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            if (client.read(bytes) < 0) {
                throw new EOFException();
            }
        }
        return bytes;
    }

    private synchronized int answer(
            SocketChannel client, Request request, int place, int value, int detail, byte[] bytes) {
        // The chips see all the time that passes, or one thread's calls would shorten another's waits.
        long nowNanos = System.nanoTime();
        world.ticker().sleepNanos(nowNanos - calledNanos);
        calledNanos = nowNanos;
        calls.computeIfAbsent(request + " " + place, unused -> new LongAdder()).increment();
        SimulatedBoard board = world.board();
        try {
            switch (request) {
                case OUTPUT, SET -> board.pin(place).drive(value != 0);
                case INPUT -> watch(client, place, value, detail);
                case SPI_MODE -> spiModes.put(place, SPI_MODES.get(value));
                case SPI ->
                    board.spi(place >> 8, place & 0xFF, value, spiModes.get(place))
                            .transfer(bytes.clone(), bytes, bytes.length / detail, detail);
                case I2C_WRITE -> {
                    board.i2c(place >> 8, place & 0xFF).write(bytes);
                    registerPointers.put(place, (int) bytes[0]);
                }
                case I2C_READ -> board.i2c(place >> 8, place & 0xFF).readRegister(registerPointers.get(place), bytes);
                case GET -> {
                    return board.pin(place).isHigh() ? 1 : 0;
                }
            }
            return 0;
        } catch (BusException e) {
            return -1;
        }
    }

    private void watch(SocketChannel client, int pin, int flags, int edges) {
        world.board().close();
        world.board()
                .inputPin(pin, (flags & PULL_UP) != 0 ? Board.Pull.UP : Board.Pull.DOWN, Board.Edge.NONE)
                .isHigh();
        world.board().pin(pin).onChange(high -> {
            if (edges == (RISING | FALLING)) {
                CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS).execute(() -> sendLevelAsEdge(client, pin));
            } else if (edges == (high ? RISING : FALLING)) {
                sendEdge(client, pin, edges);
            }
        });
    }

    /** Asked for both edges, Linux names each by the level that it reads a little later, when a short pulse is over. */
    private synchronized void sendLevelAsEdge(SocketChannel client, int pin) {
        sendEdge(client, pin, world.isPinHigh(pin) ? RISING : FALLING);
    }

    private static void sendEdge(SocketChannel client, int pin, int edge) {
        try {
            client.write(ByteBuffer.allocate(EVENT_BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(Long.BYTES, edge));
        } catch (IOException gone) {
            Logger.debug("Nobody watches GPIO {}: {}", pin, gone.toString());
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
