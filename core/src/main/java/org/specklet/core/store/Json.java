package org.specklet.core.store;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.jr.ob.JSON;

/** JSON as maps, lists, strings, numbers, booleans and primitive arrays. */
public final class Json {
    public static final int MAX_DEPTH = 16;

    private static final JSON CODEC = JSON.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
            .disable(JSON.Feature.USE_DEFERRED_MAPS)
            .build();

    private Json() {}

    public static String write(Object value) {
        return CODEC.asString(value);
    }

    /** A parsed value as a whole number of at most 15 digits, which every JSON reader holds exactly; else null. */
    public static @Nullable Long wholeNumber(@Nullable Object value) {
        return value instanceof Number number
                        && Math.abs(number.doubleValue()) < 1e15
                        && number.doubleValue() == (double) number.longValue()
                ? number.longValue()
                : null;
    }

    /** Parses one object. {@code source} names the input in the error. */
    public static Map<String, Object> parseObject(byte[] json, String source) {
        try (JsonParser parser = CODEC.createParser(json)) {
            Map<String, Object> object = CODEC.mapFrom(parser);
            if (object == null || parser.nextToken() != null) {
                throw new InputException(source + ": must hold exactly one JSON object.");
            }
            return object;
        } catch (JacksonException e) {
            TokenStreamLocation place = e.getLocation();
            String line = place == null || place.getLineNr() < 1 ? "" : ", line " + place.getLineNr();
            throw new InputException(source + line + ": not a valid JSON object (" + e.getOriginalMessage() + ").", e);
        }
    }
}
