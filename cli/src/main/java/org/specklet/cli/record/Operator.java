package org.specklet.cli.record;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.specklet.core.JobException;
import org.tinylog.Logger;

/** The person at a bench that has no sensor, who alone knows whether the beam is empty. */
@FunctionalInterface
interface Operator {
    /** A simulated bench's conveyor does as it is asked. */
    Operator SIMULATED = request -> Logger.info("{} (the simulator does so)", request);

    /** Returns once it has been done. */
    void ask(String request);

    /** Takes each line of standard input for a yes. */
    static Operator atTerminal() {
        return answering(new InputStreamReader(System.in, Charset.defaultCharset()));
    }

    static Operator answering(Reader lines) {
        BufferedReader answers = new BufferedReader(lines);
        return request -> {
            Logger.info("{}, then press Enter", request);
            try {
                if (answers.readLine() == null) {
                    throw new JobException("This bench has no sensor, so someone must confirm that the beam is empty,"
                            + " and standard input has ended. Run `specklet record` in a terminal, or set"
                            + " object.trigger_pin.");
                }
            } catch (IOException e) {
                throw new JobException("Standard input cannot be read (" + e.getMessage() + ").", e);
            }
        };
    }
}
