package org.specklet.cli.manual;

import java.util.stream.Stream;
import org.specklet.cli.common.Release;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Prints the man page, made from the same text as {@code --help} so that the two cannot differ. */
@Command(
        name = "manual",
        description = "Prints the man page.",
        footer = {"%nExample:", "  specklet manual | man -l -"})
public final class ManualCommand implements Runnable {
    private static final String HEAD = """
            .TH SPECKLET 1 "" "specklet VERSION" "User Commands"
            .nh
            .ad l
            .SH NAME
            specklet \\- train and run an optical classifier
            .SH SYNOPSIS
            .B specklet
            .IR command " [" options ]
            .SH DESCRIPTION
            SUMMARY
            Standard output carries data alone; logs and progress go to standard error.
            Every command takes \\fB\\-\\-help\\fR and \\fB\\-\\-version\\fR.
            .SH COMMANDS
            """;
    private static final String TAIL = """
            .SH EXIT STATUS
            0 when done, 2 for bad usage or input, 1 for anything else.
            .SH ENVIRONMENT
            .TP
            .B SPECKLET_JAVA_OPTS
            More options for the Java runtime, such as \\-Xmx512m.
            .SH FILES
            .TP
            .I /etc/specklet/specklet.toml
            The bench that specklet.service runs.
            .TP
            .I /var/lib/specklet
            The service's models, outbox and learnt state.
            .TP
            .I /usr/share/doc/specklet
            The manual, and example configs that need no hardware.
            """;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        StringBuilder page = new StringBuilder(HEAD.replace("VERSION", Release.version())
                .replace("SUMMARY", roff(spec.root().usageMessage().description())));
        leaves(spec.root().commandLine()).forEach(command -> describe(command, page));
        System.out.print(page.append(TAIL));
    }

    private static Stream<CommandLine> leaves(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command)
                : command.getSubcommands().values().stream().distinct().flatMap(ManualCommand::leaves);
    }

    private static void describe(CommandLine command, StringBuilder page) {
        CommandSpec spec = command.getCommandSpec();
        page.append(".SS \"")
                .append(roff(spec.qualifiedName()))
                .append("\"\n")
                .append(roff(spec.usageMessage().description()))
                .append('\n');
        for (ArgSpec argument : spec.args()) {
            if (!argument.hidden()
                    && !(argument instanceof OptionSpec option && (option.usageHelp() || option.versionHelp()))) {
                page.append(".TP\n")
                        .append(usage(argument))
                        .append('\n')
                        .append(roff(argument.description()))
                        .append(argument.required() ? " Required.\n" : "\n");
            }
        }
        page.append(".PP\n.nf\n")
                .append(roff(String.format(String.join("%n", spec.usageMessage().footer()))
                        .strip()))
                .append("\n.fi\n");
    }

    private static String usage(ArgSpec argument) {
        String value = argument.arity().max() == 0 ? "" : "\\fI" + roff(argument.paramLabel()) + "\\fR";
        if (argument instanceof OptionSpec option) {
            String names = String.join(", ", option.names());
            return "\\fB" + roff(option.negatable() ? names.replace("--", "--[no-]") : names) + "\\fR " + value;
        }
        return value;
    }

    /** Keeps text from being read as requests, and keeps quotes and dashes fit to paste into a shell. */
    private static String roff(String... lines) {
        return String.join("\n", lines)
                .replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("`", "\\(ga")
                .replace("^", "\\(ha")
                .replace("~", "\\(ti")
                .replaceAll("(?m)^\\.", "\\\\&.");
    }
}
