package org.specklet.cli.manual;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the shell completion that the package installs. */
@Command(
        name = "completion",
        description = "Prints a script that completes commands and options in bash.",
        footer = {"%nExample:", "  source <(specklet completion)"})
public final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        // The script is sourced, never run, so it needs no interpreter line.
        System.out.print(
                AutoComplete.bash(spec.root().name(), spec.root().commandLine()).replaceFirst("^#!.*\\n", ""));
    }
}
