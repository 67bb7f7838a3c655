package org.specklet.app.drift;

import org.specklet.core.InputException;
import org.specklet.core.model.Model;

/** Keeps a model off the device if nothing could tell whether it suits the speckle. */
final class Watchability {
    /** Whoever imports weights offline vouches for the speckle at the first start. */
    private static final String IMPORTED_WEIGHTS = "import";

    private Watchability() {}

    /** A model needs probes; or else to be made anew on this bench; or else rows that the bench can show it. */
    static void require(Model model, boolean willHeal) {
        boolean canBeTried = model.recipe().data() != null && !model.bench().objectInBeam();
        if (model.probes() == null
                && !willHeal
                && !canBeTried
                && !model.recipe().method().equals(IMPORTED_WEIGHTS)) {
            throw new InputException("Model " + model.id() + " cannot be watched for drift: it has no probes, since"
                    + " it was made from a table or away from the bench, and it cannot heal here. Train it from"
                    + " `specklet record`, or convert the table again with --from RECORDING or --probe-bench.");
        }
    }
}
