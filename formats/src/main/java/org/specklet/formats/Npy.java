package org.specklet.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;

/** NumPy's .npy format. Files are mapped, so reading one takes no heap. */
public final class Npy {
    private static final String MAGIC = "\u0093NUMPY";
    static final int MAX_HEADER_BYTES = 1 << 16;
    /** Stands for every dtype that is no plain number or text. */
    private static final String PICKLED = "O";

    private static final int ALIGNMENT = 64;
    private static final java.util.regex.Pattern HEADER = java.util.regex.Pattern.compile(
            "(?=.*'descr':\\s*'([<>|=]?)([a-zA-Z]\\d{1,6})')(?=.*'fortran_order':\\s*(True|False))(?=.*'shape':\\s*\\(([\\d, L]*)\\))");

    private Npy() {}

    private record Header(String dtype, ByteOrder order, boolean columnMajor, int[] shape, int bytes) {
        /** The number in the dtype: bytes, or the characters of a Unicode text. */
        int width() {
            return Integer.parseInt(dtype.substring(1));
        }
    }

    public static NumberArray read(Path file) {
        return numbers(file.toString(), map(file));
    }

    static Variable variable(Path file) {
        ByteBuffer bytes = map(file);
        return variable(file.toString(), "", bytes, () -> bytes);
    }

    /** {@code start} holds at least the header, and {@code whole} gives the header and the values. */
    static Variable variable(String place, String name, ByteBuffer start, Supplier<ByteBuffer> whole) {
        Header header = header(place, start);
        String array = name.isEmpty() ? "x" : name;
        if (header.dtype().equals(PICKLED)) {
            return new Variable.Unreadable(
                    name,
                    "numpy array of Python objects or records",
                    array + " = numpy.array(" + array + ".tolist())",
                    true);
        }
        if (header.dtype().matches("[US]\\d+") && ArrayShapes.isVector(header.shape())) {
            return new Variable.Text(
                    name, (int) ArrayShapes.size(header.shape()), source -> texts(source, whole.get()));
        }
        return new Variable.Numeric(
                name, header.shape(), header.dtype().startsWith("c"), source -> numbers(source, whole.get()));
    }

    static void requireWithinLimit(String source, long bytes) {
        if (bytes < 0 || bytes > Integer.MAX_VALUE - ALIGNMENT) {
            throw new InputException(source + ": passes the limit of 2 GiB. Save fewer rows, or a smaller dtype.");
        }
    }

    private static ByteBuffer map(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            requireWithinLimit(file.toString(), channel.size());
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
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

    private static Header header(String source, ByteBuffer bytes) {
        bytes.order(ByteOrder.LITTLE_ENDIAN);
        if (bytes.limit() < 12 || !text(bytes, 0, MAGIC.length()).equals(MAGIC)) {
            throw new InputException(source + ": is not a .npy file. Save it with numpy.save.");
        }
        int start = bytes.get(6) == 1 ? 10 : 12;
        int length = start == 10 ? bytes.getChar(8) : bytes.getInt(8);
        if (length < 0 || length > Math.min(MAX_HEADER_BYTES, bytes.limit() - start)) {
            throw new InputException(source + ": its header is damaged. Save or copy it again.");
        }
        Matcher fields = HEADER.matcher(text(bytes, start, length));
        if (!fields.lookingAt()) {
            return new Header(PICKLED, ByteOrder.LITTLE_ENDIAN, false, new int[0], start + length);
        }
        int[] shape = Arrays.stream(fields.group(4).split("[, L]"))
                .filter(axis -> !axis.isEmpty())
                .mapToInt(axis -> (int) Double.parseDouble(axis))
                .toArray();
        return new Header(
                fields.group(2),
                fields.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                fields.group(3).equals("True"),
                shape,
                start + length);
    }

    private static ByteBuffer values(String source, ByteBuffer bytes, Header header, long itemBytes) {
        ByteBuffer data = bytes.slice(header.bytes(), bytes.limit() - header.bytes());
        if (ArrayShapes.size(header.shape()) * Math.max(1, itemBytes) > data.limit()) {
            throw new InputException(source + ": ends before all its values. Save or copy it again.");
        }
        return data.order(header.order());
    }

    private static List<String> texts(String source, ByteBuffer bytes) {
        Header header = header(source, bytes);
        boolean unicode = header.dtype().startsWith("U");
        int itemBytes = header.width() * (unicode ? Integer.BYTES : 1);
        Charset wide = Charset.forName(header.order() == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE");
        ByteBuffer data = values(source, bytes, header, itemBytes);
        return IntStream.range(0, (int) ArrayShapes.size(header.shape()))
                .mapToObj(index -> (unicode ? wide : UTF_8).decode(data.slice(index * itemBytes, itemBytes)))
                .map(text -> text.toString().replace("\0", ""))
                .toList();
    }

    private static NumberArray numbers(String source, ByteBuffer bytes) {
        Header header = header(source, bytes);
        if (header.dtype().equals(PICKLED)) {
            throw new InputException(source + ": is not a plain array of numbers. Save one with numpy.save.");
        }
        IntToDoubleFunction values = decoder(source, header.dtype(), values(source, bytes, header, header.width()));
        return header.dtype().startsWith("c")
                ? NumberArray.stored(
                        source,
                        header.shape(),
                        header.columnMajor(),
                        i -> values.applyAsDouble(2 * i),
                        i -> values.applyAsDouble(2 * i + 1))
                : NumberArray.stored(source, header.shape(), header.columnMajor(), values, null);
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
