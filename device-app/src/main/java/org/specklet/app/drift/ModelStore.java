package org.specklet.app.drift;

import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Model;

/**
 * What became of the model that a device was started with. The <em>base</em> is the last model that a person chose: an
 * installed one, else the original. One thread at a time uses it, and it may wait on a disk.
 */
public interface ModelStore {
    Model original();

    /** The newest model that can be read. */
    Model latest();

    Model base();

    /** What a roll back returns to: the model that the last install replaced, else the one before the last healing. */
    @Nullable
    Model predecessor(Model active);

    /** Never throws. A full or failing card must not stop the device, which can heal again at its next start. */
    void keepHealed(Model model);

    /** Makes {@code model} the base. A crash at any point leaves the old base or the new one. */
    void install(Model model, Model active);
}
