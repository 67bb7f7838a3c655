package org.specklet.core.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.store.Document;

/**
 * What a model depends on in a bench.
 *
 * @param objectInBeam whether inputs are objects that block or pass light, rather than patterns that the controller shows
 * @param frameWidth pixels in a row, for a camera whose mode is {@code row * frameWidth + column}; 0 for photodiodes
 * @param settings see {@link Detector#settings}; empty when not known
 */
public record BenchSpec(
        int inputs, Levels levels, boolean objectInBeam, int modes, int frameWidth, Map<String, String> settings) {
    private static final String COLUMNS = "columns";

    public BenchSpec {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        if (inputs < 1 || modes < 1 || frameWidth < 0) {
            throw new IllegalArgumentException("a bench needs inputs and modes");
        }
    }

    /** Photodiodes behind a modulator that shows the input. */
    public static BenchSpec of(int inputs, Levels levels, int modes) {
        return new BenchSpec(inputs, levels, false, modes, 0, Map.of());
    }

    /** Stands for a table of readings whose bench is not known. It fits only a table with the same columns. */
    public static BenchSpec ofTable(int inputs, int modes, String columns) {
        return new BenchSpec(inputs, Levels.PHASE, true, modes, 0, Map.of(COLUMNS, columns));
    }

    public boolean isTable() {
        return settings.containsKey(COLUMNS);
    }

    /** Writes the fields that enter the medium when {@code input}, if any, meets {@code mask}. */
    public void fields(@Nullable Pattern input, Pattern mask, byte[] fields) {
        levels.combine(objectInBeam ? null : input, mask, fields);
        if (objectInBeam && input != null) {
            for (int i = 0; i < fields.length; i++) {
                fields[i] = input.get(i) > 0 ? fields[i] : 0;
            }
        }
    }

    /** Why a model made for this bench cannot run on {@code bench}; empty if it can. */
    public List<String> misfits(BenchSpec bench) {
        if (!Objects.equals(settings.get(COLUMNS), bench.settings.get(COLUMNS))) {
            return List.of("it was made from " + readingsOrigin() + ", and here is " + bench.readingsOrigin());
        }
        List<String> misfits = new ArrayList<>();
        if (inputs != bench.inputs) {
            misfits.add("it has " + inputs + " inputs and the bench has " + bench.inputs);
        }
        if (levels.hasPhase() != bench.levels.hasPhase()) {
            misfits.add(
                    levels.hasPhase()
                            ? "it shows ±1 and the bench's modulator is on/off"
                            : "it shows on/off and the bench's modulator would show ±1");
        }
        if (objectInBeam != bench.objectInBeam) {
            misfits.add(
                    objectInBeam
                            ? "it classifies objects in the beam and the bench shows patterns"
                            : "it classifies patterns and the bench has objects in the beam");
        }
        if (modes != bench.modes) {
            misfits.add("it was made for " + modes + " detectors and the bench has " + bench.modes);
        } else if (frameWidth != bench.frameWidth && frameWidth != 0) {
            misfits.add(
                    "it was made for frames " + frameWidth + " pixels wide and the bench gives " + bench.frameWidth);
        }
        settings.forEach((key, value) -> {
            String actual = bench.settings.getOrDefault(key, "none");
            if (!value.equals(actual)) {
                misfits.add("it was trained with " + key + " = " + value + " and the bench has " + actual);
            }
        });
        return misfits;
    }

    private String readingsOrigin() {
        String columns = settings.get(COLUMNS);
        return columns == null ? "a bench with a config" : "a table with no bench and the columns " + columns;
    }

    public Document toDocument() {
        return new Document()
                .put("inputs", inputs)
                .put("levels", levels)
                .put("object_in_beam", objectInBeam)
                .put("modes", modes)
                .put("frame_width", frameWidth)
                .putSettings("settings", settings);
    }

    public static BenchSpec from(Document document) {
        return new BenchSpec(
                document.integer("inputs"),
                document.choice("levels", Levels.class),
                document.flag("object_in_beam"),
                document.integer("modes"),
                document.integer("frame_width"),
                document.settings("settings"));
    }
}
