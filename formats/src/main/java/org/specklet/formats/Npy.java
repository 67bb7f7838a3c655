package org.specklet.formats;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;

/** NumPy's .npy format. Files are mapped, so reading one takes no heap. */
public final class Npy {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int ALIGNMENT = 64;
    private static final java.util.regex.Pattern HEADER = java.util.regex.Pattern.compile(
            "(?=.*'descr':\\s*'([<>|=]?)(\\w+)')(?=.*'fortran_order':\\s*(True|False))(?=.*'shape':\\s*\\(([\\d, L]*)\\))");

    private Npy() {}

    public static NumberArray read(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.size() > Integer.MAX_VALUE) {
                throw new InputException(file + ": passes the limit of 2 GiB. Save fewer rows, or a smaller dtype.");
            }
            return parse(file.toString(), channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    /** Writes float32. {@code valueAt} is asked for each index in turn, row by row. */
    public static void writeFloats(Path file, int[] shape, IntToDoubleFunction valueAt) {
        write(file, "<f4", shape, 4, (out, index) -> out.putFloat((float) valueAt.applyAsDouble(index)));
    }

    /** Writes complex64. */
    public static void writeComplex(Path file, int[] shape, IntToDoubleFunction real, IntToDoubleFunction imaginary) {
        write(
                file,
                "<c8",
                shape,
                8,
                (out, index) -> out.putFloat((float) real.applyAsDouble(index))
                        .putFloat((float) imaginary.applyAsDouble(index)));
    }

    /** Writes int8. */
    public static void writeBytes(Path file, int[] shape, IntUnaryOperator valueAt) {
        write(file, "|i1", shape, 1, (out, index) -> out.put((byte) valueAt.applyAsInt(index)));
    }

    private static void write(Path file, String dtype, int[] shape, int itemBytes, ObjIntConsumer<ByteBuffer> item) {
        long count = Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact);
        if (count * itemBytes > Integer.MAX_VALUE - MAX_HEADER_BYTES) {
            throw new JobException(file + ": would pass the limit of 2 GiB. Write fewer rows.");
        }
        String axes = Arrays.stream(shape).mapToObj(length -> length + ",").collect(Collectors.joining(" "));
        String fields = "{'descr': '" + dtype + "', 'fortran_order': False, 'shape': (" + axes + "), }";
        String header = fields + " ".repeat(ALIGNMENT - (fields.length() + 11) % ALIGNMENT) + "\n";
        AtomicFile.write(file, out -> {
            ByteBuffer block = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
            block.put((MAGIC + "\1\0").getBytes(StandardCharsets.ISO_8859_1)).putShort((short) header.length());
            block.put(header.getBytes(StandardCharsets.ISO_8859_1));
            for (int index = 0; index < count; index++) {
                if (block.remaining() < itemBytes) {
                    out.write(block.array(), 0, block.position());
                    block.clear();
                }
                item.accept(block, index);
            }
            out.write(block.array(), 0, block.position());
        });
    }

    private static NumberArray parse(String source, ByteBuffer bytes) {
        bytes.order(ByteOrder.LITTLE_ENDIAN);
        if (bytes.limit() < 12 || !text(bytes, 0, MAGIC.length()).equals(MAGIC)) {
            throw new InputException(source + ": is not a .npy file. Save it with numpy.save.");
        }
        int start = bytes.get(6) == 1 ? 10 : 12;
        int length = start == 10 ? bytes.getChar(8) : bytes.getInt(8);
        if (length < 0 || length > Math.min(MAX_HEADER_BYTES, bytes.limit() - start)) {
            throw new InputException(source + ": its header is damaged. Save or copy it again.");
        }
        Matcher header = HEADER.matcher(text(bytes, start, length));
        if (!header.lookingAt()) {
            throw new InputException(source + ": is not a plain array of numbers. Save one with numpy.save.");
        }
        ByteBuffer data = bytes.position(start + length).slice();
        data.order(header.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        String dtype = header.group(2);
        IntToDoubleFunction values = decoder(source, dtype, data);
        double[] axes = Arrays.stream(header.group(4).split("[, L]"))
                .filter(axis -> !axis.isEmpty())
                .mapToDouble(Double::parseDouble)
                .toArray();
        if (Arrays.stream(axes).reduce(Integer.parseInt(dtype.substring(1)), (a, b) -> a * b) > data.limit()) {
            throw new InputException(source + ": ends before all its values. Save or copy it again.");
        }
        int[] shape = Arrays.stream(axes).mapToInt(axis -> (int) axis).toArray();
        boolean columnMajor = header.group(3).equals("True");
        return dtype.startsWith("c")
                ? NumberArray.stored(
                        source,
                        shape,
                        columnMajor,
                        i -> values.applyAsDouble(2 * i),
                        i -> values.applyAsDouble(2 * i + 1))
                : NumberArray.stored(source, shape, columnMajor, values, null);
    }

    private static IntToDoubleFunction decoder(String source, String dtype, ByteBuffer data) {
        return switch (dtype) {
            case "i1" -> data::get;
            case "u1", "b1" -> i -> Byte.toUnsignedInt(data.get(i));
            case "i2" -> i -> data.getShort(2 * i);
            case "u2" -> i -> data.getChar(2 * i);
            case "i4" -> i -> data.getInt(4 * i);
            case "u4" -> i -> (double) Integer.toUnsignedLong(data.getInt(4 * i));
            case "i8" -> i -> (double) data.getLong(8 * i);
            case "u8" -> i -> (double) data.getLong(8 * i) + (data.getLong(8 * i) < 0 ? 0x1p64 : 0);
            case "f2" -> i -> halfPrecision(data.getChar(2 * i));
            case "f4", "c8" -> i -> data.getFloat(4 * i);
            case "f8", "c16" -> i -> data.getDouble(8 * i);
            default ->
                throw new InputException(source + ": its dtype " + Row.quote(dtype)
                        + " is not read. Save booleans, integers, floats or complex numbers.");
        };
    }

    private static double halfPrecision(int bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        if (exponent == 0x1f) {
            return Double.NaN;
        }
        double magnitude = exponent == 0 ? fraction * 0x1p-24 : Math.scalb(1024.0 + fraction, exponent - 25);
        return bits >> 15 == 0 ? magnitude : -magnitude;
    }

    private static String text(ByteBuffer bytes, int from, int length) {
        return StandardCharsets.ISO_8859_1.decode(bytes.slice(from, length)).toString();
    }
}
