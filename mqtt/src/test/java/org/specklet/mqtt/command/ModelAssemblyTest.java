package org.specklet.mqtt.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ModelAssemblyTest {
    private static final int PIECE_BYTES = 100;

    private long nanos;
    private final ModelAssembly assembly = new ModelAssembly(1000, () -> nanos);
    private final SplittableRandom random = new SplittableRandom(1);

    private byte[] file(int bytes) {
        byte[] file = new byte[bytes];
        random.nextBytes(file);
        return file;
    }

    private static ModelPiece piece(byte[] file, int offset) {
        byte[] data = Arrays.copyOfRange(file, offset, Math.min(file.length, offset + PIECE_BYTES));
        return ModelPiece.decode(new ModelPiece(1, ModelPiece.sha256(file), file.length, offset, data).encode());
    }

    @Test
    void piecesThatRepeatOrComeEarlyDoNoHarm() {
        for (int round = 0; round < 50; round++) {
            byte[] file = file(random.nextInt(1, 1000));
            ModelAssembly.Progress progress;
            do {
                progress = assembly.add(piece(file, random.nextInt(file.length) / PIECE_BYTES * PIECE_BYTES));
            } while (progress.file() == null);
            assertThat(progress.file()).isEqualTo(file);
        }
    }

    @Test
    void aFlippedBitIsNeverTaken() {
        byte[] sound = piece(file(50), 0).encode();
        for (int index = "SPKPIECE".length(); index < sound.length; index++) {
            byte[] damaged = sound.clone();
            damaged[index] ^= 1;
            assertThatThrownBy(() -> ModelPiece.decode(damaged)).hasMessageContaining("damaged");
        }
        assertThatThrownBy(() -> assembly.add(new ModelPiece(1, new byte[32], 3, 0, new byte[3])))
                .hasMessageContaining("do not add up");
    }

    @Test
    void aModelOverTheLimitIsRefusedAtItsFirstPiece() {
        assertThatThrownBy(() -> assembly.add(piece(file(1001), 0))).hasMessageContaining("the limit is 1000");
        assertThatThrownBy(() -> assembly.add(new ModelPiece(1, new byte[32], 9, Integer.MAX_VALUE, new byte[3])))
                .hasMessageContaining("outside");
    }

    @Test
    void anotherModelWaitsUntilTheFirstIsAbandoned() {
        assembly.add(piece(file(500), 0));
        byte[] other = file(50);
        assertThatThrownBy(() -> assembly.add(piece(other, 0))).hasMessageContaining("Another model");
        nanos += TimeUnit.SECONDS.toNanos(61);
        assertThat(assembly.add(piece(other, 0)).file()).isEqualTo(other);
    }
}
