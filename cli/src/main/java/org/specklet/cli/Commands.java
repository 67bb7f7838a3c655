package org.specklet.cli;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.specklet.cli.bench.CalibrateCommand;
import org.specklet.cli.bench.ClearCommand;
import org.specklet.cli.bench.FramesCommand;
import org.specklet.cli.bench.InitCommand;
import org.specklet.cli.bench.LaserOffCommand;
import org.specklet.cli.check.CheckCommand;
import org.specklet.cli.classifier.EvaluateCommand;
import org.specklet.cli.classifier.TrainClassifierCommand;
import org.specklet.cli.figures.FiguresCommand;
import org.specklet.cli.files.ConvertCommand;
import org.specklet.cli.files.DigitsCommand;
import org.specklet.cli.files.InspectCommand;
import org.specklet.cli.files.ShapesCommand;
import org.specklet.cli.manual.CompletionCommand;
import org.specklet.cli.manual.ManualCommand;
import org.specklet.cli.memories.ExtendCommand;
import org.specklet.cli.memories.ImportCommand;
import org.specklet.cli.memories.RecallCommand;
import org.specklet.cli.memories.RegroupCommand;
import org.specklet.cli.memories.TrainCamCommand;
import org.specklet.cli.memories.TrainDeepSesCommand;
import org.specklet.cli.memories.TrainMemoryCommand;
import org.specklet.cli.memories.TrainOperatorCommand;
import org.specklet.cli.memories.TrainRidgeCommand;
import org.specklet.cli.receptron.AnalyseCommand;
import org.specklet.cli.receptron.TrainReceptronCommand;
import org.specklet.cli.record.DropCommand;
import org.specklet.cli.record.RecordCommand;
import org.specklet.cli.record.RelabelCommand;
import org.specklet.cli.run.ReplayCommand;
import org.specklet.cli.run.RunCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Every command, in the order that help lists them. */
final class Commands {
    /** Named here so that a device can say which package has them. */
    static final List<String> OF_THE_STATION = List.of("demo", "collect", "send");

    private Commands() {}

    /** Groups the training methods. */
    @Command(
            name = "train",
            description = "Makes a model, or the weights of a memory.",
            subcommands = {
                TrainClassifierCommand.class,
                TrainReceptronCommand.class,
                TrainDeepSesCommand.class,
                TrainCamCommand.class,
                TrainRidgeCommand.class,
                TrainMemoryCommand.class,
                TrainOperatorCommand.class
            },
            footer = {
                "%nExample:",
                "  specklet train classifier --config bench.toml --data train.csv --exposures 8 --out digits.model"
            })
    static final class Train {}

    /** Reading every command's options takes longer than most commands do, so one that is named is added alone. */
    static void addTo(CommandLine root, String... args) {
        String name = args.length == 0 ? "" : args[0];
        // The service starts run at every boot, which is spared even loading the others.
        Optional<Class<?>> named = name.equals("run")
                ? Optional.of(RunCommand.class)
                : all().filter(command ->
                                command.getAnnotation(Command.class).name().equals(name))
                        .filter(command -> command != ManualCommand.class && command != CompletionCommand.class)
                        .findFirst();
        named.map(Stream::<Class<?>>of).orElseGet(Commands::all).forEach(root::addSubcommand);
    }

    private static Stream<Class<?>> all() {
        Stream<Class<?>> added = ServiceLoader.load(CommandProvider.class).stream()
                .flatMap(provider -> provider.get().commands().stream());
        return Stream.concat(added, own());
    }

    private static Stream<Class<?>> own() {
        return Stream.of(
                InitCommand.class,
                CheckCommand.class,
                CalibrateCommand.class,
                RecordCommand.class,
                RelabelCommand.class,
                DropCommand.class,
                Train.class,
                EvaluateCommand.class,
                RunCommand.class,
                ReplayCommand.class,
                ImportCommand.class,
                RecallCommand.class,
                ExtendCommand.class,
                RegroupCommand.class,
                AnalyseCommand.class,
                FiguresCommand.class,
                InspectCommand.class,
                ConvertCommand.class,
                FramesCommand.class,
                ClearCommand.class,
                LaserOffCommand.class,
                DigitsCommand.class,
                ShapesCommand.class,
                ManualCommand.class,
                CompletionCommand.class);
    }
}
