package org.specklet.mqtt.command;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.JobException;

/** Joins the pieces of one model at a time, in order. Any thread may use it. */
public final class ModelAssembly {
    /** A transfer that is silent for this long gives up its memory, and its turn. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final int maxFileBytes;
    private final LongSupplier nanos;
    private byte[] sha256 = new byte[0];
    private byte[] file = new byte[0];
    private int receivedBytes;
    private long heardNanos;

    /**
     * How far a transfer has come.
     *
     * @param receivedBytes the offset of the piece that is wanted next
     * @param file the whole of it, checked; null until then
     */
    public record Progress(int receivedBytes, byte @Nullable [] file) {}

    public ModelAssembly(int maxFileBytes, LongSupplier nanos) {
        this.maxFileBytes = maxFileBytes;
        this.nanos = nanos;
    }

    /** A piece that is not the next is passed over, so a repeat does no harm. */
    public synchronized Progress add(ModelPiece piece) {
        if (piece.fileBytes() > maxFileBytes) {
            throw new InputException(
                    "The model has " + piece.fileBytes() + " bytes, and the limit is " + maxFileBytes + ".");
        }
        if (piece.offset() < 0
                || piece.data().length == 0
                || (long) piece.offset() + piece.data().length > piece.fileBytes()) {
            throw new InputException("The piece lies outside its model.");
        }
        expire();
        if (!Arrays.equals(sha256, piece.sha256()) || file.length != piece.fileBytes()) {
            if (receivedBytes > 0) {
                throw new JobException("Another model is on its way. Try again in a minute.");
            }
            if (piece.offset() > 0) {
                return new Progress(0, null);
            }
            sha256 = piece.sha256();
            file = new byte[piece.fileBytes()];
        }
        heardNanos = nanos.getAsLong();
        if (piece.offset() == receivedBytes) {
            System.arraycopy(piece.data(), 0, file, receivedBytes, piece.data().length);
            receivedBytes += piece.data().length;
        }
        return receivedBytes < file.length ? new Progress(receivedBytes, null) : finish();
    }

    private Progress finish() {
        byte[] whole = file;
        boolean sound = Arrays.equals(sha256, ModelPiece.sha256(whole));
        clear();
        if (!sound) {
            throw new InputException("The pieces do not add up to the model that they name. Send it again.");
        }
        return new Progress(whole.length, whole);
    }

    /** Drops a transfer that was abandoned. */
    public synchronized void expire() {
        if (nanos.getAsLong() - heardNanos > PATIENCE_NANOS) {
            clear();
        }
    }

    private void clear() {
        file = new byte[0];
        receivedBytes = 0;
    }
}
