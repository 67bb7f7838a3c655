package org.specklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import org.specklet.cli.common.Release;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.tinylog.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The program. It turns every failure into one message and an exit status: 2 for bad usage or input, else 1. */
@Command(
        name = "specklet",
        description = "Turns a laser, a scattering medium and a few photodiodes into a classifier.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Specklet.Version.class,
        sortOptions = false,
        sortSynopsis = false,
        usageHelpAutoWidth = false,
        usageHelpWidth = 100,
        footer = {"%nExample:", "  specklet demo"})
public final class Specklet {
    private static final int BAD_INPUT = 2;
    private static final int FAILED = 1;

    private Specklet() {}

    /** Reads the release from the jar. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"specklet " + Release.version()};
        }
    }

    public static void main(String[] args) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        // No option is a date or SQL, and picocli would load both at every start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(execute(args));
    }

    public static int execute(String... args) {
        try {
            return commandLine(args).execute(args);
        } catch (OutOfMemoryError e) {
            System.err.println("specklet: out of memory. Make the job smaller, or raise -Xmx in SPECKLET_JAVA_OPTS.");
            return FAILED;
        }
    }

    public static CommandLine commandLine(String... args) {
        CommandLine root = new CommandLine(new Specklet());
        Commands.addTo(root, args);
        return root.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Specklet::runKnown)
                .setParameterExceptionHandler((e, words) -> badUsage(e))
                .setExecutionExceptionHandler((e, command, parsed) -> failure(e));
    }

    /** Asked for help, picocli overlooks a word that it does not know, and would answer for another command. */
    private static int runKnown(CommandLine.ParseResult parsed) {
        for (CommandLine command : parsed.asCommandLineList()) {
            if (!command.getUnmatchedArguments().isEmpty()
                    && !command.getSubcommands().isEmpty()) {
                throw new UnmatchedArgumentException(command, command.getUnmatchedArguments());
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int badUsage(ParameterException e) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() == null
                && e instanceof UnmatchedArgumentException unmatched
                && Commands.OF_THE_STATION.contains(unmatched.getUnmatched().get(0))) {
            command.getErr()
                    .println("specklet: that command comes with the package specklet-station. Install it first.");
            return BAD_INPUT;
        }
        command.getErr().println("specklet: " + e.getMessage());
        if (!UnmatchedArgumentException.printSuggestions(e, command.getErr())
                && !command.getSubcommands().isEmpty()) {
            command.usage(command.getErr());
        } else {
            command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        }
        return BAD_INPUT;
    }

    private static int failure(Exception e) {
        if (e instanceof InputException || e instanceof JobException) {
            System.err.println("specklet: " + e.getMessage());
        } else {
            Logger.error(e, "This is a fault in specklet itself. Please report it");
        }
        return e instanceof InputException ? BAD_INPUT : FAILED;
    }
}
