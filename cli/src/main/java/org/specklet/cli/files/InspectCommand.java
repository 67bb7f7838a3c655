package org.specklet.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.ValueType;
import org.specklet.app.rig.Configs;
import org.specklet.app.rig.Rig;
import org.specklet.app.state.StateDirectory;
import org.specklet.cli.common.Summary;
import org.specklet.cli.memories.WeightsFile;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.Layer;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Sample;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingReader;
import org.specklet.formats.ArrayFiles;
import org.specklet.formats.LoggerTable;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.PatternFiles;
import org.specklet.gpio.TripLatch;
import org.specklet.modulator.dmd.ExportedFrames;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.Readout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Says what a file is. */
@Command(
        name = "inspect",
        description =
                "Describes a model, recording, medium, config, state folder, or a file of weights, patterns or readings.",
        footer = {"%nExample:", "  specklet inspect digits.model"})
public final class InspectCommand implements Runnable {
    private static final int MAX_NAMES = 40;

    @Parameters(paramLabel = "FILE", description = "The file or folder.")
    private String name;

    @Mixin
    private Summary summary;

    private final Map<String, Object> facts = new LinkedHashMap<>();

    @Override
    public void run() {
        FileKind kind = FileKind.of(name);
        Path file = Path.of(name);
        facts.put("kind", ValueType.spelling(kind));
        switch (kind) {
            case MODEL -> model(Model.load(file));
            case RECORDING -> recording(file);
            case CONFIG -> config(Configs.load(file, List.of()));
            case MEDIUM -> medium(MediumFiles.read(name));
            case ARRAY -> facts.put("holds", ArrayFiles.variables(name));
            case WEIGHTS -> weights(List.copyOf(WeightsFile.read(file).values()));
            case PATTERNS -> patterns(PatternFiles.read(file, PatternFiles.ANY_SIZE, null, Levels.TERNARY));
            case READINGS -> readings(new LoggerTable(file, List.of(), 0));
            case FRAMES -> facts.put("frames", ExportedFrames.read(file).keys().size());
            case STATE -> state(Files.exists(file.resolve("lock")) ? file : file.resolve("simulated"));
        }
        summary.print(facts);
    }

    private void bench(BenchSpec bench) {
        facts.put("inputs", bench.inputs());
        facts.put("levels", ValueType.spelling(bench.levels()));
        facts.put("object_in_beam", bench.objectInBeam());
        facts.put("detectors", bench.modes());
        facts.put("settings", bench.settings());
    }

    private void model(Model model) {
        facts.put("id", model.id());
        facts.put("method", model.recipe().method());
        bench(model.bench());
        facts.put("exposures", model.plan().stages().size());
        facts.put("readings", model.plan().readings());
        facts.put("layers", model.network().layers().stream().map(Layer::units).toList());
        names("outputs", model.network().decision().names());
        facts.put("heals", model.recipe().keepsExamples());
        Optional.ofNullable(model.recipe().objects()).ifPresent(objects -> {
            facts.put("pictures", objects.pictures().size());
            facts.put("heal_below", objects.limits().healBelow());
            facts.put("withhold_below", objects.limits().withholdBelow());
        });
        Optional.ofNullable(model.validation()).ifPresent(validation -> facts.put("validation", validation.describe()));
        Optional.ofNullable(model.imageRule()).ifPresent(rule -> facts.put("image_rule", rule.describe()));
        if (model.plan().readsComparators()) {
            facts.put(
                    "references",
                    model.plan().references().stream()
                            .map(ComparatorReference::toString)
                            .toList());
        }
    }

    private void recording(Path file) {
        try (RecordingReader reader = RecordingReader.open(file)) {
            facts.put("device", reader.setup().device());
            facts.put("simulated", reader.setup().simulated());
            bench(reader.setup().bench());
            facts.put("exposures", reader.setup().plan().stages().size());
            Set<String> labels = new TreeSet<>();
            Set<String> models = new LinkedHashSet<>();
            long cycles = 0;
            long withheld = 0;
            for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                cycles++;
                withheld += cycle.withheld() == null ? 0 : 1;
                Optional.ofNullable(cycle.label()).ifPresent(labels::add);
                Optional.ofNullable(reader.setup().model()).map(Model::id).ifPresent(models::add);
            }
            facts.put("cycles", cycles);
            facts.put("withheld", withheld);
            names("labels", labels);
            names("models", models);
            facts.put("torn_tail", reader.torn());
        }
    }

    private void config(Config config) {
        facts.put("device", config.get(DeviceKeys.ID));
        facts.put("simulated", config.simulated());
        bench(Rig.spec(config));
        facts.put("state", StateDirectory.locate(config).toString());
    }

    private void medium(Medium medium) {
        facts.put("modes", medium.modes());
        facts.put("inputs", medium.inputs());
        facts.put("form", medium instanceof FactoredMedium ? "transmission rows" : "coupling matrices");
    }

    private void weights(List<Memory> memories) {
        facts.put("memories", memories.size());
        facts.put(
                "weights",
                memories.stream().mapToInt(memory -> memory.modes().length).sum());
        facts.put("distinct_modes", Readout.litModes(memories).length);
    }

    private void readings(LoggerTable table) {
        facts.put("readings", table.readings());
        facts.put("highest_reading", table.highestReading());
    }

    private void patterns(Dataset data) {
        facts.put("rows", data.size());
        facts.put("inputs", data.inputs());
        names("labels", data.classes());
        facts.put(
                "groups",
                data.samples().stream()
                        .map(Sample::group)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count());
        Optional.ofNullable(data.imageRule()).ifPresent(rule -> facts.put("image_rule", rule.describe()));
    }

    /** Only looks, so it is safe beside a running device. */
    private void state(Path folder) {
        TripLatch latch = new TripLatch(folder.resolve("laser-trip.json"));
        facts.put("laser_trip", latch.isSet() ? latch.cause() : "none");
        facts.put("paused", Files.exists(folder.resolve("paused")));
        for (String part : List.of("outbox", "audit", "models")) {
            try (Stream<Path> files =
                    Files.exists(folder.resolve(part)) ? Files.walk(folder.resolve(part)) : Stream.empty()) {
                facts.put(
                        part + "_bytes",
                        files.filter(Files::isRegularFile)
                                .mapToLong(each -> each.toFile().length())
                                .sum());
            } catch (IOException e) {
                throw InputException.unreadable(folder.resolve(part), e);
            }
        }
    }

    private void names(String what, Collection<String> names) {
        facts.put(what, names.size() <= MAX_NAMES ? List.copyOf(names) : names.size() + " of them");
    }
}
