package org.specklet.benchmarks;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.specklet.core.JobException;
import org.specklet.core.model.Classifier;
import org.specklet.simulator.SimulatedTicker;

/** What takes microseconds, timed by JMH in a JVM of its own that has this one's options. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the folder, and then calls load.
public class ShortJobs {
    /** A device's JVM compiles late. */
    private static final TimeValue WARM_UP = TimeValue.seconds(4);

    /** Holds a saved {@link Workload}. */
    @Param("")
    public String folder;

    private Workload workload;
    private Classifier classifier;
    private int input;

    /** The seconds that one call of the named benchmark takes. */
    static double seconds(String benchmark, Path folder, String... jvmOptions) {
        try {
            return new Runner(new OptionsBuilder()
                            .include(ShortJobs.class.getName() + "." + benchmark + "$")
                            .param("folder", folder.toString())
                            .jvmArgsAppend(jvmOptions)
                            .forks(1)
                            .warmupIterations(1)
                            .warmupTime(WARM_UP)
                            .measurementIterations(5)
                            .measurementTime(TimeValue.milliseconds(200))
                            .mode(Mode.AverageTime)
                            .timeUnit(TimeUnit.SECONDS)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
        } catch (RunnerException e) {
            throw new JobException("JMH could not time " + benchmark + ".", e);
        }
    }

    /** The workload behind the real drivers. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init") // JMH calls open.
    public static class Controller {
        private CannedBench bench;

        @Setup
        public void open(ShortJobs jobs) {
            bench = new CannedBench(jobs.workload, Path.of(jobs.folder), new SimulatedTicker(false), nanos -> {});
        }
    }

    @Setup
    public void load() {
        workload = Workload.load(Path.of(folder));
        classifier = new Classifier(workload.model().network());
    }

    private int nextInput() {
        input = (input + 1) % workload.cycles().length;
        return input;
    }

    /** From readings to a result, at a light level that is not quite that of training. */
    @Benchmark
    public int classify() {
        return classifier.classify(workload.cycles()[nextInput()], 1.01f).outcome();
    }

    @Benchmark
    public int wholeCycle(Controller controller) {
        return controller.bench.classify(nextInput(), false).outcome();
    }

    @Benchmark
    public int stoppingWhenSure(Controller controller) {
        return controller.bench.classify(nextInput(), true).outcome();
    }
}
