package org.specklet.benchmarks;

import java.nio.file.Path;
import java.util.List;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;

/** A model, and the light that it read for each of some inputs. */
record Workload(Model model, float[][] cycles) {
    static Workload of(Model model, Optics optics, List<Pattern> inputs) {
        float[][] cycles = new float[inputs.size()][model.plan().readings()];
        for (int input = 0; input < cycles.length; input++) {
            optics.read(model.plan(), inputs.get(input), cycles[input]);
        }
        return new Workload(model, cycles);
    }

    static Workload load(Path folder) {
        return new Workload(Model.load(folder.resolve("model")), new ArrayFolder(folder).rows("cycles"));
    }

    Path save(Path folder) {
        model.save(folder.resolve("model"));
        new ArrayFolder(folder).save("cycles", cycles);
        return folder;
    }
}
