package org.specklet.cli.common;

import org.specklet.app.config.Config;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Session;
import org.specklet.formats.MediumFiles;
import org.specklet.trainer.MethodHealers;

/** Opens the runtime, and hands it the file readers and the training methods that it does not know itself. */
public final class Benches {
    private Benches() {}

    public static Rig open(Config config) {
        return Rig.open(config, MediumFiles::read);
    }

    public static Session session(Config config) {
        return new Session(config, MediumFiles::read, new MethodHealers());
    }
}
