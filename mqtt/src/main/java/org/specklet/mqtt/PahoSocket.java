package org.specklet.mqtt;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import org.eclipse.paho.client.mqttv3.internal.NetworkModule;

/** A connected socket, as Paho wants it. Reading starts only once CONNECT is written, or Paho leaks a thread. */
final class PahoSocket implements NetworkModule {
    private final String uri;
    private final Socket raw;
    private final InputStream in;
    private final OutputStream socketOut;
    private final OutputStream out = new PacketOutput();
    private final CountDownLatch written = new CountDownLatch(1);

    PahoSocket(Broker broker, Socket raw, Arrival.Listener listener) throws IOException {
        this.uri = broker.toString();
        this.raw = raw;
        Socket socket = broker.connect(raw);
        socket.setSoTimeout(0);
        in = new InboundStream(new HeldInput(socket.getInputStream()), listener);
        socketOut = socket.getOutputStream();
    }

    @Override
    public void start() {
        // The socket is connected already.
    }

    @Override
    public InputStream getInputStream() {
        return in;
    }

    @Override
    public OutputStream getOutputStream() {
        return out;
    }

    /** Closes beneath TLS, whose own close would wait on a stalled link. */
    @Override
    public void stop() throws IOException {
        written.countDown();
        raw.close();
    }

    @Override
    public String getServerURI() {
        return uri;
    }

    /** Writes whole packets, between Paho's. */
    synchronized void write(byte[] packets) throws IOException {
        try {
            socketOut.write(packets);
        } finally {
            written.countDown();
        }
    }

    private final class HeldInput extends FilterInputStream {
        HeldInput(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                written.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            return super.read(into, offset, length);
        }
    }

    /** Paho flushes after each packet, and never inside one. */
    private final class PacketOutput extends ByteArrayOutputStream {
        @Override
        public void flush() throws IOException {
            byte[] packet = toByteArray();
            reset();
            PahoSocket.this.write(packet);
        }
    }
}
